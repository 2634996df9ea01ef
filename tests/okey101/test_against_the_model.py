"""Whole games of Okey 101, step by step, against the model in `tests.oracles.okey101`."""

from collections import Counter
from functools import partial
from random import Random

import attrs
import hypothesis
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from okey_rules import IllegalActionError, okey101, testing
from tests.oracles.hands import COLORS, FACES, TILES, wild_of
from tests.oracles.okey101 import Model, a_pair, changes, groups_in, most_worth, twin_pairs
from tests.support import BOX, all_tiles, examples, texts

# No round is multiplied by 8: pairs cannot finish from hand, since 22 tiles less pairs are even.
GOALS = {
    *("opened with melds", "opened with pairs"),
    *("swap in a run", "swap in a set", "swap in a pair"),
    *("won times 1", "won times 2", "won times 4", "from hand"),
    *("prepared take", "gave back", "stock_empty", "all_pairs"),
    *("a twin's pair", "a bonus", "a lost wild", "thresholds by team"),
}


def rigged(rules, start, rng):
    """A position rich in groups, wilds and tiles that fit, which a fair deal seldom is."""
    indicator = rng.choice(FACES)
    wild, box = wild_of(indicator), Counter(TILES * 2) - Counter([indicator])
    seats, mover = range(rules.players), rng.randrange(rules.players)

    def take(tiles):
        box.subtract(tiles)
        return list(tiles)

    def any_tiles(count):
        return take(rng.sample(list(box.elements()), count))

    def a_group(pattern, room=4):
        near = rng.choice(FACES)
        tiles = [tile for tile in +box if tile != wild and near[0] in (tile[0], "K")]
        tiles = rng.choice([tiles, [c + near[1:] for c in COLORS if c + near[1:] != wild]])
        tiles = [tile for tile in tiles if box[tile]]
        wilds = [wild] * min(box[wild], rng.choice([0, 0, 1, 2] if start == "late" else [0]))
        if pattern == "pairs":
            found = [a_pair((tile, *wilds, tile)[:2], wild) for tile in tiles]
        else:
            found = [g for g in groups_in((*tiles, *wilds), wild) if 3 <= len(g.tiles) <= room]
        found = [group for group in found if Counter(group.tiles) <= box]
        return rng.choice(found) if found else None

    def groups(pattern, size):
        """Groups of this many tiles, or fewer if the box runs short."""
        found = []
        for _ in range(40):
            group = a_group(pattern, room=3 if size % 3 == 0 else 5)
            if group and len(take(group.tiles)) > size:
                box.update(group.tiles)
            elif group:
                found.append(group)
                size -= len(group.tiles)
        return found

    def fitting(group):
        """A tile that fits a group, or would after other plays."""
        for _ in range(rng.randint(1, 2)):
            if fits := changes(group, wild, "any_set"):
                _, tile, _, group = rng.choice(fits)
                yield from take([tile] if box[tile] and tile != wild else [])

    choices = {"early": [None], "pairs": ["pairs"], "late": ["melds", "melds", "pairs", None]}
    opened = [rng.choice(choices[start]) for _ in seats]
    opened[mover] = rng.choice(["melds", "pairs"]) if start == "late" else None
    if set(opened) == {"pairs"}:
        opened[mover - 1] = "melds"
    table, owners, hands = [], [], [[] for _ in seats]
    for seat in seats:
        laid = groups(opened[seat], 6) if opened[seat] else []
        table, owners = table + laid, owners + [seat] * len(laid)
    kept = take([wild] * min(box[wild], rng.choice([0, 1, 1])))
    if rules.twin_pairs != "never" and rng.random() < 0.7:
        kept += take([indicator] * box[indicator])
    for seat in sorted(seats, key=lambda seat: seat != mover):
        if opened[seat]:
            hand = [tile for group in rng.choices(table, k=3) for tile in fitting(group)]
            hand += any_tiles(rng.randint(0 if hand else 1, 2))
        else:
            pattern = "pairs" if start == "pairs" else rng.choice(["melds", "melds", "pairs"])
            size = 21 - len(kept[1:]) if seat == mover else rng.choice([12, 18, 21])
            hand = [tile for group in groups(pattern, size) for tile in group.tiles]
        hands[seat] = hand
    hands[mover] += kept
    phase = "discard" if len(hands[mover]) == 22 else "draw"
    for seat in seats:
        hands[seat] += any_tiles(0 if opened[seat] else max(0, 21 - len(hands[seat])))
    stock, discards = any_tiles(rng.randint(1, 12)), [[] for _ in seats]
    for tile in any_tiles(box.total()):
        rng.choice(discards).append(tile)
    return {
        "indicator": indicator,
        "hands": list(map(" ".join, hands)),
        "stock": " ".join(stock),
        "discards": list(map(" ".join, discards)),
        "table": texts(table),
        "owners": owners,
        "opened": opened,
        "to_move": mover,
        "phase": phase,
        "dealer": rng.choice(seats),
        "shown_by": rng.choice([mover, mover, 0, None]) if rules.twin_pairs == "dealt" else None,
    }


