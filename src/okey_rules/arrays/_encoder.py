"""What the arrays ask of each game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

import numpy as np

from okey_rules.arrays._expanding import Floats, Rows, expand_into
from okey_rules.arrays._planes import Planes, planes_of
from okey_rules.arrays._row import TILES, Field, Layout, Row
from okey_rules.arrays._stepping import Table

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyAction

ViewT = TypeVar("ViewT")


class Encoder(ABC, Generic[ViewT]):
    """The encoding under one set of house rules. Ids are those of one value of ``plays``."""

    layout: ClassVar[Layout]
    tiles_apart: ClassVar[tuple[Field, ...]]
    """The fields that name tiles which are in no hand and no pile."""
    table: type[Table]
    ids: int
    """How many there are."""

    def __init__(self, planes: list[Planes], last_turn: int | None, last_round: int | None) -> None:
        self.planes, self.last_turn, self.last_round = planes, last_turn, last_round
        self.shape = sum(it.count for it in planes), TILES

    @abstractmethod
    def row_of(self, view: ViewT) -> Row: ...

    @abstractmethod
    def legal_ids(self, view: ViewT) -> list[int]:
        """Ascending."""

    @abstractmethod
    def id_of(self, action: AnyAction, view: ViewT) -> int: ...

    @abstractmethod
    def action_with(self, number: int, view: ViewT) -> AnyAction:
        """If the id stands for several actions, the first."""

    def planned(self, view: ViewT) -> AnyAction | None:
        """The next of several actions that one id stood for, if they are under way."""
        return None

    def observation(self, view: ViewT) -> Floats:
        return np.ndarray(
            self.shape, "<f4", planes_of(self.row_of(view), self.planes, self.shape[0])
        )

    def expand(self, out: Floats, rows: Rows, exact: Mapping[int, int]) -> None:
        expand_into(out, rows, self.planes, exact)
