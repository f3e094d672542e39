"""The card room under load, over loopback: `python -m benchmarks room`.

`ARCHIE_BENCH_HANDS` shortens the memory run.
"""

import asyncio
import contextlib
import gc
import itertools
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator

import httpx
import psutil
from pydantic_core import from_json, to_json
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Row, duration, rate

TABLES = 200
SECONDS = 60
HANDS = int(os.environ.get("ARCHIE_BENCH_HANDS", 100_000))

_DECISION = re.compile(rb'"decision":"(\d+)\.(\d+)"')


class Table:
    """A connection for each player at one table."""

    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.latest = [b""] * len(sockets)
        self.decisions = [(0, 0)] * len(sockets)

    async def hear(self, decision: tuple[int, int]) -> None:
        """Wait until every player has been sent this decision, or a later one."""
        for index, socket in enumerate(self.sockets):
            while self.decisions[index] < decision:
                self.latest[index] = await socket.recv(decode=False)
                found = _DECISION.search(self.latest[index])
                if not found:
                    raise RuntimeError(self.latest[index])
                self.decisions[index] = int(found[1]), int(found[2])

    async def next_turn(self) -> tuple[ClientConnection, dict]:
        while True:
            await self.hear(max(self.decisions))
            for socket, update in zip(self.sockets, self.latest, strict=True):
                if b'"turn":{' in update:
                    return socket, from_json(update)
            hand, moves = max(self.decisions)
            await self.hear((hand, moves + 1))

    async def play(self, chance: random.Random, folding: float) -> float:
        """Make one move. Returns the time until all the players have seen it."""
        socket, update = await self.next_turn()
        own = update["you"]["own"]
        if own["turn"]["drawing"]:
            move = own["cards"][: chance.randrange(4)]
        elif own["turn"]["call"] and chance.random() < folding:
            move = "fold"
        else:
            move = (
                own["turn"]["raise"][0]
                if own["turn"]["raise"] and chance.random() < 0.2
                else "call"
            )
        decision = update["table"]["decision"]
        hand, moves = map(int, decision.split("."))
        start = time.perf_counter()
        await socket.send(to_json({"do": "act", "decision": decision, "move": move}), text=True)
        await self.hear((hand, moves + 1))
        return time.perf_counter() - start


@contextlib.contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    """A server, and the host's link to it."""
    with tempfile.TemporaryDirectory(prefix="archie-room-") as data:
        command = [sys.executable, "-m", "archie", "serve", "--no-browser", "--port", "0"]
        command += ["--pace", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                server.stdout.readline()
                yield (
                    re.search(r"http://\S+", server.stdout.readline())[0],
                    psutil.Process(server.pid),
                )
            finally:
                server.kill()


@contextlib.asynccontextmanager
async def as_host(link: str) -> AsyncIterator[httpx.AsyncClient]:
    url = link.partition("/host/")[0]
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=120) as web:
        await web.get(link)
        yield web


async def _connect(web: httpx.AsyncClient, table_id: str) -> ClientConnection:
    """As whoever `web` is, or with no cookies as a new guest."""
    cookie = (await web.get(f"/t/{table_id}")).headers["set-cookie"].partition(";")[0]
    address = f"ws://{web.base_url.netloc.decode()}/api/tables/{table_id}/live"
    return await connect(address, additional_headers={"Cookie": cookie}, proxy=None, max_queue=None)


@contextlib.asynccontextmanager
async def seated(
    link: str, tables: int, people: int, masters: int = 0
) -> AsyncIterator[list[Table]]:
    """Tables with their first hands dealt."""
    async with as_host(link) as host, as_host(link) as guest, contextlib.AsyncExitStack() as stack:
        opened = []
        for _ in range(tables):
            form = {"seats": people + masters, "stack": 10**8, "clock": 600}
            table_id, sockets = (await host.post("/api/tables", json=form)).json()["id"], []
            for player in range(people):
                guest.cookies.clear()
                sockets.append(await _connect(guest if player else host, table_id))
                stack.push_async_callback(sockets[-1].close)
                if player:
                    await sockets[-1].send(f'{{"do": "sit", "name": "Guest {player}"}}')
                while '"leaving"' not in await sockets[-1].recv():
                    pass
            await sockets[0].send('{"do": "add_bots", "level": "master"}')
            await sockets[0].send('{"do": "paused", "on": false}')
            opened.append(Table(sockets))
            await opened[-1].hear((1, 0))
        yield opened


