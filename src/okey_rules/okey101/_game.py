"""The view, the state and the record of a game of Okey 101."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

import attrs

from okey_rules._checks import about, checked
from okey_rules._support._drafts import Maker
from okey_rules._support._seeds import seed_text
from okey_rules._support._sizes import BOX_SIZE, MOST_PLAYERS
from okey_rules._support._values import member_of
from okey_rules.documents._json import Saved
from okey_rules.engine._actions import DRAW, ENDED, Discard, DrawStock, Phase
from okey_rules.engine._audit import Arguments, ChosenTiles, chosen_indicator
from okey_rules.engine._game import (
    UNCHECKED,
    BasePosition,
    BaseRecord,
    State,
    View,
    as_amendments,
    as_start,
    read_actions,
    starting_at,
)
from okey_rules.engine._gaps import Gaps, gaps_in_view, sampled_fields
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._seats import a_seat, hand_sizes, right_of
from okey_rules.errors import OkeyError
from okey_rules.okey101._actions import (
    NO_BONUSES,
    Action,
    Event,
    Lay,
    LayOff,
    RoundResult,
    Swap,
    read_action,
)
from okey_rules.okey101._applying import MEMORY, Moment101, advance, first_moment, gained_in_turn
from okey_rules.okey101._legality import allows, legal_actions, places_for
from okey_rules.okey101._positions import (
    Position,
    audit,
    chosen_groups,
    chosen_thresholds,
    moment_of,
    position_of,
)
from okey_rules.okey101._rules import (
    STANDARD,
    UNOPENED_SIZE,
    Rules,
    checked_rules,
    has_team_thresholds,
    may_pair_twin,
)
from okey_rules.okey101._scoring import (
    cost_with_no_winner,
    discard_fine,
    lowest_wins,
    round_rewards,
    score_result,
)
from okey_rules.okey101._turn import Turn, turn_of
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile, read_tile, wild_for
from okey_rules.tiles._hand import bag_in, list_tiles

if TYPE_CHECKING:
    from okey_rules.documents._format import Format


@cache
def documents() -> "Format":
    from okey_rules.documents._format import Format
    from okey_rules.okey101._format import FIELDS

    classes = GameState, Record, PlayerView, Position
    return Format(FIELDS, classes, audit, _starting_at, sampled_position)


def _starting_at(position: Position) -> "GameState":
    return starting_at(GameState, moment_of(position))


@attrs.frozen(kw_only=True, getstate_setstate=False)
class PlayerView(View, Saved):
    """What one seat, or a spectator, can see of Okey 101. It is safe to send to that player."""

    rules: Rules
    results: tuple[RoundResult, ...]
    last_event: Event | None
    events: tuple[Event, ...] | None
    table: tuple[Group, ...]
    """The groups, in the order laid."""
    owners: tuple[int, ...]
    """Who laid each group."""
    opened: tuple[Pattern | None, ...]
    """How each seat has opened; ``None`` until its opening is complete."""
    to_open: tuple[int, int]
    """The points in melds, and the number of pairs, that this seat needs to open now.

    A spectator's are the mover's.
    """
    taken: Tile | None
    """The tile taken in this turn."""
    owed: Tile | None
    """The tile taken in this turn, while it has still to be played."""
    plays: tuple[Lay | LayOff | Swap, ...]
    """This turn's lays, lay-offs and swaps so far."""
    opening: bool
    """Whether this turn's plays began with the mover's opening."""
    fines: tuple[int, ...]
    """By seat, in this round."""
    bonuses: tuple[int, ...] = attrs.field(default=NO_BONUSES)
    """By seat, what its opening has earned in this round."""
    shown_by: int | None = None
    """Under ``twin_pairs="dealt"``, who was dealt the indicator's twin."""
    wilds_by: tuple[tuple[int, ...], ...] = ()
    """As `GameState.wilds_by`."""
    thresholds: tuple[tuple[int, int], ...] = ()
    """Each seat's `to_open_for`, if the rules can make them differ; otherwise empty."""

    _score = staticmethod(score_result)
    _lowest_wins = staticmethod(lowest_wins)
    _documents = staticmethod(documents)

    def to_open_for(self, seat: int) -> tuple[int, int]:
        """The points in melds, and the number of pairs, that a seat needs to open now."""
        return (self.thresholds or [self.to_open] * MOST_PLAYERS)[a_seat(seat, self.rules.players)]

    @property
    def opening_worth(self) -> int | None:
        """The points or pairs of the opening made in this turn, so far; otherwise ``None``."""
        return turn_in(self).opening_worth() if self.opening else None

    @property
    def twin_pairs(self) -> bool:
        """Whether this seat may pair the indicator's twin with any tile, if it holds it."""
        return may_pair_twin(self.rules, self.seat, self.shown_by)

    @property
    def seen(self) -> tuple[Tile, ...]:
        """The tiles on the table, and those in piles and other hands that this seat knows of."""
        return (*chain(*(group.tiles for group in self.table)), *super().seen)

    def legal_actions(self) -> tuple[Action, ...]:
        """The same as the state's on this seat's turn, and otherwise empty."""
        if self.seat is None or self.seat != self.current_player:
            return ()
        return legal_actions(turn_in(self), self.phase, self.offered)

    def is_legal(self, action: Action | str) -> bool:
        """Whether this seat may make a move now. Unreadable text is a ``NotationError``."""
        is_allowed = allows(turn_in(self), self.phase, self.offered, action)
        return is_allowed and self.seat is not None and self.seat == self.current_player

    def places_for(self, tile: Tile | str) -> tuple[LayOff | Swap, ...]:
        """Each lay-off and swap of a tile that fits the table as it stands.

        It does not matter who holds the tile, is to move, or has opened. `is_legal` says whether
        one of them may be made now.
        """
        return places_for(turn_in(self), read_tile(tile, self.wild))

    @property
    def hand_cost(self) -> int | None:
        """What this hand would score if the stock ran out now, fines apart.

        It is ``None`` for a spectator.
        """
        if self.seat is None:
            return None
        return cost_with_no_winner(turn_in(self), self.seat)

    def fine_for(self, tile: Tile | str) -> int:
        """What discarding a tile would cost this seat, on the table as it stands.

        A wild or a playable tile is free only if discarding it now would finish the round.
        """
        may_discard = self.phase is Phase.DISCARD and self.seat == self.current_player
        return discard_fine(turn_in(self), read_tile(tile, self.wild), may_discard)

    def sample_state(self, seed: int | str | bytes) -> "GameState":
        """Deal the unseen tiles at random, into a playable state that gives this same view.

        While another seat owes a tile that it cannot give back, or is half-way through its opening,
        a random hand might not end the turn. This then raises an ``OkeyError`` with the code
        ``mid_turn``.
        """
        position = sampled_position(self, seed_text(seed))
        if position.may_be_stuck and not turn_in(self).may_give_back():
            message = f"seat {self.current_player} must first play the taken tile or open"
            raise about(OkeyError("mid_turn", message), seat=self.current_player)
        return _starting_at(position)


