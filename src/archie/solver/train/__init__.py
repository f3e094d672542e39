"""Train a strategy: grow the graph in steps, then sweep it until the time or the sweeps run out."""

import dataclasses
import shlex
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from archie.cfr.buckets import Buckets, make_buckets
from archie.cfr.graph import Graph
from archie.errors import ArchieError, RulesError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import PRESETS, Rules
from archie.parallel import Progress
from archie.policies.strategy_file import Origin, Strategy, read_archive, write_archive
from archie.solver import workers
from archie.solver.train.trainer import Trainer

CHECKPOINT_FORMAT = 1
MAX_SITUATIONS = 2_000_000
# The graph is laid out before these sweeps, at these parts of its full size.
_GROWTH = {0: 1 / 60, 20: 1 / 20, 40: 1 / 8, 80: 1 / 3}
# Then it is laid out in full, again and again: ranges drift, and unlike ones must be kept apart.
_FULL_GROWN, _RENEWAL = 170, 1.45
_USUAL_SWEEPS = 440
# Measured, for each situation and bucket: bytes while the graph is copied, and one core's time.
_BYTES, _SECONDS = 90, 4.5e-8
# A cluster has to be sent each branch, so it sweeps a branch this often before sending it back.
_CLUSTER_SWEEPS = 5


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that decides a strategy, but for the number of sweeps."""

    rules: Rules
    players: int = 2
    situations: int = 30_000
    buckets: int = 160
    seed: int = 0

    def __post_init__(self) -> None:
        if self.rules.betting != "fixed-limit":
            raise RulesError(f"only fixed-limit rules can be trained, not {self.rules.betting}")
        whole("players", self.players, 2, MAX_SEATS)
        whole("situations", self.situations, 500, MAX_SITUATIONS)
        whole("buckets", self.buckets, 32, 2048)
        whole("the seed", self.seed, 0)

    @property
    def megabytes(self) -> int:
        """An estimate of the most memory that training takes."""
        crowd = 1.0 if self.players == 2 else 1.3
        return round(
            700 + self.buckets * (crowd * _BYTES * self.situations + 150 * self.buckets) / 1e6
        )

    def sized_for(self, seconds: float, threads: int) -> "Recipe":
        """With as many situations as that time can train, within 8 GB."""
        # The biggest branch is about a third of the work, so more threads than this do not help.
        speed = min(threads, 2.5) / (_SECONDS * self.buckets * self.players / 2)
        affordable = min(speed * seconds / _USUAL_SWEEPS, 1e8 / (self.buckets * self.players))
        return dataclasses.replace(self, situations=max(int(round(affordable, -3)), 1000))

    def command(self, sweeps: int) -> str:
        def changes(preset: str) -> dict[str, Any]:
            base = Rules.preset(preset).to_dict()
            return {name: v for name, v in self.rules.to_dict().items() if v != base[name]}

        preset = min(PRESETS, key=lambda name: len(changes(name)))
        flags = {**self.to_dict(), "rules": preset, **changes(preset), "sweeps": sweeps}
        words = ["archie", "train", "strategy.npz"]
        for name, value in flags.items():
            flag = f"--{'no-' * (value is False)}{name.replace('_', '-')}"
            words += [flag] if isinstance(value, bool) else [flag, str(value)]
        return shlex.join(words)

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {"rules": self.rules.to_dict()}


def train(
    recipe: Recipe,
    *,
    sweeps: int | None = None,
    seconds: float | None = None,
    checkpoint: Path | None = None,
    checkpoint_seconds: float = 30.0,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Strategy:
    """Train for `sweeps` or `seconds`, whichever ends first, from `checkpoint` if it exists.

    On one machine, the same recipe and sweeps give the same strategy on any number of cores.
    """
    sweeps = _USUAL_SWEEPS if sweeps is None and seconds is None else sweeps
    if sweeps is not None:
        whole("sweeps", sweeps, 1)
    if recipe.megabytes > (memory := psutil.virtual_memory().total // 10**6):
        raise ArchieError(
            f"this needs about {recipe.megabytes:,} MB and the machine has {memory:,}: "
            "ask for fewer situations or buckets"
        )
    began, cpu_began = time.monotonic(), time.process_time()
    with workers.connect(scheduler, threads=threads) as pool:
        trainer, spent = _resume(recipe, checkpoint)
        began, cpu_began = began - spent["seconds"], cpu_began - spent["cpu_seconds"]
        next_save = time.monotonic() + checkpoint_seconds
        repeats = 1 if scheduler is None else _CLUSTER_SWEEPS
        while (done := _part_done(trainer, sweeps, time.monotonic() - began, seconds)) < 1:
            if progress:
                progress(int(1000 * done), 1000)
            if _next_layout(trainer.sweeps) == trainer.sweeps:
                trainer.grow(max(int(recipe.situations * _GROWTH.get(trainer.sweeps, 1)), 500))
            stop = min(_next_layout(trainer.sweeps + 1), sweeps or 10**12)
            trainer.sweep(pool, min(repeats, stop - trainer.sweeps))
            if checkpoint and (now := time.monotonic()) >= next_save:
                spent = {"seconds": now - began, "cpu_seconds": time.process_time() - cpu_began}
                _save(trainer, recipe, spent, checkpoint)
                # However big the graph, saving it takes at most a twentieth of the time.
                next_save = now + checkpoint_seconds * max(1, (time.monotonic() - now) / 1.5)
    cpu_seconds, command = round(time.process_time() - cpu_began, 1), recipe.command(trainer.sweeps)
    origin = Origin(recipe.rules, recipe.players, recipe.seed, trainer.sweeps, cpu_seconds, command)
    return Strategy(origin, trainer.tables())


def _next_layout(sweep: int) -> int:
    """The first sweep, from this one on, before which the graph is laid out."""
    layout = next((number for number in _GROWTH if number >= sweep), _FULL_GROWN)
    while layout < sweep:
        layout = round(_RENEWAL * layout)
    return layout


def _part_done(trainer: Trainer, sweeps: int | None, spent: float, seconds: float | None) -> float:
    if not trainer.sweeps:
        return 0.0
    return max(trainer.sweeps / sweeps if sweeps else 0.0, spent / seconds if seconds else 0.0)


def _save(trainer: Trainer, recipe: Recipe, spent: dict[str, float], path: Path) -> None:
    about = {"format": CHECKPOINT_FORMAT, "recipe": recipe.to_dict(), "spent": spent}
    about |= {"sweeps": trainer.sweeps, "tolerance": trainer.tolerance}
    write_archive(path, about, trainer.graph._asdict() | trainer.buckets._asdict(), compress=False)


def _resume(recipe: Recipe, path: Path | None) -> tuple[Trainer, dict[str, float]]:
    if path is None or not path.exists():
        buckets = make_buckets(recipe.rules, recipe.buckets)
        trainer = Trainer(recipe.rules, recipe.players, buckets, recipe.seed)
        return trainer, {"seconds": 0.0, "cpu_seconds": 0.0}
    about, arrays = read_archive(path, "checkpoint", CHECKPOINT_FORMAT)
    if "recipe" not in about:
        raise ArchieError(f"{path} is not an Archie checkpoint")
    theirs = Recipe(**about["recipe"] | {"rules": Rules.from_dict(about["recipe"]["rules"])})
    if theirs != recipe:
        raise ArchieError(
            f"{path} is from other training ({theirs.command(about['sweeps'])}): "
            "give those settings, or delete it"
        )
    trainer = Trainer(
        recipe.rules, recipe.players, Buckets(arrays["bucket"], arrays["keep"]), recipe.seed
    )
    trainer.graph = Graph(*(arrays[name] for name in Graph._fields))
    trainer.sweeps, trainer.tolerance = about["sweeps"], about["tolerance"]
    return trainer, about["spent"]
