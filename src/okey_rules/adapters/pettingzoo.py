"""Okey as a PettingZoo AEC environment. It needs the ``pettingzoo`` extra."""

from __future__ import annotations

import secrets
import warnings
from operator import sub
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NoReturn,
    SupportsIndex,
    cast,
    overload,
)

import okey_rules
from okey_rules import STANDARD, GameState, OkeyError, Phase, Rules
from okey_rules._checks import checked, choice, quote
from okey_rules._support._packages import needs_extra
from okey_rules._support._seeds import derived_seed, seed_text
from okey_rules.render import text
from okey_rules.variants import GameStateT, game_of_rules

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv

    from okey_rules import arrays

__all__ = ["OkeyEnv", "env"]


if TYPE_CHECKING:
    from okey_rules import okey101
    from okey_rules.variants import AnyRules, AnyState


@overload
def env(
    *,
    rules: Rules = ...,
    render_mode: Literal["ansi", "human"] | None = ...,
    episode: Literal["round", "game"] = ...,
) -> OkeyEnv: ...
@overload
def env(
    *,
    rules: okey101.Rules,
    render_mode: Literal["ansi", "human"] | None = ...,
    episode: Literal["round", "game"] = ...,
) -> OkeyEnv[okey101.GameState]: ...
def env(
    *,
    rules: Rules | okey_rules.okey101.Rules = STANDARD,
    render_mode: Literal["ansi", "human"] | None = None,
    episode: Literal["round", "game"] = "round",
) -> OkeyEnv[GameState] | OkeyEnv[okey_rules.okey101.GameState]:
    """Make the environment. An episode is one round, or with ``episode="game"`` a whole game.

    The type of ``rules`` says which game.
    Rendering shows the view of the agent to move: ``"ansi"`` returns it and ``"human"`` prints it.
    """
    made: OkeyEnv[GameState] = OkeyEnv(rules, render_mode, episode=episode)
    return made


_ENDED = (Phase.GAME_OVER, Phase.ROUND_OVER)
_NAMES = {"101": "okey101_v0"}


def _action_in(state: AnyState, id: Any) -> object:
    return arrays.action_from_id(id, state.view(None))


class _NotResetError(OkeyError, AttributeError):
    """An ``AttributeError`` too, since wrappers probe an environment with ``hasattr``."""

    def __init__(self) -> None:
        super().__init__("not_reset", "there is no game yet: call reset() first")


