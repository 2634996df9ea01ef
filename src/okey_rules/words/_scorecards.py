"""A scorecard in words."""

from __future__ import annotations

from okey_rules._checks import printable
from okey_rules.engine._scorecards import Scorecard, ScoreLine
from okey_rules.words._speaker import N_, Speaker

_ITEMS = {
    "win": N_("{points} for the win"),
    "showing": N_("{points} for the showing"),
    "hand": N_("{points} for the tiles held"),
    "not_opened": N_("{points} for not opening"),
    "wilds_held": N_("{points} for wilds held"),
    "fines": N_("{points} in fines"),
    "bonus": N_("{points} as a bonus for the opening"),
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
