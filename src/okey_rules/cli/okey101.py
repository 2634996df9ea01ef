"""The parts of the command that are for Okey 101 alone."""

from __future__ import annotations

from collections.abc import Iterator

from okey_rules import Arrangement, Hand, Pattern, Phase, Tile, okey101
from okey_rules.cli._human import SEAT, Human, Moves, NoMoveError, Undo
from okey_rules.cli._typing import as_tile, read_pattern, tile_and_group
from okey_rules.okey101 import (
    Effect,
    Fined,
    GaveBack,
    LayOff,
    MarksRaised,
    Opened,
    PlayerView,
    Swap,
    best_opening,
    best_plays,
    check_opening,
    effects,
)
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import N_, Speaker

_IN_HAND = N_("You have {points} in melds, or {pairs}.")
_WITH_THE_TILE = N_("With {tile} in a group, you have {points} in melds, or {pairs}.")
_GIVE_BACK = N_("To give {tile} back, draw.")
_GIVE_BACK_FOR_A_FINE = N_("To give {tile} back, for a fine of {points}, draw.")


def _best_opening(view: PlayerView, pattern: Pattern) -> Arrangement | None:
    return best_opening(
        view.hand, view.indicator, pattern=pattern, using=view.owed, twin=view.twin_pairs
    )


class Seat(Human[PlayerView]):
    HELP = N_(
        "Lay your tiles on the table, first as an opening: enough points in melds, or enough\n"
        "pairs. A meld is a run (R4 R5 R6) or a set (R7 Y7 K7), and a wild stands for any tile.\n"
        "A pair is two of the same tile. A tile that you take must be played at once. You are\n"
        "fined for discarding a wild, or a tile that fits the table. The lowest score wins.\n"
        "  open          o      lay your best opening; also open pairs\n"
        "  auto          a      make the best plays of this turn\n"
        "  lay R4 R5 R6  l      lay a group\n"
        "  lay R7 on 2   l R7   add a tile to group 2\n"
        "  swap R5 on 2  w R5   put a tile in a wild's place, and take the wild\n"
        "  undo          u      take back your last plays of this turn"
    )

    def __init__(self, typed: Iterator[str], speaker: Speaker) -> None:
        super().__init__(typed, speaker)
        self._undoable: list[int] = []
        """The steps of this turn at which the person chose plays."""

    def choose(self, view: PlayerView) -> Moves:
        if not view.plays:
            self._undoable.clear()
        moves = super().choose(view)
        if str(moves[0]).startswith(("lay", "swap")):
            self._undoable.append(view.step)
        return moves

    def more_verbs(self, view: PlayerView, legal: set[str]) -> list[str]:
        _ = self.speaker
        undo = [_("undo")] if self._undoable else []
        if not legal & {"lay", "swap"}:
            return undo
        return [_("auto"), *undo] if view.opened[SEAT] else [_("open"), _("auto"), *undo]

    def remarks(self, view: PlayerView) -> Iterator[str]:
        _ = self.speaker.with_wild(view.wild)
        if not view.opened[SEAT] and not view.plays:
            melds, pairs = (_best_opening(view, pattern) for pattern in Pattern)
            points = _.points(melds.points if melds else 0)
            count = _.amount(len(pairs.groups) if pairs else 0, Pattern.PAIRS)
            has = _WITH_THE_TILE if view.owed else _IN_HAND
            yield _(has, tile=view.owed, points=points, pairs=count)
        if view.twin_pairs and view.indicator in view.hand:
            yield _("You may pair {tile} with any tile.", tile=view.indicator)
        if view.owed and view.is_legal("draw"):
            fine = view.rules.giving_back_fine
            words = _GIVE_BACK_FOR_A_FINE if fine else _GIVE_BACK
            yield _(words, tile=view.owed, points=fine)
        if view.offered and view.rules.taking == "free" and view.rules.giving_back_fine:
            yield _("Giving a taken tile back costs {points}.", points=view.rules.giving_back_fine)
        fined = tuple(tile for tile in dict.fromkeys(view.hand) if view.fine_for(tile))
        if fined and view.phase is Phase.DISCARD:
            yield _("Fined if discarded: {tiles}.", tiles=fined)

    def own_moves(self, view: PlayerView, verb: str, rest: str) -> Moves:
        _ = self.speaker
        if verb == "undo":
            if self._undoable:
                raise Undo(self._undoable.pop())
            raise NoMoveError(_("There is no play of this turn to undo."))
        if verb == "open":
            return self._opening(view, read_pattern(rest))
        if verb == "auto":
            if plays := best_plays(view):
                return list(plays)
            raise NoMoveError(_("There is nothing to play: discard a tile."))
        if not verb and any(map(str.isdigit, rest)) and not as_tile(rest, view.wild):
            verb = "lay"
        if verb not in ("lay", "swap"):
            return []
        if not rest:
            raise NoMoveError(_("Name the tiles too, as in lay R4 R5 R6 or swap R5 on 2."))
        if placed := tile_and_group(rest, view.wild):
            return [f"{verb} {placed[0]} on {placed[1]}"]
        if tile := as_tile(rest, view.wild):
            return self._only_place(view, verb, tile)
        return [f"{verb} {rest}"]

    def _only_place(self, view: PlayerView, verb: str, tile: Tile) -> Moves:
        """A tile that is named without a group goes to the one group that it fits."""
        _ = self.speaker
        if tile not in view.hand or not view.opened[SEAT]:
            return [f"{verb} {tile} on 0"]  # Its refusal says why.
        kind = LayOff if verb == "lay" else Swap
        fits = [it for it in view.legal_actions() if isinstance(it, kind) and it.tile is tile]
        if len(fits) == 1:
            return [fits[0]]
        if fits:
            form = N_("lay {tile} on {on}") if verb == "lay" else N_("swap {tile} on {on}")
            faces = ((_.standing_for(tile, getattr(it, "face", None)), it.on) for it in fits)
            choices = ", ".join(_(form, tile=typed, on=on) for typed, on in faces)
            raise NoMoveError(_("Say which: {choices}.", choices=choices))
        raise NoMoveError(_("{tile} cannot be played that way now.", tile=tile))

    def _opening(self, view: PlayerView, wanted: Pattern | None) -> Moves:
        _ = self.speaker
        plays: Moves = list(best_plays(view))  # Before the draw, its refusal says why.
        verdicts = []
        for pattern in [wanted] if wanted else Pattern:
            best = _best_opening(view, pattern)
            verdicts.append(check_opening(view, best.groups if best else ()))
            if verdicts[-1].actions:
                return list(verdicts[-1].actions)
        # Melds that leave one tile open below the threshold too, and may not be those worth most.
        if plays and not wanted and not view.opened[SEAT]:
            return plays
        problem = verdicts[0].problems[0]
        # With no group at all, `check_opening` speaks of melds even if pairs were asked for.
        if wanted and problem.pattern not in (None, wanted):
            raise NoMoveError(_("You could not open that way."))
        raise NoMoveError(sentence(_, problem))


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


COLUMNS = ("opens", "pattern", "points", "pairs")
SUMMARY = N_("{rows}: {good} opening, {poor} not opening, {bad} bad")


def cells(hand: Hand, indicator: Tile, rules: okey101.Rules) -> list[str]:
    report = okey101.check_hand(hand, indicator, rules=rules)
    pattern = "melds" if report.melds.opens else "pairs" if report.pairs.opens else ""
    return [
        str(report.opens).lower(),
        pattern,
        str(report.melds.points),
        str(len(report.pairs.groups)),
    ]
