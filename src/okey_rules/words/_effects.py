"""The effects of Okey 101 in words. They are told apart by ``kind``, so that game is not loaded."""

from __future__ import annotations

from typing import Any

from okey_rules.rules import Pattern
from okey_rules.words._speaker import N_, Speaker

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
