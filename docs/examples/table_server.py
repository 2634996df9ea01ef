"""A table for four on the loopback address. It needs the ``websockets`` package.

    python table_server.py table.db --port 8765

It prints an address for each seat, which holds that seat's secret token. A client gets its view
as JSON when it connects and after every action, and sends actions as text: ``discard R5``.
The game is kept in SQLite, and goes on after a restart.
"""

import argparse
import asyncio
import json
import os
import secrets
import sqlite3
from contextlib import closing, suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from okey_rules import GameState, OkeyError

HOST = "127.0.0.1"


class Store:
    """The game in SQLite. Its calls may wait for a lock, so they are made in a thread."""

    def __init__(self, path: str) -> None:
        self.path = path
        # The seed and the tokens are secrets, so only this user may read the file.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        os.chmod(path, 0o600)
        state = GameState.new(secrets.token_bytes(32))
        tokens = " ".join(secrets.token_urlsafe() for _ in state.hands)
        self.run("CREATE TABLE IF NOT EXISTS game (state TEXT, tokens TEXT)")
        first = "INSERT INTO game SELECT ?, ? WHERE NOT EXISTS (SELECT * FROM game)"
        self.run(first, state.to_json(), tokens)

    def run(self, query: str, *values: object) -> list[tuple[str, ...]]:
        with closing(sqlite3.connect(self.path)) as database, database:
            return database.execute(query, values).fetchall()

    def load(self) -> tuple[GameState, list[str]]:
        ((state, tokens),) = self.run("SELECT state, tokens FROM game")
        return GameState.from_json(state), tokens.split()

    def save(self, before: GameState, after: GameState) -> bool:
        """Write only over the step that was read: another server may have moved since."""
        query = "UPDATE game SET state = ? WHERE json_extract(state, '$.step') = ? RETURNING 1"
        return bool(self.run(query, after.to_json(), before.step))


class Table:
    def __init__(self, path: str) -> None:
        self.clients: dict[ServerConnection, int] = {}
        self.store = Store(path)
        self.state, self.tokens = self.store.load()
        self.one_at_a_time = asyncio.Lock()

    def seat_of(self, client: ServerConnection) -> int | None:
        path = client.request.path if client.request else ""
        for seat, token in enumerate(self.tokens):
            if secrets.compare_digest(path.encode(errors="replace"), f"/{token}".encode()):
                return seat
        return None

    async def play(self, seat: int, action: str) -> None:
        """A move is stored before it is told."""
        async with self.one_at_a_time:
            state = self.state.apply(action, player=seat)
            try:
                if not await asyncio.to_thread(self.store.save, self.state, state):
                    self.tell((await asyncio.to_thread(self.store.load))[0])
                    raise OkeyError("out_of_date", "the game has moved on")
            except sqlite3.OperationalError as error:
                raise OkeyError("not_stored", f"the move was not stored: {error}") from None
            self.tell(state)

    def tell(self, state: GameState) -> None:
        self.state = state
        for client, viewer in self.clients.items():
            broadcast([client], state.view(viewer).to_json())

    async def host(self, client: ServerConnection) -> None:
        seat = self.seat_of(client)
        if seat is None:
            await client.close(CloseCode.POLICY_VIOLATION, "unknown token")
            return
        self.clients[client] = seat
        with suppress(ConnectionClosed):
            try:
                await client.send(self.state.view(seat).to_json())
                while True:
                    action = await client.recv(decode=True)
                    try:
                        await self.play(seat, action)
                    except OkeyError as error:
                        refusal = {"kind": "error", "code": error.code, "message": str(error)}
                        await client.send(json.dumps(refusal))
            finally:
                del self.clients[client]


async def run(path: str, port: int) -> None:
    table = Table(path)
    async with serve(table.host, HOST, port, max_size=1000) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        for seat, token in enumerate(table.tokens):
            print(f"Seat {seat}: ws://{HOST}:{port}/{token}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve one table of Okey.")
    parser.add_argument("database", help="an SQLite file, made if it is missing")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    arguments = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(run(arguments.database, arguments.port))
