"""How much thought the server can spare for `master`, and threads to think in."""

import asyncio
import concurrent.futures
import ctypes
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from archie.parallel import cores
from archie.room.settings import TableError

T = TypeVar("T")

QUEUE_SECONDS = 1.0
THOUGHT_SECONDS = 3.0
BUSY_SHARE = 0.15
"""When the tables alone keep this much of a core busy, bots do not think."""
LOAD_SECONDS = 2.0
HURRIED_EFFORT = 0.25


class Thinkers:
    """One core is left for people's moves. Bots take turns on the others."""

    def __init__(self) -> None:
        self._cores = max(cores() - 1, 1)
        self._free = asyncio.Semaphore(self._cores)
        self._waiting = 0
        self._sample: tuple[float, float] | None = None
        self._load = 0.0

    async def think(self, work: Callable[[float], T]) -> T | None:
        """`work`, given the effort that can be spared. None if there is none, or it is late.

        Late work, such as a first compile, goes on in the background and keeps its core.
        """
        if self._waiting >= 4 * self._cores or self._tables_load() > BUSY_SHARE:
            return None
        self._waiting += 1
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            return None
        finally:
            self._waiting -= 1
        effort = HURRIED_EFFORT if self._waiting else 1.0
        thought = in_thread(lambda: work(effort))
        thought.add_done_callback(lambda _: self._free.release())
        await asyncio.wait([thought], timeout=THOUGHT_SECONDS)
        return thought.result() if thought.done() else None

    def _tables_load(self) -> float:
        """The share of a core that the event loop's own thread has lately used."""
        now, used = time.monotonic(), time.thread_time()
        then, had_used = self._sample = self._sample or (now, used)
        if now - then >= LOAD_SECONDS:
            self._sample, self._load = (now, used), (used - had_used) / (now - then)
        return self._load


def in_thread(work: Callable[[], T], *, stoppable: bool = False) -> asyncio.Future[T]:
    """Like `asyncio.to_thread`, but work that hangs fills no pool and delays no exit.

    If it is `stoppable`, cancelling the future raises `SystemExit` in the work.
    """
    outcome: concurrent.futures.Future[T] = concurrent.futures.Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except (SystemExit, KeyboardInterrupt, StopIteration) as error:
            # A future must not carry these: they would stop the event loop, or never arrive.
            outcome.set_exception(TableError(repr(error)))
        except Exception as error:
            outcome.set_exception(error)

    def stop(_: object) -> None:
        # An endless loop would otherwise compete with every table for the GIL, for ever.
        if not outcome.done() and thread.ident:
            ident, error = ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    future = asyncio.wrap_future(outcome)
    if stoppable:
        future.add_done_callback(stop)
    return future
