"""A classic moment as plain values, and a random one that agrees with a view."""

from __future__ import annotations

from typing import Any

import attrs

from okey_rules.classic._moment import MEMORY, ClassicMoment
from okey_rules.classic._results import revealed_hands
from okey_rules.engine._phase import ENDED
from okey_rules.engine.positions._gaps import Gaps, gaps_in_view, sampled_fields
from okey_rules.engine.positions._position import BasePosition, common_moment, fields_of
from okey_rules.rules import Rules
from okey_rules.tiles import Tile


@attrs.define(kw_only=True, repr=False)
class Position(BasePosition):
    rules: Rules
    shown_by: int | None


def position_of(moment: ClassicMoment) -> Position:
    return Position(**fields_of(moment, MEMORY), shown_by=moment.shown_by)


def moment_of(position: Position) -> ClassicMoment:
    return ClassicMoment(common_moment(position), position.shown_by)


def place_the_twin(gaps: Gaps, indicator: Tile, shown_by: int | None) -> None:
    """A twin that was shown is not in the stock: it stays with its seat, or has been passed on."""
    if shown_by is not None:
        gaps.put_near(indicator, shown_by)


def sampled_position(view: Any, seed: str) -> Position:
    shown_by = view.shown_by
    revealed = revealed_hands(view.results[-1]) if view.phase in ENDED and view.results else {}
    gaps = gaps_in_view(view, MEMORY, revealed, [], seed)
    place_the_twin(gaps, view.indicator, shown_by)
    return Position(**sampled_fields(view, gaps, seed), shown_by=shown_by)
