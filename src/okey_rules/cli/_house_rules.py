"""``--rule NAME=VALUE``."""

from __future__ import annotations

import re
from typing import Any

import attrs

from okey_rules import Rules
from okey_rules._checks import quote
from okey_rules.cli._terminal import CommandError

RULE_NAMES = tuple(attrs.fields_dict(Rules))

_WORDS = {"true": True, "false": False, "none": None}


def number_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[+-]?\d{1,600}", text) else text


def read_rules(settings: list[str], **defaults: Any) -> Rules:
    chosen: dict[str, Any] = {}
    for setting in settings:
        name, equals, value = map(str.strip, setting.lower().partition("="))
        name = name.replace("-", "_")
        if not equals:
            raise CommandError(f"--rule takes NAME=VALUE, not {quote(setting)}")
        if name not in RULE_NAMES:
            raise CommandError(f"no rule is called {quote(name)}; use {', '.join(RULE_NAMES)}")
        if name in chosen:
            raise CommandError(f"the rule {name} is given twice")
        chosen[name] = _WORDS.get(value, number_or_text(value))
    return Rules(**defaults | chosen)
