"""Where each choice of Okey 101 leads, what to say of it, and the rules that rule some out."""

from __future__ import annotations

from typing import Final, final

from okey_rules.analysis._choice import Choice, allowed, finish_first, play_for_the_game, rule_out
from okey_rules.analysis._estimates import Reason
from okey_rules.analysis.okey101._inputs import Prospect, Setting
from okey_rules.okey101._scoring import bonus_for, hand_cost
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.rules import Pattern
from okey_rules.tiles import Tile

_FEEDING: Final = (200, 60)
"""A discard is said to feed if its `Setting.danger` reaches this, without and with a fine."""
_NEAR: Final = 25
"""Melds are near a threshold or a tier if they lack no more points than this."""


def _declining(opened: Turn, draws: int) -> Reason:
    pattern = PAIRS if opened.pattern() is PAIRS else MELDS
    worth, needed = opened.laid(pattern), opened.threshold(pattern)
    return Reason(
        "holds_opening", opened.taken, pattern=pattern, worth=worth, needed=needed, draws=draws
    )


@final
class TurnEnd:
    """From ``start``, through a choice's plays to ``turn``, and to any discard."""

    def __init__(self, start: Turn, turn: Turn, discard: Tile | None) -> None:
        self.start = start
        self.turn = turn
        self.discard = discard
        self.fine = 0
        self.bonus = 0
        self.win: int | None = None
        """What the seat takes off its score, if it finishes."""
        self.helping = 0
        """Once `reasons` has counted outs, their faces."""
        self.score = 0
        """If the round ends here, what the seat's own hand scores."""
        self.holds_back = False
        """Other choices make plays that this one does not."""
        self.declined: Turn | None = None
        """For a draw: the opening that the tile on offer would have made."""
        self.is_safe = False
        self.keeps_pairs = False
        self.fine_avoided: Tile | None = None
        """The fined tile that it keeps, at the cost of a meld."""
        self.opening_chance = 1.0
        # These stay `None` if the round ends here.
        self.setting: Setting | None = None
        self.prospect: Prospect | None = None

    def reasons(self) -> list[Reason]:
        turn, tile, wild, found = self.turn, self.discard, self.turn.indicator.wild, self.prospect
        bonus = [Reason("bonus", points=self.bonus)] if self.bonus else []
        if self.win is not None:
            return [Reason("wins", tile, points=self.win), *bonus]
        if turn.is_void():
            return [Reason("voids"), *bonus]
        reasons = [Reason("wild_lost", wild)] if tile is wild else []
        reasons += [Reason("fine", tile, points=self.fine)] if self.fine else []
        reasons += [Reason("safe", tile)] if self.is_safe else []
        if self.fine_avoided is not None:
            reasons.append(Reason("avoids_fine", self.fine_avoided, points=turn.rules.discard_fine))
        if (pattern := turn.pattern()) is not None and self.start.pattern() is None:
            reasons.append(Reason("opens", pattern=pattern, worth=turn.laid(pattern)))
        reasons += bonus
        if self.setting is None or found is None:
            return [*reasons, Reason("tiles_left", distance=turn.hand.size - 1, points=self.score)]
        if self.declined is not None:
            reasons.append(_declining(self.declined, self.setting.draws))
        if not self.is_safe:
            reasons += self._progress(found, self.setting.draws)
        if tile is None or tile is wild:
            return reasons
        feeding = _FEEDING[turn.rules.feeding_fine > 0]
        if not self.setting.next_has_opened and self.setting.danger(tile) >= feeding:
            reasons.append(Reason("feeds", tile))
        draws = self.setting.draws if self.holds_back and pattern else None
        return [*reasons, Reason("wild_kept", wild, draws=draws)] if found.wilds else reasons

    def _progress(self, found: Prospect, draws: int) -> list[Reason]:
        turn, pattern = self.turn, self.turn.pattern()
        if pattern is not None:
            hand = turn.hand if self.discard is None else turn.hand.minus(self.discard)
            cost, outs = hand_cost(hand, turn, pattern), found.playing_outs
            self.helping = found.playing if draws else 0
            return [Reason("tiles_left", None, hand.size, outs if draws else None, cost)]
        for pattern, worth in ((MELDS, found.worth), (PAIRS, found.pairs)):
            if worth >= (needed := turn.threshold(pattern)) and (
                pattern is PAIRS or not self.keeps_pairs
            ):
                left = draws if self.holds_back else None
                holds = Reason(
                    "holds_opening", pattern=pattern, worth=worth, needed=needed, draws=left
                )
                return [holds, *(self._next_tier(pattern, worth) if left else [])]
        pattern, worth, outs, faces = MELDS, found.worth, found.raising_outs, found.raising
        is_far = worth + _NEAR < turn.threshold(MELDS)
        if self.keeps_pairs or (is_far and found.pairs + 1 == turn.threshold(PAIRS)):
            pattern, worth, outs, faces = PAIRS, found.pairs, found.pairing_outs, found.singles
        self.helping = faces if draws else 0
        cited, needed = outs if draws else None, turn.threshold(pattern)
        return [Reason("short_of_opening", outs=cited, pattern=pattern, worth=worth, needed=needed)]

    def _next_tier(self, pattern: Pattern, worth: int) -> list[Reason]:
        rules = self.turn.rules
        for needed in sorted([tier[pattern is PAIRS] for tier in rules.opening_bonuses]):
            bonus, is_near = (
                bonus_for(pattern, needed, rules),
                needed - worth <= (1 if pattern is PAIRS else _NEAR),
            )
            if is_near and bonus > bonus_for(pattern, worth, rules):
                return [Reason("bonus", points=bonus, pattern=pattern, worth=worth, needed=needed)]
        return []


