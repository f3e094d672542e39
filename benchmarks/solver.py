"""The expert's decisions, and training."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import archie
from archie.cfr.buckets import make_buckets
from archie.parallel import cores
from archie.policies.shipped import FOLDER
from archie.solver.train.trainer import Trainer
from archie.solver.workers import Threads
from benchmarks import harness
from benchmarks.harness import Row, best_time, duration, rate

RULES = archie.Rules()


def rows() -> Iterator[Row]:
    yield from map(_decisions, (2, 6))
    size = sum(path.stat().st_size for path in FOLDER.iterdir()) / 1e6
    yield Row("Shipped strategies", "library", "four", "warm", f"{size:.1f} MB", target="30 MB")
    trainer = Trainer(RULES, 2, make_buckets(RULES, 160))
    for situations in (3000, 30_000):
        trainer.grow(situations)
        for _ in range(10):
            trainer.sweep()
        for threads in (1, cores()):
            seconds = best_time(lambda threads=threads: trainer.sweep(Threads(threads)))
            figure = rate(len(trainer.graph.nodes), seconds, "situations")
            size = f"{len(trainer.graph.nodes):,} situations of 160 buckets"
            yield Row(f"A sweep on {threads} of {cores()} cores", "library", size, "warm", figure)
    with tempfile.TemporaryDirectory() as folder:
        run = harness.archie("train", Path(folder) / "s.npz", "--situations", 3000, "--sweeps", 390)
    size = "3,000 situations, 390 sweeps"
    yield Row("`archie train`", "command", size, "cold", duration(run.seconds), run.peak_mb)


def _decisions(seats: int) -> Row:
    bot, times = archie.bots.load("expert", RULES, seed=1), []
    for seed in range(500):
        deal = archie.Deal(RULES, [500] * seats, seed=seed)
        while deal.to_act is not None:
            view, start = deal.view(deal.to_act), time.perf_counter()
            action = bot.act(view)
            times.append(time.perf_counter() - start)
            deal.apply(action)
    # The first decision loads the strategy, which the start-up rows count.
    later = sorted(times[1:])
    figure = f"median {duration(later[len(later) // 2])}, slowest {duration(later[-1])}"
    return Row("An expert decision", "library", f"{seats} players", "warm", figure, target="50 ms")
