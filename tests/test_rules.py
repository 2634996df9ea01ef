import attrs
import numpy as np
import pytest

from okey_rules import STANDARD, Pattern, Rules, RulesError, okey101
from tests.support import refused


def test_the_defaults_are_classic_okey():
    assert Rules() == STANDARD
    assert attrs.asdict(STANDARD) == {
        "players": 4,
        "starting_score": 20,
        "meld_points": 2,
        "pair_points": 4,
        "indicator_points": 1,
        "wild_multiplier": 2,
        "high_one": True,
        "show": "before_play",
        "partners": False,
        "max_rounds": None,
        "turn_limit": 400,
        "double_red_black": False,
        "scoring": "countdown",
        **{"red_factor": 4, "yellow_factor": 2, "blue_factor": 3, "black_factor": 5},
        "bonus": 10,
    }


def test_the_score_table_follows_the_rules():
    def table(rules):
        return [rules.points(pattern, wild) for pattern in Pattern for wild in (False, True)]

    assert table(STANDARD) == [2, 4, 4, 8]
    assert table(Rules(meld_points=3, pair_points=7, wild_multiplier=5)) == [3, 15, 7, 35]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("players", [1, 5, "4", 4.0, True, None]),
        ("starting_score", [0, -20, 10**15 + 1]),
        ("meld_points", [0, 10**6 + 1]),
        ("pair_points", [0, 2.5]),
        ("indicator_points", [-1, False]),
        ("wild_multiplier", [0]),
        ("high_one", [0, "false", None]),
        ("show", ["sometimes", None, True]),
        ("partners", [1, "yes"]),
        ("max_rounds", [0, "none", False]),
        ("turn_limit", [0, None]),
    ],
)
def test_a_senseless_value_is_refused(name, values):
    for value in values:
        with refused(RulesError, "bad_rule", f"not {value!r}") as caught:
            Rules(**{name: value})
        assert str(caught.value).startswith(f"{name} must be ")


@pytest.mark.parametrize("players", [2, 3])
def test_partners_need_four_players(players):
    with refused(RulesError, "rules_conflict", f"partners needs 4 players, not {players}"):
        Rules(players=players, partners=True)


def test_numpy_integers_become_plain_ones():
    rules = Rules(players=np.int64(3), max_rounds=np.uint8(2))
    assert (type(rules.players), type(rules.max_rounds)) == (int, int)


def test_numpys_scalars_are_read_as_pythons():
    rules = Rules(high_one=np.False_, partners=np.True_, show=np.str_("never"))
    assert repr(rules) == "Rules(high_one=False, show='never', partners=True)"
    with refused(RulesError, "bad_rule"):
        Rules(high_one=np.array([True]))


@pytest.mark.parametrize("kind", [Rules, okey101.Rules], ids=["classic", "101"])
def test_rules_cannot_be_subclassed(kind):
    with pytest.raises(TypeError, match="amend"):
        type("Mine", (kind,), {})
