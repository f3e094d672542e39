"""Training: grow the graph in steps, and sweep it until the time or the sweeps run out."""

import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

from archie.cfr.buckets import Buckets, make_buckets, with_monsters_pat
from archie.cfr.graph import CHECKS_DOWN, NODE, Graph, new_graph
from archie.cfr.model import make_model
from archie.cfr.sweep import EVERYONE, Sweep
from archie.errors import ArchieError, whole
from archie.game.engine.state import CALLED
from archie.parallel import Progress
from archie.policies.situation import NOWHERE
from archie.policies.strategy import Tables
from archie.policies.strategy_file import Origin, Strategy, read_archive, write_archive
from archie.solver import workers
from archie.solver.train.arrivals import PreviousStrategy
from archie.solver.train.branches import sweep_graph
from archie.solver.train.layout import Design, lay_out, retuned
from archie.solver.train.recipe import USUAL_SWEEPS, Recipe
from archie.solver.train.tables import make_tables

CHECKPOINT_FORMAT = 1
# The graph is laid out before these sweeps, at these parts of its full size.
_GROWTH = {0: 1 / 60, 20: 1 / 20, 40: 1 / 8, 80: 1 / 3}
# Then it is laid out in full, again and again: ranges drift, and unlike ones must be kept apart.
# Each layout shortens the average, so they come at growing gaps.
_FULL_GROWN, _RENEWAL = 170, 1.45
# Three or more players get a node for this much traffic, over the number of nodes.
_CROWD_TRAFFIC = 0.2
# A cluster has to be sent each branch, so it sweeps a branch this often before sending it back.
_CLUSTER_SWEEPS = 5


class _Tuning(NamedTuple):
    forfeit: float
    tremble: float
    wander: float
    cuts: tuple[float, float]


