"""Compile in a background process from the first start, so that no later question waits for it."""

import contextlib
import functools
import hashlib
import os
import subprocess
import sys
import time
from pathlib import Path

from archie.kernel.folders import UNUSED_DAYS, cache_folder

DONE = "done"

# Running again now and then counts as using every folder, and notices a new Numba.
_FRESH_SECONDS = UNUSED_DAYS * 86_400 / 4
# A process that has finished no step for this long has died.
_STUCK_SECONDS = 180


def start(module: str) -> None:
    """Run `python -m module` unless it has run or is running. It outlives this process."""
    if os.environ.get("ARCHIE_COMPILE_AHEAD") == "0":
        return
    if _age(DONE) < _FRESH_SECONDS or _age("running") < _STUCK_SECONDS:
        return
    # With no room for a cache, there is nothing to compile into.
    with contextlib.suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / "running").touch()
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
        subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=cache_folder(),
            env=os.environ | {"ARCHIE_CACHE": str(cache_folder().resolve())},
            start_new_session=True,
            creationflags=flags,
        )


def finish(step: str) -> None:
    """The background process says that a step is compiled."""
    _folder().mkdir(parents=True, exist_ok=True)
    for name in (step, "running"):
        (_folder() / name).touch()


def is_compiling(step: str) -> bool:
    """Whether the background process has yet to finish a step, so that using it now would wait."""
    return not (_folder() / step).exists() and _age("running") < _STUCK_SECONDS


def _age(name: str) -> float:
    try:
        return time.time() - (_folder() / name).stat().st_mtime
    except OSError:
        return float("inf")


def _folder() -> Path:
    return cache_folder() / f"archie.ahead-{_installation()}"


@functools.cache
def _installation() -> str:
    changed = [path.stat().st_mtime_ns for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
    return hashlib.sha256(repr((sys.version, sys.prefix, changed)).encode()).hexdigest()[:16]
