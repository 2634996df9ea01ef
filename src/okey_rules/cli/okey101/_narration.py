"""What is told of Okey 101, besides its moves."""

from __future__ import annotations

from okey_rules.okey101 import Effect, Fined, GaveBack, MarksRaised, Opened, PlayerView, effects
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker


def with_effects(_: Speaker, before: PlayerView, view: PlayerView, told: list[str]) -> list[str]:
    """An opening is announced when its turn ends, since only then is it known in whole."""
    first: list[Effect] = []
    later: list[Effect] = []
    seat = before.current_player or 0
    if view.turn > before.turn and (worth := before.opening_worth) and (how := view.opened[seat]):
        first.append(Opened(seat, how, worth))
    for effect in effects(before, view):
        if isinstance(effect, GaveBack) and told:
            first.append(effect)
        elif isinstance(effect, Fined | MarksRaised) or (
            isinstance(effect, Opened) and not view.plays
        ):
            later.append(effect)
    told = [*(sentence(_, it) for it in first), *told, *(sentence(_, it) for it in later)]
    if bonus := view.bonuses[seat] - before.bonuses[seat]:
        told.append(_("{Seat} earns a bonus of {points}.", seat=seat, points=_.points(bonus)))
    return told


def ending(_: Speaker, view: PlayerView) -> list[str]:
    result = view.results[-1]
    return [sentence(_, result), _("Points: {points}", points=result.points)]
