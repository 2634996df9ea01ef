"""The command as a real process: terminals, pipes and signals."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from subprocess import PIPE

import pytest

from okey_rules import Record, ShowIndicator
from tests.support import MELDS

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")

COMMAND = [sys.executable, "-m", "okey_rules"]
CHECK = ["check", MELDS, "--indicator", "K9"]


def start(*arguments):
    # Tests run as a background job ignore Ctrl-C, and their children would inherit that.
    def heed_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    return subprocess.Popen(
        [*COMMAND, *arguments], **pipes, preexec_fn=heed_signals, start_new_session=True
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
    assert "\r2 / 4\r4 / 4\r\x1b[Kbot " in shown


@pytest.mark.parametrize(
    "arguments", [["play", "--seed", "7", "--record"], [*CHECK, "--svg"]], ids=["record", "svg"]
)
def test_a_failed_write_leaves_the_old_file_whole_and_names_it(arguments, tmp_path):
    old = tmp_path / "old"
    old.write_text("kept " * 1000)
    limited = ["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", *COMMAND, *arguments, old]
    ended = subprocess.run(limited, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.splitlines()[0]) == (
        2,
        f"okey-rules: {old}: File too large",
    )
    assert (old.read_text(), list(tmp_path.iterdir())) == ("kept " * 1000, [old])
    assert ended.stdout.endswith("Seed: 7\n") == ("play" in arguments)


def test_writing_keeps_a_link_and_the_files_mode_and_can_go_to_a_pipe(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    subprocess.check_output([*COMMAND, *CHECK, "--svg", link])
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    piped = subprocess.check_output([*COMMAND, *CHECK, "--svg", "/dev/stdout"])
    assert piped.startswith(real.read_bytes()[:100] or b"nothing was written")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_saves_the_game_so_far(name, tmp_path):
    with start("play", "--human", "--seed", "7", "--record", tmp_path / "game") as process:
        wait_for_the_prompt(process)
        process.stdin.write(b"show\n")
        process.stdin.flush()
        wait_for_the_prompt(process)
        process.send_signal(getattr(signal, name))
        assert (process.wait(), process.stderr.read()) == (128 + getattr(signal, name), b"")
    assert Record.from_json((tmp_path / "game").read_text()).actions == (ShowIndicator(),)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_an_arena_quietly_and_leaves_no_worker(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    slow = "import time\ndef bot(view, rng):\n print('playing', flush=True)\n time.sleep(100)"
    (tmp_path / "slow.py").write_text(slow)
    with start("arena", "slow:bot", "greedy", "--jobs", "2", "--games", "10000") as process:
        process.stdout.readline()
        # A terminal sends Ctrl-C to the workers too.
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
        # The workers share the pipes, so these end only when all are gone.
        assert process.communicate(timeout=60)[1] == b""
        assert process.returncode == 128 + getattr(signal, name)


def test_the_help_is_printed_in_an_ascii_locale():
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    env.pop("PYTHONIOENCODING", None)
    assert b"usage:" in subprocess.check_output([*COMMAND, "--help"], env=env)


def test_a_sheet_on_standard_input_is_answered_row_by_row():
    with start("check", "--csv", "-") as process:
        process.stdin.write(f"indicator,tiles\nK9,{MELDS}\n".encode())
        process.stdin.flush()
        process.stdout.readline()
        assert process.stdout.readline().endswith(b",true,melds,0,\n")
        assert process.communicate() == (b"", b"1 row: 1 winning, 0 not winning, 0 bad\n")


def test_a_sheets_text_cannot_steer_a_terminal(tmp_path):
    (tmp_path / "hands").write_text(f"note,indicator,tiles\n\x1b[2J,K9,{MELDS}\n")
    assert "\\x1b[2J,K9" in on_a_terminal("check", "--csv", tmp_path / "hands")


@pytest.mark.parametrize(
    ("option", "first", "later", "answer"),
    [
        ("--file", f"K9 | {MELDS}", f"sarı 1 | {MELDS}", "line 2: Wins"),
        ("--csv", "name,indicator,tiles", f"Ayşe,K9,{MELDS}", "Ayşe,K9"),
    ],
    ids=["file", "csv"],
)
def test_a_pipe_that_starts_in_ascii_is_utf_8(option, first, later, answer):
    with start("check", option, "-") as process:
        process.stdin.write(f"{first}\n".encode())
        process.stdin.flush()
        process.stdout.readline()
        assert process.communicate(f"{later}\n".encode())[0].decode().startswith(answer)
        assert process.returncode == 0


def test_a_failed_write_over_the_input_leaves_the_sheet_whole(tmp_path):
    path, text = tmp_path / "hands", "indicator,tiles\n" + f"K9,{MELDS}\n" * 100
    path.write_text(text)
    arguments = ["check", "--csv", path, "--output", path]
    limited = ["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", *COMMAND, *arguments]
    ended = subprocess.run(limited, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (2, f"okey-rules: {path}: File too large\n")
    assert (path.read_text(), list(tmp_path.iterdir())) == (text, [path])