def steer(model, moves, rng):
    """A move of a keen player, who likes to swap, to go out and to keep a wild for last."""
    if "take" in moves or len(moves) == 1:
        return moves[-1]
    line, wild = model.line(), model.wild
    leads_to = dict(model.search.plays(line))

    def appeal(move):
        if move not in leads_to:
            return rng.random() - (move == f"discard {wild}")
        after = leads_to[move]
        goes_out = most_worth(after.hand, wild, after.pattern)[1] >= 0
        wilds = after.hand.count(wild) - line.hand.count(wild)
        return 1 + 4 * goes_out + wilds * (2 if line.opened else 0.5) + rng.random()

    return max(moves, key=appeal)


def candidates(model, rng):
    """Actions that look right, written as they would be listed. Many are not legal."""
    found = ["draw", "take", "deal", f"discard {rng.choice(TILES)}"]
    if model.player is not None:
        hand, wild = model.hands[model.player], model.wild
        found += [f"discard {tile}" for tile in hand[:1]]
        extra = rng.choice([tile for tile in TILES if tile != wild])
        lays = groups_in(tuple(sorted([*hand, extra])), wild)
        found += [f"lay {group}" for group in rng.sample(lays, min(4, len(lays)))]
        found += [f"lay {group}" for group in twin_pairs(hand, wild, model.indicator)[:1]]
        for at, group in enumerate(model.table):
            fits = changes(group, wild, "any_set")
            found += [f"{verb} {text} on {at}" for verb, tile, text, _ in fits if tile in hand]
        for tile in rng.sample(hand, min(2, len(hand))):
            verb = "swap" if tile == wild else rng.choice(["lay", "swap"])
            found.append(f"{verb} {tile} on {rng.randint(0, len(model.table))}")
    return rng.sample(found, min(6, len(found)))


