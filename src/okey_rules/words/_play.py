"""Actions, events, effects and scorecards in words.

Actions are told apart by the name of their class and effects by ``kind``, so no game is loaded.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from okey_rules._checks import printable
from okey_rules.documents._pads import BasePad
from okey_rules.engine._actions import BaseEvent
from okey_rules.engine._scorecards import Scorecard, ScoreLine, Standings
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Tile
from okey_rules.words._speaker import N_, Speaker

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
    "LayOff": N_("Add {tile} to {target}."),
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
    return _filled(_, words, action, None, target=target and _briefly(_, target))


def _briefly(_: Speaker, group: Group) -> str:
    first, last = group.faces[0], group.faces[-1]
    if group.kind is GroupKind.RUN:
        return _("the {first}\u2013{last} run", first=_.printed(first), last=last.number)
    if group.kind is GroupKind.SET:
        return _("the set of {number}s", number=first.number)
    return _("the pair of {tile}", tile=_.printed(first))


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


def of_event(_: Speaker, event: BaseEvent[object]) -> str:
    kind = type(event.action).__name__
    if kind == "DrawStock" and event.tile is None:
        return _("{Seat} draws.", seat=event.seat)
    return _filled(_, _ACTIONS[kind][1], event.action, event.tile, seat=event.seat)


_FINES = {
    "wild": N_("The discard was a wild."),
    "playable": N_("The discard fits the table."),
    "feeding": N_("The next player opened with their discard."),
    "giving_back": N_("The taken tile was given back."),
    "lost_wild": N_("An opponent took their wild from the table."),
}


def of_effect(_: Speaker, effect: Any) -> str:
    if effect.kind == "marks_raised":
        points, pairs = map(_.amount, effect.to_open, Pattern)
        if effect.seats:
            words = N_("For {seats}, an opening now needs {points} or {pairs}.")
            return _(words, seats=_.seats(effect.seats), points=points, pairs=pairs)
        return _("An opening now needs {points} or {pairs}.", points=points, pairs=pairs)
    seat = effect.seat
    if effect.kind == "placed":
        if effect.at is None:
            return _("The new group is number {on} on the table.", on=effect.group)
        return _("The tile lies in place {at} of group {on}.", at=effect.at + 1, on=effect.group)
    if effect.kind == "wild_won":
        owner = _.seats([effect.owner])
        return _("{Seat} wins a wild from a group that {owner} laid.", seat=seat, owner=owner)
    if effect.kind == "gave_back":
        return _("{Seat} gives {tile} back.", seat=seat, tile=effect.tile)
    if effect.kind == "opened":
        opens = _("{Seat} opens with {pattern}.", seat=seat, pattern=effect.pattern)
        worth = _.amount(effect.worth, effect.pattern)
        return f"{opens} {_('The opening has {worth}.', worth=worth)}"
    fined = _("{Seat} is fined {points}.", seat=seat, points=effect.points)
    return f"{fined} {_(_FINES[effect.reason])}"


_ITEMS = {
    "win": N_("{points} for the win"),
    "showing": N_("{points} for the showing"),
    "hand": N_("{points} for the tiles held"),
    "not_opened": N_("{points} for not opening"),
    "wilds_held": N_("{points} for wilds held"),
    "fines": N_("{points} in fines"),
    "bonus": N_("{points} as a bonus for the opening"),
    "entered": N_("{points} as entered"),
    "amended": N_("{points} by amendment"),
}
_CAUSES = {
    "pairs": N_("pairs"),
    "on_wild": N_("finishing on a wild"),
    "from_hand": N_("finishing from hand"),
}


def _item(_: Speaker, line: ScoreLine) -> str:
    item = _(_ITEMS[line.code], points=f"{line.points:+}")
    return f"{item} ({printable(line.reason)})" if line.reason else item


def of_line(_: Speaker, line: ScoreLine) -> str:
    return _("{Seat}: {score}", seat=line.seat, score=_item(_, line)) + "."


def of_card(_: Speaker, card: Scorecard, every_seat: bool = False) -> list[str]:
    """A line for any multiplier, and one for each seat that scored, or with ``every_seat`` all."""
    told = []
    if card.multiplier != 1:
        causes = ", ".join(_(_CAUSES[cause]) for cause in card.causes)
        told.append(_("Multiplier {times}: {causes}.", times=card.multiplier, causes=causes))
    for seat, change in enumerate(card.changes):
        items = [_item(_, line) for line in card.lines if line.seat == seat]
        if items or every_seat:
            total = f" = {change:+}" if len(items) > 1 else ""
            told.append(_("{Seat}: {score}", seat=seat, score=", ".join(items) + total or 0))
    return told


def of_teams(_: Speaker, source: Standings) -> list[str]:
    """One line under ``partners``, and otherwise none."""
    totals = enumerate(source.team_scores or ())
    told = "; ".join(f"{_.seats([first, first + 2])}: {total}" for first, total in totals)
    return [_("Teams: {scores}.", scores=told)] if told else []


def of_lead(_: Speaker, pad: BasePad[Any, Any]) -> str:
    if pad.is_over:
        return _("Game over. Won by {seats}.", seats=_.seats(pad.winners))
    if len(pad.leaders) == pad.rules.players:
        return _("Nobody leads.")
    return _("In the lead: {seats}.", seats=_.seats(pad.leaders))