class OkeyEnv(AECEnv, Generic[GameStateT]):  # type: ignore[misc]
    """A game under ``rules``, or one round of it, is an episode. `env` makes one.

    The agents are ``player_0`` and so on, by seat. An action is an action's id, and an illegal
    one raises `~okey_rules.IllegalActionError`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "okey_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    _last_phases: tuple[Phase, ...] = (Phase.GAME_OVER,)

    def __init__(
        self,
        rules: Rules | okey101.Rules,
        render_mode: str | None = None,
        *,
        episode: Literal["round", "game"] = "game",
    ) -> None:
        choice(episode, "episode", "round", "game")
        choice(render_mode, "render_mode", *self.metadata["render_modes"], None)
        self.render_mode = render_mode
        game = game_of_rules(rules)
        self._rules: AnyRules = rules
        if game.name in _NAMES:
            self.metadata = {**self.metadata, "name": _NAMES[game.name]}  # type: ignore[misc]
        if episode == "round":
            self._rules = game.one_round(rules)
            self._last_phases = _ENDED
        shapes = arrays.shapes(rules)
        self._game: AnyState | None = None
        self._seed: int | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.action_spaces = {
            agent: spaces.Discrete(*shapes.action_mask) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shapes.observation, np.float32),
                action_mask=spaces.Box(0, 1, shapes.action_mask, np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game_state(self) -> GameStateT:
        """The whole game, hidden tiles included, for logs and scripted opponents' views."""
        return cast(GameStateT, self._started())

    def _started(self) -> AnyState:
        if self._game is None:
            raise _NotResetError
        return self._game

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("agents", "agent_selection", "game_state"):
            raise _NotResetError
        raise AttributeError(name)

    def _checked(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise OkeyError("no_such_seat", f"{quote(agent)} is not one of {self.possible_agents}")
        return agent

    def observation_space(self, agent: str) -> spaces.Dict:
        """A dict of the planes, ``"observation"``, and an ``"action_mask"``."""
        return self.observation_spaces[self._checked(agent)]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """The action ids: 111 in classic Okey."""
        return self.action_spaces[self._checked(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game of ``seed``. Without one, its seed follows from the last game's.

        Until a seed is given every game is random, also in copies of the environment.
        ``options={"state": state}`` starts from that state instead, under its own rules.
        """
        if seed is None and self._seed is not None:
            seed = derived_seed(self._seed, "next episode")
        dealt_by = secrets.token_bytes(32) if seed is None else seed
        if options and "state" in checked(options, dict, "options to be a dict"):
            seed_text(dealt_by)  # A bad seed is refused now, not at the next episode.
            self._game = self._checked_start(options["state"])
        else:
            self._game = game_of_rules(self._rules).new_state(dealt_by, self._rules)
        self._seed = seed
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._show_turn()

    def _checked_start(self, state: object) -> AnyState:
        kind = game_of_rules(self._rules).state_type
        start: AnyState = checked(state, kind, "the option 'state' to be a GameState of this game")
        if start.is_over:
            raise OkeyError("bad_argument", "the state's game is over")
        if start.rules.players != self._rules.players:
            counts = f"{start.rules.players} players, but the environment has {self._rules.players}"
            raise OkeyError("bad_argument", f"the state has {counts}")
        if arrays.shapes(start.rules) != arrays.shapes(self._rules):
            raise OkeyError("bad_argument", "the state's twin_pairs gives it other action ids")
        return start

    def observe(self, agent: str) -> dict[str, NDArray[np.float32] | NDArray[np.int8]]:
        """Built from the agent's view alone. The mask is all zeros unless it is to move."""
        view = self._started().view(self.possible_agents.index(self._checked(agent)), recall=True)
        return {"observation": arrays.observation(view), "action_mask": arrays.action_mask(view)}

    def step(self, action: SupportsIndex | None) -> None:
        """Apply the selected agent's action; ``None`` once it is terminated or truncated."""
        before = self._started()
        if not self.agents:
            raise OkeyError("not_reset", "the episode is over: call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise OkeyError("bad_argument", f"a dead agent steps None, not {quote(action)}")
            for agent in self.agents:  # The game cannot go on with an empty seat.
                self.truncations[agent] |= not self.terminations[agent]
            self._was_dead_step(action)
            return
        self._game = after = before.apply(str(_action_in(before, action)))
        self._cumulative_rewards[self.agent_selection] = 0.0
        if after.scores is before.scores:
            self.rewards = dict.fromkeys(self.agents, 0.0)
        else:
            changes = tuple(map(sub, after.scores, before.scores))
            for amendment in after.amendments:  # Those added as the round ended earn no reward.
                if amendment.round_number == after.round_number and after.phase in _ENDED:
                    changes = tuple(map(sub, changes, amendment.changes))
            gains = game_of_rules(after.rules).rewards(changes, after.rules)
            self.rewards = dict(zip(self.agents, gains, strict=True))
            self._accumulate_rewards()
        if after.phase in self._last_phases:
            self.terminations = dict.fromkeys(self.agents, True)
        self._show_turn()

    def _show_turn(self) -> None:
        self.agent_selection = self.agents[self._started().current_player or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The view of the agent to move, as text."""
        if self.render_mode is None:
            warnings.warn("render() shows nothing without a render_mode", stacklevel=2)
            return None
        picture = text(self._started().view(self._started().current_player))
        if self.render_mode == "human":
            print(picture)
        return picture if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