# A ring game ends where it is not laid out, so it needs more of the rare lines. Its players are
# looser too, and a bigger forfeit wins less from them.
_HEADS_UP = _Tuning(forfeit=0.16, tremble=0.004, wander=0.004, cuts=(0.06, 0.02))
_RING = _Tuning(forfeit=0.04, tremble=0.02, wander=0.015, cuts=(0.3, 0.1))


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
    sweeps = USUAL_SWEEPS if sweeps is None and seconds is None else sweeps
    if sweeps is not None:
        whole("sweeps", sweeps, 1)
    if recipe.megabytes > (memory := psutil.virtual_memory().total // 10**6):
        raise ArchieError(
            f"this needs about {recipe.megabytes:,} MB and the machine has {memory:,}: "
            "ask for fewer situations or buckets"
        )
    with workers.connect(scheduler, threads=threads) as pool:
        saved = checkpoint if checkpoint and checkpoint.exists() else None
        trainer = Trainer.resumed(recipe, saved) if saved else Trainer(recipe)
        next_save = time.monotonic() + checkpoint_seconds
        repeats = 1 if scheduler is None else _CLUSTER_SWEEPS
        while (done := trainer.part_done(sweeps, seconds)) < 1:
            if progress:
                progress(int(1000 * done), 1000)
            if _next_layout(trainer.sweeps) == trainer.sweeps:
                trainer.grow(max(int(recipe.situations * _GROWTH.get(trainer.sweeps, 1)), 500))
            stop = min(_next_layout(trainer.sweeps + 1), sweeps or 10**12)
            trainer.sweep(pool, min(repeats, stop - trainer.sweeps))
            if checkpoint and (now := time.monotonic()) >= next_save:
                trainer.save(checkpoint)
                # However big the graph, saving it takes at most a twentieth of the time.
                next_save = now + checkpoint_seconds * max(1, (time.monotonic() - now) / 1.5)
    cpu_seconds, command = round(trainer.spent()["cpu_seconds"], 1), recipe.command(trainer.sweeps)
    origin = Origin(recipe.rules, recipe.players, recipe.seed, trainer.sweeps, cpu_seconds, command)
    return Strategy(origin, trainer.tables())


def recipe_in(checkpoint: Path) -> Recipe:
    return _read(checkpoint)[0]


def _read(checkpoint: Path) -> tuple[Recipe, Buckets, Graph, dict[str, Any]]:
    about, arrays = read_archive(checkpoint, "checkpoint", CHECKPOINT_FORMAT)
    try:
        # A node's fields are taken by position, since some have had other names.
        graph = Graph(arrays["nodes"].view(NODE), *(arrays[name] for name in Graph._fields[1:]))
        progress = {name: about[name] for name in ("sweeps", "tolerance", "spent")}
        buckets = Buckets(arrays["bucket"], arrays["keep"])
        return Recipe.from_dict(about["recipe"]), buckets, graph, progress
    except (ArchieError, KeyError, TypeError, ValueError):
        raise ArchieError(f"{checkpoint} is not an Archie checkpoint") from None


def _next_layout(sweep: int) -> int:
    """The first sweep, from this one on, before which the graph is laid out."""
    layout = next((number for number in _GROWTH if number >= sweep), _FULL_GROWN)
    while layout < sweep:
        layout = round(_RENEWAL * layout)
    return layout


class Trainer:
    """A strategy in training. The result is the same on any number of cores."""

    def __init__(self, recipe: Recipe, buckets: Buckets | None = None) -> None:
        self._began, self._cpu_began = time.monotonic(), time.process_time()
        self._tuning = _HEADS_UP if recipe.players == 2 else _RING
        self.recipe = recipe
        self.buckets = buckets or make_buckets(recipe.rules, recipe.buckets)
        self.model = make_model(recipe.rules, self.buckets, recipe.seed)
        self.graph = new_graph(np.zeros(0, NODE))
        self.sweeps = 0
        self.tolerance = 1e-3

    @classmethod
    def resumed(cls, recipe: Recipe, path: Path) -> "Trainer":
        theirs, buckets, graph, progress = _read(path)
        sweeps, tolerance, spent = progress.values()
        if theirs != recipe:
            raise ArchieError(
                f"{path} is from other training ({theirs.command(sweeps)}): "
                "give those settings, or delete it"
            )
        trainer = cls(recipe, buckets)
        trainer.graph, trainer.sweeps, trainer.tolerance = graph, sweeps, tolerance
        trainer._began -= spent["seconds"]
        trainer._cpu_began -= spent["cpu_seconds"]
        return trainer

    def save(self, path: Path) -> None:
        about = {
            "format": CHECKPOINT_FORMAT,
            "recipe": self.recipe.to_dict(),
            "spent": self.spent(),
        }
        about |= {"sweeps": self.sweeps, "tolerance": self.tolerance}
        write_archive(path, about, self.graph._asdict() | self.buckets._asdict(), compress=False)

    def spent(self) -> dict[str, float]:
        """The time so far, earlier runs included."""
        cpu_seconds = time.process_time() - self._cpu_began
        return {"seconds": time.monotonic() - self._began, "cpu_seconds": cpu_seconds}

    def part_done(self, sweeps: int | None, seconds: float | None) -> float:
        """Of whichever budget ends first. There is always time for one sweep."""
        timed = self.spent()["seconds"] / seconds if seconds and self.sweeps else 0.0
        return max(self.sweeps / sweeps if sweeps else 0.0, timed)

    def sweep(self, pool: workers.Workers | None = None, repeats: int = 1) -> None:
        """One sweep of the first round, and `repeats` of each branch."""
        forfeit, tremble, *_ = self._tuning
        # Heads-up, learning in turn converges faster, and saves working out the other's values.
        sweeps = [
            Sweep(
                number, 1 << number % 2 if self.recipe.players == 2 else EVERYONE, forfeit, tremble
            )
            for number in range(self.sweeps, self.sweeps + repeats)
        ]
        sweep_graph(self.graph, self.model, sweeps, pool or workers.Threads())
        self.sweeps += repeats

    def grow(self, situations: int) -> None:
        """Lay the graph out again at about this size, to suit the play so far."""
        old, rules, players = self.graph, self.recipe.rules, self.recipe.players
        if len(old.nodes):
            self.tolerance = retuned(self.tolerance, old.nodes, situations)
        design = Design(
            self.tolerance, _CROWD_TRAFFIC / situations, (self._tuning.wander,) * players
        )
        nodes, self.tolerance = lay_out(
            rules, players, self.model, self._previous(), design, situations
        )
        self.graph = new_graph(nodes)
        for index, source in enumerate(nodes["source"].tolist()):
            self._inherit(index, old, source)

    def tables(self) -> Tables:
        graph, buckets = self.graph, with_monsters_pat(self.recipe.rules, self.buckets)
        return make_tables(graph, graph.average, buckets, self.recipe.players, self._tuning.cuts)

    def _previous(self) -> PreviousStrategy:
        nodes, widths = self.graph.nodes, self.model.widths
        start = np.where(nodes["role"] == CHECKS_DOWN, NOWHERE, nodes["actions_start"])
        same, child = np.tile(np.arange(widths.max()), (4, 1)), nodes["child"].copy()
        return PreviousStrategy(
            child, start, widths, self.graph.average, same, self._tuning.tremble
        )

    def _inherit(self, index: int, old: Graph, source: int) -> None:
        """Start from the node that played this line before, or else call and draw soundly."""
        graph, node = self.graph, self.graph.nodes[index]
        regret = graph.block(graph.regret, index)
        if not len(regret):
            return
        if source == NOWHERE:
            stage, width = node["stage"], node["width"]
            start = self.model.sound_plan[stage // 2, :width] if stage % 2 else CALLED
            regret[start, np.arange(width)] = 1e-20
            return
        # Halving lets the node adjust to its new neighbours.
        scale = np.float32(min(node["traffic"] / old.nodes[source]["traffic"], 1) / 2)
        regret[:] = scale * old.block(old.regret, source)
        graph.block(graph.average, index)[:] = scale * old.block(old.average, source)
