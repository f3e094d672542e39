"""Rows of results, and the stopwatches that fill them."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

# The kernel reports peak memory in bytes on macOS, and in kilobytes elsewhere.
_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Row:
    feature: str
    interface: Literal["library", "command", "server"]
    size: str
    start: Literal["first run", "cold", "warm"]
    """A first run compiles, a cold one starts a process, and a warm one has run before."""
    figure: str
    peak_mb: float | None = None
    """Left out, it is the peak of the area's own process so far."""
    peer: str = ""


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    output: str


def run(*command: object, stdin: str = "", env: Mapping[str, str] | None = None) -> Run:
    """Time a command from start to exit, with its peak memory. It must succeed."""
    # A child's peak counts its parent's memory, so a small launcher starts it and reports.
    launcher = [sys.executable, "-m", __name__, *map(str, command)]
    done = subprocess.run(
        launcher, input=stdin, capture_output=True, text=True, env={**os.environ, **(env or {})}
    )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    seconds, peak = done.stderr.split()[-2:]
    return Run(float(seconds), float(peak), done.stdout)


def archie(*words: object, stdin: str = "", env: Mapping[str, str] | None = None) -> Run:
    """`run` the `archie` command."""
    return run(sys.executable, "-m", "archie", *words, stdin=stdin, env=env)


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The least of several wall times, in seconds, which leaves out compiling and noise."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def drop(results: Iterable[object]) -> None:
    """Make each result and let it go. Keeping them would time the garbage collector too."""
    for _ in results:
        pass


def peak_mb(who: int = resource.RUSAGE_SELF) -> float:
    return resource.getrusage(who).ru_maxrss / _PER_MB


def duration(seconds: float) -> str:
    """Such as "1.24 s" or "31.5 ms"."""
    for unit, scale in (("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


def rate(number: float, seconds: float, unit: str) -> str:
    """Such as "215 million hands/s"."""
    speed = float(f"{number / seconds:.3g}")
    return f"{speed / 1e6:g} million {unit}/s" if speed >= 1e6 else f"{speed:,g} {unit}/s"


if __name__ == "__main__":
    began = time.perf_counter()
    status = subprocess.call(sys.argv[1:])
    print("", time.perf_counter() - began, peak_mb(resource.RUSAGE_CHILDREN), file=sys.stderr)
    sys.exit(status)
