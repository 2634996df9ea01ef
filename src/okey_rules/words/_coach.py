"""The coach's estimates, reasons, decisions and reviews in words."""

from __future__ import annotations

from okey_rules.analysis._estimates import Advice, Decision, Outlook, Reason, Review
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.words._play import capitalized, of_actions
from okey_rules.words._speaker import N_, Speaker, first_that_fits

# A code may have several sentences: the first is used whose fields are all known.
_REASONS = {
    "wins": N_("It wins the round, and the win is worth {points}."),
    "shows": N_("Showing is worth {points}."),
    "distance": (
        N_("By {pattern}, the hand is {tiles} from a win, with {outs}."),
        N_("By {pattern}, the hand is {tiles} from a win."),
        N_("The hand is {tiles} from a win, with {outs}."),
        N_("The hand is {tiles} from a win."),
        N_("The tiles in hand already make a win."),
    ),
    "count": N_("The tiles left over count {points}."),
    "opens": N_("It opens with {worth}."),
    "holds_opening": (
        N_("Taking {tile} would open with {worth}, but there are {draws} to come."),
        N_("The hand could open with {worth}, but has {draws} to come."),
        N_("The hand can open, with {worth}."),
    ),
    "short_of_opening": (
        N_("The hand has {worth} and needs {needed} to open; {outs} would bring it nearer."),
        N_("The hand has {worth} and needs {needed} to open."),
    ),
    "tiles_left": (
        N_("It leaves {tiles}, costing {points}, with {outs}."),
        N_("It leaves {tiles}, costing {points}."),
    ),
    "voids": N_("Everyone has opened with pairs: the round is void."),
    "fine": N_("It is fined {points}."),
    "avoids_fine": N_("It gives up a meld, since discarding {tile} would be fined {points}."),
    "feeds": N_("The risk is that the next player opens with {tile}."),
    "wild_kept": (
        N_("It holds plays back to keep a wild, with {draws} to come."),
        N_("It keeps a wild."),
    ),
    "wild_lost": N_("It throws a wild away."),
    "passes_win": (
        N_("The hand could finish now, but waits to finish on the wild for more, with {outs}."),
        N_("The hand could finish now, but waits to finish on the wild for more."),
    ),
    "safe": N_("The hand is unlikely to open, so it discards what helps the next player least."),
    "bonus": (
        N_("An opening of {needed} would earn a bonus of {points}."),
        N_("The opening earns a bonus of {points}."),
    ),
}


_WHY_WAIT = {
    Pattern.MELDS: N_("Waiting gives the others no new groups to play on."),
    Pattern.PAIRS: N_("Opening with pairs rules out melds, and doubles what the hand costs."),
}


def of_reason(_: Speaker, reason: Reason, is_advised: bool = True) -> str:
    pattern, needed = reason.pattern, reason.needed
    fields = {
        "tile": reason.tile,
        "pattern": pattern,
        "tiles": _.tiles(reason.distance) if reason.distance else None,
        "outs": _.ngettext("{count} out", "{count} outs", reason.outs or 0),
        "draws": _.ngettext("{count} draw", "{count} draws", reason.draws)
        if reason.draws
        else None,
        "points": _.points(reason.points or 0),
        "worth": pattern and _.amount(reason.worth or 0, pattern),
        "needed": _.amount(needed, pattern)
        if reason.code == "bonus" and needed and pattern
        else needed,
    }
    if reason.outs is None:
        del fields["outs"]
    words = first_that_fits(_, _REASONS[reason.code], fields) or reason.code
    if is_advised and reason.code == "holds_opening" and reason.draws and pattern:
        return f"{words} {_(_WHY_WAIT[pattern])}"
    return words


