"""A choice, a decision and a review in words."""

from __future__ import annotations

from okey_rules.engine._estimates import Advice, Decision, Review
from okey_rules.solver._results import Group
from okey_rules.words._actions import capitalized, of_actions
from okey_rules.words._advice import of_reason
from okey_rules.words._speaker import Speaker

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
