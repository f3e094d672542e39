"""`Workers` on a Dask cluster. Importing this needs the `dask` extra."""

import functools
import itertools
import logging
import pkgutil
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

import distributed
from distributed.comm.core import CommClosedError

import archie
from archie.parallel import Progress
from archie.solver.workers import ClusterError, Result, Shared, Unit

CONNECT_SECONDS = 5.0
PATIENCE = 30.0
"""Seconds to wait for a worker when the scheduler has none."""
_AHEAD = 4  # Units in flight for each thread.
_ATTEMPTS = 4

_dask_log = logging.getLogger("distributed.client")


@dataclass
class _Parcel:
    """Dask takes tuples and lists apart and reads text as the name of a task, but leaves this."""

    contents: Any


class Cluster:
    shares_memory = False

    def __init__(self, address: str) -> None:
        self._address = address.strip()
        self._checked: set[str] = set()
        if not self._address:
            raise ClusterError("the scheduler's address is empty: write it as tcp://HOST:8786")
        connect: Any = distributed.Client
        try:
            self._client = connect(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        # Dask logs tracebacks for trouble that is either mended or raised here.
        self._log_level = _dask_log.level
        _dask_log.setLevel(logging.CRITICAL)

    @property
    def threads(self) -> int:
        return len(self._wait_for_threads())

    def map(
        self,
        work: Callable[[Shared, Unit], Result],
        shared: Shared,
        units: Sequence[Unit],
        progress: Progress | None = None,
    ) -> Iterator[Result]:
        done = failures = 0
        while done < len(units):
            try:
                for result in self._attempt(work, shared, units[done:]):
                    done, failures = done + 1, 0
                    if progress:
                        progress(done, len(units))
                    yield result
            # Dask reruns a lost worker's units by itself. This is for a dropped connection.
            except (CancelledError, CommClosedError) as error:
                failures += 1
                if failures == _ATTEMPTS:
                    raise ClusterError(f"the cluster keeps losing its work: {error}") from None
            except distributed.KilledWorker:
                raise ClusterError(
                    "workers keep dying on one unit: see their logs and their memory limits"
                ) from None

    def close(self) -> None:
        self._client.close()
        _dask_log.setLevel(self._log_level)

    def _attempt(
        self, work: Callable[[Shared, Unit], Result], shared: Shared, units: Sequence[Unit]
    ) -> Iterator[Result]:
        threads = self._wait_for_threads()
        ahead = _AHEAD * len(threads)
        # As a task, it outlives any worker. Scattering it can hang for good if one dies meanwhile.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            state = self._client.submit(functools.partial(_Parcel, shared), pure=False)
        running: deque[Any] = deque()
        try:
            # Left alone, Dask would run every unit beside the first copy of the state.
            for unit, worker in zip(units, itertools.cycle(threads)):
                task = functools.partial(_run, work, unit)
                where: dict[str, Any] = {"workers": [worker], "allow_other_workers": True}
                running.append(self._client.submit(task, state, pure=False, **where))
                if len(running) >= ahead:
                    yield self._result(running.popleft())
            while running:
                yield self._result(running.popleft())
        finally:
            for future in (*running, state):
                future.release()

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=1).contents
            except TimeoutError:
                if future.status == "error":
                    raise
                self._wait_for_threads()  # Raises if no worker is left to finish it.

    def _wait_for_threads(self) -> list[str]:
        deadline = time.monotonic() + PATIENCE
        while not (threads := self._list_threads()):
            if time.monotonic() > deadline:
                raise ClusterError(f"the Dask scheduler at {self._address} has no workers")
            time.sleep(0.1)
        return threads

    def _list_threads(self) -> list[str]:
        """Each worker's address once for each of its threads, every worker's first thread first."""
        try:
            if self._client.status == "running":
                sizes = self._client.nthreads()
                self._check_versions(sizes.keys() - self._checked)
                most = max(sizes.values(), default=0)
                return [name for turn in range(most) for name in sizes if turn < sizes[name]]
        except (OSError, CancelledError):
            pass
        raise ClusterError(f"lost the Dask scheduler at {self._address}")

    def _check_versions(self, workers: set[str]) -> None:
        """Ask through the standard library, since Archie may not be there to answer."""
        if not workers:
            return
        ask = (pkgutil.resolve_name, "archie:__version__")
        answers = self._client.run(*ask, workers=list(workers), on_error="return")
        found = {f"the Dask worker at {worker}": answer for worker, answer in answers.items()}
        try:
            # The scheduler unpickles tasks too.
            found["the Dask scheduler"] = self._client.run_on_scheduler(*ask)
        except (ImportError, AttributeError) as error:
            found["the Dask scheduler"] = error
        for who, answer in found.items():
            if has := _unlike_ours(answer):
                raise ClusterError(f"{who} has {has}: install Archie {archie.__version__} there")
        self._checked |= workers


def _unlike_ours(answer: object) -> str | None:
    """What a machine has in place of this version. A lost connection is dealt with elsewhere."""
    if isinstance(answer, ImportError):
        return f"no Archie ({answer})"
    if isinstance(answer, AttributeError):
        return "an older Archie"
    return f"Archie {answer}" if isinstance(answer, str) and answer != archie.__version__ else None


def _run(work: Callable[[Any, Unit], Result], unit: Unit, shared: _Parcel) -> _Parcel:
    return _Parcel(work(shared.contents, unit))
