"""The deal is fair. The seeds are fixed, so these tests give the same figures every time."""

from collections import Counter

import pytest
from scipy.stats import chi2_contingency, chisquare

from okey_rules import GameState, Rules, Tile, build_wall
from tests.oracles.hands import FACES

pytestmark = pytest.mark.long

DEALS = 5200
UNLIKELY = 0.001


@pytest.fixture(scope="module")
def walls():
    return [build_wall(seed) for seed in range(DEALS)]


def chance_if_uniform(values, choices):
    counts = Counter(values)
    return chisquare([counts[choice] for choice in choices]).pvalue


def test_each_numbered_tile_is_as_likely_to_be_the_indicator(walls):
    assert chance_if_uniform((wall.indicator for wall in walls), FACES) > UNLIKELY


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_is_as_likely_to_deal_first(players):
    rules = Rules(players=players)
    dealers = (GameState.new(seed, rules=rules).dealer for seed in range(DEALS))
    assert chance_if_uniform(dealers, range(players)) > UNLIKELY


def chance_if_places_are_alike(orders):
    places = [Counter(column) for column in zip(*orders, strict=True)]
    return chi2_contingency([[place[tile] for tile in Tile] for place in places]).pvalue


def test_each_tile_is_as_likely_in_every_place_of_the_wall(walls):
    assert chance_if_places_are_alike(sum(wall.stacks, ()) for wall in walls) > UNLIKELY


def test_a_slight_bias_would_be_noticed(walls):
    orders = [sum(wall.stacks, ()) for wall in walls]
    orders[::100] = map(sorted, orders[::100])
    assert chance_if_places_are_alike(orders) < UNLIKELY


def test_one_rounds_indicator_tells_nothing_of_the_next(walls):
    steps = (
        (build_wall(seed, 2).indicator.id - wall.indicator.id) % 52
        for seed, wall in enumerate(walls)
    )
    assert chance_if_uniform(steps, range(52)) > UNLIKELY
