"""A small mutable model of the game, and the shuffle as the manual specifies it."""

import hashlib
from itertools import count

from tests.oracles import hands


def _bytes(seed, purpose, round_number):
    tag = {int: "int", str: "str", bytes: "bytes"}[type(seed)]
    text = seed.hex() if tag == "bytes" else seed
    for block in count():
        message = f"okey-rules/{purpose}/{round_number}/{block}/{tag}:{text}"
        yield from hashlib.sha256(message.encode("utf-8")).digest()


def _below(stream, bound):
    return next(byte for byte in stream if byte < 256 // bound * bound) % bound


def first_dealer(seed, players):
    return _below(_bytes(seed, "dealer", 1), players)


def wall(seed, round_number):
    stream = _bytes(seed, "wall", round_number)
    tiles = [tile for tile in hands.TILES for _ in "12"]
    indicator = tiles.pop(_below(stream, 104))
    for i in range(104, 0, -1):
        j = _below(stream, i + 1)
        tiles[i], tiles[j] = tiles[j], tiles[i]
    return indicator, tiles


class Model:
    def __init__(self, seed, rules):
        self.seed, self.rules, self.n = seed, rules, rules.players
        self.scores = [rules.starting_score if rules.scoring == "countdown" else 0] * self.n
        self.round_number = 0
        self.results = []
        self.deal(first_dealer(seed, self.n))

    def deal(self, dealer):
        self.round_number += 1
        self.indicator, self.stock = wall(self.seed, self.round_number)
        self.dealer = dealer
        self.opener = self.player = (dealer + 1) % self.n
        self.hands = [None] * self.n
        for place in range(self.n):
            size = 15 if place == 0 else 14
            self.hands[(self.opener + place) % self.n] = self.stock[:size]
            self.stock = self.stock[size:]
        self.piles = [[] for _ in range(self.n)]
        self.phase = "show" if self.rules.show == "before_play" else "discard"
        self.turn = self.passes = 0
        self.shown_by = None
        self.has_played = set()
        self.losses = [0] * self.n

    def legal(self):
        if self.phase in ("round_over", "game_over"):
            return {"deal"} if self.phase == "round_over" else set()
        hand = self.hands[self.player]
        if self.phase == "show":
            return {"show", "pass"} if self.indicator in hand else {"pass"}
        if self.phase == "draw":
            moves = {"take", "draw" if self.stock else "pass"}
        else:
            moves = {f"discard {tile}" for tile in hand}
            moves |= {f"finish {tile}" for tile in hands.finishes(hand, self.indicator, self.rules)}
        first_turn = self.rules.show == "first_turn" and self.player not in self.has_played
        if first_turn and self.shown_by is None and self.indicator in hand:
            moves.add("show")
        return moves

    def friends(self, seat):
        return {seat, (seat + 2) % 4} if self.rules.partners else {seat}

    def lose(self, seat, points):
        self.scores[seat] += points if self.rules.scoring == "leftovers" else -points
        self.losses[seat] += points

    def charge(self, points):
        """The player to move has won or shown."""
        friends = self.friends(self.player)
        if self.rules.scoring == "countdown":
            for seat in set(range(self.n)) - friends:
                self.lose(seat, points)
        else:
            for seat in friends if self.rules.scoring == "gains" else [self.player]:
                self.lose(seat, -points)

    def is_decided(self):
        return {
            "countdown": min(self.scores) <= 0,
            "gains": max(self.scores) >= self.rules.starting_score,
            "leftovers": False,
        }[self.rules.scoring]

    def charge_for_hands(self, winner):
        times = hands.stakes(self.indicator, self.rules)
        if winner is not None:
            if "pairs" in hands.winning_patterns(self.hands[winner], self.indicator):
                times *= 2
            if self.piles[winner][-1] == hands.wild_of(self.indicator):
                times *= self.rules.wild_multiplier
        for seat in set(range(self.n)) - (set() if winner is None else self.friends(winner)):
            self.lose(
                seat, times * hands.count(self.hands[seat], self.indicator, self.rules.high_one)
            )

    def end(self, reason):
        winner, last = self.player if reason == "won" else None, self.rules.max_rounds
        if self.rules.scoring == "leftovers":
            self.charge_for_hands(winner)
            last = last or 11
        self.results.append((reason, winner, tuple(self.losses)))
        if self.is_decided() or self.round_number == last:
            self.phase, self.player = "game_over", None
        else:
            self.phase, self.player = "round_over", self.opener

    def amend(self, changes):
        self.scores = [score + change for score, change in zip(self.scores, changes, strict=True)]
        if self.is_decided():
            self.phase, self.player = "game_over", None

    def play(self, move):
        verb, _, tile = move.partition(" ")
        hand = self.hands[self.player]
        if verb == "deal":
            self.deal(self.opener)
        elif verb == "show":
            self.shown_by = self.player
            is_bonus = self.rules.scoring == "leftovers"
            points = self.rules.bonus if is_bonus else self.rules.indicator_points
            self.charge(points * hands.stakes(self.indicator, self.rules))
            if self.is_decided():
                self.end("shown")
            elif self.phase == "show":
                self.phase, self.player = "discard", self.opener
        elif verb == "pass" and self.phase == "show":
            self.passes += 1
            self.player = (self.player + 1) % self.n
            self.phase = "discard" if self.passes == self.n else "show"
        elif verb == "pass":
            self.end("stock_empty")
        elif verb in ("draw", "take"):
            hand.append(self.stock.pop(0) if verb == "draw" else self.piles[self.player - 1].pop())
            self.has_played.add(self.player)
            self.phase = "discard"
        else:
            if verb == "finish":
                self.charge(hands.finishes(hand, self.indicator, self.rules)[tile])
            hand.remove(tile)
            self.piles[self.player].append(tile)
            self.has_played.add(self.player)
            self.turn += 1
            if verb == "finish":
                self.end("won")
            elif self.turn == self.rules.turn_limit:
                self.end("turn_limit")
            else:
                self.phase, self.player = "draw", (self.player + 1) % self.n

    def winners(self):
        if self.phase != "game_over":
            return set()
        if self.rules.scoring == "leftovers":
            sums = [sum(self.scores[it] for it in self.friends(seat)) for seat in range(self.n)]
            return {seat for seat in range(self.n) if sums[seat] == min(sums)}
        tops = [seat for seat in range(self.n) if self.scores[seat] == max(self.scores)]
        return {friend for seat in tops for friend in self.friends(seat)}
