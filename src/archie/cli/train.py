"""`archie train`: train a strategy."""

import dataclasses
import tempfile
from pathlib import Path

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import err, out, print_json, progress
from archie.errors import ArchieError

_USUAL_MINUTES = 5.0


def train(
    file: Path = Path("strategy.npz"),
    *,
    players: int = 2,
    minutes: float | None = None,
    sweeps: int | None = None,
    situations: int | None = None,
    buckets: int = 160,
    seed: int = 0,
    overwrite: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Train a strategy for fixed-limit rules.

    If it is stopped, the same command goes on from its last checkpoint.
    For example: archie train tens.npz --high-qualifier TT --minutes 10

    Parameters
    ----------
    file
        Where to save the strategy, a .npz file. Give it wherever a command takes a bot.
    players
        Two for heads-up. A strategy for three to seven also plays smaller tables, down to three.
    minutes
        Stop after this long. Default: 5, unless --sweeps is given.
    sweeps
        Stop after this many passes over all the situations.
    situations
        About how many public situations to tell apart. Default: what the time allows.
    buckets
        How many kinds of hand to tell apart before the last draw. Earlier rounds get more.
    seed
        For the sampled odds of each draw.
    overwrite
        Replace the file if it exists.
    threads
        How many cores to use. Default: all.
    scheduler
        Run on the Dask cluster at this address, such as tcp://HOST:8786.
    """
    from archie.parallel import cores
    from archie.solver import train

    _require_room_for(file, overwrite)
    minutes = _USUAL_MINUTES if minutes is None and sweeps is None else minutes
    if minutes is not None and not 0 < minutes < 1e6:
        raise ArchieError(f"minutes must be above 0 and below a million, not {minutes}")
    size = {} if situations is None else {"situations": situations}
    recipe = train.Recipe(rules=rules.load(), players=players, buckets=buckets, seed=seed, **size)
    checkpoint = file.with_suffix(".checkpoint")
    if checkpoint.exists() and not size:
        # What the time allows differs between machines and versions.
        recipe = dataclasses.replace(recipe, situations=train.recipe_in(checkpoint).situations)
    elif minutes and not size:
        recipe = recipe.sized_for(60 * minutes, threads or cores())
    doing = f"Going on from {checkpoint}" if checkpoint.exists() else "Training"
    err.print(
        f"{doing}: {players} players, {recipe.situations:,} situations, {buckets} buckets, "
        f"about {recipe.megabytes:,} MB of memory.",
        soft_wrap=True,
    )
    with progress("Training") as report:
        strategy = train.train(
            recipe,
            sweeps=sweeps,
            seconds=None if minutes is None else 60 * minutes,
            checkpoint=checkpoint,
            threads=threads,
            scheduler=scheduler,
            progress=report,
        )
    strategy.save(file)
    checkpoint.unlink(missing_ok=True)
    origin, found = strategy.origin, len(strategy.tables.situations.stage)
    if json:
        print_json({"file": file, "situations": found, **origin.to_dict()})
        return
    out.print(
        f"Saved {file}: {found:,} situations, {origin.iterations:,} sweeps, "
        f"{file.stat().st_size / 1e6:.1f} MB.",
        f"To train it again: {origin.command}",
        sep="\n",
        soft_wrap=True,
    )


def _require_room_for(file: Path, overwrite: bool) -> None:
    """Find out now, and not once the time is spent."""
    if file.suffix != ".npz":
        raise ArchieError(f"a strategy's file name ends in .npz, but '{file}' does not")
    if file.is_dir() or (file.exists() and not overwrite):
        raise ArchieError(f"{file} exists: choose another name, or pass --overwrite")
    try:
        tempfile.TemporaryFile(dir=file.parent).close()
    except OSError as error:
        raise ArchieError(f"cannot write to {file.parent}: {error.strerror}") from None
