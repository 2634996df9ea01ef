"""What a web framework does with a value when it is told little."""

import pytest
from fastapi.encoders import jsonable_encoder
from pydantic import TypeAdapter

import okey_rules as okey
from okey_rules import okey101, to_data
from tests.interop.test_replies import samples


@pytest.mark.parametrize("game", [okey, okey101])
def test_a_state_or_a_record_refuses_exclude(game):
    state = game.GameState.new(7)
    for value in (state, state.record()):
        adapter = TypeAdapter(type(value))
        for dump in (adapter.dump_python, adapter.dump_json):
            with pytest.raises(ValueError, match=r"send state\.view"):
                dump(value, exclude={"hands", "stock", "seed"})
        assert adapter.dump_python(value, include={"version"}) == {"version": 1}


def test_a_route_with_no_return_type_sends_the_right_data_or_fails():
    hands = map(okey.Hand, ["R1 R2 Y3 K4", ""])
    for value in [*samples(), *hands, okey.STANDARD, okey.Discard("R1"), okey.Tile.R1]:
        try:
            sent = jsonable_encoder(value)
        except ValueError:
            continue
        assert sent == to_data(value)
