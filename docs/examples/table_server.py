"""A table for four on the loopback address. It needs the ``websockets`` package.

    python table_server.py table.db --port 8765 --game 101 --rules '{"partners": true}' --fine 101

It prints an address for each seat, which holds that seat's secret token. A client gets its view
as JSON when it connects and after every action, and sends actions as text: ``discard R5``.
The game is kept in SQLite, and goes on after a restart. While anyone is connected, the server
plays the turn of a player whose time is up, and deals for an absent dealer.

In Okey 101, taking is free, and a view may come after a message with its action's effects. A
turn's plays are shown only to their player, who may send ``undo``, until the discard. They are not
stored before then, so a restart undoes them. With ``--fine``, trying to open with too little is
fined, and no undo takes that back.
"""

import argparse
import asyncio
import json
import os
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import pairwise
from random import Random

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from okey_rules import GameState, OkeyError, Phase, Rules, bots, describe, okey101, to_data
from okey_rules.bots import okey101 as bots101

HOST = "127.0.0.1"
State = GameState | okey101.GameState


def new_game(game: str, rules: dict[str, object], seed: bytes) -> State:
    if game == "classic":
        return GameState.new(seed, rules=Rules.from_data(rules))
    return okey101.GameState.new(seed, rules=okey101.Rules.from_data({"taking": "free"} | rules))


def idle_move(state: State) -> str:
    if isinstance(state, GameState):
        return str(bots.idle_bot(state.view(state.current_player, recall=True), Random()))
    return str(bots101.idle_bot(state.view(state.current_player, recall=True), Random()))


def turn_of(state: State) -> object:
    """It changes when the clock starts again: a whole turn has one allowance of time."""
    stage = state.phase if state.phase in (Phase.SHOW, Phase.ROUND_OVER) else None
    return state.round_number, state.turn, state.current_player, stage


class Store:
    """The game in SQLite. Its calls may wait for a lock, so they are made in a thread."""

    def __init__(self, path: str, new_game: Callable[[bytes], State]) -> None:
        self.path = path
        # The seed and the tokens are secrets, so only this user may read the file.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        os.chmod(path, 0o600)
        state = new_game(secrets.token_bytes(32))
        tokens = " ".join(secrets.token_urlsafe() for _ in state.hands)
        self.run("CREATE TABLE IF NOT EXISTS game (state TEXT, tokens TEXT)")
        first = "INSERT INTO game SELECT ?, ? WHERE NOT EXISTS (SELECT * FROM game)"
        self.run(first, state.to_json(), tokens)

    def run(self, query: str, *values: object) -> tuple[list[tuple[str, ...]], int]:
        """The rows that it reads, and the number that it changes."""
        with closing(sqlite3.connect(self.path)) as database, database:
            cursor = database.execute(query, values)
            return cursor.fetchall(), cursor.rowcount

    def load(self) -> tuple[State, list[str]]:
        ((state, tokens),) = self.run("SELECT state, tokens FROM game")[0]
        game = GameState if json.loads(state)["kind"] == "state" else okey101.GameState
        return game.from_json(state), tokens.split()

    def save(self, before: State, after: State) -> bool:
        """Write only over the state that was read: another server may have moved since."""
        query = """UPDATE game SET state = ? WHERE json_extract(state, '$.step') = ?
            AND coalesce(json_array_length(state, '$.amendments'), 0) = ?"""
        return self.run(query, after.to_json(), before.step, len(before.amendments))[1] == 1


def send(client: ServerConnection, seat: int, before: State, after: State) -> None:
    if isinstance(before, okey101.GameState) and isinstance(after, okey101.GameState):
        with suppress(OkeyError):  # After an undo or a reload, they are not one action apart.
            if effects := to_data(okey101.effects(before, after)):
                broadcast([client], json.dumps({"kind": "effects", "effects": effects}))
    broadcast([client], after.view(seat).to_json())


