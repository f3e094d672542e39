"""Review stored hands that have no current review, newest first.

The server leaves this to a process of the lowest priority, so that it never holds up a game.
"""

import asyncio
import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator

import psutil

from archie.errors import ArchieError
from archie.history import HandStore, StorageError, UnknownHandError
from archie.kernel.ahead import is_compiling
from archie.review import heap
from archie.review.hand import review_stored
from archie.search.play import forget

LOOK_SECONDS = 2.0
# Starting costs more than a review, so the process waits for the next hand of a session.
_LINGER_SECONDS = 120
_AFTER_A_CRASH_SECONDS = 60
_BATCH = 10

_log = logging.getLogger(__name__)


def review_waiting(store: HandStore, *, owner: str | None = None) -> Iterator[int]:
    """Review hands until none is waiting, and yield each one's id. None is every owner."""
    while ids := store.unreviewed(_BATCH, owner=owner):
        for hand_id in ids:
            with contextlib.suppress(UnknownHandError):
                _review(store, hand_id, store.owner_of(hand_id) or "")
            yield hand_id


def _review(store: HandStore, hand_id: int, owner: str) -> None:
    try:
        review_stored(store, hand_id, owner=owner)
    except (StorageError, MemoryError, OSError):
        raise
    except Exception as error:
        if not isinstance(error, ArchieError):
            _log.exception("Hand %d could not be reviewed", hand_id)
        # A hand that cannot be priced must not block the queue.
        store.record_review(hand_id, [], owner=owner, skipped=1)


class Reviewer:
    """Keeps the process going while hands are waiting. `ARCHIE_REVIEWS=paused` starts it paused.

    While the server `is_crowded`, the process would hold memory and get no time, so it is stopped.
    """

    def __init__(self, store: HandStore, is_crowded: Callable[[], bool]) -> None:
        self.is_paused = os.environ.get("ARCHIE_REVIEWS") == "paused"
        self._store, self._is_crowded, self._was_crowded = store, is_crowded, False
        self._process: subprocess.Popen[bytes] | None = None

    async def run(self) -> None:
        try:
            while True:
                await self._look()
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._stop()

    async def _look(self) -> None:
        was_crowded, self._was_crowded = self._was_crowded, self._is_crowded()
        if was_crowded and not self._was_crowded:
            await asyncio.to_thread(_free_memory)
        must_wait = self.is_paused or self._was_crowded
        if self._process and (must_wait or self._process.poll() is not None):
            has_crashed = bool(self._process.poll())
            self._stop()
            await asyncio.sleep(_AFTER_A_CRASH_SECONDS * has_crashed)
        if not self._process and not must_wait and not is_compiling("master"):
            with contextlib.suppress(StorageError, OSError):
                if await asyncio.to_thread(self._store.unreviewed, 1, owner=None):
                    self._start()

    def _start(self) -> None:
        folder = self._store.database.path.parent
        command = [sys.executable, "-P", "-m", __name__, str(folder), str(os.getpid())]
        # Not a new session: Linux would give that a share of the cores whatever its priority.
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0)
        with contextlib.suppress(psutil.Error):
            lowest = psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19
            psutil.Process(self._process.pid).nice(lowest)

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            # Each review is one transaction, so there is nothing to finish first.
            process.kill()
            process.wait()


def _free_memory() -> None:
    forget()
    heap.give_back()


def _work(folder: str, server: int) -> None:
    def end_with_the_server() -> None:
        # Not by reading a pipe: on Windows, that hangs any library that is loading meanwhile.
        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(server).wait()
        os._exit(0)

    heap.share_between_threads()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_server, daemon=True).start()
    with HandStore(folder) as store:
        idle_since = time.monotonic()
        while time.monotonic() < idle_since + _LINGER_SECONDS:
            for _ in review_waiting(store):
                _free_memory()
                idle_since = time.monotonic()
            time.sleep(LOOK_SECONDS)


if __name__ == "__main__":
    try:
        _work(sys.argv[1], int(sys.argv[2]))
    except StorageError as error:
        sys.exit(f"archie: reviews have stopped for now: {error}")
