"""The explorer: a click at every point of played hands, and the two commands."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np

import archie
from archie.explorer.point import Point
from archie.explorer.ranges import ranges_at
from archie.explorer.verdicts import my_moves
from archie.history import HandHistory, one_line
from benchmarks import harness
from benchmarks.harness import Row, duration

HANDS = 4
LINE = "I'm BTN with A234K: CO raises, BTN calls / CO draws 3"
SOLVES = {
    "last round, two hands against one": ("AsAhAdAcKs, QsJh9d4c2h", "KhKd7c7d3s", "--draws", 0),
    "last round, any five cards": ("any", "any", "--draws", 0),
    "third round, wide ranges": ("99+, low draw", "made low, trips, two pair", "--draws", 1),
}


def rows() -> Iterator[Row]:
    tables = {"heads-up": points(2), "six-handed": points(6)}
    click(Point.read(LINE))
    for name, found in tables.items():
        size = f"{len(found)} points of {HANDS} {name} hands"
        yield Row("Explorer click", "library", size, "warm", timed(click, found))
    yield from _served(tables)
    seconds, peak, _ = harness.archie("spot", LINE)
    yield Row("Spot", "command", "a first draw", "cold", duration(seconds), peak)
    for size, words in SOLVES.items():
        seconds, peak, _ = harness.archie("solve", *words)
        yield Row("Solve", "command", size, "cold", duration(seconds), peak)


def points(seats: int) -> list[Point]:
    """Every decision, anyone's, of experts' hands in which the hero sees the last draw."""
    rules, found, seed = archie.Rules(), list[list[Point]](), 0
    bot = archie.bots.load("expert", rules, seed=1)
    while len(found) < HANDS:
        seed += 1
        deal, moves = archie.Deal(rules, [1000] * seats, seed=seed), 0
        while deal.to_act is not None:
            deal.apply(bot.act(deal.view(deal.to_act)))
            moves += 1
        if len(deal.draw_counts(seed % seats)) == 3:
            line = one_line.write(HandHistory.from_deal(deal, seed % seats))
            found.append([Point.read(line, at) for at in range(moves)])
    return [point for hand in found for point in hand]


def click(point: Point) -> None:
    ranges_at(point.view)
    if point.is_my_turn:
        my_moves(point.view)


def timed(
    work: Callable[[Point], object],
    found: list[Point],
    clock: Callable[[], float] = time.perf_counter,
) -> str:
    times = []
    for point in found:
        start = clock()
        work(point)
        times.append(clock() - start)
    median, most, worst = map(duration, np.percentile(times, (50, 90, 100)))
    return f"median {median}, 90th percentile {most}, worst {worst}"


def _served(tables: dict[str, list[Point]]) -> Iterator[Row]:
    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    from serving import Server

    with (
        Server(os.environ["ARCHIE_DATA"]) as server,
        httpx.Client(base_url=server.url, timeout=300, trust_env=False) as client,
        ThreadPoolExecutor(2) as both,
    ):

        def ask(point: Point) -> None:
            """As the page does: the board, and then its two questions at once."""

            def post(route: str) -> None:
                place = {"line": point.line, "at": point.at}
                client.post(f"/api/explorer/{route}", json=place).raise_for_status()

            post("board")
            list(both.map(post, ["ranges", *["mine"] * point.is_my_turn]))

        client.get(server.hosts_link)
        ask(Point.read(LINE))
        for name, found in tables.items():
            size = f"{len(found)} points of {HANDS} {name} hands"
            yield Row("Explorer click", "server", size, "warm", timed(ask, found))
