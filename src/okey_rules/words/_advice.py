"""The coach's estimates and reasons in words."""

from __future__ import annotations

from okey_rules.engine._estimates import Advice, Outlook, Reason
from okey_rules.words._speaker import N_, Speaker

_REASONS = {
    "wins": N_("It wins the round, for {points}."),
    "shows": N_("Showing is worth {points}."),
    "distance": N_("The hand is {tiles} from a win, with {outs}."),
    "count": N_("The tiles left over count {points}."),
    "opens": N_("It opens with {worth}."),
    "holds_opening": N_("The hand can open, with {worth}, and keeps that for later."),
    "short_of_opening": N_("The hand has {worth} of the {needed} to open, with {outs}."),
    "tiles_left": N_("It leaves {tiles}, costing {points}, with {outs}."),
    "voids": N_("Everyone has opened with pairs: the round is void."),
    "fine": N_("It is fined {points}."),
    "feeds": N_("The next player may well open with {tile}."),
    "wild_kept": N_("It keeps a wild."),
    "wild_lost": N_("It throws a wild away."),
}


def of_reason(_: Speaker, reason: Reason) -> str:
    return _(
        _REASONS[reason.code],
        tile=reason.tile,
        tiles=_.tiles(reason.distance or 0),
        outs=_.ngettext("{count} out", "{count} outs", reason.outs or 0),
        points=_.points(reason.points or 0),
        worth=reason.pattern and _.amount(reason.worth or 0, reason.pattern),
        needed=reason.needed,
    )


def of_outlook(_: Speaker, outlook: Outlook | Advice) -> str:
    return _(
        "Estimate: a {chance}% chance of winning the round, and {points} points.",
        chance=round(100 * outlook.chance),
        points=f"{outlook.points:+.1f}",
    )
