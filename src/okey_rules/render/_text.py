"""Pictures in plain text."""

from __future__ import annotations

from okey_rules import PlayerView, Tile
from okey_rules.render._scene import Shown, Subject, rack, roles, status


def text(subject: Subject, indicator: Tile | str | None = None) -> str:
    """Spell out a hand, a win, an arrangement or a view.

    A wild has a star, and ``=`` says what it or a false joker stands for. A view knows its
    indicator; a hand needs ``indicator`` for the marks.

    >>> text(arrange("R1 R2 Y2 B9 J", "Y1"), "Y1")
    'R1 R2 Y2*=R3 | left over: B9 J=Y2'
    """
    groups, loose = rack(subject, indicator)
    parts = [_tiles(group) for group in groups]
    if loose:
        parts.append(("left over: " if groups else "") + _tiles(loose))
    tiles = " | ".join(parts)
    return _table(subject, tiles) if isinstance(subject, PlayerView) else tiles


def _tiles(tiles: list[Shown]) -> str:
    return " ".join(
        tile + ("*" if is_wild else "") + ("" if face in (None, tile) else f"={face}")
        for tile, face, is_wild in tiles
    )


def _table(view: PlayerView, hand: str) -> str:
    lines = [
        f"{status(view)}. Indicator {view.indicator}, wild {view.wild}, stock {view.stock_size}."
    ]
    for seat, (score, top) in enumerate(zip(view.scores, view.discard_tops, strict=True)):
        line = (
            f"  Seat {seat}  score {score:<3} pile {top or '-':<3}  {', '.join(roles(view, seat))}"
        )
        lines.append(line.rstrip())
    return "\n".join([*lines, f"Hand: {hand}"] if hand else lines)
