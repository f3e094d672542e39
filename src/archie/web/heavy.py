"""People's slow questions, kept off the event loop and shared out fairly."""

import asyncio
import functools
import math
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from fastapi import HTTPException, Request

from archie.parallel import cores
from archie.room.allowance import Allowance
from archie.room.commands import Visitor
from archie.room.thinking import think

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAITING = 16
MAX_SECONDS = 180
MINUTES_AN_HOUR = 20
REQUESTS_A_SECOND, BURST = 30, 300


class Share:
    """One person's. Each has at most half of the `common` turns, so nobody shuts out another."""

    def __init__(self, common: asyncio.Semaphore) -> None:
        self.turns = asyncio.Semaphore(max(cores() // 2, 1)), common
        self.waiting = 0
        self.requests = Allowance(REQUESTS_A_SECOND, BURST)
        self.seconds = Allowance(MINUTES_AN_HOUR / 60, 60 * MINUTES_AN_HOUR)


def shares() -> Callable[[str], Share]:
    """Each person's share of one server."""
    common = asyncio.Semaphore(cores() + 1)
    return functools.lru_cache(maxsize=4096)(lambda _: Share(common))


class HeavyWork:
    """`await heavy(function, *args)` runs it in a thread, and stops it if the asker goes."""

    def __init__(self, request: Request, who: Visitor, share: Share) -> None:
        self._request, self._share, self._is_limited = request, share, not who.is_host

    async def __call__(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        share, began = self._share, math.inf
        if share.waiting >= MAX_WAITING:
            raise HTTPException(429, f"you have {MAX_WAITING} questions waiting; try again shortly")
        if self._is_limited and not share.seconds.spend(0):
            raise HTTPException(
                429, f"your questions may take {MINUTES_AN_HOUR} minutes an hour; try again shortly"
            )

        def work() -> T:
            nonlocal began
            began = time.monotonic()
            return function(*args, **kwargs)

        patience = MAX_SECONDS if self._is_limited else math.inf
        answer = asyncio.create_task(think(work, *share.turns, patience=patience))
        leaving = asyncio.create_task(self._asker_has_gone())
        share.waiting += 1
        try:
            await asyncio.wait([answer, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise HTTPException(499, "the question was withdrawn")
            return answer.result()
        except TimeoutError:
            raise HTTPException(429, f"a question may take {MAX_SECONDS} seconds") from None
        finally:
            share.waiting -= 1
            share.seconds.spend(max(time.monotonic() - began, 0))
            answer.cancel()
            leaving.cancel()

    async def _asker_has_gone(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass
