"""Slow work in threads that take turns and can be stopped: bots' moves and people's questions."""

import asyncio
import contextlib
import ctypes
import math
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from archie.bots import custom
from archie.parallel import cores
from archie.room.settings import TableError

T = TypeVar("T")

BUSY_SHARE = 0.2
"""When the tables alone keep this much of a core busy, bots do not think."""
LOAD_SECONDS = 2.0
CROWDED_SECONDS = 60
_LOOK_SECONDS = 0.1


async def think(work: Callable[[], T], *turns: asyncio.Semaphore, patience: float = math.inf) -> T:
    """Do `work` in a thread, once it has each of the `turns`. Cancelling stops the work.

    So does taking more than `patience` seconds, not counting any compiling: that raises a
    `TimeoutError`. Work that hangs fills no pool and delays no exit.
    """
    with contextlib.ExitStack() as waiting:
        for turn in turns:
            await turn.acquire()
            waiting.callback(turn.release)
        thought, held = _Thought(work), waiting.pop_all()
    thought.ended.add_done_callback(lambda _: held.close())
    try:
        spent = 0.0
        while spent < patience:
            await asyncio.wait([thought.ended], timeout=_LOOK_SECONDS)
            if thought.ended.done():
                return thought.result()
            spent += 0 if custom.is_compiling(thought.thread) else _LOOK_SECONDS
        raise TimeoutError(custom.long_thought(thought.thread, patience))
    finally:
        thought.stop()


class _Thought(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self._error: Exception | None = None
        self._is_working, self._lock = True, threading.Lock()
        thread = threading.Thread(target=self._run, args=[work], daemon=True)
        thread.start()
        self.thread = thread.ident or 0

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._value

    def stop(self) -> None:
        """Raise `SystemExit` in the work, which it meets as soon as no kernel is running."""
        with self._lock:
            if not self._is_working:
                return
            # A compile that is cut short leaves Numba unfit for the next.
            if custom.is_compiling(self.thread):
                self._loop.call_later(_LOOK_SECONDS, self.stop)
                return
            thread, error = ctypes.c_ulong(self.thread), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _run(self, work: Callable[[], T]) -> None:
        try:
            try:
                self._value = work()
            finally:
                with self._lock:
                    self._is_working = False
        except (SystemExit, KeyboardInterrupt, StopIteration) as error:
            # Raised again, these would stop the event loop, or never arrive.
            self._error = TableError(repr(error))
        except Exception as error:
            self._error = error
        with contextlib.suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self.ended.set_result, None)


class Thinkers:
    """How much thought the server can spare for `master`, over all its tables."""

    def __init__(self) -> None:
        # Twice the cores, so that a move of a round already solved seldom waits behind a solve.
        self._turns = asyncio.Semaphore(2 * cores())
        self._thoughts: set[asyncio.Task[object]] = set()
        self._sample: tuple[float, float] | None = None
        self._load, self._crowded_until = 0.0, -math.inf
        self.moves = self.missed = 0
        """Those asked of `master`, and those of them that the expert had to make."""

    def begin(self, work: Callable[[], T]) -> asyncio.Task[T] | None:
        """None if the server is too busy."""
        if len(self._thoughts) >= cores():
            self._crowded_until = time.monotonic() + CROWDED_SECONDS
        if len(self._thoughts) >= 8 * cores() or self._tables_load() > BUSY_SHARE:
            return None
        thought = asyncio.create_task(think(work, self._turns))
        self._thoughts.add(thought)
        thought.add_done_callback(self._thoughts.discard)
        return thought

    def is_crowded(self) -> bool:
        """Whether more tables than there are cores have lately wanted thought at once."""
        return time.monotonic() < self._crowded_until

    def _tables_load(self) -> float:
        """The share of a core that the event loop's own thread has lately used."""
        now, used = time.monotonic(), time.thread_time()
        then, had_used = self._sample = self._sample or (now, used)
        if now - then >= LOAD_SECONDS:
            self._sample, self._load = (now, used), (used - had_used) / (now - then)
        return self._load
