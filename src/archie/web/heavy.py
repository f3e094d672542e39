"""Slow work, kept off the event loop so that it never holds up a game."""

import asyncio
import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from fastapi import HTTPException

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 2
MAX_JOBS = 32


class HeavyWork:
    """`await heavy(function, *args)` runs it in a thread, or refuses if too many are waiting."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(WORKERS, "heavy")
        self._jobs = 0

    async def __call__(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._jobs >= MAX_JOBS:
            raise HTTPException(503, "the server is busy with other questions; try again shortly")
        self._jobs += 1
        try:
            job = functools.partial(function, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self._jobs -= 1

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