class Table(RuleBasedStateMachine):
    def __init__(self, start, reached):
        super().__init__()
        self.start, self.reached = start, reached
        self.state = None

    @initialize(rules=testing.okey101_rules(), seed=st.integers(), rounds=st.integers(1, 4))
    def sit_down(self, rules, seed, rounds):
        rules = attrs.evolve(rules, rounds=2 if rounds == 4 else 1)
        if rounds == 3 and rules.partners:  # Drawn one by one, these three seldom meet.
            rules = attrs.evolve(rules, escalating=True, partner_raises=False)
        self.rng = Random(f"{seed} {rules}")
        if self.start == "deal":
            self.state, self.model = okey101.GameState.new(seed, rules=rules), Model(seed, rules)
        else:
            position = rigged(rules, self.start, self.rng)
            hypothesis.note(f"position: {position}")
            self.state = okey101.GameState.from_position(**position, rules=rules, seed=seed)
            self.model = Model(seed, rules, **position)
        self.compare()

    @rule(choice=st.integers(0, 60))
    def make_any_move(self, choice):
        if self.moves:
            self.play(self.moves[choice % len(self.moves)])

    @rule(steps=st.integers(1, 30))
    def play_keenly(self, steps):
        for _ in range(steps):
            if self.moves:
                self.play(steer(self.model, self.moves, self.rng))

    def teardown(self):
        """Every game is played to its end, unless a comparison has failed."""
        while self.state and self.moves:
            self.play_keenly(1)

    def play(self, move):
        model, self.moves = self.model, []
        hypothesis.note(move)
        if move == "draw" and model.taken:
            self.reached.add("gave back")
        if move != "deal" and self.rng.random() < 0.03:
            model.waiting.append([self.rng.randint(-300, 300) for _ in model.scores])
            self.state = self.state.amend(model.waiting[-1], "a false opening", later=True)
        fines, self.state = list(model.fines), self.state.apply(move, player=model.player)
        model.play(move)
        rare = {
            "a twin's pair": f" {model.indicator}=" in move and " on " not in move,
            "a bonus": any(model.bonuses),
            "a lost wild": move.startswith("swap") and model.fines != fines,
            "thresholds by team": len(set(model.marks)) > 1,
        }
        self.reached.update(name for name in rare if rare[name])
        self.compare()
        self.reached.update(f"opened with {pattern}" for pattern in model.opened)
        if move.startswith("swap"):
            self.reached.add(f"swap in a {model.table[int(move.split()[-1])].kind}")
        is_usable = move == "take" and model.search.can_end(model.line())
        if is_usable and all(line.owed for _, line in model.search.plays(model.line())):
            self.reached.add("prepared take")
        if model.phase in ("round_over", "game_over"):
            result = model.results[-1]
            won = result["reason"] == "won"
            self.reached.add(f"won times {result['multiplier']}" if won else result["reason"])
            if won and model.opened_now and not any(model.search.others):
                self.reached.add("from hand")
        if self.model.phase in ("round_over", "game_over"):
            self.perhaps_amend()

    def perhaps_amend(self):
        while self.rng.random() < 0.4:
            changes = [self.rng.randint(-300, 300) for _ in self.model.scores]
            self.state = self.state.amend(changes, "a ruling")
            self.model.amend(changes)
            self.compare()
        assert list(self.state.record().replay())[-1] == self.state
        view = self.state.view(0)
        assert type(view).from_json(view.to_json()).scorecard() == self.state.scorecard()

    def is_opening(self):
        return self.model.opened_now or (self.model.plays and not self.model.line().opened)

    def compare(self):
        state, model, self.moves = self.state, self.model, []
        for name in ("phase", "dealer", "round_number", "turn", "indicator"):
            assert getattr(state, name) == getattr(model, name)
        for name in ("scores", "stock", "owners", "opened", "fines", "bonuses"):
            assert list(getattr(state, name)) == getattr(model, name)
        assert (state.current_player, set(state.winners)) == (model.player, model.winners())
        assert list(map(Counter, state.hands)) == list(map(Counter, model.hands))
        assert list(map(list, state.discards)) == model.piles
        assert [(g.kind, g.tiles, g.faces) for g in state.table] == model.table
        assert all_tiles(state) + Counter(tile for g in state.table for tile in g.tiles) == BOX
        assert (state.shown_by, state.wilds_by) == (model.shown_by, model.wilds_by())
        assert [state.to_open_for(seat) for seat in range(model.n)] == model.marks
        if model.phase in ("draw", "discard"):
            assert state.opening_worth == (model.worth if self.is_opening() else None)
            assert (state.taken, state.owed) == (model.taken, model.owed)
            assert (state.to_open, texts(state.plays)) == (model.marks[model.player], model.plays)
        for result, expected in zip(state.results, model.results, strict=True):
            hands = [sorted(map(str, hand)) for hand in result.hands]
            assert {name: getattr(result, name) for name in expected} | {"hands": hands} == expected

        moves = sorted(model.legal())
        assert sorted(texts(state.legal_actions())) == moves
        for move in [*candidates(model, self.rng), *self.rng.sample(moves, min(2, len(moves)))]:
            assert state.is_legal(move) == (move in moves), move
            if move in moves:
                assert state.apply(move).step == state.step + 1
            else:
                with pytest.raises(IllegalActionError):
                    state.apply(move)
        self.moves = moves


@pytest.mark.long
def test_games_agree_with_the_model_and_reach_every_kind_of_play_and_ending():
    reached = set()
    # Whole games shrink too slowly; a failure notes its position and its moves instead.
    quick = {"stateful_step_count": 8, "phases": [hypothesis.Phase.generate]}
    shares = {"deal": 0.08, "early": 0.15, "pairs": 0.05, "late": 0.3}
    # Some goals are rare, and each release of Hypothesis draws other games, so more may follow.
    for attempt in range(10):
        for start, share in shares.items():
            if attempt == 0 or (start != "deal" and GOALS - reached):
                run_state_machine_as_test(
                    hypothesis.seed(attempt)(partial(Table, start, reached)),
                    settings=settings(examples(share), **quick),
                )
    assert GOALS - reached == set()