def _mb(server: psutil.Process) -> float:
    return server.memory_info().rss / 2**20


async def _latency(link: str, server: psutil.Process, masters: int = 0) -> list[Row]:
    chance, rows = random.Random(1), []

    async def once_a_second(table: Table, start: float, seconds: int) -> list[float]:
        start, waits = start + chance.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            waits.append(await table.play(chance, folding=0.35))
        return waits

    async def study() -> None:
        spot = {"hands": ["2346", "99+", "A23", "two pair"]}
        async with as_host(link) as web:
            for dead in itertools.cycle(("Kd", "Qs", "Jh", "Tc")):
                (await web.post("/api/study/equity", json=spot | {"dead": dead})).raise_for_status()

    runs = [("Action to update", SECONDS), *[("The same, beside equity", 20)] * (not masters)]
    who = "five people and master" if masters else "six people"
    async with seated(link, TABLES, 6 - masters, masters) as tables:
        # A pause in this process would count against the server.
        gc.disable()
        for feature, seconds in runs:
            studying = asyncio.create_task(study()) if rows else None
            start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
            played = await asyncio.gather(*(once_a_second(t, start, seconds) for t in tables))
            load = (sum(server.cpu_times()[:2]) - cpu) / (time.perf_counter() - start)
            if studying and not studying.cancel():
                studying.result()
            cuts = statistics.quantiles([wait for waits in played for wait in waits], n=100)
            figure = f"median {duration(cuts[49])}, 99% {duration(cuts[98])}; {load:.0%} of a core"
            size = f"{TABLES} tables of {who}, a move a second each"
            rows.append(Row(feature, "server", size, "warm", figure, _mb(server)))
        gc.enable()
    return rows


async def _memory(link: str, server: psutil.Process) -> Row:
    chance, memory = random.Random(2), []

    async def play_to(table: Table, hand: int) -> None:
        while max(table.decisions)[0] <= hand:
            # No quicker than the server's limit on messages.
            await asyncio.gather(table.play(chance, folding=0.97), asyncio.sleep(0.05))

    async with seated(link, 100, 2) as tables:
        start = time.perf_counter()
        for tenth in range(1, 11):
            await asyncio.gather(*(play_to(t, HANDS * tenth // 10 // len(tables)) for t in tables))
            memory.append(_mb(server))
        speed = rate(HANDS, time.perf_counter() - start, "hands")
    figure = f"{memory[0]:.0f}, {memory[4]:.0f} and {memory[9]:.0f} MB at 10%, 50% and the end"
    size = f"{HANDS:,} mostly short heads-up hands, stored for both players"
    return Row("Memory", "server", size, "warm", f"{figure}; {speed}", max(memory))


async def _first_hand(link: str) -> None:
    async with as_host(link) as web:
        form = {"practice": True, "bots": "master"}
        socket = await _connect(web, (await web.post("/api/tables", json=form)).json()["id"])
    async with socket:
        while not re.search(r'"turn":\{|"verdict":\{', await socket.recv()):
            pass


def rows() -> Iterator[Row]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with serving() as (link, _):
        asyncio.run(_first_hand(link))
    start = time.perf_counter()
    with serving() as (link, server):
        asyncio.run(_first_hand(link))
        figure = duration(time.perf_counter() - start)
        yield Row("Start to first decision", "server", "five bots", "cold", figure, _mb(server))
        yield from asyncio.run(_latency(link, server))
    with serving() as (link, server):
        asyncio.run(_first_hand(link))
        yield from asyncio.run(_latency(link, server, masters=1))
    with serving() as (link, server):
        asyncio.run(_first_hand(link))
        yield asyncio.run(_memory(link, server))
