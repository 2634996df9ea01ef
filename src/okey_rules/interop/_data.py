"""Values in JSON's types."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import attrs

from okey_rules._checks import WrongTypeError
from okey_rules.documents._saved import Saved
from okey_rules.documents._writer import Writer
from okey_rules.engine._estimates import Advice, Decision, Outlook, Reason, Review
from okey_rules.engine._scorecards import Scorecard, ScoreLine
from okey_rules.engine._slip import BaseEntry
from okey_rules.errors import OkeyError, PositionProblem
from okey_rules.solver._results import Arrangement, DiscardOption, Nearest, Problem, Verdict
from okey_rules.tiles._hand import Hand
from okey_rules.variants._finding import CLASSIC, AnyGame, loaded_games

_OF_BOTH_GAMES: dict[type, tuple[str, ...]] = {
    Arrangement: ("groups", "leftover", "points"),
    DiscardOption: ("tile", "distance", "points", "improving", "outs"),
    Nearest: ("win", "missing", "spare"),
    Problem: ("group", "code", "message"),
    Scorecard: ("changes", "lines", "multiplier", "causes"),
    ScoreLine: ("seat", "code", "points", "reason"),
    Verdict: ("win", "problems"),
    **{it: tuple(attrs.fields_dict(it)) for it in (Advice, Decision, Outlook, Reason, Review)},
}


@cache
def _writer(game: AnyGame) -> Writer:
    own = game.format().writer
    return Writer(own.names | _OF_BOTH_GAMES | game.findings, own.optional)


def to_data(value: object) -> Any:
    """A value of either game in JSON's types, as documents and ``check --json`` spell it.

    It takes a tile, a hand, an action, an event, an effect, rules, a result of the solver or of a
    round, a scorecard, a pad's entry, an estimate, an error, and anything with ``to_dict``; and
    lists, tuples and dicts of those.

    >>> to_data(Hand("R1 J")), to_data(Discard("R1"))
    (['R1', 'J'], 'discard R1')
    """
    try:
        return _plain(value)
    except RecursionError:
        raise OkeyError("bad_argument", "the value holds itself, or is nested too deep") from None


def _plain(value: object) -> object:
    writer = _writer(CLASSIC)
    if value is None or isinstance(value, str | int | Hand) or type(value) in writer.names:
        return writer.plain(value)
    if isinstance(value, PositionProblem):
        return writer.fields(value, ("field", "code", "message"))
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Saved):
        return value.to_dict()
    if isinstance(value, BaseEntry):
        return writer.fields(value, tuple(attrs.fields_dict(type(value))))
    if isinstance(value, OkeyError):
        return dict(value)
    for game in loaded_games():
        if isinstance(value, game.rules_type):
            return game.format().write_rules(value)
        if type(value) in _writer(game).names or isinstance(value, game.action_type):
            return _writer(game).plain(value)
    raise WrongTypeError("a value of this library, such as a hand, an action or a result", value)
