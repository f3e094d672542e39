"""Reviews, hints and drills."""

import functools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import httpx
import psutil

import archie
from archie.history import HandHistory, HandStore, phh
from archie.review import review_hand
from archie.review.coach import hint
from archie.review.questions import KINDS, new_question
from benchmarks import harness
from benchmarks.harness import Row, duration

T = TypeVar("T")

RULES = archie.Rules()
HANDS = 20


def rows() -> Iterator[Row]:
    # Answers are remembered, so no row of this process meets a hand twice.
    warm_up, *six_handed = _played(6, "expert", 2 * HANDS + 1)
    tables = {
        f"{HANDS} heads-up hands to the last round": _played(2, "expert", HANDS),
        f"{HANDS} six-handed hands to the last round": six_handed[:HANDS],
        "5 hands of seven callers": _played(7, "caller", 5),
    }
    review_hand(warm_up)
    review_hand(_played(2, "caller", 1)[0])
    for size, hands in tables.items():
        figure = _timed(functools.partial(review_hand, threads=1), hands)
        yield Row("Review, one core", "library", size, "warm", figure)
    views = [decision.view for history in six_handed[HANDS:] for decision in history.decisions()]
    yield Row("Hint", "library", f"{len(views)} six-handed decisions", "warm", _timed(hint, views))
    for kind in KINDS:
        figure = _timed(functools.partial(new_question, kind, RULES), range(10))
        yield Row(f"New drill: {kind}", "library", "10 questions", "warm", figure)
    yield from _commands(six_handed)
    yield _served(warm_up, six_handed[:HANDS])


def _played(seats: int, level: str, count: int) -> list[HandHistory]:
    """Hands in which the hero reaches the last round, which take longest to review."""
    bot, hands, seed = archie.bots.load(level, RULES, seed=1), [], 0
    while len(hands) < count:
        seed += 1
        deal = archie.Deal(RULES, [1000] * seats, seed=seed)
        while deal.to_act is not None:
            deal.apply(bot.act(deal.view(deal.to_act)))
        if len(deal.draw_counts(seed % seats)) == 3:
            hands.append(HandHistory.from_deal(deal, seed % seats, number=seed))
    return hands


def _timed(work: Callable[[T], object], inputs: Iterable[T]) -> str:
    times = []
    for given in inputs:
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    return f"median {duration(statistics.median(times))}, worst {duration(max(times))}"


def _commands(hands: list[HandHistory]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="archie-bench-") as folder:
        file = Path(folder, "hands.phhs")
        for count in (1, 10):
            file.write_text("".join(phh.dumps_many(hands[:count])), encoding="utf-8")
            seconds, peak, _ = harness.archie("review", file)
            size = f"{count} six-handed hand{'s' * (count > 1)}"
            yield Row("Review", "command", size, "cold", duration(seconds), peak)


def _served(warm_up: HandHistory, hands: list[HandHistory]) -> Row:
    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    from serving import Server

    with HandStore() as store:
        first, *ids = [store.add(history) for history in (warm_up, *hands)]
    with (
        Server(os.environ["ARCHIE_DATA"]) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):

        def ask(hand_id: int) -> None:
            client.post(f"/api/review/{hand_id}", json={}).raise_for_status()

        client.get(server.hosts_link)
        ask(first)
        figure = _timed(ask, ids)
        memory = psutil.Process(server.process.pid).memory_info().rss / 2**20
    return Row("Review", "server", f"{len(ids)} six-handed hands", "warm", figure, memory)
