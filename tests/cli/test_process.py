"""The command as a real process: terminals, pipes and signals."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from functools import partial
from subprocess import PIPE

import pytest

from tests.support import MELDS

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")

COMMAND = [sys.executable, "-m", "okey_rules"]
CHECK = ["check", MELDS, "--indicator", "K9"]


def start(*arguments):
    # Tests run as a background job ignore Ctrl-C, and their children would inherit that.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        [*COMMAND, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, preexec_fn=heed_ctrl_c
    )


def on_a_terminal(*arguments, **variables):
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
    return shown.decode()


def test_the_script_and_the_module_are_one_command():
    script = shutil.which("okey-rules", path=sysconfig.get_path("scripts"))
    assert subprocess.check_output([script, *CHECK]) == subprocess.check_output([*COMMAND, *CHECK])


def test_colour_on_a_terminal_only_and_not_with_no_color():
    assert "\x1b[1;31mR1\x1b[0m" in on_a_terminal(*CHECK)
    assert on_a_terminal(*CHECK, NO_COLOR="1").startswith("Wins with melds: R1 R2 R3 |")
    assert b"\x1b" not in subprocess.check_output([*COMMAND, *CHECK])


def wait_for_the_prompt(process):
    shown = b""
    while not shown.endswith(b"): "):
        shown += process.stdout.read1() or pytest.fail("there was no prompt")


def test_ctrl_c_ends_it_quietly():
    with start("play", "--human", "--seed", "7") as process:
        wait_for_the_prompt(process)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_the_end_of_input_ends_it_quietly():
    with start("play", "--human") as process:
        assert (process.communicate(b"\xff\n")[1], process.returncode) == (b"", 0)


@pytest.mark.parametrize("arguments", [CHECK, ["play"], ["--help"]], ids=lambda words: words[0])
def test_a_closed_pipe_ends_it_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=PIPE).stderr == b""


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_pipe_closed_at_the_prompt_ends_it_quietly(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with start("play", "--human", "--seed", "7") as process:
        wait_for_the_prompt(process)
        process.stdout.close()
        process.stdin.write(b"mistyped\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("arguments", "closing"), [(CHECK, ">&-"), (["check", "--file", "-"], "<&-")], ids=["out", "in"]
)
def test_a_stream_that_is_closed_from_the_start_is_an_empty_one(arguments, closing):
    ended = subprocess.run(["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, *arguments], stderr=PIPE)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_an_output_that_cannot_spell_turkish_still_gets_the_help():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert b"k\\u0131rm" in subprocess.check_output([*COMMAND, "--help"], env=env)


def test_a_file_on_standard_input_is_answered_line_by_line():
    with start("check", "--file", "-") as process:
        for number in (1, 2):
            process.stdin.write(f"K9 | {MELDS}\n".encode())
            process.stdin.flush()
            assert process.stdout.readline().startswith(b"line %d: Wins" % number)
        assert (process.communicate(), process.returncode) == ((b"", b""), 0)


def test_the_arena_shows_progress_on_a_terminal():
    shown = on_a_terminal("arena", "greedy", "random", "--games", "4", "--rule", "max_rounds=1")
    assert "\r2 of 4 games\r4 of 4 games\r\x1b[Kbot " in shown
