"""Turn the arguments of `GameState.from_position` into a position, or list their problems."""

from __future__ import annotations

from collections.abc import Iterable

from okey_rules._support._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.classic._applying import opening_phase
from okey_rules.classic.positions._audit import audit, start_problems
from okey_rules.classic.positions._position import Position, place_the_twin
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import hand_sizes, right_of
from okey_rules.engine.positions._arguments import Arguments, ChosenTiles, chosen_indicator
from okey_rules.rules import Rules, form_of
from okey_rules.tiles import Tile


def chosen_position(
    *,
    indicator: Tile | str,
    hands: Iterable[object] | None,
    stock: object,
    discards: Iterable[object] | None,
    dealer: int,
    to_move: int | None,
    scores: Iterable[int] | None,
    round_number: int,
    turn: int,
    shown_by: int | None,
    rules: Rules,
    seed: str,
) -> Position:
    read = Arguments(rules.players)
    indicator = chosen_indicator(indicator)
    dealer = read.seat("dealer", dealer)
    shown_by = None if shown_by is None else read.seat("shown_by", shown_by)
    turn = read.number("turn", turn)
    tiles = ChosenTiles(read, indicator, hands, discards, stock)

    discarder: int | None
    if to_move is None:
        mover = discarder = right_of(dealer, rules.players)
        phase = opening_phase(rules) if shown_by is None else Phase.DISCARD
    else:
        mover = read.seat("to_move", to_move)
        full = len(tiles.hands[mover] or ()) >= FULL_HAND_SIZE
        phase, discarder = (Phase.DISCARD, mover) if full else (Phase.DRAW, None)

    gaps = tiles.gaps(hand_sizes(discarder, rules.players, HAND_SIZE), [indicator], seed)
    place_the_twin(gaps, indicator, shown_by)
    position = Position(
        rules=rules,
        seed=seed,
        phase=phase,
        current_player=mover,
        dealer=dealer,
        round_number=read.number("round_number", round_number),
        turn=turn,
        scores=read.numbers("scores", scores, form_of(rules).start(rules)),
        indicator=indicator,
        shown_by=shown_by,
        **tiles.fields(gaps),
    )
    problems = [*(start_problems(position) if to_move is None else ()), *audit(position)]
    # A problem with the phase only repeats another: the phase is no argument here.
    read.refuse(problem for problem in problems if problem.field != "phase")
    return position