_HEAVY_FINE: Final = 101
_NEARLY_OUT: Final = 3
"""A player with no more tiles than this is about to finish."""
_HOPELESS: Final = (0.08, 0.3)
"""A hand is unlikely to open if its chance is below this, without and with a fine for feeding."""


def end_of(choice: Choice) -> TurnEnd:
    end = choice.end
    assert isinstance(end, TurnEnd)
    return end


def _is_heavily_fined(end: TurnEnd) -> bool:
    """Such a fine outweighs what keeping a tile can do, unless feeding is fined too."""
    return end.fine >= _HEAVY_FINE and not end.turn.rules.feeding_fine


def throws_points_away(end: TurnEnd) -> bool:
    return end.win is None and (_is_heavily_fined(end) or end.discard is end.turn.indicator.wild)


def rule_out_endings(choices: list[Choice], is_last_turn: bool) -> None:
    """The rules for the rest of a turn, in order."""
    turn = end_of(choices[0]).turn
    play_for_the_game(choices, turn.rules.rounds > 1)
    going_on = [it for it in choices if not it.wins]
    every = [end_of(it) for it in going_on]
    has_finish = any(it.wins for it in choices)

    def left() -> list[TurnEnd]:
        return [end_of(it) for it in allowed(going_on)]

    def only(code: str, fit: list[TurnEnd]) -> None:
        rule_out(code, [it for it in going_on if it.end not in fit], going_on)

    if is_last_turn:
        lowest = min([it.score + it.fine - it.bonus for it in left()], default=0)
        only("scores_more", [it for it in every if it.score + it.fine - it.bonus <= lowest])
    only("throws_wild", [it for it in every if it.discard is not turn.indicator.wild])
    only("needless_fine", [it for it in every if not _is_heavily_fined(it)])
    if not is_last_turn:
        # If a finish is passed over, holding back is what keeps a better one in reach.
        waiting = [
            it for it in every if not it.holds_back or has_finish or _may_hold_back(it, every)
        ]
        only("holds_back", waiting)
        only("breaks_hand", _keeping_melds(left(), every))
        fit = left()
        only("keeps_more", [it for it in fit if not any(_sheds_more(other, it) for other in fit)])
    finish_first(choices)


