"""Runs one table: takes commands, keeps the clock, and saves each change before showing it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from archie.bots import LEVELS, STYLES
from archie.bots.custom import illegal
from archie.errors import ArchieError
from archie.game.view import View
from archie.history import HandStore
from archie.history.database import StorageError
from archie.room import filing, floor, updates
from archie.room.commands import Command, Visitor
from archie.room.duties import Duty, clock_runs, next_duty
from archie.room.opponents import CustomBots, Opponents
from archie.room.records import Handover, HandRecord, Player
from archie.room.settings import TableError
from archie.room.storage import TableStore, decode, encode
from archie.room.table import Table
from archie.room.thinking import Thinkers
from archie.room.watchers import Watcher, admit

log = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
TICK_SECONDS = 5.0
"""A tournament's clock is saved at least this often."""


@dataclass(frozen=True, slots=True)
class House:
    """What every table in a room shares."""

    tables: TableStore
    hands: HandStore
    custom_bots: CustomBots
    pace: float
    follow: Callable[[Handover], Awaitable[None]]
    """Moves a player to their new device at every other table."""
    thinkers: Thinkers = field(default_factory=Thinkers)

    @property
    def levels(self) -> tuple[str, ...]:
        return (*reversed(LEVELS), *STYLES, *self.custom_bots)