def of_outlook(_: Speaker, outlook: Outlook | Advice) -> str:
    """A reward is better when higher, as a score may not be, so its sign is put into words."""
    team_chance = getattr(outlook, "team_chance", outlook.chance)
    chance = _("{chance}% chance of winning the round", chance=round(100 * outlook.chance))
    if team_chance != outlook.chance:
        words = N_("{chance}% chance that the team wins the round")
        chance = _(words, chance=round(100 * team_chance))
    if outlook.points > -0.05:
        words = N_("Estimate: {chance}; expected to end {points} points ahead of the table.")
    else:
        words = N_("Estimate: {chance}; expected to end {points} points behind the table.")
    return _(words, chance=chance, points=_.decimal(abs(outlook.points)))


MISTAKES_TOLD = 3
"""For each seat."""


def _with_targets(advice: Advice) -> list[tuple[object, Group | None]]:
    targets = iter(advice.targets)
    return [(it, next(targets, None) if hasattr(it, "on") else None) for it in advice.actions]


def of_choice(_: Speaker, advice: Advice, other: Advice | None = None) -> str:
    """Its actions and then its reasons, but for what it has in common with an ``other``."""
    _ = _.with_wild(advice.wild, says_so=True) if advice.wild else _
    actions, reasons = _with_targets(advice), list(advice.reasons)
    if other is not None:
        shared = _with_targets(other)
        actions = [it for it in actions if it not in shared] or actions[-1:]
        reasons = [it for it in reasons if it not in other.reasons]
    is_advised = other is None or advice.points >= other.points
    told = [*of_actions(_, actions), *(of_reason(_, it, is_advised) for it in reasons)]
    return " ".join(told if _.is_short else map(capitalized, told))


def comparison(_: Speaker, decision: Decision) -> list[str]:
    played, best = decision.played, decision.best
    lines = [
        _("Played: {choice}", choice=of_choice(_, played, best)),
        _("Better: {choice}", choice=of_choice(_, best, played)),
    ]
    if set(played.actions) & set(best.actions):
        lines.append(_("The rest of the turn is the same."))
    return lines


def cost(_: Speaker, decision: Decision) -> str:
    return _("It cost about {loss} points.", loss=_.decimal(decision.loss))


def is_mistake(decision: Decision) -> bool:
    return decision.loss > max(decision.noise, 0.05)


def mistakes_in(review: Review) -> list[Decision]:
    """The losses that stand out from the error of the estimates, the costliest first."""
    return sorted(filter(is_mistake, review.decisions), key=lambda it: -it.loss)


def of_decision(_: Speaker, decision: Decision) -> str:
    who = _("{Seat}, step {step}.", seat=decision.seat, step=decision.step)
    if decision.round_number is not None:
        who += " " + _("Round {round}.", round=decision.round_number)
    if is_mistake(decision):
        return " ".join([who, *comparison(_, decision), cost(_, decision)])
    played = _("Played: {choice}", choice=of_choice(_, decision.played))
    return f"{who} {played} {_('No choice was clearly better.')}"


def summary(_: Speaker, review: Review, seat: int) -> str:
    """It counts the clear mistakes alone."""
    losses = [it.loss for it in mistakes_in(review) if it.seat == seat]
    count = sum(it.seat == seat for it in review.decisions)
    fields = {"seat": seat, "choices": _.ngettext("{count} choice", "{count} choices", count)}
    if not losses:
        return _("{Seat} made no clear mistake in {choices}.", **fields)
    return _(
        "{Seat} made {mistakes} in {choices}, and lost an estimated {loss} points.",
        mistakes=_.ngettext("{count} clear mistake", "{count} clear mistakes", len(losses)),
        loss=_.decimal(sum(losses)),
        **fields,
    )


def of_review(_: Speaker, review: Review) -> str:
    lines, mistakes = [], mistakes_in(review)
    for seat in range(len(review.lost)):
        own = [it for it in mistakes if it.seat == seat][:MISTAKES_TOLD]
        lines += [summary(_, review, seat), *(f"  {of_decision(_, it)}" for it in own)]
    return "\n".join(lines)
