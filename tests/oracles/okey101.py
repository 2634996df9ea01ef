"""A plain model of Okey 101 on text. What is legal is found by trying the lines of a turn.

Tiles are strings such as ``"R5"``, and a hand under search is a sorted tuple of them. ``rules``
is anything that has the house rules as attributes.
"""

from functools import cache, lru_cache
from itertools import combinations
from math import inf
from typing import NamedTuple

from tests.oracles.game import first_dealer, wall
from tests.oracles.hands import COLORS, wild_of


def face_of(tile, wild):
    return wild if tile == "J" else tile


def number_of(tile, wild):
    return int(face_of(tile, wild)[1:])


def without(hand, tiles):
    rest = list(hand)
    for tile in tiles:
        rest.remove(tile)
    return tuple(rest)


# Groups


class Group(NamedTuple):
    kind: str
    tiles: tuple
    faces: tuple

    def __str__(self):
        places = zip(self.tiles, self.faces, strict=True)
        return " ".join(tile if tile == face else f"{tile}={face}" for tile, face in places)

    @property
    def pattern(self):
        return "pairs" if self.kind == "pair" else "melds"

    @property
    def worth(self):
        """What it counts toward the mark of its pattern."""
        return 1 if self.kind == "pair" else sum(int(face[1:]) for face in self.faces)


def a_set(tiles, wild):
    """Tiles of one number in colour order, with the wilds as the first missing colours."""
    places = {face_of(tile, wild): tile for tile in tiles if tile != wild}
    number = min(places)[1:]
    faces = [color + number for color in COLORS]
    missing = [face for face in faces if face not in places]
    places |= dict.fromkeys(missing[: tiles.count(wild)], wild)
    faces = tuple(face for face in faces if face in places)
    return Group("set", tuple(places[face] for face in faces), faces)


def a_pair(tiles, wild):
    tiles = tuple(sorted(tiles, key=lambda tile: tile == wild))
    return Group("pair", tiles, (face_of(tiles[0], wild),) * 2)


def read_group(text, wild):
    """A group from its own text."""
    words = [word.split("=") for word in text.split()]
    tiles = tuple(word[0] for word in words)
    faces = tuple(face_of(word[-1], wild) for word in words)
    if len(tiles) == 2:
        return a_pair(tiles, wild)
    return a_set(tiles, wild) if faces[0][1:] == faces[1][1:] else Group("run", tiles, faces)


@lru_cache(20_000)
def groups_in(hand, wild):
    """Every group that these tiles can make."""
    wilds = hand.count(wild)
    held = {face_of(tile, wild): tile for tile in hand if tile != wild}
    found = []

    def extend(color, number, tiles, faces):
        if len(tiles) >= 3:
            found.append(Group("run", tiles, faces))
        face = f"{color}{number}"
        if face in held:
            extend(color, number + 1, (*tiles, held[face]), (*faces, face))
        if number <= 13 and tiles.count(wild) < wilds:
            extend(color, number + 1, (*tiles, wild), (*faces, face))

    for color in sorted({face[0] for face in held}):
        for number in range(1, 12):
            extend(color, number, (), ())
    for number in sorted({face[1:] for face in held}):
        tiles = [tile for face, tile in held.items() if face[1:] == number] + [wild] * wilds
        for size in (3, 4):
            found += [a_set(some, wild) for some in combinations(tiles, size)]
    for two in combinations(hand, 2):
        if two[0] == two[1] or wild in two:
            found.append(a_pair(two, wild))
    return tuple(dict.fromkeys(found))


def twin_pairs(hand, wild, twin):
    """``twin`` is the indicator's twin if it may pair with any tile, and otherwise None."""
    others = sorted(set(hand) - {twin, wild}) if twin in hand else []
    return [Group("pair", (tile, twin), (face_of(tile, wild),) * 2) for tile in others]


