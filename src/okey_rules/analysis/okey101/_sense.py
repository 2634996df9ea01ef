"""Which ends of a turn of Okey 101 make sense. The network only chooses among those."""

from __future__ import annotations

from typing import Final

from okey_rules.analysis._choice import Choice, keep_first
from okey_rules.analysis.okey101._sequel import Sequel
from okey_rules.okey101._scoring import WILD_HELD
from okey_rules.okey101._turn import MELDS, PAIRS

_NEARLY_OUT: Final = 3
"""An opponent with no more tiles than this is about to finish."""
_HOPELESS: Final = 0.08
"""A hand cannot be expected to open if its chance of that is below this."""


def sequel_of(choice: Choice) -> Sequel:
    sequel = choice.sequel
    assert isinstance(sequel, Sequel)
    return sequel


def throws_points_away(sequel: Sequel) -> bool:
    """A fine as large as a held wild's cost outweighs what a tile can do, but for feeding fines."""
    rules = sequel.turn.rules
    is_heavy = sequel.fine >= WILD_HELD and not rules.feeding_fine
    return not sequel.win and (is_heavy or sequel.discard is sequel.turn.indicator.wild)


def rank_last_discards(choices: list[Choice]) -> None:
    """Every choice ends the round, so the mover's own score decides."""
    scored = [(it.score + it.fine - it.bonus, at) for at, it in enumerate(map(sequel_of, choices))]
    better: tuple[int, Choice] | None = None
    for score, at in sorted(scored):
        choice, sequel = choices[at], sequel_of(choices[at])
        if not choice.wins:
            if better is not None and (score == better[0] or choice.points >= better[1].points):
                choice.points, choice.has_yielded = better[1].points, score > better[0]
            choice.has_yielded |= sequel.fine > 0 or sequel.discard is sequel.turn.indicator.wild
            better = score, choice


def put_sense_first(choices: list[Choice]) -> None:
    """Each test narrows the choices, unless none would be left."""
    going_on = [it for it in map(sequel_of, choices) if not it.win]
    if not going_on:
        return
    turn = going_on[0].turn
    fit = [it for it in going_on if it.discard is not turn.indicator.wild] or going_on
    fit = [it for it in fit if not throws_points_away(it)] or fit
    fit = [it for it in fit if not it.holds_back or _may_hold_back(it, going_on)] or fit
    fit = _keeping_melds(fit, going_on)
    fit = [it for it in fit if it.discard is None or it.discard is not turn.taken] or fit
    fit = [it for it in fit if not any(_sheds_more(other, it) for other in fit)]
    keep_first([it for it in choices if it.sequel in fit], [it for it in choices if not it.wins])


def _sheds_more(one: Sequel, other: Sequel) -> bool:
    """After opening, a tile is kept for its low cost or its outs, or from one who has yet to."""
    turn, setting, found, then = one.turn, one.setting, one.prospect, other.prospect
    if turn is not other.turn or not turn.pattern() or one.fine > other.fine:
        return False
    if not (one.discard and other.discard and setting and found and then):
        return False
    shed = then.left.points() - found.left.points()
    outs = found.playing_outs - then.playing_outs if setting.draws else 0
    if min(shed, outs) < 0 or shed + outs == 0:
        return False
    return setting.next_has_opened or setting.danger(one.discard) <= setting.danger(other.discard)


def _has_time(sequel: Sequel, drawing: int) -> bool:
    """The seat will draw in a later turn, and no opponent is about to finish."""
    setting = sequel.setting
    return setting is not None and setting.draws > drawing and setting.fewest_tiles > _NEARLY_OUT


def put_opening_first(draw: Choice, take: Choice) -> None:
    """A draw may pass over the seat's one sure way to open only if there is time, and says so."""
    waiting, opened = sequel_of(draw), sequel_of(take).turn
    turn, found = waiting.turn, waiting.prospect
    if turn.pattern() or not opened.pattern() or found is None:
        return
    if found.worth < turn.threshold(MELDS) and found.pairs < turn.threshold(PAIRS):
        if _has_time(waiting, 1):
            waiting.declined = opened
        elif opened.pattern() is MELDS:
            draw.yield_to(take)


def _may_hold_back(sequel: Sequel, others: list[Sequel]) -> bool:
    """Only with time to come, and only to put off the opening or to keep a wild."""
    if not _has_time(sequel, 0):
        return False
    turn, wild = sequel.turn, sequel.turn.indicator.wild
    fewest = min([it.turn.hand.count(wild) for it in others if not it.holds_back], default=0)
    return turn.pattern() is None or turn.hand.count(wild) > fewest


def _keeping_melds(fit: list[Sequel], every: list[Sequel]) -> list[Sequel]:
    """A meld is broken only to avoid a fine, to keep pairs for an opening, or for safety."""
    kept: list[Sequel] = []
    for turn in dict.fromkeys([it.turn for it in fit]):
        same = [it for it in fit if it.turn is turn]
        worths = {it: it.prospect.worth for it in every if it.turn is turn and it.prospect}
        if not worths:
            kept += same
            continue
        unfined = [it for it in same if not it.fine] or same
        most, best = max([worths[it] for it in unfined]), max(worths, key=worths.__getitem__)
        whole = [it for it in same if worths[it] >= most]
        for sequel in whole:
            if worths[sequel] < worths[best] and best.fine and not sequel.fine:
                sequel.fine_avoided = best.discard
        kept += whole + _for_pairs(unfined, whole) + _safest(unfined, whole)
    return kept


def _for_pairs(choices: list[Sequel], whole: list[Sequel]) -> list[Sequel]:
    """Those that keep the pairs of an opening, or all but one, where the others spoil them."""
    turn, pairs = choices[0].turn, {it: it.prospect.pairs for it in choices + whole if it.prospect}
    enough = max([turn.threshold(PAIRS) - 1, *[pairs[it] + 1 for it in whole]])
    kept = [it for it in choices if pairs[it] >= enough and turn.pattern() is None]
    for sequel in kept:
        sequel.keeps_pairs = True
    return kept


def _safest(choices: list[Sequel], whole: list[Sequel]) -> list[Sequel]:
    """For a hand with no hope, those that give the next player less than any tile outside melds."""
    setting = whole[0].setting
    if setting is None or max([it.opening_chance for it in whole]) >= _HOPELESS:
        return []
    dangers = {it: setting.danger(it.discard) for it in choices + whole if it.discard}
    least = min([dangers[it] for it in choices])
    safest = [it for it in choices if dangers[it] == least]
    for sequel in safest:
        sequel.is_safe = True
    return [] if any(dangers[it] <= least for it in whole) else safest
