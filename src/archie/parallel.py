"""Run work units on all cores. Kernels release the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeAlias, TypeVar

from archie.errors import whole

MAX_THREADS = 1024

Unit = TypeVar("Unit")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[int, int], object]
"""Called with the work done so far and the work in all, which is 0 when it is not known."""


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    """The threads that a user asked for, checked, or else one for each core."""
    return cores() if threads is None else whole("threads", threads, 1, MAX_THREADS)


def in_order(
    work: Callable[[Unit], Result],
    units: Iterable[Unit],
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Generator[Result, None, None]:
    """Yield `work(unit)` for each unit, in the order of the units, however many threads run.

    Only a few units run ahead of the caller, so `units` may be endless, and an error, Ctrl-C or
    leaving the loop waits for one unit a thread at most. Keep units well under a second.
    """
    total = len(units) if isinstance(units, Sized) else 0
    threads = threads or cores()
    results = map(work, units) if threads == 1 or total == 1 else _pooled(work, units, threads)
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, total)
        yield result


def _pooled(
    work: Callable[[Unit], Result], units: Iterable[Unit], threads: int
) -> Generator[Result, None, None]:
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()
    try:
        for unit in units:
            running.append(pool.submit(work, unit))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
