"""Importing this registers one round of Okey as the OpenSpiel game ``python_okey``.

It needs the ``openspiel`` extra. The game's parameters are the house rules, ``max_rounds`` aside.
Chance lays out the box tile by tile, with tile ids as outcomes: the indicator, each seat's hand,
then the stock. Player 0 opens, and the players' actions are action ids.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from operator import sub
from random import Random
from typing import Any

import attrs

from okey_rules import (
    ACTION_COUNT,
    STANDARD,
    Color,
    Discard,
    DrawStock,
    Finish,
    GameState,
    IllegalActionError,
    OkeyError,
    Pattern,
    PlayerView,
    Rules,
    RulesError,
    TakeDiscard,
    Tile,
    action_from_id,
    score_round,
)
from okey_rules._support._packages import needs_extra
from okey_rules._support._sizes import BOX_SIZE, COPIES
from okey_rules.render import text
from okey_rules.rules import HIGHEST_COUNT
from okey_rules.variants.classic import GAME

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

    from okey_rules import arrays

__all__ = ["OkeyGame", "OkeyState"]

_LONGEST_GAME = 2**30 - 1
"""OpenSpiel counts twice this, for actions and chance, in 32 bits."""

_GAME_TYPE = pyspiel.GameType(
    short_name="python_okey",
    long_name="Python Okey",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=attrs.asdict(STANDARD, filter=attrs.filters.exclude("max_rounds")),
)


def _one_round(params: dict[str, Any]) -> Rules:
    return Rules(**params, max_rounds=1)


def _reward_range(rules: Rules) -> tuple[int, int]:
    """Bounds on a round's return: the dearest finish and a showing, under the dearest indicator."""
    held = [None, *[1] * (rules.players - 1)]
    spread = 0
    for indicator, pattern in product((Tile.of(color, 1) for color in Color), Pattern):
        card = score_round(
            indicator, winner=0, pattern=pattern, on_wild=True, held=held, rules=rules
        )
        hand = max((it.points for it in card.lines if it.code == "hand"), default=0)
        more = hand * (HIGHEST_COUNT - 1) + rules.showing_points(indicator=indicator)
        spread = max(spread, max(card.changes) - min(card.changes) + more)
    return -spread, spread * (rules.players - 1)


class OkeyGame(pyspiel.Game):  # type: ignore[misc]
    """What ``pyspiel.load_game("python_okey")`` returns."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = _one_round(params or {})
        lowest, highest = _reward_range(rules)
        # Each seat is asked to show at most once, and each turn has at most two actions.
        # OpenSpiel takes this length as the most chance nodes too.
        longest = max(rules.players + 2 * rules.turn_limit, BOX_SIZE)
        if longest > _LONGEST_GAME:
            raise RulesError("bad_rule", f"turn_limit {rules.turn_limit} is too high for OpenSpiel")
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTION_COUNT,
            max_chance_outcomes=len(Tile),
            num_players=rules.players,
            min_utility=lowest,
            max_utility=highest,
            utility_sum=0.0,
            max_game_length=longest,
        )
        super().__init__(_GAME_TYPE, info, params or {})

    def new_initial_state(self) -> OkeyState:
        """The state before chance has laid any tile."""
        return OkeyState(self)

    def make_py_observer(
        self,
        iig_obs_type: pyspiel.IIGObservationType | None = None,
        params: dict[str, Any] | None = None,
    ) -> _Observer:
        """An observer of what is public, of one seat's own tiles, or of both: its view."""
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise OkeyError(
                "bad_argument", "an observer takes no parameters, and sees as a seat or a spectator"
            )
        private = kind.private_info != pyspiel.PrivateInfoType.NONE
        return _Observer(kind.perfect_recall, kind.public_info, private)


