"""The WebSocket of a table: commands in, updates out."""

import asyncio
import contextlib
import sys

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from archie.errors import ArchieError
from archie.room import door
from archie.room.commands import Ping, read_command
from archie.room.dealer import Dealer
from archie.room.settings import TableError
from archie.room.updates import Update
from archie.room.watchers import Pong, Refusal, Watcher

# On Windows, `select` watches at most 512 sockets, pages' requests included.
MAX_CONNECTIONS = 200 if sys.platform == "win32" else 2000
REFUSED, DISPLACED = 1008, 4001
SOCKET_MESSAGES = {"update": Update, "refusal": Refusal, "pong": Pong}

router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    state = socket.app.state
    state.connections += 1
    try:
        if socket.state.visitor is None:
            raise TableError("open the table's link first, with cookies on")
        if state.connections > MAX_CONNECTIONS:
            raise TableError(f"the server is full: it takes {MAX_CONNECTIONS:,} connections")
        dealer = await door.enter(state.room, table_id, socket.state.visitor)
        async with dealer.watching(socket.state.visitor) as watcher:
            sending = asyncio.create_task(_send(socket, watcher))
            try:
                await _receive(socket, watcher, dealer)
            finally:
                sending.cancel()
    except ArchieError as error:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            # A close frame has room for 123 bytes.
            await socket.close(REFUSED, str(error).encode()[:123].decode(errors="ignore"))
    finally:
        state.connections -= 1


async def _receive(socket: WebSocket, watcher: Watcher, dealer: Dealer) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        watcher.spend_message()
        try:
            command = read_command(message.get("text") or message.get("bytes") or "")
            if isinstance(command, Ping):
                watcher.reply({"pong": True})
            else:
                await door.obey(socket.app.state.room, dealer, watcher.who, command)
        except ArchieError as error:
            watcher.reply({"error": str(error)})


async def _send(socket: WebSocket, watcher: Watcher) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while (message := await watcher.next_message()) is not None:
            await socket.send_text(message)
        await socket.close(DISPLACED, "this table is now open in your other tabs")
