"""``--game`` and ``--rule NAME=VALUE``."""

from __future__ import annotations

import re
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

import attrs

from okey_rules._checks import quote
from okey_rules.cli._terminal import CommandError
from okey_rules.documents._json import read_json
from okey_rules.errors import FormatError
from okey_rules.variants._finding import CLASSIC, game_named

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyRules

_WORDS = {"true": True, "false": False, "none": None, "null": None}


def number_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[+-]?\d{1,600}", text) else text


def read_rules(args: Namespace, **defaults: object) -> AnyRules:
    kind = game_named(args.game or CLASSIC.name).rules_type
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
