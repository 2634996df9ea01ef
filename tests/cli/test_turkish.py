"""Under ``--lang tr`` nobody sees or types R, Y, B or K, and refusals are Turkish."""

import re
import shlex
from pathlib import Path

import pytest

from okey_rules import Hand, render
from tests.support import JUNK, MELDS

LETTERS = re.compile(r"\b[RYBK]\d")
ENGLISH = re.compile(r"\b(the|is|not|must|of|seat|tiles?|needs|No)\b")


def turkish(tiles):
    return render.text(Hand(tiles), lang="tr")


@pytest.mark.parametrize("game", ["classic", "101"])
def test_no_output_has_a_letter_for_a_colour(run, game):
    options = "--game", game, "--lang", "tr"
    short = "max_rounds=1" if game == "classic" else "rounds=1"
    typed = "yardım\nipucu\ndiz\npas\nat\n"
    told = run("play", "--human", "--seed", 7, *options, typed=typed).out
    told += run(
        "play", "--seed", 7, *options, "--rule", short, "--rule", "players=2", "--record", "g.json"
    ).out
    told += run("replay", "g.json", "--lang", "tr").out
    told += run("review", "g.json", "--lang", "tr", "--html", "page.html").out
    for tiles in (MELDS, JUNK, f"{JUNK} J", f"{MELDS} K10"):
        told += run(
            "check", turkish(tiles), "--indicator", "siy9", *options, "--svg", "hand.svg"
        ).out
        told += Path("hand.svg").read_text("utf-8")
    assert (LETTERS.findall(told + Path("page.html").read_text("utf-8")), "kır1" in told) == (
        [],
        True,
    )


def test_k_is_refused_at_the_prompt_with_both_names(run):
    out = run("play", "--human", "--seed", 7, "--lang", "tr", typed="göster\nK3\nsiy3\n").out
    assert ("kır3 ya da siy3" in out, out.count("siy3 attı")) == (True, 1)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("score --indicator K5 --winner 0", "kır5 ya da siy5"),
        ("score --winner 0 --held - 'K1 K2' - -", "kır1 ya da siy1"),
        ("check K3 --indicator sar1", "kır3 ya da siy3"),
        ("check Q7 --indicator sar1", "'Q7'"),
        ("check kır1 kır2 --indicator sar1", "2 taş var, ama 14 ya da 15"),
        ("check --file missing", "missing"),
        ("play --rule players=9", "players=9"),
        ("play --bogus", "--bogus"),
        ("play --against nobody", "'nobody'"),
        ("arena greedy greedy --games x", "--games"),
        ("score --winner 7", "7"),
        ("score --game 101 --opened a b c d", "'a'"),
        ("review", "FILE"),
    ],
)
def test_a_refusal_is_turkish_and_names_its_cause(run, typed, named):
    refusal = run(*shlex.split(typed), "--lang", "tr").refusal()
    assert (named in refusal, ENGLISH.findall(refusal)) == (True, [])


def test_a_hint_after_a_rounds_end_is_refused(run):
    rules = "--rule", "turn_limit=1", "--rule", "show=never"
    out = run("play", "--human", "--seed", 7, *rules, typed="R3\nhint\n").out
    assert ("no move to advise" in out, "Round 2" in out) == (True, False)
