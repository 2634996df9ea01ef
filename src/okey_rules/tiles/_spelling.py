"""Read tiles as people type them, into their standard names: ``kırmızı 5`` is ``R5``."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple, NoReturn

from okey_rules._checks import about, quote
from okey_rules._support._sizes import LONGEST_TEXT, TOP_NUMBER
from okey_rules.errors import NotationError

_TURKISH = {
    "R": ("kırmızı", "kirmizi", "kır", "kir"),
    "Y": ("sarı", "sari", "sar"),
    "B": ("mavi", "mav"),
    "K": ("siyah", "siy"),
}
_ENGLISH = {"R": "red", "Y": "yellow", "B": "blue", "K": "black"}
_ARABIC = {
    "R": "حمراء حمرا احمر",
    "Y": "صفراء صفرا اصفر",
    "B": "زرقاء زرقا ازرق",
    "K": "سوداء سودا اسود",
}
"""Feminine, with and without the hamza, and masculine. Each may also have the article."""
COLOR_WORDS = {letter: (word, *_TURKISH[letter]) for letter, word in _ENGLISH.items()}
COLOR_LETTERS = {
    word: letter for letter, words in COLOR_WORDS.items() for word in (letter.lower(), *words)
} | {the + word: it for it in _ARABIC for word in _ARABIC[it].split() for the in ("", "ال")}
"""By each name of a colour, once it is folded."""
_TURKISH_WORDS = {word for words in _TURKISH.values() for word in words}
_THE_WILD = ("okey", "wild")

_AS_PRINTED = "may mean a wild or a false joker: write a wild as printed (R6), a false joker as J"
_AMBIGUOUS = {
    "s": "may mean sarı or siyah: write Y for yellow (sarı) or K for black (siyah)",
    "m": "is a Turkish initial, and among those K would be red, not black: write B for blue (mavi)",
    **dict.fromkeys((*_THE_WILD, "joker", "*"), _AS_PRINTED),
}
_RANGE = "it may be a range; write each of its tiles"


class _Fold(dict[int, str]):
    """One character for one, so that a place in the folded text is a place in the original."""

    def __missing__(self, code: int) -> str:
        from unicodedata import category

        # Brackets and quotes, dashes, and the invisible marks that come with pasted text.
        kinds = {"Ps": ",", "Pe": ",", "Pi": ",", "Pf": ",", "Pd": "-", "Cf": " "}
        return kinds.get(category(chr(code)), chr(code))


# Turkish has four letters i, which ``str.lower`` gets wrong, hence a table.
_ASCII = {chr(code): chr(code).lower() for code in range(0x20, 0x7F)}
_ASCII |= dict.fromkeys(";\"'`[](){}<>|/\\+&!", ",")
_FOLD = _Fold(
    str.maketrans(
        {
            **_ASCII,
            **{chr(ord(char) + 0xFEE0): it for char, it in _ASCII.items() if char != " "},  # wide
            **dict.fromkeys("ıİ", "i"),
            **dict.fromkeys("\u0622\u0623\u0625\u0671", "\u0627"),  # An alef with a mark on it.
            # Line ends, Arabic and CJK stops, bars and bullets separate tiles, as a comma does.
            **dict.fromkeys("\n\r\u2028\u2029\u060c\u061b\u06d4\u3001\u3002\xa6\u2502", ","),
            **dict.fromkeys("\xb7\u2022\u25e6\u30fb", ","),
            **dict.fromkeys("\u2212\u2026", "-"),  # The minus sign and the ellipsis.
        }
    )
)

_GAP = r"[\s,_:~-] | \.(?!\d) | (?<!\d)\."
LINK = r"(?: [_-] | \s*+:\s*+ | \s++-\s++ | \s*+ )"
"""What may stand between a colour and its number."""
_LETTERS = "a-z\u0621-\u064a"
_TILE = rf"""(?: j | false[\s_-]*+joker | sahte[\s_-]*+okey | okey | wild
               | [{_LETTERS}]++ {LINK} \d++ | \d++ {LINK} [{_LETTERS}]++ )"""
_LABEL = r"left\ over: | artan: | hand: | el: | istaka: | hand,, | tile\."
"""The words that the library prints among tiles. Folded, ``Hand('`` ends in two commas."""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE)


def token_pattern(tile: str, skipped: str = _GAP) -> str:
    """Its first group is a tile, and its second is whatever else stands before the next gap."""
    return rf"(?: {skipped} )*+ (?: ({tile}) (?= {_GAP} | \Z) | ((?: (?!{_GAP}) (?s:.) )++) | \Z )"


_TOKEN = token_pattern(rf"{_TILE} \*? (?: \s*+=\s*+ {_TILE} )?", f"{_GAP} | {_LABEL}")
_DASH = r"[~:-] | \.\."


def _prepared(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        cause = f"has {len(text):,} characters; the limit is {LONGEST_TEXT:,}"
        raise misspelt("text_too_long", text, cause)
    if text.isascii():
        return text
    # Decomposed or lowered by a program, a dotted I or an alef's hamza is a combining mark.
    return text.replace("I\u0307", "İ").replace("i\u0307", "i").replace("\u0627\u0654", "\u0623")


def fold(text: str) -> str:
    """In plain lower case, with a comma for each character that only separates tiles."""
    return _prepared(text).translate(_FOLD)


def split_verb(text: str) -> tuple[str, str]:
    """The first word of ``text`` in plain lower case, and the rest as typed."""
    verb, rest, *_ = [*_prepared(text).split(maxsplit=1), "", ""]
    return verb.translate(_FOLD), rest


class Token(NamedTuple):
    """A tile as it was typed."""

    name: str
    """Its standard name; or ``okey`` or ``wild``; or nothing, if it cannot be read."""
    face: str | None = None
    """What follows its ``=``."""
    has_star: bool = False


def read_names(text: str, wild: str | None = None, twin: str | None = None) -> list[str]:
    """The standard name of each tile in ``text``. Every token is either read or refused.

    Given the round's ``wild``, a ``*`` or an ``=`` must agree with it. ``twin`` is one more tile
    that may stand for any other.
    """
    tokens = read_tokens(text, wild)
    for name, face, _ in tokens if wild else ():
        if face not in (None, wild if name == "J" else name) and name not in (wild, twin):
            raise not_the_wild(f"{name}={face}", wild)
    return [token.name for token in tokens]


def read_tokens(text: str, wild: str | None = None) -> list[Token]:
    """As `read_names`, but the faces are left for the caller to check."""
    folded = fold(text)
    read = [_meaning(tile) for tile, other in _compiled(_TOKEN).findall(folded) if tile or other]
    if _UNREAD in read or _compiled(_DASH).search(folded):
        _check(_prepared(text), folded, _compiled(_TOKEN), lambda tile: _meaning(tile).name)
    if not read and not _is_blank(text):
        _refuse_spelling("", text.strip())
    if _compiled("k (?![a-z]) (?<![a-z]k)").search(folded):
        refuse_k_among(text)
    if "*" in folded or "okey" in folded or "wild" in folded:
        return [_under(wild, token) for token in read]
    return read


def read_others(
    text: str, tokens: re.Pattern[str], name_of: Callable[[str], str], advice: str
) -> list[str]:
    """`read_names` for another program's tiles, of which ``name_of`` gives the standard names."""
    folded = fold(text)
    read = [name_of(tile) for tile, other in tokens.findall(folded) if tile or other]
    if not all(read) or _compiled(_DASH).search(folded):
        _check(_prepared(text), folded, tokens, name_of, advice)
    return read if read or _is_blank(text) else _refuse(text.strip(), advice)


def _under(wild: str | None, token: Token) -> Token:
    if token.name in _THE_WILD:
        return token._replace(name=wild) if wild else _refuse_spelling(token.name, token.name)
    if token.has_star and wild not in (None, token.name):
        raise not_the_wild(f"{token.name}*", wild)
    return token


def not_the_wild(typed: str, wild: str | None) -> NotationError:
    cause = f"contradicts the indicator, under which {wild} is wild"
    return misspelt("wrong_wild", typed, f"{cause}: pass the face-up tile, not the wild")


def refuse_k_among(text: str, is_turkish: bool = False) -> None:
    """In Turkish K is for kırmızı, which is red. Only an R, Y or B shows that it means black."""
    words = set(_compiled("[a-z]+").findall(fold(text))) if "k" in fold(text) else set()
    if "k" in words and (is_turkish or words & _TURKISH_WORDS) and words.isdisjoint("ryb"):
        refuse_k(text)


def refuse_k(text: str) -> None:
    """Refuse the first tile whose colour is the letter K, if there is one."""
    for token in _compiled(_TOKEN).finditer(fold(text)):
        for word, digits in map(_parts, (token[1] or "").split("=")):
            if word == "k":
                cause = f"may mean kırmızı (red) or siyah (black): write kır{digits} or siy{digits}"
                typed = _prepared(text)[token.start(1) : token.end(1)]
                raise about(misspelt("ambiguous_tile", typed, cause), detail="red_or_black")


def bad_number(typed: object) -> NotationError:
    error = NotationError("bad_number", f"{quote(typed)}: numbers run from 1 to {TOP_NUMBER}")
    return about(error, text=quote(typed))


def misspelt(code: str, typed: str, cause: str) -> NotationError:
    return about(NotationError(code, f"{quote(typed)} {cause}"), text=quote(typed))


def _is_blank(text: str) -> bool:
    """Whether text is an empty list of tiles: only spaces, commas and brackets."""
    from unicodedata import category

    if text.strip() == "Hand('')":  # The library's own way to print one.
        return True
    return all(it.isspace() or it in ",<>" or category(it) in ("Ps", "Pe", "Cf") for it in text)


_UNREAD = Token("")


@lru_cache(maxsize=1024)
def _meaning(token: str) -> Token:
    tile, equals, face = token.partition("=")
    name, face = _name(tile), _name(face)
    if not name or (equals and face in ("", "J", *_THE_WILD)):
        return _UNREAD
    return Token(name, face or None, "*" in tile)


def _parts(tile: str) -> tuple[str, str]:
    return "".join(filter(str.isalpha, tile)), "".join(filter(str.isdecimal, tile))


def _name(tile: str) -> str:
    word, digits = _parts(tile)
    if word and not digits:
        return word if word in _THE_WILD else "J"
    is_number = 0 < len(digits) <= len(str(TOP_NUMBER)) and 1 <= int(digits) <= TOP_NUMBER
    return f"{COLOR_LETTERS[word]}{int(digits)}" if is_number and word in COLOR_LETTERS else ""


def _check(
    text: str,
    folded: str,
    pattern: re.Pattern[str],
    name_of: Callable[[str], str],
    advice: str = "",
) -> None:
    """Refuse the first thing that is not a tile, or else what may be a range.

    ``advice`` takes the place of ours on how to write a tile.
    """
    tokens = [it for it in pattern.finditer(folded) if it.lastindex]
    spans = [token.span(token.lastindex or 0) for token in tokens]
    dash = _compiled(r"\s* (?: [~:-]+ | \.\.+ ) \s*")
    gaps = [folded[before[1] : after[0]] for before, after in pairwise(spans)]
    joined = [False, *(bool(dash.fullmatch(gap)) for gap in gaps), False]
    for at, (token, (start, end)) in enumerate(zip(tokens, spans, strict=True)):
        if advice and not name_of(token[1] or ""):
            _refuse(text[start:end], advice)
        if token[1] and not name_of(token[1]):
            _refuse_tile(token[1], text[start:end])
        if token[2]:
            if token[2].isdecimal() and (joined[at] or joined[at + 1]):
                first = next(it for it in range(at, -1, -1) if not joined[it])
                last = joined.index(False, at + 1) - 1
                _refuse(text[spans[first][0] : spans[last][1]], _RANGE)
            is_half = token[2] in (*COLOR_LETTERS, "false", "sahte") or token[2].isdecimal()
            if is_half and at + 1 < len(tokens) and tokens[at + 1][2]:
                _refuse_character(text, folded, start, spans[at + 1][1])
            _refuse_word(token[2], text, folded, start, end)
    at = 0
    for is_chain, links in groupby(joined):
        length = len(list(links))
        # A range has two ends, so three tiles with dashes between them are a list.
        if is_chain and length == 1:
            one, other = (name_of(token[1]) for token in tokens[at - 1 : at + 1])
            if one[0] == other[0] and one[0] in _ENGLISH and abs(int(one[1:]) - int(other[1:])) > 1:
                _refuse(text[spans[at - 1][0] : spans[at][1]], _RANGE)
        at += length


def _refuse(typed: str, advice: str) -> NoReturn:
    raise misspelt("unknown_tile", typed, f"is not a tile: {advice}")


def _refuse_tile(token: str, typed: str) -> NoReturn:
    for word, digits in map(_parts, token.split("=")):
        if digits and word not in COLOR_LETTERS:
            _refuse_spelling(word, typed)
        if not _name(word + digits):
            raise bad_number(typed)
    _refuse(typed, "what follows = is a colour and a number")


def _refuse_character(text: str, folded: str, start: int, end: int) -> None:
    if stray := _compiled(rf"(?!{_GAP}) [^{_LETTERS}\d]").search(folded, start, end):
        char = text[stray.start()]
        _refuse(text[start:end], f"{quote(char)} (U+{ord(char):04X}) cannot be read there")


def _refuse_word(word: str, text: str, folded: str, start: int, end: int) -> NoReturn:
    typed = text[start:end]
    if word not in _AMBIGUOUS:
        _refuse_character(text, folded, start, end)
    if word in COLOR_LETTERS:
        _refuse(typed, "it has no number; write a tile as R5")
    if word.isdecimal():
        _refuse(typed, "it has no colour; write a tile as R5")
    if re.fullmatch(r"([rybk]\d++|j){2,}|(\d++[rybk]){2,}", word):
        raise misspelt(
            "ambiguous_tile", typed, "runs tiles together: put spaces between, as in R1 R2"
        )
    _refuse_spelling(word, typed)


def _refuse_spelling(word: str, typed: str) -> NoReturn:
    if word in _AMBIGUOUS:
        raise misspelt("ambiguous_tile", typed, _AMBIGUOUS[word])
    _refuse(typed, "write R (red), Y (yellow), B (blue) or K (black) and a number, or J")