class OkeyState(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state that wraps a `~okey_rules.GameState`."""

    def __init__(self, game: OkeyGame) -> None:
        super().__init__(game)
        self._rules = _one_round(game.get_parameters())
        self._order = b""
        self._game: GameState | None = None
        self._returns = (0.0,) * self._rules.players

    @property
    def game_state(self) -> GameState | None:
        """The whole game, hidden tiles included; ``None`` while chance is dealing."""
        return self._game

    def current_player(self) -> int | pyspiel.PlayerId:
        """A seat, chance, or terminal."""
        if self._game is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self._game.is_over else self._game.current_player

    def is_terminal(self) -> bool:
        """Whether the round has ended."""
        return self._game is not None and self._game.is_over

    def returns(self) -> list[float]:
        """At the end, the sum of each player's rewards."""
        return list(self._returns) if self.is_terminal() else [0.0] * self._rules.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """The id of each tile that can be laid next, with its probability."""
        laid = Counter(self._order)
        ids = range(len(Tile)) if laid else [tile.id for tile in Tile if tile.color]
        left = {id: COPIES - laid[id] for id in ids if laid[id] < COPIES}
        total = sum(left.values())
        return [(id, copies / total) for id, copies in left.items()]

    def _legal_actions(self, player: int) -> list[int]:
        return [action.id for action in self._game.legal_actions()] if self._game else []

    def _apply_action(self, action: int) -> None:
        if self._game is None:
            tile = Tile.from_id(action)
            if self._order.count(action) == COPIES or not (self._order or tile.color):
                raise IllegalActionError("bad_outcome", f"chance cannot lay {tile} now")
            self._order += bytes([action])
            if len(self._order) == BOX_SIZE:
                self._game = dealt([Tile.from_id(id) for id in self._order], self._rules)
        else:
            before, self._game = self._game, self._game.apply(action_from_id(action))
            gains = GAME.rewards(tuple(map(sub, self._game.scores, before.scores)), self._rules)
            self._returns = tuple(a + b for a, b in zip(self._returns, gains, strict=True))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"lay {Tile.from_id(action)}"
        return str(action_from_id(action))

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> OkeyState:
        """A state with a whole history of its own that ``player_id`` cannot tell from this one."""
        rng = Random(probability_sampler().hex())
        state = OkeyState(self.get_game())
        if self._game is None:
            for _ in self._order:
                state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            order = another_order(self._game, player_id, rng)
            for id in [*(tile.id for tile in order), *self.history()[BOX_SIZE:]]:
                state.apply_action(id)
        return state

    def __str__(self) -> str:
        laid = " ".join(Tile.from_id(id) for id in self._order)
        return ", ".join([laid, *map(str, self._game.record().actions if self._game else ())])


class _Observer:
    """Strings and tensors, made from a view alone."""

    def __init__(self, perfect_recall: bool, public: bool, private: bool) -> None:
        self._public = public
        self._perfect_recall = perfect_recall
        self._private = private
        # The planes forget the order of events, so they are no information state.
        planes = np.zeros(arrays.shapes().observation, np.float32)
        self.tensor = None if perfect_recall else planes.ravel()
        self.dict = {} if perfect_recall else {"observation": planes}

    def _view(self, state: OkeyState, player: int) -> PlayerView | None:
        game = state.game_state
        return game.view(player if self._private else None, recall=True) if game else None

    def set_from(self, state: OkeyState, player: int) -> None:
        view = self._view(state, player)
        for tensor in self.dict.values():
            tensor[:] = arrays.observation(view) if view else 0
            if not self._public:
                tensor[1:] = 0  # The first plane is the hand.

    def string_from(self, state: OkeyState, player: int) -> str:
        view = self._view(state, player)
        if view is None:
            return f"Seat {player}, dealing" if self._private else "Dealing"
        if not self._public:
            drawn = [
                event.tile
                for event in (view.events or () if self._perfect_recall else ())
                if event.tile and isinstance(event.action, DrawStock)
            ]
            return f"Hand: {view.hand or '-'}" + (f"\nDrawn: {' '.join(drawn)}" if drawn else "")
        if self._perfect_recall:
            lines = [
                f"{event.seat} {event.action} {event.tile or '-'}" for event in view.events or ()
            ]
        else:
            lines = [
                f"Pile {seat}: {' '.join(pile)}" for seat, pile in enumerate(view.discards or ())
            ]
            lines += [f"Known {seat}: {known}" for seat, known in enumerate(view.known or ())]
        # These strings key users' tables, so they leave out the picture of the round's result.
        return "\n".join([text(attrs.evolve(view, results=())), f"Turn {view.turn}", *lines])


pyspiel.register_game(_GAME_TYPE, OkeyGame)


@lru_cache(maxsize=64)
def _model_deal(rules: Rules) -> GameState:
    """Any deal that seat 0 opens: it tells how many tiles go where."""
    return GameState.from_position(indicator=Tile.R1, dealer=rules.players - 1, rules=rules)


def dealt(order: Sequence[Tile], rules: Rules) -> GameState:
    """The first state, from the indicator, then the hands by seat, then the stock."""
    model = _model_deal(rules)
    indicator, *tiles = order
    hands = [[tiles.pop(0) for _ in hand] for hand in model.hands]
    return GameState.from_position(
        indicator=indicator, hands=hands, stock=tiles, dealer=model.dealer, rules=rules
    )


def another_order(game: GameState, seat: int, rng: Random) -> list[Tile]:
    """An order after which the same actions are legal and look the same to ``seat``.

    It samples the present, then undoes the round's events. Undoing a hidden draw takes back any
    tile that the drawer was not already known to hold.
    """
    view = game.view(seat, recall=True)
    now = view.sample_state(rng.getrandbits(64))
    hands = [Counter(hand) for hand in now.hands]
    stock = list(now.stock)
    states = list(game.record().replay())
    for event in reversed(view.events or ()):
        hand = hands[event.seat]
        tile = event.tile
        if isinstance(event.action, DrawStock):
            if tile is None:
                known = states[event.step].view(None, recall=True).known or ()
                tile = rng.choice(list((hand - Counter(known[event.seat])).elements()))
            stock.insert(0, tile)
        if tile and isinstance(event.action, DrawStock | TakeDiscard):
            hand[tile] -= 1
        elif tile and isinstance(event.action, Discard | Finish):
            hand[tile] += 1
    return [game.indicator, *(tile for hand in hands for tile in hand.elements()), *stock]
