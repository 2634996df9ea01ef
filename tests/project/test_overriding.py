"""Programs override public methods, with the signatures of whichever release they were made for."""

import inspect
import pickle

import attrs
import pytest

from okey_rules import (
    FormatError,
    GameState,
    Hand,
    PlayerView,
    Rack,
    Record,
    Rules,
    winning_discards,
)
from okey_rules.bots import greedy_bot, play
from tests.project.test_surface import members, public
from tests.support import MELDS, position, refused


class FivePoints(Rules):
    def points(self, pattern, wild_discard=False):
        return 5


class ByTheIndicator(Rules):
    def points(self, pattern, wild_discard=False, *, indicator=None):
        return indicator.number

    def showing_points(self, *, indicator=None):
        return 3


class PassingOn(Rules):
    def points(self, *arguments, **options):
        return 10 * super().points(*arguments, **options)


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (FivePoints(), 5),
        (FivePoints(double_red_black=True), 10),
        (ByTheIndicator(), 9),
        (PassingOn(double_red_black=True), 40),
    ],
)
def test_an_override_of_points_scores_the_game_and_the_hints(rules, points):
    state = position(Hand(MELDS) + "K1", to_move=0, rules=rules)
    assert state.apply("finish K1").results[-1].losses == (0, points, points, points)
    assert winning_discards(state.hands[0], "K9", rules=rules) == {"K1": points}


def test_an_override_of_showing_points_scores_a_showing():
    assert GameState.new(7, rules=ByTheIndicator()).apply("show").scores == (20, 17, 17, 17)


def test_a_state_that_an_override_has_scored_is_not_written_as_json():
    final = play([greedy_bot] * 4, 7, rules=FivePoints(max_rounds=1))
    with refused(FormatError, "impossible", "no document holds what FivePoints overrides"):
        final.to_json()
    assert Record.from_json(final.record().to_json()).actions == final.record().actions
    assert final.view(0).to_json()
    assert pickle.dumps(final)


def test_a_state_that_an_override_has_not_touched_is_written():
    assert GameState.new(7, rules=FivePoints()).to_json() == GameState.new(7).to_json()


@pytest.mark.parametrize(
    ("kind", "make"),
    [
        (Hand, lambda kind: kind("R1")),
        (Rack, lambda kind: kind.of("R1").move(0, 1)),
        (Rules, lambda kind: kind.from_data({})),
        (Record, lambda kind: kind(GameState.new(7), [])),
    ],
)
def test_a_subclass_makes_its_own_instances(kind, make):
    subclass = type("Mine", (kind,), {})
    assert type(make(subclass)) is subclass


def test_to_json_asks_an_override_of_to_dict():
    class Tagged(Rack):
        def to_dict(self):
            return {"tag": 1}

    class Seen(PlayerView):
        def to_dict(self):
            return {"tag": 2}

    assert Tagged.of("R1").to_json() == '{"tag":1}'
    assert Seen(**attrs.asdict(GameState.new(7).view(0), recurse=False)).to_json() == '{"tag":2}'


def test_every_public_method_can_be_overridden():
    overridden = set()
    for _, kind in public():
        if isinstance(kind, type) and not hasattr(kind, "__members__"):  # An enum is final.
            methods = {
                name: lambda *_: "mine" for name, it in members(kind) if inspect.isroutine(it)
            }
            subclass = type(kind)("Mine", (kind,), methods)
            assert all(getattr(subclass, name)(None) == "mine" for name in methods)
            overridden |= {(kind, name) for name in methods}
    assert {(GameState, "apply"), (PlayerView, "legal_actions"), (Rules, "points")} < overridden