def turn_in(view: PlayerView) -> Turn:
    """The table with the viewer's hand."""
    checked(view, PlayerView, "an okey101.PlayerView, such as state.view(seat)")
    return turn_of(view, bag_in(view.hand))


VIEWS = Maker(PlayerView)


class GameState(State[Rules, Action, RoundResult, Moment101], Saved):
    """A whole game of Okey 101 at one moment. Make one with `new` or `from_position`.

    It is secret until the game ends, as a classic state is. `apply` also takes looser text than
    `parse_action`: in ``lay R4 K10 R6`` the order says what a wild stands for.
    """

    __slots__ = ()
    _position = staticmethod(position_of)
    _rewards = staticmethod(round_rewards)
    _score = staticmethod(score_result)
    _lowest_wins = staticmethod(lowest_wins)
    _documents = staticmethod(documents)

    @classmethod
    def new(cls, seed: int | str | bytes, *, rules: Rules = STANDARD) -> "GameState":
        """Start a game. The seed gives the same first dealer and walls as in classic Okey."""
        rules = checked_rules(rules)
        return starting_at(GameState, first_moment(rules, seed_text(seed)))

    @classmethod
    def from_position(
        cls,
        *,
        indicator: Tile | str,
        hands: Iterable[Iterable[Tile | str] | None] | None = None,
        stock: Iterable[Tile | str] | None = None,
        discards: Iterable[Iterable[Tile | str]] | None = None,
        table: Iterable[Group | Iterable[Tile | str]] = (),
        owners: Iterable[int] = (),
        opened: Iterable[Pattern | str | None] | None = None,
        fines: Iterable[int] | None = None,
        to_open: Iterable[int] | Iterable[Iterable[int]] | None = None,
        dealer: int = 0,
        to_move: int | None = None,
        phase: Phase | str | None = None,
        scores: Iterable[int] | None = None,
        round_number: int = 1,
        turn: int = 0,
        rules: Rules = STANDARD,
        seed: int | str | bytes = 0,
        shown_by: int | None = None,
        bonuses: Iterable[int] | None = None,
    ) -> "GameState":
        """Build the start of a turn or the moment after a draw, or raise ``PositionError``.

        ``phase`` is ``"draw"`` or ``"discard"``. Without it, ``to_move`` draws unless it holds 22
        tiles; without both, the opener discards. Seats in ``opened`` opened on earlier turns, and
        hold at least one tile. A hand or the stock left as ``None`` is dealt from the seed. A group
        may be text with no ``=``, as for `apply`, and its owner placed its wilds. ``to_open`` is
        one pair of thresholds, or a pair for each seat.

        >>> state = okey101.GameState.from_position(
        ...     indicator="K9", hands=["R7 B2", None, None, None], table=["R4 K10 R6"], owners=[0],
        ...     opened=["melds", None, None, None], to_move=0, phase="discard",
        ... )
        >>> print(*state.apply("lay R7 on 0").table)
        R4 K10=R5 R6 R7
        """
        rules, text = checked_rules(rules), seed_text(seed)
        read, indicator = Arguments(rules.players), chosen_indicator(indicator)
        chosen, dealer = (
            ChosenTiles(read, indicator, hands, discards, stock),
            read.seat("dealer", dealer),
        )
        mover = (
            right_of(dealer, rules.players) if to_move is None else read.seat("to_move", to_move)
        )
        if phase is None:
            has_drawn = to_move is None or len(chosen.hands[mover] or ()) > UNOPENED_SIZE
            phase = Phase.DISCARD if has_drawn else Phase.DRAW
        elif (phase := member_of(Phase, phase)) not in (Phase.DRAW, Phase.DISCARD):
            read.note("phase", "wrong_phase", f"it is 'draw' or 'discard', not '{phase}'")
            phase = Phase.DRAW

        given = list_tiles(table, "table to be a list of groups")
        groups = chosen_groups(read, given, indicator, rules)
        laid_by = [read.seat("owners", it) for it in list_tiles(owners, "owners to be seats")]
        if len(laid_by) == len(given):  # A group that is refused needs no second problem.
            laid_by = laid_by[: len(groups)]
        patterns = [
            None if it is None else member_of(Pattern, it)
            for it in read.by_seat("opened", opened, None)
        ]
        sizes = hand_sizes(None, rules.players, UNOPENED_SIZE)
        for group, owner in zip(groups, laid_by, strict=False):
            sizes[owner] = max(1, sizes[owner] - len(group.tiles) * bool(patterns[owner]))
        sizes[mover] += phase is Phase.DISCARD
        on_table = [tile for group in groups for tile in group.tiles]

        gaps = chosen.gaps(sizes, [indicator, *on_table], text)
        shown_by = None if shown_by is None else read.seat("shown_by", shown_by)
        if shown_by is not None and chosen.hands[shown_by] is None:
            gaps.put_near(indicator, shown_by)
        wild = indicator.color and wild_for(indicator)
        wilds_by = [
            (it,) * group.tiles.count(wild) for group, it in zip(groups, laid_by, strict=False)
        ]
        thresholds = chosen_thresholds(read, to_open, rules)
        position = Position(
            rules=rules,
            seed=text,
            phase=phase,
            current_player=mover,
            dealer=dealer,
            round_number=read.number("round_number", round_number),
            turn=read.number("turn", turn),
            scores=read.numbers("scores", scores, 0),
            indicator=indicator,
            table=tuple(groups),
            owners=tuple(laid_by),
            opened=tuple(patterns),
            to_open=thresholds[mover],
            thresholds=thresholds if has_team_thresholds(rules) or len({*thresholds}) > 1 else (),
            shown_by=shown_by,
            wilds_by=tuple(wilds_by) if rules.lost_wild_fine else (),
            bonuses=read.numbers("bonuses", bonuses, 0),
            fines=read.numbers("fines", fines, 0),
            **chosen.fields(gaps),
        )
        read.refuse(audit(position))
        return _starting_at(position)

    @property
    def table(self) -> tuple[Group, ...]:
        """The groups, in the order laid."""
        return tuple(spread.group for spread in self._moment.current_turn.table)

    @property
    def owners(self) -> tuple[int, ...]:
        """Who laid each group."""
        return tuple(spread.owner for spread in self._moment.current_turn.table)

    @property
    def opened(self) -> tuple[Pattern | None, ...]:
        """How each seat has opened; ``None`` until its opening is complete."""
        return self._moment.current_turn.opened

    @property
    def to_open(self) -> tuple[int, int]:
        """The points in melds, and the number of pairs, that the mover needs to open now."""
        return self._moment.current_turn.thresholds[self.current_player or 0]

    def to_open_for(self, seat: int) -> tuple[int, int]:
        """The same as `to_open`, for any seat."""
        return self._moment.current_turn.thresholds[a_seat(seat, self.rules.players)]

    @property
    def thresholds(self) -> tuple[tuple[int, int], ...]:
        """Each seat's `to_open_for`, if the rules can make them differ; otherwise empty."""
        return self._moment.current_turn.team_thresholds()

    @property
    def opening_worth(self) -> int | None:
        """The points or pairs of the opening made in this turn, so far; otherwise ``None``."""
        return self._moment.current_turn.opening_worth()

    @property
    def bonuses(self) -> tuple[int, ...]:
        """By seat, what its opening has earned in this round. They reach `scores` when it ends."""
        return self._moment.bonuses

    @property
    def shown_by(self) -> int | None:
        """Under ``twin_pairs="dealt"``, who was dealt the indicator's twin."""
        return self._moment.current_turn.shown_by

    @property
    def wilds_by(self) -> tuple[tuple[int, ...], ...]:
        """For each group, the seats that placed its wilds. It is empty with no ``lost_wild_fine``.

        In a set the earliest is first, and in any other group they run from the left.
        """
        return self._moment.current_turn.wilds_by()

    @property
    def taken(self) -> Tile | None:
        """The tile taken in this turn."""
        return self._moment.current_turn.taken

    @property
    def owed(self) -> Tile | None:
        """The tile taken in this turn, while it has still to be played."""
        return self._moment.current_turn.owed

    @property
    def plays(self) -> tuple[Lay | LayOff | Swap, ...]:
        """This turn's lays, lay-offs and swaps so far."""
        return self._moment.current_turn.plays

    @property
    def opening(self) -> bool:
        """Whether this turn's plays began with the mover's opening."""
        return self._moment.current_turn.opening

    @property
    def fines(self) -> tuple[int, ...]:
        """By seat, in this round. They reach `scores` when it ends."""
        return self._moment.fines

    def apply(self, action: Action | str, *, player: int = UNCHECKED) -> "GameState":
        """The state after an action or its text, or ``IllegalActionError`` with the reason.

        A server passes the sender's seat as ``player``, which is checked before all else.
        ``player=None`` is a `TypeError`, so that a failed look-up of the sender never passes.
        """
        if player is not UNCHECKED:
            self._check_turn(player)
        return self._at(advance(self._moment, action))

    def view(self, seat: int | None, *, recall: bool = False) -> PlayerView:
        """What a seat can see, or with ``None`` a spectator; with ``recall``, also its memory."""
        return self._moment.view(VIEWS, seat, recall)

    def record(self) -> "Record":
        """The game so far, with each action as it is listed. It is as secret as the state."""
        return Record(*self._past())