def groups_with(tile, hand, wild, twin=None):
    """Every group that these tiles can make with one of them."""
    more = twin_pairs(hand, wild, twin)
    if tile != wild:
        face = face_of(tile, wild)
        hand = tuple(other for other in hand if other == wild or akin(face_of(other, wild), face))
    return [group for group in (*groups_in(hand, wild), *more) if tile in group.tiles]


def akin(face, other):
    return face[0] == other[0] or face[1:] == other[1:]


@lru_cache(20_000)
def changes(group, wild, swap):
    """Each lay-off and swap that a group allows, as (verb, tile, its text, the group after)."""
    kind, tiles, faces = group
    found = []

    def real(face):
        return "J" if face == wild else face

    if kind == "run":
        color, low, high = faces[0][0], int(faces[0][1:]), int(faces[-1][1:])
        for number, at in ((low - 1, 0), (high + 1, len(tiles))):
            if 1 <= number <= 13:
                face = f"{color}{number}"
                for tile, text in ((real(face), real(face)), (wild, f"{wild}={face}")):
                    longer = (*tiles[:at], tile, *tiles[at:]), (*faces[:at], face, *faces[at:])
                    found.append(("lay", tile, text, Group(kind, *longer)))
        for at, tile in enumerate(map(real, faces)):
            if tiles[at] == wild:
                mended = Group(kind, (*tiles[:at], tile, *tiles[at + 1 :]), faces)
                found.append(("swap", tile, tile, mended))
    elif kind == "set":
        missing = [real(color + faces[0][1:]) for color in COLORS]
        missing = [tile for tile in missing if tile not in tiles]
        if len(tiles) == 3:
            found += [("lay", tile, tile, a_set((*tiles, tile), wild)) for tile in [*missing, wild]]
        if wild in tiles and (len(tiles) == 4 or swap == "any_set"):
            rest = without(tiles, [wild])
            found += [("swap", tile, tile, a_set((*rest, tile), wild)) for tile in missing]
    elif wild in tiles:
        tile = real(faces[0])
        found.append(("swap", tile, tile, a_pair((tiles[0], tile), wild)))
    return [
        change
        for change in found
        if change[3].tiles.count(wild) <= 2 and (change[0] == "lay" or swap != "never")
    ]


@lru_cache(100_000)
def most_worth(hand, wild, pattern, twin=None):
    """The most that groups of these tiles are worth if they leave none, one, and more tiles."""
    if not hand:
        return 0, -inf, -inf
    tile = min(hand, key=lambda tile: tile == wild)
    none, one, more = most_worth(without(hand, [tile]), wild, pattern, twin)
    ways = [(-inf, none, max(one, more))]
    for group in groups_with(tile, hand, wild, twin):
        if group.pattern == pattern:
            rest, worth = most_worth(without(hand, group.tiles), wild, pattern, twin), group.worth
            ways.append([worth + other for other in rest])
    return tuple(map(max, zip(*ways, strict=True)))


def cost_of(hand, wild, opened, rules, multiplier=1):
    if not opened:
        return rules.not_opened_points * multiplier
    numbers = sum(number_of(tile, wild) for tile in hand if tile != wild)
    wilds = rules.held_wild_points * hand.count(wild)
    return numbers * multiplier * (2 if opened == "pairs" else 1) + wilds


# One turn


class Line(NamedTuple):
    """Where the mover's plays have led."""

    hand: tuple
    table: tuple
    laid_off: tuple  # at the low and the high end of each group, in this turn
    pattern: str | None  # of the opening, complete or begun
    opened: bool
    worth: int  # of the groups of that pattern laid in this turn
    owed: str | None

    @property
    def may_discard(self):
        return not self.owed and (self.opened or not self.pattern)


