"""Reading, replaying and storing hands, and the pages that list and sum them."""

import contextlib
import dataclasses
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import httpx
import pokerkit
import psutil

import archie
from archie.history import HandHistory, HandStore, one_line, phh
from archie.history.notation import step_of
from archie.history.schema import REVIEW_VERSION
from benchmarks import harness
from benchmarks.harness import Row, best_time, duration, rate

DISTINCT, LIKE, MANY = 2000, 1000, 100_000
FILTERS = "since=2020-01-01&table=Table+1&stakes=10/20+limit&rules=pagat+rules&players=6"


def rows() -> Iterator[Row]:
    hands = list(_played(DISTINCT))
    yield from _beside_pokerkit(hands)
    yield _lines(hands[:LIKE])
    with tempfile.TemporaryDirectory(prefix="archie-bench-") as name:
        folder = Path(name)
        yield from _commands(hands, folder)
        yield from _pages(folder / str(MANY))


def _played(count: int) -> Iterator[HandHistory]:
    """Six-handed hands between `basic` bots, every card face up, so that PokerKit can read them."""
    rules = archie.Rules.preset("pagat")
    bot = archie.bots.load("basic", rules, seed=1)
    for seed in range(count):
        deal = archie.Deal(rules, [1000] * 6, seed=seed)
        while deal.to_act is not None:
            deal.apply(bot.act(deal.view(deal.to_act)))
        history = HandHistory.from_deal(deal, seed % 6, list("ABCDEF"))
        actions = tuple(str(step) for step in map(step_of, deal.events) if step)
        yield dataclasses.replace(history, actions=actions)


def _beside_pokerkit(hands: list[HandHistory]) -> Iterator[Row]:
    """The same bets and draws, which PokerKit reads as deuce-to-seven triple draw."""
    ours, theirs = [], []
    warnings.filterwarnings("ignore", module="pokerkit")
    for history in hands:
        text = phh.dumps(dataclasses.replace(history, finishing_stacks=None))
        # The peer is not charged for reading Archie's own fields.
        lowball = re.sub(r"(?m)^_.*\n", "", text).replace("FArchie", "F2L3D")
        with contextlib.suppress(ValueError):
            _pokerkit_replay(lowball)
            ours.append(phh.dumps(history))
            theirs.append(lowball)
        if len(ours) == LIKE:
            break
    peer = best_time(lambda: list(map(_pokerkit_replay, theirs)))
    many = "".join(f"[{number}]\n{text}" for number, text in enumerate(ours, 1))

    def store() -> None:
        with tempfile.TemporaryDirectory() as folder, HandStore(folder) as store:
            store.add_all(phh.checked(many, "hands"))

    works = {
        "Read and replay": lambda: list(map(phh.loads, ours)),
        "Read, replay and store": store,
    }
    for feature, work in works.items():
        seconds = best_time(work)
        yield Row(
            *(feature, "library", f"{len(ours)} six-handed hands", "warm"),
            rate(len(ours), seconds, "hands"),
            peer=f"PokerKit, not storing: {rate(len(ours), peer, 'hands')} ({peer / seconds:.1f}x)",
        )


def _lines(hands: list[HandHistory]) -> Row:
    lines = [one_line.write(history.seen_by(0)) for history in hands]
    seconds = best_time(lambda: list(map(one_line.read, lines)))
    return Row(
        "Read a line", "library", "a whole six-handed hand", "warm", duration(seconds / len(lines))
    )


def _pokerkit_replay(text: str) -> None:
    for _ in pokerkit.HandHistory.loads(text):
        pass


def _commands(hands: list[HandHistory], folder: Path) -> Iterator[Row]:
    for count in (1, MANY // 10, MANY):
        path, data = folder / f"{count}.phhs", folder / str(count)
        numbered = (
            dataclasses.replace(
                history,
                details={**history.details, "hand": number, "table": f"Table {number % 2}"},
                bookkeeping=_bookkeeping(number),
            )
            for number, history in zip(range(count), itertools.cycle(hands))
        )
        with path.open("w", encoding="utf-8") as file:
            file.writelines(phh.dumps_many(numbered))
        size = f"{count:,} hand{'s' * (count > 1)}"
        commands = {
            "archie replay --json": ("replay", path, "--json"),
            "archie hands import": ("hands", "import", path, "--data", data),
            "archie hands export": ("hands", "export", "-o", data / "all.phhs", "--data", data),
        }
        if count < MANY:
            commands["archie replay"] = ("replay", path)
        for feature, words in commands.items():
            done = harness.archie(*words)
            figure = duration(done.seconds)
            yield Row(feature, "command", size, "cold", figure, done.peak_mb)
    done = harness.archie("hands", "--data", data)
    yield Row("archie hands", "command", size, "cold", duration(done.seconds), done.peak_mb)


def _bookkeeping(number: int) -> dict[str, object]:
    """Every hand has its luck and a review, and one in three a mistake."""
    mistakes = [[f"Kind {number % 7}", number % 13 / 10, 0]] * (number % 3 == 0)
    return {"review": [REVIEW_VERSION, 0, *mistakes], "without_luck": [number % 5 / 10, 0.7]}


def _pages(data: Path) -> Iterator[Row]:
    command = [sys.executable, "-m", "archie", "serve", "--no-browser", "--port", "0"]
    environment = {**os.environ, "ARCHIE_DATA": str(data)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.get(f"/host/{(data / 'host.key').read_text().strip()}")
                yield from _requests(client, psutil.Process(server.pid))
        finally:
            server.terminate()


def _requests(client: httpx.Client, server: psutil.Process) -> Iterator[Row]:
    pages = {
        "Hands page": "/api/hands",
        "Hands page, the oldest": f"/api/hands?page={MANY // 50}",
        "Hands page, filtered": f"/api/hands?{FILTERS}",
        "Results page": "/api/results",
        "Results page, filtered": f"/api/results?{FILTERS}",
        "Replayer": f"/api/hands/{MANY // 2}",
    }
    # A new server spends its first seconds loading the bots.
    while server.cpu_percent(0.5) > 10:
        pass
    for feature, path in pages.items():
        for start in ("cold", "warm"):
            began = time.perf_counter()
            client.get(path).raise_for_status()
            figure = duration(time.perf_counter() - began)
            memory = server.memory_info().rss / 2**20
            yield Row(feature, "server", f"{MANY:,} stored", start, figure, memory)