class Table:
    def __init__(self, store: Store, lang: str, fine: int = 0) -> None:
        self.clients: dict[ServerConnection, int] = {}
        self.store, self.lang, self.fine = store, lang, fine
        self.new_turn = asyncio.Event()
        state, self.tokens = self.store.load()
        # The stored state, then the state after each play that only the mover has seen.
        self.states = [state]
        self.one_at_a_time = asyncio.Lock()

    def seat_of(self, client: ServerConnection) -> int | None:
        path = client.request.path if client.request else ""
        for seat, token in enumerate(self.tokens):
            if secrets.compare_digest(path.encode(errors="replace"), f"/{token}".encode()):
                return seat
        return None

    def seen_by(self, seat: int) -> list[State]:
        return self.states if seat == self.states[0].current_player else self.states[:1]

    async def play(self, seat: int, action: str) -> None:
        """A move is stored before anyone else is told."""
        async with self.one_at_a_time:
            if action.strip().lower() == "undo":
                if len(self.seen_by(seat)) == 1:
                    raise OkeyError("nothing_to_undo", "you have no play to undo")
                return self.tell_the_mover(self.states[:-1])
            try:
                state = self.states[-1].apply(action, player=seat)
            except OkeyError as error:
                if self.fine and error.code == "cannot_open":
                    await self.give_fine(seat, "false opening")
                raise
            if isinstance(state, okey101.GameState) and state.plays:
                return self.tell_the_mover([*self.states, state])
            await self.save(state)
            return self.tell(state)

    async def save(self, state: State) -> None:
        try:
            if not await asyncio.to_thread(self.store.save, self.states[0], state):
                del self.states[1:]
                self.tell((await asyncio.to_thread(self.store.load))[0])
                raise OkeyError("out_of_date", "the game has moved on")
        except sqlite3.OperationalError as error:
            raise OkeyError("not_stored", f"the move was not stored: {error}") from None

    async def give_fine(self, seat: int, reason: str) -> None:
        """It amends the stored state, and the unseen plays are made again on top of that."""
        stored = self.states[0]
        changes = [self.fine * (other == seat) for other in range(stored.rules.players)]
        states = [stored.amend(changes, reason, later=True)]
        await self.save(states[0])
        for later in self.states[1:]:
            states.append(states[-1].apply(str(later.record().actions[-1])))
        self.states = states
        for client, other in self.clients.items():
            broadcast([client], self.seen_by(other)[-1].view(other).to_json())

    async def keep_time(self, seconds: float) -> None:
        while True:
            self.new_turn.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.new_turn.wait(), seconds)
            with suppress(OkeyError):  # The player has moved after all, or the store is busy.
                while self.clients and not self.new_turn.is_set():
                    if (seat := self.states[0].current_player) is None:
                        break
                    await self.play(seat, idle_move(self.states[-1]))

    def tell_the_mover(self, states: list[State]) -> None:
        for client, seat in self.clients.items():
            if seat == states[0].current_player:
                send(client, seat, self.states[-1], states[-1])
        self.states = states

    def tell(self, state: State) -> None:
        """Send each client the states up to this one that it has yet to see."""
        if turn_of(state) != turn_of(self.states[0]):
            self.new_turn.set()
        for client, seat in self.clients.items():
            for before, after in pairwise([*self.states[len(self.seen_by(seat)) - 1 :], state]):
                send(client, seat, before, after)
        self.states = [state]

    async def host(self, client: ServerConnection) -> None:
        seat = self.seat_of(client)
        if seat is None:
            await client.close(CloseCode.POLICY_VIOLATION, "unknown token")
            return
        if not self.clients:
            self.new_turn.set()  # The clock has stood still.
        self.clients[client] = seat
        with suppress(ConnectionClosed):
            try:
                await client.send(self.seen_by(seat)[-1].view(seat).to_json())
                while True:
                    action = await client.recv(decode=True)
                    try:
                        await self.play(seat, action)
                    except OkeyError as error:
                        text = describe(error, self.lang)
                        refusal = {"kind": "error", **to_data(error), "text": text}
                        await client.send(json.dumps(refusal))
            finally:
                del self.clients[client]


async def run(table: Table, port: int, seconds: float) -> None:
    async with serve(table.host, HOST, port, max_size=1000) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        for seat, token in enumerate(table.tokens):
            print(f"Seat {seat}: ws://{HOST}:{port}/{token}", flush=True)
        await table.keep_time(seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve one table of Okey.")
    parser.add_argument("database", help="an SQLite file, made if it is missing")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    parser.add_argument(
        "--game", choices=["classic", "101"], default="classic", help="for a new file"
    )
    parser.add_argument("--rules", type=json.loads, default={}, help="its house rules, as JSON")
    parser.add_argument("--fine", type=int, default=0, help="for a false opening")
    parser.add_argument("--seconds", type=float, default=60, help="the time for a turn")
    parser.add_argument("--lang", choices=["en", "tr"], default="en", help="of the rules' refusals")
    arguments = parser.parse_args()
    store = Store(arguments.database, partial(new_game, arguments.game, arguments.rules))
    table = Table(store, arguments.lang, arguments.fine)
    with suppress(KeyboardInterrupt):
        asyncio.run(run(table, arguments.port, arguments.seconds))