class Dealer:
    def __init__(self, house: House, state: bytes) -> None:
        self._house, self._saved, self._table = house, state, decode(state)
        self._lock = asyncio.Lock()
        self._opponents = Opponents(house.custom_bots, house.thinkers)
        self._watchers: list[Watcher] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._troubles: dict[str, str] = {}
        self._duty: Duty | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._ticked: float | None = None
        self._ticker: asyncio.TimerHandle | None = None
        self._is_filing = self._is_closed = False
        self.last_used = time.monotonic()
        _try_out(self._table)
        self._endings_shown = self._table.number - bool(self._table.playing)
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
            ticked = self._ticked
            try:
                if ticked is not None:
                    self._ticked = time.monotonic()
                    self._table.run_clock(self._ticked - ticked)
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
                self._ticked = ticked
                raise
            self._publish()

    async def obey(self, who: Visitor, command: Command) -> None:
        async with self.changing() as table:
            duty, left, actor = self._duty, self._seconds_left(), table.actor
            floor.obey(table, who, command, self._house.levels, self._online)
            was_banking = duty is not None and duty.task == "bank"
            if was_banking and duty and actor and (table.decision != duty.decision or table.paused):
                table.players[actor].bank_spent += duty.seconds - (left or 0)

    async def follow(self, handover: Handover) -> None:
        """Do here what the host has allowed at another table, for the player of that name."""
        async with self.changing() as table:
            key = table.id_of(handover.old)
            is_theirs = key and key == table.named(handover.name) and not table.id_of(handover.new)
            if key and is_theirs and not floor.holds_cards(table, key, self._online):
                table.hand_over(key, handover.new)

    @contextlib.asynccontextmanager
    async def watching(self, who: Visitor) -> AsyncIterator[Watcher]:
        async with self._lock:
            watcher = admit(
                self._watchers, who, self._table.id_of(who.player) in self._table.people
            )
            self._publish()
        try:
            yield watcher
        finally:
            self._watchers = [other for other in self._watchers if other is not watcher]
            self._start(self._refresh())

    async def view_for_advice(self, who: Visitor, decision: str) -> View:
        """Advice is only for someone whose every opponent is a bot."""
        async with self.reading() as table:
            player_id = table.id_of(who.player)
            if table.people != [player_id]:
                raise TableError("hints are only for a table where everyone else is a bot")
            if not table.hand or table.actor != player_id or table.decision != decision:
                raise TableError("it is not your turn")
            return table.hand.deal.view(table.hand.deal.to_act)

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

    @property
    def is_idle(self) -> bool:
        return not (self._watchers or self._tasks or self._timer or self._lock.locked())

    async def close(self) -> None:
        self._is_closed = True
        self._set_timer(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def _online(self) -> set[str]:
        return {watcher.who.player for watcher in self._watchers}

    async def _refresh(self) -> None:
        async with self._lock:
            self._publish()

    def _publish(self) -> None:
        self._plan()
        self.last_used = time.monotonic()
        if not self._watchers:
            return
        now = updates.Moment(
            online=self._online,
            notices=[*filter(None, self._opponents.notices.values()), *self._troubles.values()],
            seconds_left=(left := self._seconds_left()),
            countdown=None if left is None else self._countdown(),
            uncounted=None if self._ticked is None else time.monotonic() - self._ticked,
        )
        common = updates.common_part(self._table, now)
        for watcher in self._watchers:
            watcher.show(updates.update(self._table, common, watcher.who))

    def _seconds_left(self) -> float | None:
        if not self._timer or not self._duty or self._duty.task not in ("clock", "bank"):
            return None
        return round(self._timer.when() - asyncio.get_running_loop().time(), 2)

    def _countdown(self) -> updates.Countdown | None:
        table, duty = self._table, self._duty
        if duty is None or table.actor is None:
            return None
        banking = duty.task == "bank"
        bank = 0 if banking else table.bank_of(table.players[table.actor])
        then = str(table.move_for_absent()).removesuffix(" or call")
        return {"seconds": duty.seconds, "banking": banking, "bank": bank, "then": then}

    def _plan(self) -> None:
        table = self._table
        duty = next_duty(table, self.is_watched, self._house.pace)
        if duty != self._duty:
            self._duty = duty
            self._set_timer(duty and duty.seconds)
        if not clock_runs(table, self.is_watched):
            self._ticked = None
        else:
            self._ticked = self._ticked or time.monotonic()
            loop = asyncio.get_running_loop()
            self._ticker = self._ticker or loop.call_later(TICK_SECONDS, self._time_to_tick)
        if table.hand and table.hand.number > self._endings_shown and not table.playing:
            self._endings_shown = table.number
            for seat, key in enumerate(table.hand.players):
                if (player := table.players[key]).bot in self._house.custom_bots:
                    self._start(self._show_ending(key, player, table.hand, seat))
        if (table.unfiled or table.handovers) and not self._is_filing:
            self._is_filing = True
            self._start(self._file())

    def _time_to_tick(self) -> None:
        self._ticker = None
        self._start(self._tick())

    async def _tick(self) -> None:
        with contextlib.suppress(StorageError):
            async with self.changing():
                pass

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
                elif duty.task == "leaver":
                    table.act_for_leaver()
                else:
                    table.time_out()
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
            self._blame(player, table.number, fault, failure)
            if isinstance(failure, TimeoutError):
                table.leave(actor)
            table.act_for_absent()

    async def _show_ending(self, key: str, player: Player, hand: HandRecord, seat: int) -> None:
        try:
            await self._opponents.show_ending(key, player.bot or "", hand.deal.copy(), seat)
        except Exception as error:
            self._blame(player, hand.number, "failed after the hand", error)

    def _blame(self, bot: Player, hand: int, fault: str, failure: Exception | None) -> None:
        # The details may name the bot's cards, so only the server's own log gets them.
        summary = f"In hand {hand}, {bot.name} ({bot.bot}) {fault}."
        log.error("%s\n%s", summary, failure)
        self._troubles["bot"] = f"{summary} The host's terminal has the details."

    async def _file(self) -> None:
        """Bring the hand store up to date. It ignores a repeat, so a crash here is safe."""
        while True:
            async with self.reading() as table:
                if table.handovers:
                    work = self._hand_over(table.id, table.handovers[0])
                elif table.unfiled:
                    work = self._file_hand(filing.job(table, self._house.hands))
                else:
                    self._is_filing = False
                    return
            try:
                await work
            except ArchieError as error:
                self._report("filing", "Finished hands are waiting to be stored.", error)
                await self._refresh()
                await asyncio.sleep(RETRY_SECONDS)

    async def _file_hand(self, job: Callable[[], dict[str, int]]) -> None:
        ids = await asyncio.to_thread(job)
        async with self.changing() as table:
            filing.mark_filed(table, ids)
            self._troubles.pop("filing", None)

    async def _hand_over(self, table_id: str, handover: Handover) -> None:
        await asyncio.to_thread(self._house.hands.hand_over, table_id, handover.old, handover.new)
        await self._house.follow(handover)
        async with self.changing() as table:
            del table.handovers[0]
            self._troubles.pop("filing", None)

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


def _try_out(table: Table) -> None:
    """Damage that leaves a table well formed shows when its hands are replayed and drawn."""
    updates.common_part(table, updates.Moment())
    for hand in table.unfiled:
        hand.deal.view(None)
