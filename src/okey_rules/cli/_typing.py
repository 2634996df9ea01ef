"""What a person types: house rules, short forms, and Turkish verbs before or after the tiles."""

from __future__ import annotations

import re
import unicodedata
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

import attrs

from okey_rules import NotationError, OkeyError, Pattern, Tile
from okey_rules._checks import quote
from okey_rules._support._sizes import LONGEST_TEXT
from okey_rules.cli._terminal import CommandError
from okey_rules.documents._json import read_json
from okey_rules.errors import FormatError
from okey_rules.tiles import read_tile
from okey_rules.tiles._spelling import refuse_k
from okey_rules.variants import NAMES, game_named
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants import AnyRules


_SPELLINGS = {
    "draw": "d cek",
    "take": "t al",
    "discard": "x at",
    "finish": "f bit bitir",
    "show": "s goster gosterge",
    "pass": "p pas gec",
    "deal": "dagit",
    "lay": "l koy indir isle",
    "swap": "w degis degistir",
    "open": "o ac",
    "auto": "a oto",
    "undo": "u geri",
    "help": "h ? yardim",
    "hint": "i ipucu",
    "sort": "sirala diz",
    "quit": "q exit cik",
}
_VERBS = {word: verb for verb, words in _SPELLINGS.items() for word in (verb, *words.split())}
_FILLERS = {"tas", "tasi", "ortadan", "yandan", "yandaki", "gec", "yap", "esini", "gostergenin"}
"""Words of the Turkish phrases that the game itself uses, as in "ortadan taş çek"."""
_PATTERNS = {
    **dict.fromkeys(("melds", "meld", "per", "seri"), Pattern.MELDS),
    **dict.fromkeys(("pairs", "pair", "cift"), Pattern.PAIRS),
}


TURKISH = "tr"


def plain(word: str) -> str:
    """As a keyboard without Turkish letters has it."""
    letters = unicodedata.normalize("NFKD", word.lower().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_command(line: str) -> tuple[str, str]:
    """The verb in English, or nothing if there is none; and the rest."""
    if len(line) > LONGEST_TEXT:
        raise NotationError("text_too_long", f"the line is too long; the limit is {LONGEST_TEXT:,}")
    words = line.split()
    for at in (0, -1) if words else ():
        # A letter after a number is a colour, and "s 5" may be one too: both are for tiles to read.
        verb = _VERBS.get(plain(words[at]).rstrip(".!"))
        if verb and (len(words) == 1 or len(words[at]) > 1 or (at == 0 and verb != "show")):
            del words[at]
            rest = " ".join(word for word in words if plain(word) not in _FILLERS)
            return "discard" if verb == "draw" and as_tile(rest) else verb, rest
    return "", line.strip()


def read_pattern(words: str) -> Pattern | None:
    return _PATTERNS.get(plain(words))


def refuse_ambiguous_letter(_: Speaker, typed: str) -> None:
    """To a Turkish player K is for kırmızı, which is red."""
    if _.lang == TURKISH:
        refuse_k(typed)


def as_tile(words: str, wild: Tile | None = None) -> Tile | None:
    try:
        return read_tile("okey" if plain(words) == "okeyi" else words, wild)
    except OkeyError:
        return None


def tile_and_group(words: str, wild: Tile) -> tuple[str, int] | None:
    """Read ``R8 on 3`` or ``R8 3``."""
    found = re.fullmatch(r"(.*?\S)\s++(?:on\s++)?#?(\d{1,9})", words, re.IGNORECASE)
    return (found[1], int(found[2])) if found and as_tile(found[1], wild) else None


_WORDS = {"true": True, "false": False, "none": None, "null": None}


def number_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[+-]?\d{1,600}", text) else text


def read_rules(args: Namespace, **defaults: object) -> AnyRules:
    kind = game_named(args.game or NAMES[0]).rules_type
    names = attrs.fields_dict(kind)
    chosen: dict[str, object] = {}
    for setting in args.rule:
        name, equals, value = map(str.strip, setting.lower().partition("="))
        name = name.replace("-", "_")
        if not equals:
            raise CommandError("--rule takes NAME=VALUE, not {typed}", typed=quote(setting))
        if name not in names:
            raise CommandError(
                "no rule is called {name}; use {names}", name=quote(name), names=", ".join(names)
            )
        if name in chosen:
            raise CommandError("the rule {name} is given twice", name=name)
        chosen[name] = _WORDS.get(value, number_or_text(value))
        if value.startswith(("[", '"')):
            with suppress(FormatError):  # The rule's own error says what it takes.
                chosen[name] = read_json(value)
    rules: AnyRules = kind(**defaults | chosen)
    return rules
