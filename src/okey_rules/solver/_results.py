"""What the solver returns."""

import attrs

from okey_rules._support._values import Drawable, Extended, Name, Value
from okey_rules.rules import Pattern, Rules
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._hand import Hand


class GroupKind(Name):
    """The three kinds of group. Runs and sets are melds."""

    RUN = "run"
    SET = "set"
    PAIR = "pair"


@attrs.frozen
class Group(Value):
    """A run, a set or a pair. Its text shows what a wild or a false joker stands for."""

    kind: GroupKind
    """A run, a set or a pair."""
    tiles: tuple[Tile, ...]
    """The tiles as printed, in the order of their faces."""
    faces: tuple[Tile, ...]
    """What each of `tiles` stands for."""

    def __str__(self) -> str:
        if self.tiles == self.faces:
            return " ".join(self.tiles)
        places = zip(self.tiles, self.faces, strict=True)
        return " ".join([tile if tile == face else tile + "=" + face for tile, face in places])


@attrs.frozen
class Win(Drawable):
    """The layout of 14 winning tiles."""

    pattern: Pattern
    """Melds or pairs."""
    groups: tuple[Group, ...]
    """The melds or the seven pairs."""

    def __str__(self) -> str:
        return " | ".join(map(str, self.groups))


@attrs.frozen
class Nearest(Drawable):
    """One of the wins that are closest to a hand."""

    win: Win
    """The layout to aim for."""
    missing: Hand
    """The tiles to gain, as many as the hand's distance."""
    spare: Hand
    """The tiles that are held and not used."""


@attrs.frozen
class DiscardOption(Value):
    """What a hand of 15 is worth after one discard."""

    tile: Tile
    """The discard."""
    distance: int
    """The distance of the 14 that stay."""
    points: int
    """The `Rules.points` of the win if the discard wins; otherwise 0."""
    improving: tuple[Tile, ...]
    """The tiles that lower the distance of the 14 that stay."""
    outs: int
    """The copies of `improving` that are not among the 15, the indicator or the tiles seen."""


@attrs.frozen
class Arrangement(Drawable):
    """Tiles laid out in sets and runs, or in pairs, as far as they go."""

    groups: tuple[Group, ...]
    """The sets and runs, or the pairs."""
    leftover: Hand
    """The tiles in no group."""
    points: int
    """The sum of the numbers of the groups' faces. A 1 counts 1, after 13 too."""


@attrs.frozen(repr=False, getstate_setstate=False)
class Problem(Extended):
    """One reason why a declared layout does not win."""

    group: int | None
    """The index of the group at fault, or ``None`` for the whole hand."""
    code: str
    """A stable name for the cause."""
    message: str
    """The cause in words fit to show the player."""
    tiles: tuple[Tile, ...] = attrs.field(default=(), repr=False)
    """The tiles that it is about, if any."""
    pattern: Pattern | None = attrs.field(default=None, repr=False)
    """The pattern of an opening that falls short."""
    worth: int | None = attrs.field(default=None, repr=False)
    """That opening's points or pairs, or else a wrong number of tiles."""
    needed: int | None = attrs.field(default=None, repr=False)
    """What there should be."""


@attrs.frozen
class Verdict(Value):
    """The judgement of a declared layout. It is true if the layout wins."""

    win: Win | None
    """The layout as a win, or ``None`` if there are problems."""
    problems: tuple[Problem, ...]
    """Everything that is wrong with it."""

    def __bool__(self) -> bool:
        return self.win is not None


@attrs.frozen
class BaseReport(Drawable):
    indicator: Tile
    """The face-up tile."""
    tiles: Hand
    """The tiles that were checked."""

    @property
    def wild(self) -> Tile:
        """The tile that is wild."""
        return wild_for(self.indicator)


@attrs.frozen
class HandReport(BaseReport):
    """What there is to say of 14 or 15 tiles. It is true if they win.

    Of 15 tiles, `distance`, `win`, `nearest` and `improving` are of the 14 that `discard` leaves.
    """

    rules: Rules
    """The rules that they were checked by."""
    distance: int
    """How many tiles they are from a win."""
    win: Win | None
    """Their layout, if they win."""
    nearest: Nearest | None
    """One of the closest wins, if they do not."""
    improving: tuple[Tile, ...]
    """The tiles that would lower the distance."""
    discards: tuple[DiscardOption, ...]
    """Of 15 tiles, what `rank_discards` gives."""
    problems: tuple[Problem, ...]
    """Each usual misreading of the rules that would, by itself, turn this hand into a win."""

    @property
    def wins(self) -> bool:
        """Whether 14 tiles win, or 15 do after some discard."""
        return not self.distance

    @property
    def discard(self) -> Tile | None:
        """Of 15 tiles, the best one to throw."""
        return self.discards[0].tile if self.discards else None

    @property
    def winning_discards(self) -> dict[Tile, int] | None:
        """Of 15 tiles, each discard that wins, with its points."""
        points = sorted((it.tile, it.points) for it in self.discards if not it.distance)
        return dict(points) if self.discards else None

    def __bool__(self) -> bool:
        return self.wins