def _sheds_more(one: TurnEnd, other: TurnEnd) -> bool:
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
    if setting.next_has_opened or turn.rules.feeding_fine > 1:
        return setting.next_has_opened  # A fine for feeding is for the estimates to weigh.
    return setting.danger(one.discard) <= setting.danger(other.discard)


def _has_time(end: TurnEnd, drawing: int) -> bool:
    """The seat will draw in a later turn, and nobody is about to finish."""
    setting = end.setting
    return setting is not None and setting.draws > drawing and setting.fewest_tiles > _NEARLY_OUT


def rule_out_drawing(draw: Choice, take: Choice) -> None:
    """The rules for a draw beside playing the tile on offer. Giving a tile back is a draw too.

    A draw may pass over the seat's one sure way to open only if there is time, and says so.
    """
    both, end = [draw, take], end_of(take)
    play_for_the_game(both, end.turn.rules.rounds > 1)
    if take.wins:
        rule_out("passes_win", [draw], both)
    elif end.turn.taken is None or end.discard is end.turn.taken or throws_points_away(end):
        rule_out("idle_take", [take], both)
    waiting, opened = end_of(draw), end.turn
    turn, found = waiting.turn, waiting.prospect
    if turn.pattern() or not opened.pattern() or found is None or len(allowed(both)) == 1:
        return
    if found.worth < turn.threshold(MELDS) and found.pairs < turn.threshold(PAIRS):
        if _has_time(waiting, 1):
            waiting.declined = opened
        elif opened.pattern() is MELDS:
            rule_out("passes_opening", [draw], both)


def _may_hold_back(end: TurnEnd, others: list[TurnEnd]) -> bool:
    """Only with time to come, and only to put off the opening or to keep a wild."""
    if not _has_time(end, 0):
        return False
    turn, wild = end.turn, end.turn.indicator.wild
    fewest = min([it.turn.hand.count(wild) for it in others if not it.holds_back], default=0)
    return turn.pattern() is None or turn.hand.count(wild) > fewest


def _keeping_melds(fit: list[TurnEnd], every: list[TurnEnd]) -> list[TurnEnd]:
    """A meld is broken only to avoid a fine, to keep pairs for an opening, or for safety."""
    kept: list[TurnEnd] = []
    for turn in dict.fromkeys([it.turn for it in fit]):
        same = [it for it in fit if it.turn is turn]
        worths = {it: it.prospect.worth for it in every if it.turn is turn and it.prospect}
        if not worths:
            kept += same
            continue
        unfined = [it for it in same if not it.fine] or same
        most, best = max([worths[it] for it in unfined]), max(worths, key=worths.__getitem__)
        whole = [it for it in same if worths[it] >= most]
        for end in whole:
            if worths[end] < worths[best] and best.fine and not end.fine:
                end.fine_avoided = best.discard
        kept += whole + _for_pairs(unfined, whole) + _safest(unfined, whole)
    return kept


def _for_pairs(choices: list[TurnEnd], whole: list[TurnEnd]) -> list[TurnEnd]:
    """Those that keep the pairs of an opening, or all but one, where the others spoil them."""
    turn, pairs = choices[0].turn, {it: it.prospect.pairs for it in choices + whole if it.prospect}
    enough = max([turn.threshold(PAIRS) - 1, *[pairs[it] + 1 for it in whole]])
    kept = [it for it in choices if pairs[it] >= enough and turn.pattern() is None]
    for end in kept:
        end.keeps_pairs = True
    return kept


def _safest(choices: list[TurnEnd], whole: list[TurnEnd]) -> list[TurnEnd]:
    """For a hand with no hope, those that give the next player less than any tile outside melds."""
    setting, hopeless = whole[0].setting, _HOPELESS[whole[0].turn.rules.feeding_fine > 1]
    if setting is None or max([it.opening_chance for it in whole]) >= hopeless:
        return []
    dangers = {it: setting.danger(it.discard) for it in choices + whole if it.discard}
    least = min([dangers[it] for it in choices])
    safest = [it for it in choices if dangers[it] == least]
    for end in safest:
        end.is_safe = True
    return [] if any(dangers[it] <= least for it in whole) else safest
