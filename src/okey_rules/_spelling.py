"""Read tiles as people type them, into their standard names: ``kırmızı 5`` is ``R5``."""

from __future__ import annotations

import re
from functools import cache
from typing import NoReturn

from okey_rules._checks import quote
from okey_rules._sizes import LONGEST_TEXT, TOP_NUMBER
from okey_rules.errors import NotationError

_COLORS = {
    **dict.fromkeys(("r", "red", "kirmizi"), "R"),
    **dict.fromkeys(("y", "yellow", "sari"), "Y"),
    **dict.fromkeys(("b", "blue", "mavi"), "B"),
    **dict.fromkeys(("k", "black", "siyah"), "K"),
}

_AS_PRINTED = "may mean a wild or a false joker: write a wild as printed (R6), a false joker as J"
_AMBIGUOUS = {
    "s": "may mean sarı or siyah: write Y for yellow (sarı) or K for black (siyah)",
    "m": "is a Turkish initial, and among those K would be red, not black: write B for blue (mavi)",
    **dict.fromkeys(("okey", "wild", "joker"), _AS_PRINTED),
}

# One character for one, so that a place in the folded text is a place in the original.
# Turkish has four letters i, which ``str.lower`` gets wrong, hence a table.
_ASCII = {chr(code): chr(code).lower() for code in range(0x21, 0x7F)}
_FOLD = str.maketrans(
    {
        **_ASCII,
        **{chr(ord(char) + 0xFEE0): lower for char, lower in _ASCII.items()},  # full-width
        **dict.fromkeys("ıİ", "i"),
        # Line ends, Arabic and CJK commas and curly quotes part tiles, as a comma does.
        **dict.fromkeys("\n\r\u2028\u2029\u060c\u061b\u3001\u2018\u2019\u201c\u201d", ","),
        # Invisible marks that come along with pasted and right-to-left text.
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u061c", " "),
    }
)


@cache
def _token_pattern() -> re.Pattern[str]:
    gap = r"""\s,;"'\[\](){}"""
    link = r"(?:-|\s*+:\s*+|\s++-\s++|\s*+)"
    return re.compile(
        rf"""(?: (?P<joker> j | false[\s_-]*+joker | sahte[\s_-]*+okey )
               | (?P<word>[a-z]++) {link} (?P<digits>\d++)
               | (?P<leading_digits>\d++) {link} (?P<trailing_word>[a-z]++)
             ) (?![^{gap}])
           | [^{gap}]+""",
        re.VERBOSE,
    )


def _prepared(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise NotationError(
            "text_too_long",
            f"{quote(text)} has {len(text):,} characters; the limit is {LONGEST_TEXT:,}",
        )
    # A dotted capital I, decomposed or lowered by a program, is a letter and a combining dot.
    return text.replace("I\u0307", "İ").replace("i\u0307", "i")


def split_verb(text: str) -> tuple[str, str]:
    """The first word of ``text`` in plain lower case, and the rest as typed."""
    verb, rest, *_ = [*_prepared(text).split(maxsplit=1), "", ""]
    return verb.translate(_FOLD), rest


def read_names(text: str) -> list[str]:
    """The standard name of each tile in ``text``. Every token is either read or refused."""
    text = _prepared(text)
    tokens = _token_pattern().finditer(text.translate(_FOLD))
    return [_name(token, text[token.start() : token.end()]) for token in tokens]


def _name(token: re.Match[str], typed: str) -> str:
    if token["joker"]:
        return "J"
    word = token["word"] or token["trailing_word"]
    if word not in _COLORS:
        _refuse(word or token[0], typed)
    digits = token["digits"] or token["leading_digits"]
    if len(digits) > len(str(TOP_NUMBER)) or not 1 <= int(digits) <= TOP_NUMBER:
        raise NotationError("bad_number", f"{quote(typed)}: numbers run from 1 to {TOP_NUMBER}")
    return f"{_COLORS[word]}{int(digits)}"


def _refuse(word: str, typed: str) -> NoReturn:
    if word in _AMBIGUOUS:
        raise NotationError("ambiguous_tile", f"{quote(typed)} {_AMBIGUOUS[word]}")
    if word in _COLORS:
        advice = "it has no number; write a tile as R5"
    elif word.isdecimal():
        advice = "it has no colour; write a tile as R5"
    elif re.fullmatch(r"([rybk]\d++|j){2,}|(\d++[rybk]){2,}", word):
        raise NotationError(
            "ambiguous_tile", f"{quote(typed)} runs tiles together: put spaces between, as in R1 R2"
        )
    else:
        advice = "write R (red), Y (yellow), B (blue) or K (black) and a number, or J"
    raise NotationError("unknown_tile", f"{quote(typed)} is not a tile: {advice}")
