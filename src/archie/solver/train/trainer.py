"""Training: grow the graph in steps, and sweep it until the time or the sweeps run out."""

import time
from pathlib import Path

import psutil

from archie.cfr.tables import make_tables
from archie.cfr.whole_game import WholeGame
from archie.errors import ArchieError, whole
from archie.game.opening import Opening
from archie.parallel import Progress
from archie.policies.strategy_file import Origin, Strategy
from archie.solver import workers
from archie.solver.train.branches import sweep_graph
from archie.solver.train.checkpoints import Checkpoint
from archie.solver.train.recipe import USUAL_SWEEPS, Recipe

# A cluster has to be sent each branch, so it sweeps a branch this often before sending it back.
_CLUSTER_SWEEPS = 5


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
        trainer = Trainer(recipe, checkpoint if checkpoint and checkpoint.exists() else None)
        game, next_save = trainer.game, time.monotonic() + checkpoint_seconds
        repeats = 1 if scheduler is None else _CLUSTER_SWEEPS
        while (done := trainer.part_done(sweeps, seconds)) < 1:
            if progress:
                progress(int(1000 * done), 1000)
            stop = min(game.next_layout(after=1), sweeps or 10**12)
            trainer.sweep(pool, min(repeats, stop - game.sweeps))
            if checkpoint and (now := time.monotonic()) >= next_save:
                trainer.save(checkpoint)
                # However big the graph, saving it takes at most a twentieth of the time.
                next_save = now + checkpoint_seconds * max(1, (time.monotonic() - now) / 1.5)
    return trainer.strategy()


def recipe_in(checkpoint: Path) -> Recipe:
    return Checkpoint.load(checkpoint).recipe


class Trainer:
    """A strategy in training, from the start or from a checkpoint."""

    def __init__(self, recipe: Recipe, checkpoint: Path | None = None) -> None:
        self._began, self._cpu_began = time.monotonic(), time.process_time()
        self.recipe, rules = recipe, recipe.rules
        saved = Checkpoint.load(checkpoint) if checkpoint else None
        if saved and saved.recipe != recipe:
            raise ArchieError(
                f"{checkpoint} is from other training ({saved.recipe.command(saved.sweeps)}): "
                "give those settings, or delete it"
            )
        deep = 30 * (rules.big_bet + rules.big_blind) + rules.ante + rules.big_blind_ante
        root = Opening(rules, (deep,) * recipe.players).table().tobytes()
        buckets = saved.buckets if saved else recipe.buckets
        game = WholeGame(rules, root, recipe.situations, buckets, recipe.seed)
        if saved:
            game.graph, game.sweeps = saved.graph, saved.sweeps
            game.design = game.design._replace(tolerance=saved.tolerance)
            self._began -= saved.spent["seconds"]
            self._cpu_began -= saved.spent["cpu_seconds"]
        self.game = game

    def save(self, path: Path) -> None:
        game = self.game
        state = game.buckets, game.graph, game.sweeps, game.design.tolerance
        Checkpoint(self.recipe, *state, self.spent()).save(path)

    def spent(self) -> dict[str, float]:
        """The time so far, earlier runs included."""
        cpu_seconds = time.process_time() - self._cpu_began
        return {"seconds": time.monotonic() - self._began, "cpu_seconds": cpu_seconds}

    def part_done(self, sweeps: int | None, seconds: float | None) -> float:
        """Of whichever budget ends first. There is always time for one sweep."""
        timed = self.spent()["seconds"] / seconds if seconds and self.game.sweeps else 0.0
        return max(self.game.sweeps / sweeps if sweeps else 0.0, timed)

    def sweep(self, pool: workers.Workers, repeats: int = 1) -> None:
        """One sweep of the first round, and `repeats` of each branch."""
        game = self.game
        game.grow_if_due()
        if not self._is_laid_out:
            game.grow(game.size)
        sweeps = [game.settings(ahead=ahead) for ahead in range(repeats)]
        sweep_graph(game.graph, game.model, sweeps, pool)
        game.sweeps += repeats

    def strategy(self) -> Strategy:
        game, recipe = self.game, self.recipe
        spent, command = round(self.spent()["cpu_seconds"], 1), recipe.command(game.sweeps)
        origin = Origin(recipe.rules, recipe.players, recipe.seed, game.sweeps, spent, command)
        if self._is_laid_out:
            return Strategy(origin, *game.table())
        deciding = game.graph.nodes["actions"] > 0
        return Strategy(origin, make_tables(game.graph, deciding, game.buckets, game.seats, 0.0))

    @property
    def _is_laid_out(self) -> bool:
        """Not while the graph is that of a format 1 checkpoint, which has no ranges."""
        return bool(self.game.graph.nodes["players"][0])
