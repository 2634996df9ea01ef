"""Actions and events in words. They are told apart by their class, so no game is loaded."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.words._speaker import N_, Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyEvent

# By the action's class: as an order, and as done by a seat.
_ACTIONS = {
    "Discard": (N_("Discard {tile}."), N_("{Seat} discards {tile}.")),
    "Finish": (N_("Finish with {tile}."), N_("{Seat} finishes with {tile}.")),
    "DrawStock": (N_("Draw from the stock."), N_("{Seat} draws {tile}.")),
    "TakeDiscard": (N_("Take the discard."), N_("{Seat} takes {tile}.")),
    "ShowIndicator": (N_("Show the indicator's twin."), N_("{Seat} shows {tile}.")),
    "Pass": (N_("Pass."), N_("{Seat} passes.")),
    "Deal": (N_("Deal the next round."), N_("{Seat} deals.")),
    "Lay": (N_("Lay {group}."), N_("{Seat} lays {group}.")),
    "LayOff": (
        N_("Lay off {tile} on group {on}."),
        N_("{Seat} lays off {tile} on group {on}."),
    ),
    "Swap": (
        N_("Swap {tile} for the wild in group {on}."),
        N_("{Seat} swaps {tile} for the wild in group {on}."),
    ),
}
_ON_A_KNOWN_GROUP = {
    "LayOff": N_("Lay off {tile} on {target}."),
    "Swap": N_("Swap {tile} for the wild in {target}."),
}


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def _filled(_: Speaker, words: str, action: object, moved: Tile | None, **more: object) -> str:
    tile, face = getattr(action, "tile", moved), getattr(action, "face", None)
    if tile and face and tile not in (face, Tile.J):  # Only a wild is laid off with a face.
        _ = _.with_wild(tile)
    group, on = getattr(action, "group", None), getattr(action, "on", None)
    return _(words, tile=tile and _.standing_for(tile, face), group=group, on=on, **more)


def of_action(_: Speaker, action: object, target: Group | None = None) -> str:
    kind = type(action).__name__
    words = _ON_A_KNOWN_GROUP[kind] if target else _ACTIONS[kind][0]
    return _filled(_, words, action, None, target=target)


def of_actions(_: Speaker, actions: Iterable[tuple[object, Group | None]]) -> list[str]:
    """Each action comes with any group that it is played on. Lays in a row are one sentence."""
    told = []
    for is_lay, some in groupby(actions, lambda it: hasattr(it[0], "group")):
        if is_lay:
            groups = (_.name(getattr(it, "group", None)) for it, __ in some)
            told.append(_(_ACTIONS["Lay"][0], group=(" | " if _.is_short else "; ").join(groups)))
        else:
            told += [of_action(_, *it) for it in some]
    return told


def of_event(_: Speaker, event: AnyEvent) -> str:
    kind = type(event.action).__name__
    if kind == "DrawStock" and event.tile is None:
        return _("{Seat} draws.", seat=event.seat)
    return _filled(_, _ACTIONS[kind][1], event.action, event.tile, seat=event.seat)
