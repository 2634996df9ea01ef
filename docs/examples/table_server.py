"""A table for four on the loopback address. It needs the ``websockets`` package.

    python table_server.py table.db --port 8765

It prints an address for each seat, which holds that seat's secret token. A client gets its view
as JSON when it connects and after every action, and sends actions as text: ``discard R5``.
The game is kept in SQLite, and goes on after a restart.
"""

import argparse
import asyncio
import json
import secrets
import sqlite3
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from okey_rules import GameState, OkeyError

HOST = "127.0.0.1"


class Table:
    def __init__(self, path: str) -> None:
        self.clients: dict[ServerConnection, int] = {}
        self.database = sqlite3.connect(path)
        with self.database as database:
            database.execute("CREATE TABLE IF NOT EXISTS game (state TEXT, tokens TEXT)")
            row = database.execute("SELECT state, tokens FROM game").fetchone()
            if row is None:
                state = GameState.new(secrets.token_bytes(32))
                row = state.to_json(), " ".join(secrets.token_urlsafe() for _ in state.hands)
                database.execute("INSERT INTO game VALUES (?, ?)", row)
        self.state = GameState.from_json(row[0])
        self.tokens: list[str] = row[1].split()

    def seat_of(self, client: ServerConnection) -> int | None:
        path = client.request.path if client.request else ""
        for seat, token in enumerate(self.tokens):
            if secrets.compare_digest(path.encode(errors="replace"), f"/{token}".encode()):
                return seat
        return None

    def play(self, seat: int, action: str) -> None:
        # Nothing is awaited here, so moves cannot overlap. A move is stored before it is told.
        state = self.state.apply(action, player=seat)
        with self.database as database:
            database.execute("UPDATE game SET state = ?", [state.to_json()])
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
                        self.play(seat, action)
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
