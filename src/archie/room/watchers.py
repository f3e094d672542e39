"""The connections to one table."""

import asyncio
import collections

from pydantic_core import to_json
from typing_extensions import TypedDict

from archie.room.allowance import Allowance
from archie.room.commands import Visitor
from archie.room.settings import TableError

MAX_WATCHERS = 50
MAX_TABS = 5
MESSAGES_A_SECOND = 20
BURST = 100


class Refusal(TypedDict):
    error: str


class Pong(TypedDict):
    pong: bool


class Watcher:
    """One connection. Only its newest update waits here, so a slow reader costs nothing."""

    def __init__(self, who: Visitor) -> None:
        self.who = who
        self._update: str | None = None
        self._replies: collections.deque[str] = collections.deque(maxlen=4)
        self._is_displaced = False
        self._news = asyncio.Event()
        self._allowance = Allowance(MESSAGES_A_SECOND, BURST)

    def show(self, update: str) -> None:
        self._update = update
        self._news.set()

    def reply(self, message: Refusal | Pong) -> None:
        self._replies.append(to_json(message).decode())
        self._news.set()

    def displace(self) -> None:
        self._is_displaced = True
        self._news.set()

    async def next_message(self) -> str | None:
        """None once newer connections have taken this one's place."""
        while not self._replies and self._update is None and not self._is_displaced:
            self._news.clear()
            await self._news.wait()
        if self._is_displaced:
            return None
        if self._update is None:
            return self._replies.popleft()
        update, self._update = self._update, None
        return update

    def spend_message(self) -> None:
        if not self._allowance.spend(1):
            raise TableError(f"too many messages: the limit is {MESSAGES_A_SECOND} a second")


def admit(watchers: list[Watcher], who: Visitor, has_seat: bool) -> Watcher:
    """Add a connection. Spectators can never crowd out a player or the host.

    A phone that sleeps leaves dead connections behind, so a person's newest replaces their oldest.
    """
    own = [watcher for watcher in watchers if watcher.who == who]
    if len(own) >= MAX_TABS:
        watchers.remove(own[0])
        own[0].displace()
    elif len(watchers) >= MAX_WATCHERS and not (has_seat or who.is_host):
        raise TableError(f"this table is full: it takes {MAX_WATCHERS} connections")
    watchers.append(Watcher(who))
    return watchers[-1]
