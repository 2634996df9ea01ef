"""The lists with an entry for each seat, as people type them for ``score``."""

from __future__ import annotations

import re
from argparse import Namespace
from typing import Any

from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.cli._house_rules import number_or_text
from okey_rules.cli._terminal import CommandError
from okey_rules.cli._typing import plain, read_pattern

_NOTHING = ("", "-", "_", "x", "no", "none", "yok", "acmadi")


def _entry(text: str) -> object:
    text = text.strip()
    return None if plain(text) in _NOTHING else read_pattern(text) or number_or_text(text)


def entries(typed: list[str] | None) -> list[Any] | None:
    """An argument for each seat. Unless they are tiles, a lone argument may hold them all."""
    if typed is None:
        return None
    parts = [_entry(part) for part in re.split(r"\s*[,;]\s*|\s+", " ".join(typed).strip())]
    has_tiles = any(type(part) is str for part in parts)
    if has_tiles and len(typed) > MOST_PLAYERS:
        raise CommandError('put each seat\'s tiles in quotes, as in --held "R5 B9" - 14 -')
    if len(typed) == 1 and not has_tiles:
        return parts
    return [_entry(it.strip(",; ")) for it in typed if it not in (",", ";")]


def refuse_options(args: Namespace, game: str, *names: str) -> None:
    for name in names:
        if getattr(args, name) is not None:
            raise CommandError(f"--{name.replace('_', '-')} is only for --game {game}")
