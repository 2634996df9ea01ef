"""JSON text within limits."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from itertools import accumulate

from okey_rules._checks import WrongTypeError, quote
from okey_rules._support._sizes import LONGEST_JSON
from okey_rules.errors import FormatError

_DEEPEST = 8
"""That of a tile in a win: ``$.start.results[0].win.groups[0].tiles[0]``.

A list of ``layouts`` has them one deeper.
"""

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.?)*+"?|[^\[\]{}"]++)++', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def _check_size(text: str | bytes | bytearray, advice: str = "") -> None:
    if len(text) > LONGEST_JSON:
        raise FormatError(
            "too_large", f"{len(text):,} characters of JSON; the limit is {LONGEST_JSON:,}{advice}"
        )


def write_json(document: Mapping[str, object]) -> str:
    return within_limit(_ENCODER.encode(document))


def within_limit(text: str) -> str:
    _check_size(text, ", so use to_dict")
    return text


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the field {quote(key)} appears twice")
        fields[key] = value
    return fields


def read_json(text: object) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise WrongTypeError("JSON text", text)
    _check_size(text)
    try:
        decoded = text if isinstance(text, str) else text.decode()
        # Depth is measured first, since the parser recurses.
        depths = accumulate(map(_DEPTH_CHANGE.__getitem__, _ALL_BUT_BRACKETS.sub("", decoded)))
        deepest = _DEEPEST + ('"layouts"' in decoded)
        if deepest + 1 not in depths:
            return json.loads(decoded.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise FormatError("bad_json", f"not valid JSON: {error}") from None
    raise FormatError("too_deep", f"nested more than {deepest} deep")
