"""Training."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import archie
from archie.parallel import cores
from archie.policies.shipped import FOLDER
from archie.solver.train import Recipe
from archie.solver.train.trainer import Trainer
from archie.solver.workers import Threads
from benchmarks import harness
from benchmarks.harness import Row, best_time, duration, rate

RULES = archie.Rules()


def rows() -> Iterator[Row]:
    size = sum(path.stat().st_size for path in FOLDER.iterdir()) / 1e6
    yield Row("Shipped strategies", "library", "four", "warm", f"{size:.1f} MB")
    trainer = Trainer(Recipe(rules=RULES))
    # Past the sweeps before which training lays the graph out itself.
    trainer.game.sweeps = 400
    for situations in (3000, 30_000):
        for _ in range(3):
            trainer.game.grow(situations)
            for _ in range(10):
                trainer.sweep(Threads())
        for threads in (1, cores()):
            seconds = best_time(lambda threads=threads: trainer.sweep(Threads(threads)))
            figure = rate(trainer.game.size, seconds, "situations")
            size = f"{trainer.game.size:,} situations of 160 buckets"
            yield Row(f"A sweep on {threads} of {cores()} cores", "library", size, "warm", figure)
    with tempfile.TemporaryDirectory() as folder:
        run = harness.archie("train", Path(folder) / "s.npz", "--situations", 3000, "--sweeps", 390)
    size = "3,000 situations, 390 sweeps"
    yield Row("`archie train`", "command", size, "cold", duration(run.seconds), run.peak_mb)
