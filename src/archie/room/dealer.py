"""Runs one table: takes commands, keeps the clock, and saves each change before showing it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Coroutine
from dataclasses import dataclass
from typing import Any

from archie.bots import LEVELS
from archie.bots.custom import illegal
from archie.errors import ArchieError
from archie.game.view import View
from archie.history import HandStore
from archie.history.database import StorageError
from archie.room import filing, updates
from archie.room.commands import Command, Visitor, obey
from archie.room.duties import Duty, next_duty
from archie.room.opponents import CustomBots, Opponents
from archie.room.settings import TableError
from archie.room.storage import TableStore, decode, encode
from archie.room.table import Table
from archie.room.watchers import Watcher, admit

log = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class House:
    """What every table in a room shares."""

    tables: TableStore
    hands: HandStore
    custom_bots: CustomBots
    pace: float

    @property
    def levels(self) -> tuple[str, ...]:
        return (*reversed(LEVELS), *self.custom_bots)


class Dealer:
    def __init__(self, house: House, state: bytes) -> None:
        self._house, self._saved, self._table = house, state, decode(state)
        self._lock = asyncio.Lock()
        self._opponents = Opponents(house.custom_bots)
        self._watchers: list[Watcher] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._troubles: dict[str, str] = {}
        self._duty: Duty | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_filing = self._is_closed = False
        self.last_used = time.monotonic()
        self._plan()

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Table]:
        """The table as it is on disk."""
        async with self._lock:
            yield self._table

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[Table]:
        """Save what the block does to the table and then show it, or else undo it."""
        async with self._lock:
            try:
                yield self._table
                if (state := encode(self._table)) != self._saved:
                    await self._house.tables.save(self._table, state)
                    self._saved = state
                    self._troubles.pop("saving", None)
            except BaseException as error:
                if encode(self._table) != self._saved:
                    self._table = decode(self._saved)
                if isinstance(error, StorageError):
                    self._report("saving", "Play is on hold: the host's disk may be full.", error)
                    self._publish()
                    raise StorageError("that was not saved; the host's disk may be full") from None
                raise
            self._publish()

    async def obey(self, who: Visitor, command: Command) -> None:
        async with self.changing() as table:
            obey(table, who, command, self._house.levels)

    @contextlib.asynccontextmanager
    async def watching(self, who: Visitor) -> AsyncIterator[Watcher]:
        async with self._lock:
            watcher = admit(self._watchers, who, who.browser in self._table.people)
            self._publish()
        try:
            yield watcher
        finally:
            self._watchers.remove(watcher)
            self._start(self._refresh())

    async def view_for_advice(self, who: Visitor, decision: str) -> View:
        """Advice is only for someone whose every opponent is a bot."""
        async with self.reading() as table:
            if table.people != [who.browser]:
                raise TableError("hints are only for a table where everyone else is a bot")
            if not table.hand or table.actor != who.browser or table.decision != decision:
                raise TableError("it is not your turn")
            return table.hand.deal.view(table.hand.deal.to_act)

    @property
    def is_idle(self) -> bool:
        return not (self._watchers or self._tasks or self._timer or self._lock.locked())

    async def close(self) -> None:
        self._is_closed = True
        self._set_timer(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _refresh(self) -> None:
        async with self._lock:
            self._publish()

    def _publish(self) -> None:
        self._plan()
        self.last_used = time.monotonic()
        if not self._watchers:
            return
        online = {watcher.who.browser for watcher in self._watchers}
        notices = [*sorted(self._opponents.notices), *self._troubles.values()]
        common = updates.common_part(self._table, online, notices)
        left = None
        if self._timer and self._duty and self._duty.task == "clock":
            left = round(self._timer.when() - asyncio.get_running_loop().time(), 2)
        for watcher in self._watchers:
            watcher.show(updates.update(self._table, common, watcher.who, left))

    def _plan(self) -> None:
        duty = next_duty(self._table, bool(self._watchers), self._house.pace)
        if duty != self._duty:
            self._duty = duty
            self._set_timer(duty and duty.seconds)
        if self._table.unfiled and not self._is_filing:
            self._is_filing = True
            self._start(self._file_hands())

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if seconds is not None and not self._is_closed:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._time_is_up)

    def _time_is_up(self) -> None:
        self._timer = None
        if self._duty:
            self._start(self._perform(self._duty))

    async def _perform(self, duty: Duty) -> None:
        try:
            if duty.task == "bot":
                await self._play_bot(duty)
                return
            async with self.changing() as table:
                if self._duty is not duty:
                    return
                if duty.task == "deal":
                    table.deal()
                    self._duty = None
                elif duty.task == "clock":
                    table.time_out()
                else:
                    table.act_for_absent()
        except StorageError:
            self._set_timer(RETRY_SECONDS)

    async def _play_bot(self, duty: Duty) -> None:
        async with self.reading() as table:
            if self._duty is not duty or not table.hand or not (actor := table.actor):
                return
            player, view = table.players[actor], table.hand.deal.view(table.hand.deal.to_act)
        failure: Exception | None = None
        try:
            action = await self._opponents.choose(actor, player.bot or "", view)
        except Exception as error:
            failure = error
        async with self.changing() as table:
            if self._duty is not duty:
                return
            try:
                if failure is None:
                    table.act(action)
                    return
                fault = "took too long" if isinstance(failure, TimeoutError) else "raised an error"
            except ArchieError as error:
                failure = illegal(player.bot or "", view, action, error)
                fault = "made an illegal move"
            # The details may name the bot's cards, so only the server's own log gets them.
            summary = f"In hand {table.number}, {player.name} ({player.bot}) {fault}."
            log.error("%s\n%s", summary, failure)
            self._troubles["bot"] = f"{summary} The host's terminal has the details."
            if isinstance(failure, TimeoutError):
                table.leave(actor)
            table.act_for_absent()

    async def _file_hands(self) -> None:
        """Copy finished hands to the hand store. It ignores a repeat, so a crash here is safe."""
        while True:
            async with self.reading() as table:
                if not table.unfiled:
                    self._is_filing = False
                    return
                job = filing.job(table, self._house.hands)
            try:
                ids = await asyncio.to_thread(job)
                async with self.changing() as table:
                    filing.mark_filed(table, ids)
                    self._troubles.pop("filing", None)
            except ArchieError as error:
                self._report("filing", "Finished hands are waiting to be stored.", error)
                await self._refresh()
                await asyncio.sleep(RETRY_SECONDS)

    def _report(self, topic: str, notice: str, error: Exception) -> None:
        if topic not in self._troubles:
            log.error("%s (%s)", notice, error)
        self._troubles[topic] = notice

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._is_closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
