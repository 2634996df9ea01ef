"""Endless streams of inputs that never repeat, for this library and for its peers."""

from collections import Counter
from itertools import count

from okey_rules import Color, GameState, Hand, Phase, Tile, wild_for
from okey_rules.bots import greedy_bot

FACES = [tile for tile in Tile if tile is not Tile.J]


def distinct(stream, key=lambda item: item):
    seen = set()
    for item in stream:
        if key(item) not in seen:
            seen.add(key(item))
            yield item


def random_hands(rng, size, wilds=None, jokers=True):
    """With ``wilds=None`` the wilds come as they do in a deal."""
    while True:
        indicator = rng.choice(FACES)
        wild = wild_for(indicator)
        box = list(Tile if jokers else FACES) * 2
        box.remove(indicator)
        if wilds is None:
            yield Hand(rng.sample(box, size)), indicator
        else:
            plain = [tile for tile in box if tile is not wild]
            yield Hand(rng.sample(plain, size - wilds) + [wild] * wilds), indicator


def meld(rng, size):
    if size < 5 and rng.random() < 0.5:
        number = rng.randint(1, 13)
        return [Tile.of(color, number) for color in rng.sample(list(Color), size)]
    color, first = rng.choice(list(Color)), rng.randint(0, 14 - size)
    return [Tile.of(color, (first + step) % 13 + 1) for step in range(size)]


def winning_hands(rng, wilds=None):
    """With ``wilds=None`` a third each have no, one and two wilds."""
    while True:
        indicator = rng.choice(FACES)
        wild = wild_for(indicator)
        sizes = rng.choice([(3, 3, 3, 5), (3, 3, 4, 4), (4, 5, 5)])
        tiles = [Tile.J if face is wild else face for size in sizes for face in meld(rng, size)]
        held = rng.randrange(3) if wilds is None else wilds
        if max(Counter([*tiles, indicator]).values()) <= 2:
            yield Hand(rng.sample(tiles, 14 - held) + [wild] * held), indicator


def played_hands(rng, size):
    """What greedy bots hold on their turns."""
    phase = Phase.DRAW if size == 14 else Phase.DISCARD
    while True:
        state = GameState.new(rng.getrandbits(64))
        while not state.is_over:
            view = state.view(state.current_player)
            if view.phase is phase:
                yield view.hand, view.indicator
            state = state.apply(greedy_bot(view, rng))


def dense_hands(rng, size):
    """Hands packed into a few colours and numbers, which have the most ways to be laid out."""
    for attempt in count():
        colors, numbers = rng.choice(
            [(1, 11), (1, 13), (2, 6), (2, 10), (3, 4), (3, 7), (4, 3), (4, 5), (4, 6)]
        )
        first = rng.randrange(13)
        block = [
            Tile.of(color, (first + step) % 13 + 1)
            for color in rng.sample(list(Color), colors)
            for step in range(numbers)
        ]
        indicator = rng.choice(FACES)
        wild, wilds = wild_for(indicator), attempt % 3
        box = [Tile.J if face is wild else face for face in block]
        if len(box) < size - wilds or rng.random() < 0.5:
            box = box * 2
        if box.count(indicator) == 2:
            box.remove(indicator)
        if len(box) >= size - wilds:
            yield Hand(rng.sample(box, size - wilds) + [wild] * wilds), indicator


def random_mahjong(rng):
    """14 of mahjong's 136 tiles."""
    while True:
        yield sorted(rng.sample(range(136), 14))


def winning_mahjong(rng):
    while True:
        kinds = [rng.randrange(34)] * 2
        for _ in range(4):
            first = 9 * rng.randrange(3) + rng.randrange(7)
            kinds += [rng.randrange(34)] * 3 if rng.random() < 0.25 else range(first, first + 3)
        counts = Counter(kinds)
        if max(counts.values()) <= 4:
            yield sorted(4 * kind + copy for kind, held in counts.items() for copy in range(held))


def mahjong_counts(tiles):
    counts = [0] * 34
    for tile in tiles:
        counts[tile // 4] += 1
    return counts


def mahjong_text(tiles):
    """As ``123m456p789s11z``."""
    suits = [[tile // 4 % 9 + 1 for tile in tiles if tile // 36 == suit] for suit in range(4)]
    return "".join(
        "".join(map(str, numbers)) + suit
        for numbers, suit in zip(suits, "mpsz", strict=True)
        if numbers and not (suit != "z" and numbers.count(5) > 3)
    )
