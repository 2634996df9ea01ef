"""What a worker of the arena does: it plays each seating of the bots on some deals."""

from __future__ import annotations

from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from okey_rules import OkeyError
from okey_rules._checks import checked, first_items, integer, printable, quote
from okey_rules._support._seeds import derived_seed, seed_text
from okey_rules.bots._play import drive, name_of, seated
from okey_rules.bots._report import REWARD_PARTS, DealResult
from okey_rules.bots._rosters import AnyBot
from okey_rules.variants._finding import game_of_rules

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyRules

WHOLE_GAME = 12
"""A won game counts as 12 parts, so that one to four winners can share it without fractions."""


class Played(NamedTuple):
    deal: DealResult
    seconds: list[float]
    moves: list[int]
    """These two are by bot, and 0 unless the match is timed."""


class _Player:
    """A bot under its name in the match, with a stopwatch."""

    def __init__(self, bot: AnyBot, name: str, is_timed: bool) -> None:
        self._bot, self.__name__, self._is_timed = bot, name, is_timed
        self.seconds, self.moves = 0.0, 0

    def __call__(self, view: object, rng: Random) -> object:
        if not self._is_timed:
            return self._bot(view, rng)
        start = perf_counter()
        action = self._bot(view, rng)
        self.seconds += perf_counter() - start
        self.moves += 1
        return action


class Match(NamedTuple):
    bots: tuple[AnyBot, ...]
    names: tuple[str, ...]
    games: int
    seatings: int
    seed: int | str | bytes
    rules: AnyRules
    is_timed: bool
    """Only the command line reads the clock."""

    @classmethod
    def checked(
        cls,
        bots: object,
        games: int,
        seed: int | str | bytes,
        rules: AnyRules,
        names: object,
        is_timed: bool = False,
    ) -> Match:
        seed_text(seed)
        game_of_rules(rules)
        players, games = seated(bots, rules), integer(games, "a number of games")
        if games < 1:
            raise OkeyError("bad_argument", f"games must be at least 1, not {quote(games)}")
        named = _names(players, names)
        return cls(players, named, games, _seatings(players), seed, rules, is_timed)

    def play(self, deals: range) -> list[Played]:
        return [self._play_deal(deal) for deal in deals]

    def _play_deal(self, deal: int) -> Played:
        rules, count, game = self.rules, len(self.bots), game_of_rules(self.rules)
        players = [_Player(*it, self.is_timed) for it in zip(self.bots, self.names, strict=True)]
        turns = min(self.seatings, self.games - deal * self.seatings)
        seed = derived_seed(self.seed, f"deal/{deal}")
        rounds, rounds_won, games_won, lost, rewards = 0, *([0] * count for _ in range(4))
        for turn in range(turns):
            order = [(seat - turn) % count for seat in range(count)]
            final = drive(game.new_state(seed, rules), [players[bot] for bot in order], seed)
            winners = game.winners(final.scores, rules)
            rounds += len(final.results)
            for seat in winners:
                games_won[order[seat]] += WHOLE_GAME // len(winners)
            for result in final.results:
                changes = game.scorecard(result, rules).changes
                for seat, reward in enumerate(game.round_rewards(result, rules)):
                    rounds_won[order[seat]] += result.winner == seat
                    lost[order[seat]] += game.points_against(changes[seat], rules)
                    rewards[order[seat]] += round(reward * REWARD_PARTS)
        totals = DealResult(
            turns,
            rounds,
            tuple(rounds_won),
            tuple(it / WHOLE_GAME for it in games_won),
            tuple(lost),
            tuple(it / REWARD_PARTS for it in rewards),
        )
        return Played(totals, [it.seconds for it in players], [it.moves for it in players])


def _names(bots: tuple[AnyBot, ...], names: object) -> tuple[str, ...]:
    if names is None:
        return tuple(_own_name(bot, bots) for bot in bots)
    listed = first_items(names, len(bots), "names to be a list with a name for each bot")
    if len(listed) != len(bots):
        count = "more" if len(listed) > len(bots) else len(listed)
        raise OkeyError("bad_argument", f"there are {len(bots)} bots, but {count} names")
    return tuple(printable(checked(name, str, "a name to be text")) for name in listed)


def _own_name(bot: AnyBot, bots: tuple[AnyBot, ...]) -> str:
    """Bots of one name are pooled, so different objects that share one are numbered."""
    name = name_of(bot)
    namesakes = list(dict.fromkeys(id(it) for it in bots if name_of(it) == name))
    return f"{name} #{namesakes.index(id(bot)) + 1}" if namesakes[1:] else name


def _seatings(bots: tuple[AnyBot, ...]) -> int:
    """How many rotations differ. With ``[a, b, a, b]``, the third is the first again."""

    same = list(map(id, bots))  # Bots that compare equal may still play differently.
    return next(turns for turns in range(1, len(bots) + 1) if same[turns:] + same[:turns] == same)
