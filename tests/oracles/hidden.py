"""Changes to a game that one seat cannot see."""

import copy
import gc
from collections import Counter

KEPT = ["indicator", "dealer", "scores", "round_number", "turn", "shown_by", "rules"]


def shuffled_behind(state, seat, rng):
    """Arguments for a position with the other hands, the stock and the buried discards mixed."""
    hands = [list(hand) for hand in state.hands]
    piles, stock = [list(pile) for pile in state.discards], list(state.stock)
    slots = [(hand, at) for n, hand in enumerate(hands) if n != seat for at in range(len(hand))]
    slots += [(pile, at) for pile in piles for at in range(len(pile) - 1)]
    slots += [(stock, at) for at in range(len(stock))]
    if state.shown_by is not None:  # A twin that was shown cannot be in the stock.
        slots = [(place, at) for place, at in slots if place[at] != state.indicator]
    _mix(slots, rng)
    return {
        **{name: getattr(state, name) for name in KEPT},
        **{"hands": hands, "discards": piles, "stock": stock},
        **{"to_move": state.current_player, "seed": rng.getrandbits(64)},
    }


def other_start(record, seat, rng):
    """The record of one round, with a new seed and the tiles that ``seat`` never sees mixed."""
    record = copy.deepcopy(record)
    start = record["start"]
    players, stock = len(start["hands"]), start["stock"]
    # Follow each tile by the place that it started from.
    hands = [[(hand, at) for at in range(len(hand))] for hand in start["hands"]]
    undrawn = [(stock, at) for at in range(len(stock))]
    mover, opener = start["current_player"], start["current_player"]
    asking, offered = start["phase"] == "show", None

    def bring_to_light(tile):
        """From now on the mover's tile is in a place of its own, which is never mixed."""
        hands[mover].remove(next((p, at) for p, at in hands[mover] if p[at] == tile))
        return [tile], 0

    for action in record["actions"]:
        verb, _, tile = action.partition(" ")
        if verb == "draw":
            hands[mover].append(undrawn.pop(0))
        elif verb == "take":
            hands[mover].append(offered)
        elif verb == "discard":
            offered = bring_to_light(tile)
            mover = (mover + 1) % players
        elif verb == "finish":
            hands[mover] = []
        elif verb == "show":
            hands[mover].append(bring_to_light(start["indicator"]))
            mover, asking = (opener if asking else mover), False
        elif asking:
            mover = (mover + 1) % players
            asking = mover != opener
    unseen = [slot for n, hand in enumerate(hands) if n != seat for slot in hand] + undrawn
    _mix([(place, at) for place, at in unseen if len(place) > 1], rng)
    return {**record, "seed": f"int:{rng.getrandbits(64)}"}


def contents(value):
    """The classes, the plain texts and the tiles that can be reached from a value."""
    todo, kinds, words, tiles = [value], set(), set(), Counter()
    while todo:
        value = todo.pop()
        if not isinstance(value, type):
            kinds.add(type(value).__name__)
            if type(value) is str:
                words.add(value)
            elif type(value).__name__ == "Tile":
                tiles[str(value)] += 1
            elif not isinstance(value, str):
                # A value may keep its own JSON text, and the rules what follows from them alone.
                slots = ["_json", *["_kept"] * (type(value).__name__ == "Rules")]
                derived = {id(getattr(value, it)) for it in slots if hasattr(value, it)}
                todo += [it for it in gc.get_referents(value) if id(it) not in derived]
    return kinds, words, tiles


def _mix(slots, rng):
    tiles = rng.sample([place[at] for place, at in slots], len(slots))
    for (place, at), tile in zip(slots, tiles, strict=True):
        place[at] = tile