class Turn:
    """What stays the same through a turn, and the lines that it allows."""

    def __init__(self, rules, wild, to_open, others, twin):
        self.rules, self.wild, self.others, self.twin = rules, wild, others, twin
        self.marks = dict(zip(("melds", "pairs"), to_open, strict=True))
        self.can_end = cache(self.can_end)

    def groups(self, hand):
        return [*groups_in(hand, self.wild), *twin_pairs(hand, self.wild, self.twin)]

    def may_lay(self, line, pattern):
        joins = line.opened and self.rules.join_pairs and "pairs" in self.others
        return line.pattern in (None, pattern) or (pattern == "pairs" and joins)

    def is_void(self, line):
        return line.opened and {line.pattern, *self.others} == {"pairs"}

    def lays(self, line, groups):
        for group in groups:
            if self.may_lay(line, group.pattern) and len(group.tiles) < len(line.hand):
                hand, pattern = without(line.hand, group.tiles), line.pattern or group.pattern
                worth = line.worth + (group.worth if group.pattern == pattern else 0)
                owed = None if line.owed in group.tiles else line.owed
                opens = not owed and (worth >= self.marks[pattern] or len(hand) == 1)
                table, laid_off = (*line.table, group), (*line.laid_off, (0, 0))
                after = Line(hand, table, laid_off, pattern, line.opened or opens, worth, owed)
                yield f"lay {group}", after

    def plays_on(self, line, at):
        for verb, tile, text, group in changes(line.table[at], self.wild, self.rules.swap):
            if not line.opened or tile not in line.hand:
                continue
            hand, laid_off = without(line.hand, [tile]), list(line.laid_off)
            low, high = laid_off[at]
            is_low = group.kind == "run" and group.faces[0] != line.table[at].faces[0]
            so_far = (low if is_low else high) if self.rules.limit_each_end else low + high
            if verb == "swap":
                hand = tuple(sorted((*hand, self.wild)))
            elif not hand or so_far == self.rules.lay_off_limit:
                continue
            else:
                laid_off[at] = (low + 1, high) if is_low else (low, high + 1)
            table = (*line.table[:at], group, *line.table[at + 1 :])
            owed = None if tile == line.owed else line.owed
            after = line._replace(hand=hand, table=table, laid_off=tuple(laid_off), owed=owed)
            yield f"{verb} {text} on {at}", after

    def plays(self, line):
        """Each play and where it leads, dead ends included."""
        yield from self.lays(line, self.groups(line.hand))
        for at in range(len(line.table)):
            yield from self.plays_on(line, at)

    def can_end(self, line):
        if line.may_discard:
            return True
        if line.opened:
            return any(self.can_end(after) for _, after in self.plays_toward_the_debt(line))
        # The lays of an opening can be made in any order, so the owed tile may go first.
        if line.owed:
            groups = groups_with(line.owed, line.hand, self.wild, self.twin)
            return any(self.can_end(after) for _, after in self.lays(line, groups))
        _, one, more = most_worth(line.hand, self.wild, line.pattern, self.twin)
        return one >= 0 or line.worth + more >= self.marks[line.pattern]

    def plays_toward_the_debt(self, line):
        """The plays, but for those that only use up tiles.

        A new group that would get the owed tile later can be laid with it, later. A group that
        holds no wild and could never hold that tile is of no help.
        """
        yield from self.lays(line, groups_with(line.owed, line.hand, self.wild, self.twin))
        face = face_of(line.owed, self.wild)
        for at, group in enumerate(line.table):
            could_hold = all(akin(face, other) for other in group.faces)
            if could_hold or self.wild in (line.owed, *group.tiles):
                yield from self.plays_on(line, at)

    def multiplier(self, pattern, discard, opened_now):
        from_hand = opened_now and not any(self.others)
        return 2 ** sum([discard == self.wild, pattern == "pairs", from_hand])

    def value(self, line, opened_now):
        """The value of stopping here."""
        if not line.may_discard:
            return inf
        if self.is_void(line):
            return 0
        if len(line.hand) == 1:
            return -self.rules.win_points * self.multiplier(line.pattern, line.hand[0], opened_now)
        return cost_of(line.hand, self.wild, line.pattern, self.rules)

    def best_value(self, start, opened_now, shortcuts):
        """The lowest value of any line.

        The shortcuts only put a line in order. Once a player has opened, and owes no wild, plays
        on groups that hold wilds can come first, since nothing else adds to the hand; then those
        on each other group; and new groups can be laid last, as they would have ended up.
        """
        wild = self.wild

        def with_groups(line, groups):
            table, laid_off = tuple(g for g, _ in groups), tuple(n for _, n in groups)
            return line._replace(table=table, laid_off=laid_off)

        @cache
        def in_any_order(line):
            if self.is_void(line):
                return 0
            if shortcuts and not self.can_end(line):
                return inf
            groups = list(zip(line.table, line.laid_off, strict=True))
            if shortcuts and line.opened and line.owed != wild:
                first = [entry for entry in groups if wild in entry[0].tiles]
                later = tuple(entry for entry in reversed(groups) if entry not in first)
                return on_the_table(with_groups(line._replace(worth=0), first), later)
            values, old = [self.value(line, opened_now)], len(start.table)
            for _, after in self.plays(line):
                groups = list(zip(after.table, after.laid_off, strict=True))
                values.append(in_any_order(with_groups(after, groups[:old] + sorted(groups[old:]))))
            return min(values)

        @cache
        def on_the_table(line, later):
            rest = with_groups(line, later[:1])
            values = [on_the_table(rest, later[1:]) if later else in_new_groups(rest)]
            for at in range(len(line.table)):
                values += [on_the_table(after, later) for _, after in self.plays_on(line, at)]
            return min(values)

        @cache
        def in_new_groups(line):
            lays = self.lays(line, self.groups(line.hand))
            rests = [with_groups(after._replace(worth=0), ()) for _, after in lays]
            return min([self.value(line, opened_now), *map(in_new_groups, rests)])

        return in_any_order(start)


