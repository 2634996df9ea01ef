"""What the view of every game has."""

from itertools import chain
from typing import Any, ClassVar, TypeAlias

import attrs

from okey_rules._support._house_rules import HouseRules
from okey_rules._support._values import Drawable, Extended
from okey_rules.engine._events import BaseEvent
from okey_rules.engine._phase import Phase
from okey_rules.engine._scorecards import Amendment, BaseResult, Scorecard, scorecard_in
from okey_rules.engine._seats import left_of
from okey_rules.errors import OkeyError
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand
from okey_rules.tiles._indicator import read_indicator

_Field: TypeAlias = "attrs.Attribute[object]"
_DRAW_PHASE = Phase.DRAW


@attrs.frozen(kw_only=True, init=False, repr=False, eq=False, getstate_setstate=False)
class View(Extended, Drawable):
    """Each game's view names its own rules, results and events again, with their types."""

    seat: int | None
    """Whose view it is; ``None`` for a spectator."""
    hand: Hand
    """That seat's tiles. A spectator's is empty."""
    rules: HouseRules
    """The house rules."""
    phase: Phase
    """What the game is waiting for."""
    current_player: int | None
    """The seat to move; ``None`` when the game is over."""
    dealer: int
    """Who dealt this round."""
    round_number: int
    """From 1."""
    step: int
    """The actions applied in this game."""
    turn: int
    """The discards made in this round."""
    scores: tuple[int, ...]
    """By seat."""
    indicator: Tile
    """The tile that lies face up."""
    results: tuple[BaseResult, ...]
    """One for each ended round."""
    stock_size: int
    """The tiles left to draw."""
    hand_sizes: tuple[int, ...]
    """By seat."""
    discard_tops: tuple[Tile | None, ...]
    """The top of each seat's pile; ``None`` if it is empty."""
    discard_sizes: tuple[int, ...]
    """The height of each seat's pile."""
    last_event: BaseEvent[object] | None
    """The latest action, if there has been one."""
    events: tuple[BaseEvent[object], ...] | None
    """With recall, this round's actions, from its deal if it had one."""
    discards: tuple[tuple[Tile, ...], ...] | None
    """With recall, each seat's whole pile, top last."""
    known: tuple[Hand, ...] | None
    """With recall, the tiles that each seat was seen to gain and must still hold."""
    amendments: tuple[Amendment, ...] = ()
    """What ``amend`` has added in this game, oldest first."""

    _score: ClassVar[Any]

    @property
    def wild(self) -> Tile:
        """The tile that is wild in this round."""
        return read_indicator(self.indicator).wild

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is Phase.GAME_OVER

    @property
    def offered(self) -> Tile | None:
        """The tile that ``take`` would take now; ``None`` outside the draw phase."""
        if self.phase is not _DRAW_PHASE or self.current_player is None:
            return None
        return self.discard_tops[left_of(self.current_player, self.rules.players)]

    @property
    def seen(self) -> tuple[Tile, ...]:
        """The tiles in the piles and in other hands that this seat knows of.

        Without recall they are the tops of the piles.
        """
        if self.discards is None or self.known is None:
            return tuple(tile for tile in self.discard_tops if tile is not None)
        others = [hand for seat, hand in enumerate(self.known) if seat != self.seat]
        return tuple(chain(*self.discards, *others))

    def scorecard(self, index: int = -1) -> Scorecard:
        """Why each seat got what it got in ``results[index]``, with that round's amendments."""
        return scorecard_in(self, index, self._score)


def after_the_indicator(_: type, fields: list[_Field]) -> list[_Field]:
    """The ``field_transformer`` that puts a game's own fields where its documents have them."""
    by_name = {field.name: field for field in fields}
    common = [by_name.pop(name) for name in attrs.fields_dict(View)]
    place = list(attrs.fields_dict(View)).index("indicator") + 1
    later = [by_name.pop(it.name) for it in [*by_name.values()] if it.default is not attrs.NOTHING]
    return [*common[:place], *by_name.values(), *common[place:], *later]


def check_recall(view: View) -> None:
    """Without recall a player's own discards would count as unseen, and every estimate be off."""
    if view.events is None:
        message = "this needs a view with recall: pass recall=True to state.view"
        raise OkeyError("bad_argument", message)
