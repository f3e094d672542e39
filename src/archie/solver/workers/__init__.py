"""Run work units on this machine's cores or on a Dask cluster, with the same results."""

import contextlib
import functools
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, Protocol, TypeVar

from archie import parallel
from archie.errors import ArchieError
from archie.parallel import Progress

Shared = TypeVar("Shared")
Unit = TypeVar("Unit")
Result = TypeVar("Result")

# Windows cannot wait for more.
_MOST_PROCESSES = 61 if sys.platform == "win32" else parallel.MAX_THREADS

_job: Callable[[Any], Any]


class ClusterError(ArchieError):
    """The workers cannot be reached, or cannot finish the work."""


class Workers(Protocol):
    shares_memory: bool
    """Whether a unit runs once, on the caller's own objects and not on copies."""

    @property
    def threads(self) -> int:
        """How many units can run at once just now."""

    def map(
        self,
        work: Callable[[Shared, Unit], Result],
        shared: Shared,
        units: Sequence[Unit],
        progress: Progress | None = None,
    ) -> Iterator[Result]:
        """Yield `work(shared, unit)` for each unit, in the order of the units.

        A cluster needs all three to be picklable, and sends `shared` to each worker once. A unit
        that was on a lost worker runs again, so `work` should leave `shared` as it found it.
        """


class Threads:
    shares_memory = True

    def __init__(self, threads: int | None = None) -> None:
        self.threads = parallel.thread_count(threads)

    def map(
        self,
        work: Callable[[Shared, Unit], Result],
        shared: Shared,
        units: Sequence[Unit],
        progress: Progress | None = None,
    ) -> Iterator[Result]:
        run = functools.partial(work, shared)
        return parallel.in_order(run, units, threads=self.threads, progress=progress)


class Processes(Threads):
    """For plain Python, which holds the GIL. The main script needs a `__main__` guard."""

    shares_memory = False

    def map(
        self,
        work: Callable[[Shared, Unit], Result],
        shared: Shared,
        units: Sequence[Unit],
        progress: Progress | None = None,
    ) -> Iterator[Result]:
        size = min(self.threads, len(units), _MOST_PROCESSES)
        spawn = multiprocessing.get_context("spawn")
        if size <= 1:
            yield from super().map(work, shared, units, progress)
            return
        with ProcessPoolExecutor(size, spawn, _hire, (functools.partial(work, shared),)) as pool:

            def run(unit: Unit) -> Result:
                result: Result = pool.submit(_do_job, unit).result()
                return result

            try:
                yield from parallel.in_order(run, units, threads=size, progress=progress)
            except BrokenExecutor:
                raise ClusterError("a worker process crashed or was killed") from None


def _hire(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    # Ctrl-C ends a worker without a traceback, and what it prints stays out of the results.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout = sys.stderr


def _do_job(unit: object) -> Any:
    return _job(unit)


@contextlib.contextmanager
def connect(
    scheduler: str | None = None, *, threads: int | None = None, processes: bool = False
) -> Iterator[Workers]:
    """The workers of the Dask scheduler at an address, or with none, `threads` on this machine."""
    if scheduler is None:
        yield Processes(threads) if processes else Threads(threads)
        return
    try:
        from archie.solver.workers.dask import Cluster
    except ModuleNotFoundError as error:
        raise ClusterError(
            f"a scheduler needs Dask ({error}): install Archie with its `dask` extra"
        ) from None
    with contextlib.closing(Cluster(scheduler)) as cluster:
        yield cluster
