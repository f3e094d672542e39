"""Draw advice, equity and charts, and what a heavy question does to the server's other work."""

import functools
import itertools
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import psutil

from archie import Rules, advise, equity
from archie.game.rules import PRESETS
from archie.solver.chart import chart
from benchmarks import harness
from benchmarks.harness import Row, best_time, duration, rate
from tests.study.checks import questions

HAND, HEADS_UP = "2h3h4c6s8c", ("2h3h4c6s", "9c9d")
SIX_WAY = ("99+", "2346", "A23", "two pair", "trips", "flush draw")
COLLIDING = ("two pair+", "two pair+", "trips+", "made 8+", "low draw", "top 20%")
ROLLOUTS = 20_000_000
SPOTS = 200


def rows() -> Iterator[Row]:
    yield from _library()
    yield from _commands()
    command = [sys.executable, "-m", "archie", "serve", "--no-browser", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen([*command, "--data", data], stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            url = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.get(re.findall(r"/host/\S+", server.stdout.readline())[0])
                yield from _served(client, psutil.Process(server.pid))
        finally:
            server.terminate()


def _library() -> Iterator[Row]:
    cases: list[tuple[str, str, Callable[[], object]]] = [
        ("Draw advice", "three draws, typical opponent", lambda: advise(HAND)),
        ("Draw advice", "two draws against 99", lambda: advise(HAND, "99", draws=2)),
        ("Draw advice", "last draw, exact", lambda: advise(HAND, "9c9d", draws=1)),
        ("Draw advice", "five typical opponents", lambda: advise(HAND, ["typical"] * 5)),
        ("Equity", "heads-up, ±0.1", lambda: equity(*HEADS_UP)),
        ("Equity", "heads-up ranges, ±0.1", lambda: equity("99+", "low draw")),
        ("Equity", "six-way ranges, ±0.1", lambda: equity(*SIX_WAY)),
        ("Equity", "six typical hands, ±0.1", lambda: equity(*["typical"] * 6)),
        ("Equity", "six of `two pair+`, ±0.1", lambda: equity(*["two pair+"] * 6)),
        ("Equity", "six colliding ranges, ±0.1", lambda: equity(*COLLIDING)),
        ("Equity", "seven of `two pair+`, ±0.1", lambda: equity(*["two pair+"] * 7)),
        ("Equity", "heads-up, ±0.01", lambda: equity(*HEADS_UP, precision=0.01)),
        ("Chart", "six seats", chart),
    ]
    for feature, size, work in cases:
        yield Row(feature, "library", size, "warm", duration(best_time(work)))
    seconds = best_time(lambda: equity(*HEADS_UP, trials=ROLLOUTS, threads=1))
    figure = rate(ROLLOUTS, seconds, "rollouts")
    yield Row("Three-draw rollouts", "library", "heads-up, one core", "warm", figure)
    yield from _random_advice()


def _random_advice() -> Iterator[Row]:
    """Each spot is asked once, as a player would ask it, after each preset's tables are built."""
    for preset in PRESETS:
        advise(HAND, ["9c9d", "typical"], draws=1, rules=Rules.preset(preset))
    times = [
        best_time(functools.partial(advise, asked.hand, asked.vs, **asked.settings), 1)
        for asked in itertools.islice(questions("spots"), SPOTS)
    ]
    figure = f"median {duration(statistics.median(times))}, worst {duration(max(times))}"
    yield Row("Draw advice", "library", f"{SPOTS} random spots", "warm", figure)


def _commands() -> Iterator[Row]:
    cases = [
        ("Draw advice", "three draws, typical opponent", ("draw", HAND)),
        ("Equity", "heads-up, ±0.1", ("equity", *HEADS_UP)),
        ("Equity", "six-way ranges, ±0.1", ("equity", *SIX_WAY)),
        ("Chart", "six seats", ("chart",)),
    ]
    for feature, size, words in cases:
        run = min(harness.archie(*words) for _ in range(3))
        yield Row(feature, "command", size, "cold", duration(run.seconds), run.peak_mb)


def _served(client: httpx.Client, server: psutil.Process) -> Iterator[Row]:
    def ask(tool: str, *hands: str) -> None:
        client.post(f"/api/study/{tool}", json={"hands": hands}).raise_for_status()

    def row(feature: str, size: str, seconds: float) -> Row:
        memory = server.memory_info().rss / 2**20
        return Row(feature, "server", size, "warm", duration(seconds), memory)

    yield row("Draw advice", "three draws, typical opponent", best_time(lambda: ask("draw", HAND)))
    yield row("Equity", "heads-up, ±0.1", best_time(lambda: ask("equity", *HEADS_UP)))
    for size, hands in (("six-way ranges", SIX_WAY), ("six colliding ranges", COLLIDING)):
        seconds = best_time(functools.partial(ask, "equity", *hands))
        yield row("Equity", f"{size}, ±0.1, with a core left for the games", seconds)
    waits = []
    with ThreadPoolExecutor(2) as pool:
        asked = [pool.submit(ask, "equity", *SIX_WAY) for _ in range(4)]
        while not all(question.done() for question in asked):
            waits.append(best_time(lambda: client.get("/api/me"), 1))
            time.sleep(0.01)
    yield row("Another request meanwhile", "99th percentile", float(np.percentile(waits, 99)))