# The game


class Model:
    """A game from its seed, or from a position given as `from_position` takes it, on text."""

    def __init__(self, seed, rules, **position):
        self.seed, self.rules, self.n = seed, rules, rules.players
        self.scores, self.results, self.waiting = [0] * self.n, [], []
        self.round_number = 1
        if position:
            self.set_up(**position)
        else:
            self.deal(first_dealer(seed, self.n))

    def deal(self, dealer):
        indicator, stock = wall(self.seed, self.round_number)
        hands = [None] * self.n
        for place in range(self.n):
            size = 22 if place == 0 else 21
            hands[(dealer + 1 + place) % self.n], stock = stock[:size], stock[size:]
        holders = [seat for seat, hand in enumerate(hands) if indicator in hand]
        shown_by = holders[0] if holders and self.rules.twin_pairs == "dealt" else None
        opener = (dealer + 1) % self.n
        self.set_up(indicator, hands, stock, opener, "discard", dealer=dealer, shown_by=shown_by)

    def set_up(
        self,
        indicator,
        hands,
        stock,
        to_move,
        phase,
        discards=None,
        table=(),
        owners=(),
        opened=None,
        fines=None,
        to_open=None,
        dealer=0,
        shown_by=None,
        bonuses=None,
    ):
        """Nothing is filled in or audited."""

        def tiles(some):
            return some.split() if isinstance(some, str) else [str(tile) for tile in some]

        self.indicator, self.wild = str(indicator), wild_of(str(indicator))
        self.hands, self.stock = list(map(tiles, hands)), tiles(stock)
        self.piles = list(map(tiles, discards or [""] * self.n))
        self.table = [read_group(str(group), self.wild) for group in table]
        self.owners = list(owners)
        self.opened = [pattern and str(pattern) for pattern in opened or [None] * self.n]
        self.fines = list(fines or [0] * self.n)
        self.bonuses, self.shown_by = list(bonuses or [0] * self.n), shown_by
        to_open = to_open or (self.rules.opening_points, self.rules.opening_pairs)
        self.marks = list(map(tuple, [to_open] * self.n if type(to_open[0]) is int else to_open))
        # For each group, who put each wild there, with the face that it has if that is fixed.
        self.placed = [self.wilds_of(*it) for it in zip(self.table, self.owners, strict=True)]
        self.dealer, self.turn = dealer, 0
        self.begin_turn(to_move, str(phase))

    def wilds_of(self, group, seat):
        faces = [face for tile, face in zip(*group[1:], strict=True) if tile == self.wild]
        return [(seat, face if group.kind == "run" else None) for face in faces]

    def wilds_by(self):
        in_order = [sorted(some, key=lambda it: int((it[1] or "R0")[1:])) for some in self.placed]
        seats = tuple(tuple(seat for seat, _ in some) for some in in_order)
        return seats if self.rules.lost_wild_fine else ()

    def begin_turn(self, seat, phase):
        self.player, self.phase = seat, phase
        others = self.opened[:seat] + self.opened[seat + 1 :]
        may = {"never": False, "dealt": seat == self.shown_by, "any": True}[self.rules.twin_pairs]
        twin = self.indicator if may else None
        self.search = Turn(self.rules, self.wild, self.marks[seat], others, twin)
        self.pattern, self.opened_now, self.worth = self.opened[seat], False, 0
        self.taken = self.owed = None
        self.laid_off, self.plays = ((0, 0),) * len(self.table), []

    def line(self, taking=None):
        """The turn so far, or as it would be after taking a tile."""
        hand = tuple(sorted(self.hands[self.player] + ([taking] if taking else [])))
        opened, owed = bool(self.opened[self.player]), taking or self.owed
        return Line(hand, tuple(self.table), self.laid_off, self.pattern, opened, self.worth, owed)

    def legal(self):
        if self.phase in ("round_over", "game_over"):
            return {"deal"} if self.phase == "round_over" else set()
        if self.phase == "draw":
            pile = self.piles[self.player - 1]
            free = self.rules.taking == "free"
            usable = pile and (free or self.search.can_end(self.line(taking=pile[-1])))
            return {"draw", "take"} if usable else {"draw"}
        line = self.line()
        moves = {move for move, after in self.search.plays(line) if self.search.can_end(after)}
        if self.rules.taking == "free" and self.taken and not self.plays:
            moves.add("draw")
        return moves | {f"discard {tile}" for tile in line.hand if line.may_discard}

    def best_value(self, shortcuts=True):
        """The value that `best_plays` must reach. Without shortcuts it suits short hands only."""
        opens_now = self.opened_now or not self.opened[self.player]
        return self.search.best_value(self.line(), opens_now, shortcuts)

    def value(self):
        """The value of the turn if it stops here; infinite if it may not."""
        return self.search.value(self.line(), self.opened_now)

    def is_playable(self, tile):
        fits = [changes(group, self.wild, self.rules.swap) for group in self.table]
        return any(change[1] == tile for some in fits for change in some)

    def play(self, move):
        """Make a move that `legal` lists."""
        verb, _, tile = move.partition(" ")
        if verb == "deal":
            self.round_number += 1
            self.deal((self.dealer + 1) % self.n)
        elif verb == "draw":
            if self.taken:
                self.hands[self.player].remove(self.taken)
                self.piles[self.player - 1].append(self.taken)
                self.fines[self.player] += self.rules.giving_back_fine
                self.taken = self.owed = None
            self.hands[self.player].append(self.stock.pop(0))
            self.phase = "discard"
        elif verb == "take":
            self.taken = self.owed = self.piles[self.player - 1].pop()
            self.hands[self.player].append(self.taken)
            self.phase = "discard"
        elif verb == "discard":
            self.discard(tile)
        else:
            self.plays.append(move)
            if " on " in move:
                self.move_a_wild(verb, tile.split()[0], int(tile.split()[-1]))
            self.follow(next(to for text, to in self.search.plays(self.line()) if text == move))

    def move_a_wild(self, verb, text, at):
        placed, seat = self.placed[at], self.player
        if verb == "swap":
            lost = next(it for it in placed if it[1] in (None, face_of(text, self.wild)))
            placed.remove(lost)
            if lost[0] not in self.team(seat):
                self.fines[lost[0]] += self.rules.lost_wild_fine
        elif text.partition("=")[0] == self.wild:
            placed.append((seat, text.partition("=")[2] or None))

    def earn_bonus(self):
        column = ("melds", "pairs").index(self.pattern)
        reached = [tier[2] for tier in self.rules.opening_bonuses if self.worth >= tier[column]]
        self.bonuses[self.player] += max(reached, default=0)

    def follow(self, line):
        seat = self.player
        self.placed += [self.wilds_of(group, seat) for group in line.table[len(self.table) :]]
        self.owners += [seat] * (len(line.table) - len(self.table))
        self.hands[seat], self.table = list(line.hand), list(line.table)
        self.laid_off, self.pattern = line.laid_off, line.pattern
        self.worth, self.owed = line.worth, line.owed
        if line.opened and not self.opened[seat]:
            self.opened[seat], self.opened_now = line.pattern, True
            if self.taken:
                fine = self.rules.feeding_fine * number_of(self.taken, self.wild)
                self.fines[seat - 1] += fine * (2 if line.pattern == "pairs" else 1)
            if self.search.is_void(line):
                self.earn_bonus()
                self.end("all_pairs")

    def discard(self, tile):
        seat = self.player
        self.hands[seat].remove(tile)
        self.piles[seat].append(tile)
        self.turn += 1
        if self.opened_now:
            self.earn_bonus()
        spared = () if self.rules.partner_raises or not self.rules.partners else self.team(seat)
        for other in range(self.n):
            if self.rules.escalating and self.opened_now and other not in spared:
                marks = dict(zip(("melds", "pairs"), self.marks[other], strict=True))
                marks[self.pattern] = max(marks[self.pattern], self.worth + 1)
                self.marks[other] = marks["melds"], marks["pairs"]
        if not self.hands[seat]:
            self.end("won", seat, tile, self.search.multiplier(self.pattern, tile, self.opened_now))
            return
        if tile == self.wild or self.is_playable(tile):
            self.fines[seat] += self.rules.discard_fine
        if self.stock:
            self.begin_turn((seat + 1) % self.n, "draw")
        else:
            self.end("stock_empty")

    def team(self, seat):
        return {seat, (seat + 2) % 4} if self.rules.partners else {seat}

    def end(self, reason, winner=None, discard=None, multiplier=1):
        points = [fine - bonus for fine, bonus in zip(self.fines, self.bonuses, strict=True)]
        for seat, hand in enumerate(self.hands):
            if seat == winner:
                points[seat] -= self.rules.win_points * multiplier
            elif reason == "stock_empty" and self.rules.stock_out == "wilds":
                points[seat] += self.rules.held_wild_points * hand.count(self.wild)
            elif reason != "all_pairs" and winner not in self.team(seat):
                points[seat] += cost_of(hand, self.wild, self.opened[seat], self.rules, multiplier)
        self.scores = [score + more for score, more in zip(self.scores, points, strict=True)]
        self.results.append(
            {
                "reason": reason,
                "dealer": self.dealer,
                "indicator": self.indicator,
                "winner": winner,
                "discard": discard,
                "multiplier": multiplier,
                "opened": tuple(self.opened),
                "hands": [sorted(hand) for hand in self.hands],
                "fines": tuple(self.fines),
                "bonuses": tuple(self.bonuses),
                "points": tuple(points),
            }
        )
        while self.waiting:
            self.amend(self.waiting.pop())
        if self.round_number == self.rules.rounds:
            self.phase, self.player = "game_over", None
        else:
            self.phase, self.player = "round_over", (self.dealer + 1) % self.n

    def amend(self, changes):
        self.scores = [score + change for score, change in zip(self.scores, changes, strict=True)]

    def winners(self):
        if self.phase != "game_over":
            return set()
        sums = [sum(self.scores[friend] for friend in self.team(seat)) for seat in range(self.n)]
        return {seat for seat in range(self.n) if sums[seat] == min(sums)}
