"""Hypothesis strategies for testing programs that use this library. It needs the ``testing`` extra.

A hand means nothing without its indicator, so the two come as a pair, in the solver's order:

>>> from hypothesis import given
>>> from okey_rules import testing
>>> @given(testing.winning_hands())
... def test_a_win_is_no_distance_away(case):
...     assert distance(*case) == 0
>>> test_a_win_is_no_distance_away()
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

import attrs

from okey_rules import (
    STANDARD,
    Color,
    Finish,
    GameState,
    Hand,
    OkeyError,
    Pattern,
    Rules,
    Tile,
    okey101,
    wild_for,
)
from okey_rules._checks import checked, integer, quote
from okey_rules._support._house_rules import Declared, HouseRules, declarations
from okey_rules._support._packages import needs_extra
from okey_rules._support._sizes import (
    BOX_SIZE,
    COPIES,
    HAND_SIZE,
    LARGEST_SET,
    PAIR_SIZE,
    PAIRS_TO_WIN,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules._support._values import member_of
from okey_rules.bots import greedy_bot
from okey_rules.bots._play import AnyBot
from okey_rules.errors import RulesError
from okey_rules.rules import checked_rules
from okey_rules.tiles._bag import read_indicator

with needs_extra("testing"):
    from hypothesis import assume
    from hypothesis import strategies as st

__all__ = [
    "hands",
    "indicators",
    "okey101_rules",
    "okey101_states",
    "rules",
    "states",
    "tiles",
    "winning_hands",
]

_RulesT = TypeVar("_RulesT", bound=HouseRules)
_StateT = TypeVar("_StateT", GameState, okey101.GameState)
_FACES: list[Tile] = [tile for tile in Tile if tile is not Tile.J]


def tiles() -> st.SearchStrategy[Tile]:
    """Any tile, the false joker included."""
    return st.sampled_from(Tile)


def indicators() -> st.SearchStrategy[Tile]:
    """Any tile that can be the indicator."""
    return st.sampled_from(_FACES)


def _box_without(indicator: Tile) -> Counter[Tile]:
    return Counter({tile: COPIES - (tile is indicator) for tile in Tile})


def hands(
    *, min_size: int = HAND_SIZE, max_size: int | None = None
) -> st.SearchStrategy[tuple[Hand, Tile]]:
    """A hand and an indicator that can exist together. ``max_size`` defaults to ``min_size``.

    Many come from a few colours and numbers, and so are rich in melds, twins and wilds.
    """
    fewest = integer(min_size, "min_size to be an integer")
    most = fewest if max_size is None else integer(max_size, "max_size to be an integer")
    if not 0 <= fewest <= most < BOX_SIZE:
        sizes = f"{quote(fewest)} to {quote(most)}"
        raise OkeyError("bad_argument", f"a hand has 0 to {BOX_SIZE - 1} tiles, not {sizes}")

    @st.composite
    def hands(draw: st.DrawFn) -> tuple[Hand, Tile]:
        indicator = draw(indicators())
        size = draw(st.integers(fewest, most))
        colors = draw(st.permutations(list(Color)))[: draw(st.integers(1, len(Color)))]
        first, span = draw(st.integers(0, TOP_NUMBER - 1)), draw(st.integers(3, TOP_NUMBER))
        near = {Tile.of(c, (first + n) % TOP_NUMBER + 1) for c in colors for n in range(span)}
        near |= {wild_for(indicator), Tile.J}
        box = draw(st.permutations(list(_box_without(indicator).elements())))
        return Hand(sorted(box, key=lambda tile: tile not in near)[:size]), indicator

    return hands()


def _meld(draw: st.DrawFn, size: int, last: int) -> list[Tile]:
    if size <= LARGEST_SET and draw(st.booleans()):
        number = draw(st.integers(1, TOP_NUMBER))
        return [Tile.of(color, number) for color in draw(st.permutations(list(Color)))[:size]]
    color, first = draw(st.sampled_from(Color)), draw(st.integers(0, last - size))
    return [Tile.of(color, (first + n) % TOP_NUMBER + 1) for n in range(size)]


def winning_hands(
    *, rules: Rules = STANDARD, pattern: Pattern | str | None = None
) -> st.SearchStrategy[tuple[Hand, Tile]]:
    """14 winning tiles and their indicator, built group by group with up to two wilds."""
    patterns = (
        [Pattern.MELDS] * 3 + [Pattern.PAIRS] if pattern is None else [member_of(Pattern, pattern)]
    )
    last = TOP_NUMBER + checked_rules(rules).high_one

    @st.composite
    def winning_hands(draw: st.DrawFn) -> tuple[Hand, Tile]:
        indicator = draw(indicators())
        wild = wild_for(indicator)
        faces: list[Tile] = []
        if draw(st.sampled_from(patterns)) is Pattern.PAIRS:
            faces = draw(st.permutations(_FACES))[:PAIRS_TO_WIN] * PAIR_SIZE
        while room := HAND_SIZE - len(faces):
            sizes = [*range(SMALLEST_MELD, room - SMALLEST_MELD + 1), room]
            # Two draws and the smaller, as most real melds are short.
            choice = st.sampled_from([size for size in sizes if size <= last])
            faces += _meld(draw, min(draw(choice), draw(choice)), last)
        wanted = Counter(map(read_indicator(indicator).tile_for, faces))
        held = list((wanted & _box_without(indicator)).elements())
        assume(HAND_SIZE - len(held) <= COPIES)
        wilds = draw(st.integers(HAND_SIZE - len(held), COPIES))
        return Hand(draw(st.permutations(held))[: HAND_SIZE - wilds] + [wild] * wilds), indicator

    return winning_hands()


def _values_of(declared: Declared) -> st.SearchStrategy[object]:
    tried = [declared.tried] if isinstance(declared.tried, range) else declared.tried
    values = tried or sorted(declared.choices, key=lambda choice: choice is True)
    return st.one_of(
        [st.sampled_from(it) if isinstance(it, range) else st.just(it) for it in values]
    )


def _house_rules(kind: type[_RulesT], name: str) -> st.SearchStrategy[_RulesT]:
    varied = {rule: _values_of(it) for rule, it in declarations(kind).items()}

    def build(draw: st.DrawFn) -> _RulesT:
        rules = kind()
        for rule, values in varied.items():
            with suppress(RulesError):  # A value that an earlier rule excludes is left out.
                rules = kind.from_data({**attrs.asdict(rules), rule: draw(values)})
        return rules

    build.__name__ = name  # Hypothesis shows this name when it prints the strategy.
    return st.composite(build)()


def rules() -> st.SearchStrategy[Rules]:
    """House rules, with numbers small enough for short games. A release may add rules to them."""
    return _house_rules(Rules, "rules")


def states(
    *, rules: Rules | st.SearchStrategy[Rules] = STANDARD, max_steps: int = 300
) -> st.SearchStrategy[GameState]:
    """States reached from `okey_rules.GameState.new` by a mix of greedy and random play."""
    return _reached(
        GameState, _rules_of(rules, Rules, "classic Okey"), max_steps, greedy_bot, "states"
    )


def _rules_of(rules: object, kind: type[_RulesT], game: str) -> st.SearchStrategy[_RulesT]:
    if isinstance(rules, st.SearchStrategy):
        return rules
    return st.just(checked(rules, kind, f"rules to be a Rules of {game} or a strategy"))


def _reached(
    kind: type[_StateT], rules: st.SearchStrategy[Any], max_steps: int, bot: AnyBot, name: str
) -> st.SearchStrategy[_StateT]:
    if integer(max_steps, "max_steps to be an integer") < 0:
        raise OkeyError("bad_argument", f"max_steps cannot be negative: {quote(max_steps)}")

    def play(draw: st.DrawFn) -> _StateT:
        seed = draw(st.integers(0, 2**32))
        state = kind.new(seed, rules=draw(rules))
        rng = Random(seed)
        careless = draw(st.sampled_from([0.0, 0.1, 1.0]))
        for _ in range(draw(st.integers(0, max_steps))):
            if state.is_over:
                break
            if rng.random() < careless:
                state = state.apply(rng.choice(state.legal_actions()))
            else:
                state = state.apply(bot(state.view(state.current_player), rng))
        return state

    play.__name__ = name  # Hypothesis shows this name when it prints the strategy.
    return st.composite(play)()


def okey101_rules() -> st.SearchStrategy[okey101.Rules]:
    """House rules of Okey 101, with few rounds and often low thresholds."""
    return _house_rules(okey101.Rules, "okey101_rules")


def okey101_states(
    *,
    rules: okey101.Rules | st.SearchStrategy[okey101.Rules] = okey101.STANDARD,
    max_steps: int = 200,
) -> st.SearchStrategy[okey101.GameState]:
    """States of Okey 101 that play reaches, opened hands, busy tables and mid-turns too."""
    return _reached(
        okey101.GameState,
        _rules_of(rules, okey101.Rules, "Okey 101"),
        max_steps,
        _eager,
        "okey101_states",
    )


def _eager(view: okey101.PlayerView, rng: Random) -> okey101.Action:
    """Takes and plays whenever it may, so that tables fill."""
    legal = view.legal_actions()
    plays = [it for it in legal if not isinstance(it, okey101.Discard | okey101.DrawStock)]
    return rng.choice(plays or legal)


# Their constructors also take text, most of which is no tile, so `from_type` must be told.
for _kind in (okey101.Discard, Finish, okey101.LayOff, okey101.Swap):
    st.register_type_strategy(_kind, st.builds(_kind, tile=tiles()))
