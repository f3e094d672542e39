"""The connections to one table."""

import asyncio
import collections
import json
import time

from archie.room.commands import Visitor
from archie.room.settings import TableError

MAX_WATCHERS = 50
MAX_TABS = 5
MESSAGES_A_SECOND = 20
BURST = 100


class Watcher:
    """One connection. Only its newest update waits here, so a slow reader costs nothing."""

    def __init__(self, who: Visitor) -> None:
        self.who = who
        self._update: str | None = None
        self._refusals: collections.deque[str] = collections.deque(maxlen=4)
        self._news = asyncio.Event()
        self._allowance, self._last_spoke = float(BURST), time.monotonic()

    def show(self, update: str) -> None:
        self._update = update
        self._news.set()

    def refuse(self, reason: str) -> None:
        self._refusals.append(json.dumps({"error": reason}))
        self._news.set()

    async def next_message(self) -> str:
        while not self._refusals and self._update is None:
            self._news.clear()
            await self._news.wait()
        if self._update is None:
            return self._refusals.popleft()
        update, self._update = self._update, None
        return update

    def spend_message(self) -> None:
        now = time.monotonic()
        earned = (now - self._last_spoke) * MESSAGES_A_SECOND
        self._allowance, self._last_spoke = min(self._allowance + earned, BURST) - 1, now
        if self._allowance < 0:
            raise TableError(f"too many messages: the limit is {MESSAGES_A_SECOND} a second")


def admit(watchers: list[Watcher], who: Visitor, has_seat: bool) -> Watcher:
    """Add a connection. Spectators can never crowd out a player or the host."""
    if sum(watcher.who.browser == who.browser for watcher in watchers) >= MAX_TABS:
        raise TableError(f"this table is already open in {MAX_TABS} of your tabs")
    if len(watchers) >= MAX_WATCHERS and not (has_seat or who.is_host):
        raise TableError(f"this table is full: it takes {MAX_WATCHERS} connections")
    watchers.append(Watcher(who))
    return watchers[-1]