def _as_start(state: GameState) -> "GameState":
    return as_start(checked(state, GameState, "a record's start to be an okey101.GameState"))


def _as_actions(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    return read_actions(actions, read_action)


@attrs.frozen(repr=False, getstate_setstate=False)
class Record(BaseRecord[GameState], Saved):
    """A start and the actions played from it. Text is read as `parse_action` reads it."""

    start: GameState = attrs.field(converter=_as_start)
    """The first state."""
    actions: tuple[Action, ...] = attrs.field(converter=_as_actions)
    """In the order played."""
    amendments: tuple[Amendment, ...] = attrs.field(default=(), converter=as_amendments)
    """Those that were made since the start, oldest first."""

    _documents = staticmethod(documents)


def sampled_position(view: PlayerView, seed: str) -> Position:
    mover = view.current_player
    if view.results and view.phase in ENDED:
        revealed = dict(enumerate(map(list, view.results[-1].hands)))
    else:
        revealed = {mover or 0: gained_in_turn(view.taken, view.plays, view.wild)}
    if view.shown_by is not None and view.known and view.indicator in view.known[view.shown_by]:
        revealed[view.shown_by] = [
            *(Counter(revealed.get(view.shown_by)) | Counter([view.indicator])).elements()
        ]
    on_table = [tile for group in view.table for tile in group.tiles]
    gaps = gaps_in_view(view, MEMORY, revealed, on_table, seed)
    if view.rules.twin_pairs == "dealt":
        _place_the_twin(gaps, view)
    is_bound = view.owed is not None or (view.opening and view.opened[mover or 0] is None)
    own = attrs.fields_dict(Position).keys() - {*attrs.fields_dict(BasePosition), "may_be_stuck"}
    fields = sampled_fields(view, gaps, seed) | {name: getattr(view, name) for name in own}
    fields["to_open"] = view.to_open_for(mover or 0)
    return Position(**fields, may_be_stuck=is_bound and view.seat != mover)


def _place_the_twin(gaps: Gaps, view: PlayerView) -> None:
    """If it is still unseen, put it where it can be after the deal showed it, or did not."""
    seats, shown_by, events = range(view.rules.players), view.shown_by, view.events
    if shown_by is not None and events is None:
        gaps.put_near(view.indicator, shown_by)
    elif shown_by is not None:  # Had that seat still held the twin, the view would list it.
        gaps.put_among(view.indicator, [BOX_SIZE * (seat != shown_by) for seat in seats])
    elif events is not None:
        kinds = Counter(type(event.action) for event in events)
        first_stock = BOX_SIZE - 2 - UNOPENED_SIZE * len(seats)
        since_the_deal = kinds[Discard], kinds[Lay], first_stock - kinds[DrawStock]
        if since_the_deal == (view.turn, len(view.table), view.stock_size):
            draws = Counter(event.seat for event in events if event.action is DRAW)
            gaps.put_among(view.indicator, [draws[seat] for seat in seats])
