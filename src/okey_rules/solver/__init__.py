"""Melds, wins, distances, hints and layouts.

A hand is two 64-bit masks: one for the tiles held at least once, and one for those held twice. Each
colour has a lane of 16 bits. Neighbours in a run are one bit apart and those in a set 16, so a few
shifts find every group of a kind at once. `_holding.py` takes the wilds out of the masks, and gives
the false jokers their face.

- `_kernel.py` finds how many held tiles fit into melds of 14 places, by branch and bound over whole
  and partial melds. The distance is what is left of 14 after those tiles and the wilds.
- `_wins.py` counts pairs, rejects most hands by a tile in no meld, and asks the kernel the rest.
- `_hints.py` finds the tiles that help after each discard, with one search for each set of held
  tiles that a new one could join. It adds the pairs, and counts what the box has left.
- `_packing.py` finds the best layout: it tries the highest tile in each meld and in none, and
  solves each remainder once. `_layouts.py` turns masks into groups.
- `_melds.py` compares a group with every meld of its size, to judge a declared layout.
- `laying/` has the searches of Okey 101. `_openings.py` packs until an opening is enough.
  `_shedding.py` chooses among the `_pieces.py` by branch and bound, within `_bounds.py`.
  The game's planner asks it once for each choice of swaps.

No answer is kept between calls, and there is no large table. Each module's docstring says why its
shortcuts lose nothing. A new shortcut needs such a reason, and a property test against the
plain solver in ``tests/oracles``.
"""
