"""The card room under load, over loopback: `python -m benchmarks room`.

`python -m benchmarks.room` runs only the club. `ARCHIE_BENCH_CLUB_SECONDS` shortens that, and
`ARCHIE_BENCH_HANDS` the memory run.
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
MEMBERS = 20
CLUB_SECONDS = int(os.environ.get("ARCHIE_BENCH_CLUB_SECONDS", 300))

_SPOT = {"hands": ["2346", "99+", "A23", "two pair"]}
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
def serving(pace: int = 0) -> Iterator[tuple[str, psutil.Process]]:
    """A server, and the host's link to it. At a person's `pace`, hands are reviewed as usual."""
    env = os.environ | {"ARCHIE_REVIEWS": "" if pace else "paused", "ARCHIE_COMPILE_AHEAD": "0"}
    with tempfile.TemporaryDirectory(prefix="archie-room-") as data:
        command = [sys.executable, "-m", "archie", "serve", "--no-browser", "--port", "0"]
        command += ["--pace", str(pace), "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                server.stdout.readline()
                yield (
                    re.search(r"http://\S+", server.stdout.readline())[0],
                    psutil.Process(server.pid),
                )
            finally:
                for child in psutil.Process(server.pid).children():
                    child.kill()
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


@contextlib.asynccontextmanager
async def _member(link: str, name: str) -> AsyncIterator[httpx.AsyncClient]:
    async with as_host(link) as web:
        invitation = (await web.get("/api/club/invitation")).json()["link"]
        web.cookies.clear()
        await web.get(invitation)
        arrival = {"invitation": invitation.rpartition("/")[2], "name": name}
        (await web.post("/api/club/join", json=arrival)).raise_for_status()
        yield web


async def _study(web: httpx.AsyncClient) -> None:
    """Ask heavy questions, one after another."""
    for dead in itertools.cycle(("Kd", "Qs", "Jh", "Tc")):
        (await web.post("/api/study/equity", json=_SPOT | {"dead": dead})).raise_for_status()


def _spread(waits: list[float]) -> str:
    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    return f"median {duration(cuts[49])}, 99% {duration(cuts[98])}"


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

    runs = [("Action to update", SECONDS), *[("The same, beside equity", 20)] * (not masters)]
    who = "five people and master" if masters else "six people"
    async with seated(link, TABLES, 6 - masters, masters) as tables, _member(link, "Keen") as keen:
        # A pause in this process would count against the server.
        gc.disable()
        for feature, seconds in runs:
            studying = asyncio.create_task(_study(keen)) if rows else None
            start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
            played = await asyncio.gather(*(once_a_second(t, start, seconds) for t in tables))
            load = (sum(server.cpu_times()[:2]) - cpu) / (time.perf_counter() - start)
            if studying and not studying.cancel():
                studying.result()
            figure = f"{_spread([*itertools.chain(*played)])}; {load:.0%} of a core"
            size = f"{TABLES} tables of {who}, a move a second each"
            rows.append(Row(feature, "server", size, "warm", figure, _mb(server)))
        gc.enable()
    return rows


async def _practise(web: httpx.AsyncClient, chance: random.Random, waits: list[float]) -> None:
    """Play five masters for ever, taking 1 to 4 seconds over each move and each result.

    A bet is folded to half the time before the first draw, and a quarter of the time after it. One
    move in ten follows a hint, and one hand in ten is reviewed.
    """
    made = await web.post("/api/tables", json={"practice": True, "bots": "master", "stack": 10**6})
    table_id = made.json()["id"]
    async with await _connect(web, table_id) as socket:
        table, skipped = Table([socket]), 0
        await table.hear((1, 0))
        while True:
            update = from_json(table.latest[0])
            state, you = update["table"], update["you"]
            if you["own"] and you["own"]["turn"]:
                if chance.random() < 0.1:
                    asked = {"decision": state["decision"]}
                    (await web.post(f"/api/tables/{table_id}/hint", json=asked)).raise_for_status()
                await asyncio.sleep(chance.uniform(1, 4))
                waits.append(await table.play(chance, 0.25 if state["scene"]["round"] else 0.5))
            elif you["may_hurry"] and skipped < state["hand"]:
                if you["last_hand"] and chance.random() < 0.1:
                    review = await web.post(f"/api/review/{you['last_hand'][1]}", json={})
                    review.raise_for_status()
                await asyncio.sleep(chance.uniform(1, 4))
                await socket.send(to_json({"do": "next", "hand": state["hand"]}), text=True)
                skipped = state["hand"]
            else:
                await table.hear((table.decisions[0][0], table.decisions[0][1] + 1))


async def _club(link: str, server: psutil.Process, *, studying: bool) -> Row:
    practice_waits: list[float] = []
    game_waits: list[float] = []

    async def play(table: Table, chance: random.Random) -> None:
        while True:
            await table.next_turn()
            await asyncio.sleep(chance.uniform(0.5, 1.5))
            game_waits.append(await table.play(chance, folding=0.35))

    async with contextlib.AsyncExitStack() as stack:
        host = await stack.enter_async_context(as_host(link))
        [game] = await stack.enter_async_context(seated(link, 1, 6))
        members = [
            await stack.enter_async_context(_member(link, f"Member {n}")) for n in range(MEMBERS)
        ]
        work = [_practise(web, random.Random(n), practice_waits) for n, web in enumerate(members)]
        work += [play(game, random.Random(0)), *map(_study, members[:studying])]
        before, cpu = (await host.get("/api/club")).json(), sum(server.cpu_times()[:2])
        peak = 0.0
        gc.disable()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each) for each in work]
            for _ in range(CLUB_SECONDS):
                await asyncio.sleep(1)
                peak = max(peak, sum(map(_mb, [server, *server.children()])))
            for task in tasks:
                task.cancel()
        gc.enable()
        load = (sum(server.cpu_times()[:2]) - cpu) / CLUB_SECONDS
        after = (await host.get("/api/club")).json()
    moves, missed = (after[count] - before[count] for count in ("masters_moves", "missed_moves"))
    figure = (
        f"{len(game_waits):,} moves in the game: {_spread(game_waits)}; "
        f"{len(practice_waits):,} in practice: {_spread(practice_waits)}; "
        f"{1 - missed / moves:.1%} of {moves:,} bots' moves were master's; {load:.0%} of a core"
    )
    size = f"{MEMBERS} members against five masters each, and a game of six, for {CLUB_SECONDS} s"
    feature = "The same, while one asks for equity without pause" if studying else "A club"
    return Row(feature, "server", size, "warm", figure, peak)


async def _warm_club(link: str) -> None:
    """Load what a hint, a review and an equity need, as a server that has been up a while has."""
    async with _member(link, "Early") as web:
        form = {"practice": True, "bots": "master", "seats": 3}
        table_id = (await web.post("/api/tables", json=form)).json()["id"]
        async with await _connect(web, table_id) as socket:
            while not (you := (update := from_json(await socket.recv()))["you"])["last_hand"]:
                if turn := (you["own"] or {}).get("turn"):
                    asked = {"decision": update["table"]["decision"]}
                    await web.post(f"/api/tables/{table_id}/hint", json=asked)
                    move = {"do": "act", "move": [] if turn["drawing"] else "call"}
                    await socket.send(to_json(asked | move), text=True)
        await web.post(f"/api/review/{you['last_hand'][1]}", json={})
        await web.post("/api/study/equity", json=_SPOT)


def club_rows() -> Iterator[Row]:
    """Memory counts the process that reviews hands too."""
    for studying in (False, True):
        with serving(pace=1) as (link, server):
            asyncio.run(_warm_club(link))
            yield asyncio.run(_club(link, server, studying=studying))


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
    yield from club_rows()


if __name__ == "__main__":
    for row in club_rows():
        print(f"{row.feature}: {row.size}. {row.figure}; at most {row.peak_mb:,.0f} MB", flush=True)
