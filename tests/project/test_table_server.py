"""The example server, as a process on the loopback address."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from random import Random

import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from okey_rules import GameState, PlayerView, okey101, to_data
from okey_rules.bots import greedy_bot
from tests.okey101.moments import opened
from tests.okey101.support import WORTH_101, unopened
from tests.support import ROOT

WAIT = 30


@contextmanager
def served(database, *options):
    """The seats' addresses. The server is killed, so it has no chance to save on its way out."""
    command = [sys.executable, ROOT / "docs/examples/table_server.py", database, "--port", "0"]
    with subprocess.Popen(
        [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as server:
        try:
            yield [server.stdout.readline().decode().split()[-1] for _ in range(4)]
        finally:
            server.kill()
        assert server.stderr.read() == b""


@contextmanager
def seated(database):
    with served(database) as addresses, ExitStack() as stack:
        yield [stack.enter_context(connect(address, proxy=None)) for address in addresses]


def views(clients):
    return [PlayerView.from_json(client.recv(WAIT)) for client in clients]


def play(clients, seen, until):
    while not until(seen[0]):
        seat = seen[0].current_player
        clients[seat].send(str(greedy_bot(seen[seat], Random(0))))
        seen = views(clients)
    return seen


def stored(database):
    with closing(sqlite3.connect(database)) as connection:
        return GameState.from_json(connection.execute("SELECT state FROM game").fetchone()[0])


def test_each_client_gets_only_its_view_and_the_game_goes_on_after_a_restart(tmp_path):
    database = tmp_path / "table.db"
    with seated(database) as clients:
        before = play(clients, views(clients), until=lambda view: view.step == 20)
    assert before == [stored(database).view(seat) for seat in range(4)]
    with seated(database) as clients:
        assert views(clients) == before
        play(clients, before, until=lambda view: view.round_number == 2)
    assert stored(database).results


def test_bad_moves_are_refused_to_their_sender_alone(tmp_path):
    with seated(tmp_path / "table.db") as clients:
        mover = views(clients)[0].current_player
        for seat, message, code in [
            (mover - 1, "pass", "not_your_turn"),
            (mover, "draw", "wrong_phase"),
            (mover, b"nonsense", "unknown_action"),
        ]:
            clients[seat].send(message)
            assert json.loads(clients[seat].recv(WAIT))["code"] == code
        clients[mover].send("pass")
        assert [view.step for view in views(clients)] == [1] * 4


def test_a_stranger_gets_nothing_and_each_table_has_a_secret_seed(tmp_path):
    for name in "ab":
        with (
            served(tmp_path / name) as addresses,
            connect(addresses[0] + "x", proxy=None) as stranger,
            pytest.raises(ConnectionClosedError, match="unknown token"),
        ):
            stranger.recv(WAIT)
    assert stored(tmp_path / "a").stock != stored(tmp_path / "b").stock


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_its_owner_can_read_the_database(tmp_path):
    (tmp_path / "old").touch(0o644)
    for name in ("new", "old"):
        with served(tmp_path / name):
            assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_two_servers_on_one_file_do_not_both_accept_a_move(tmp_path):
    database = tmp_path / "table.db"
    with seated(database) as one, seated(database) as other:
        mover = views(one)[0].current_player
        views(other)
        one[mover].send("pass")
        moved = views(one)
        other[mover].send("pass")
        assert views(other) == moved
        assert json.loads(other[mover].recv(WAIT))["code"] == "out_of_date"
    assert stored(database).step == 1


def test_a_locked_database_holds_up_only_the_move(tmp_path):
    database = tmp_path / "table.db"
    with served(database) as addresses, closing(sqlite3.connect(database)) as other:
        mover = stored(database).current_player
        other.execute("BEGIN EXCLUSIVE")
        with connect(addresses[mover], proxy=None) as client:
            views([client])
            client.send("pass")
            with connect(addresses[mover - 1], proxy=None) as latecomer:
                assert views([latecomer])[0].step == 0
            other.rollback()
            assert views([client])[0].step == 1


@pytest.mark.parametrize(("game", "kind"), [("classic", PlayerView), ("101", okey101.PlayerView)])
def test_it_moves_and_deals_for_absent_players(tmp_path, game, kind):
    with (
        served(tmp_path / "table.db", "--game", game, "--seconds", "0.002") as addresses,
        connect(addresses[0], proxy=None, max_queue=None) as client,
    ):
        messages = (json.loads(client.recv(WAIT)) for _ in count())
        seen = (kind.from_dict(it) for it in messages if it["kind"] != "effects")
        while (view := next(seen)).round_number == 1:
            assert view.seat == 0
    assert view.results[0].reason == "stock_empty"


def test_a_game_of_101_goes_on_after_a_restart_and_refuses_in_turkish(tmp_path):
    with served(tmp_path / "table.db", "--game", "101"):
        pass
    with served(tmp_path / "table.db", "--lang", "tr") as addresses:
        with connect(addresses[0], proxy=None) as client:
            mover = okey101.PlayerView.from_json(client.recv(WAIT)).current_player
        with connect(addresses[mover - 1], proxy=None) as client:
            client.recv(WAIT)
            client.send("draw")
            assert json.loads(client.recv(WAIT))["text"] == "Sıra sizde değil."


def test_plays_are_private_until_the_discard_and_can_be_undone(tmp_path):
    database, start = tmp_path / "table.db", opened("R3 R5 R7 B2 B9", table=["R4 K10 R6"])
    with served(database, "--game", "101"), closing(sqlite3.connect(database)) as other, other:
        other.execute("UPDATE game SET state = ?", [start.to_json()])

    def heard(client, messages):
        data = [json.loads(client.recv(WAIT)) for _ in range(messages)]
        return [it.get("code") or it.get("step", it["kind"]) for it in data]

    with seated(database) as (mover, rival, *_):
        assert heard(mover, 1) == heard(rival, 1) == [0]
        mover.send("lay R3 on 0")
        assert heard(mover, 2) == ["effects", 1]
    with seated(database) as (mover, rival, *_):
        assert heard(mover, 1) == heard(rival, 1) == [0]
        for action in ("undo", "lay R3 on 0", "undo", "swap R5 on 0"):
            mover.send(action)
        assert heard(mover, 6) == ["nothing_to_undo", "effects", 1, 0, "effects", 1]
        rival.send("undo")
        assert heard(rival, 1) == ["nothing_to_undo"]
        mover.send("discard R7")
        assert heard(mover, 2) == ["effects", 2]
        assert heard(rival, 4) == ["effects", 1, "effects", 2]
    with seated(database) as clients:
        assert json.loads(clients[1].recv(WAIT))["fines"] == [101, 0, 0, 0]


def test_an_apps_table_fines_a_false_opening_and_an_undo_keeps_the_fine(tmp_path):
    rules = {"partners": True, "escalating": True, "partner_raises": False, "twin_pairs": "dealt"}
    rules |= {"lost_wild_fine": 101, "opening_bonuses": [[151, 7, 101]], "limit_each_end": True}
    database = tmp_path / "table.db"
    options = ["--game", "101", "--rules", json.dumps(rules), "--fine", "101"]
    with served(database, *options) as addresses, connect(addresses[0], proxy=None) as client:
        rules = okey101.PlayerView.from_json(client.recv(WAIT)).rules
    state = unopened(WORTH_101, "R1 R2 R3 Y2 Y3", rules=to_data(rules) | {"opening_points": 107})
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE game SET state = ?", [state.to_json()])
    with served(database, *options) as addresses, connect(addresses[0], proxy=None) as client:

        def last_view(sent, messages):
            client.send(sent)
            received = [json.loads(client.recv(WAIT)) for _ in range(messages)]
            return next(it for it in reversed(received) if it["kind"] == "okey101/view")

        client.recv(WAIT)
        last_view("lay R11 R12 R13", 2)
        fined = last_view("lay K2 K3 K4", 2)
        undone = last_view("undo", 1)
    assert (len(fined["plays"]), undone["plays"]) == (1, [])
    assert undone["amendments"] == fined["amendments"]
    assert fined["amendments"][0]["changes"] == [101, 0, 0, 0]
