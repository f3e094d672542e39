"""Runs one table: takes commands, keeps the clock, and saves each change before showing it."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import AsyncIterator, Coroutine
from dataclasses import dataclass, field
from typing import Any

from archie.bots import LEVELS, STYLES
from archie.bots.custom import illegal
from archie.errors import ArchieError
from archie.game.view import View
from archie.history import HandStore
from archie.history.database import StorageError
from archie.room import ending, filing, floor, play, seats, updates
from archie.room.club import Club
from archie.room.commands import TableCommand, Visitor
from archie.room.duties import Duty, clock_runs, next_duty
from archie.room.opponents import THINKING_LEVEL, CustomBots, Opponents
from archie.room.records import HandRecord, Player
from archie.room.settings import TableError
from archie.room.storage import TableStore
from archie.room.table import Table, decode, encode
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
    club: Club
    custom_bots: CustomBots
    pace: float
    thinkers: Thinkers = field(default_factory=Thinkers)

    @property
    def levels(self) -> tuple[str, ...]:
        return (*reversed(LEVELS), floor.HOME_GAME, *STYLES, *self.custom_bots)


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
        self._filing = asyncio.Lock()
        self.solves_for_hints = False
        """Whether the last hint here came from the solves that `master` plays."""
        self._looked_at: tuple[int, int, bool] | None = None
        self.last_used = time.monotonic()
        _try_out(self._table)
        self._endings_shown = self._table.number - bool(self._table.playing)
        self._plan()

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Table]:
        """The table as it is on disk."""
        async with self._lock:
            yield self._table

    async def copy(self) -> Table:
        async with self._lock:
            return decode(self._saved)

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[Table]:
        """Save what the block does to the table and then show it, or else undo it."""
        async with self._lock:
            ticked = self._ticked
            try:
                if ticked is not None:
                    self._ticked = time.monotonic()
                    ending.run_clock(self._table, self._ticked - ticked)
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

    async def obey(self, who: Visitor, command: TableCommand) -> None:
        async with self.changing() as table:
            duty, left, actor = self._duty, self._seconds_left(), table.actor
            floor.obey(table, who, command, self._house.levels)
            was_banking = duty is not None and duty.task == "bank"
            if was_banking and duty and actor and (table.decision != duty.decision or table.paused):
                table.players[actor].bank_spent += duty.seconds - (left or 0)

    async def hand_over(self, old: str, new: str) -> None:
        """From now on the person `new` has whatever `old` had here. No hand is filed meanwhile."""
        async with self._filing, self.changing() as table:
            table.host = new if table.host == old else table.host
            if (player_id := table.id_of(old)) and not table.id_of(new):
                table.players[player_id].owner = new
                table.note(table.players[player_id], "moves to another device, by the host's leave")

    async def filed(self) -> None:
        """Store the hands that have finished."""
        async with self._filing:
            while True:
                async with self.reading() as table:
                    if not table.unfiled:
                        return
                    job = filing.job(table, self._house.hands)
                ids = await asyncio.to_thread(job)
                async with self.changing() as table:
                    filing.mark_filed(table, ids)
                    self._troubles.pop("filing", None)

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
            self.refresh()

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
    def online(self) -> set[str]:
        return {watcher.who.player for watcher in self._watchers}

    @property
    def is_idle(self) -> bool:
        return not (self._watchers or self._tasks or self._timer or self._lock.locked())

    async def close(self) -> None:
        self._is_closed = True
        self._set_timer(None)
        self._opponents.stop_thinking()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def refresh(self) -> None:
        """Show the table again, though it has not changed itself."""

        async def publish() -> None:
            async with self._lock:
                self._publish()

        self._start(publish())

    def _publish(self) -> None:
        self._plan()
        self.last_used = time.monotonic()
        if not self._watchers:
            return
        now = updates.Moment(
            online=self.online,
            device_requests=self._house.club.device_requests,
            notices=[*filter(None, self._opponents.notices.values()), *self._troubles.values()],
            seconds_left=(left := self._seconds_left()),
            countdown=None if left is None else self._countdown(),
            uncounted=None if self._ticked is None else time.monotonic() - self._ticked,
        )
        common = updates.common_part(self._table, now)
        for watcher in self._watchers:
            watcher.show(updates.update(self._table, common, now, watcher.who))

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
        then = str(play.move_for_absent(table)).removesuffix(" or call")
        return {"seconds": duty.seconds, "banking": banking, "bank": bank, "then": then}

    def _plan(self) -> None:
        table = self._table
        duty = next_duty(table, bool(self._watchers), self._house.pace)
        if duty != self._duty:
            self._duty = duty
            self._set_timer(duty and duty.seconds)
        if not clock_runs(table, bool(self._watchers)):
            self._ticked = None
        else:
            self._ticked = self._ticked or time.monotonic()
            loop = asyncio.get_running_loop()
            self._ticker = self._ticker or loop.call_later(TICK_SECONDS, self._time_to_tick)
        if table.hand and table.hand.number > self._endings_shown and not table.playing:
            self._endings_shown = table.number
            self._opponents.stop_thinking()
            for seat, key in enumerate(table.hand.players):
                if (player := table.players[key]).bot in self._house.custom_bots:
                    self._start(self._show_ending(key, player, table.hand, seat))
        if (hand := table.playing) and not table.paused and self._watchers:
            self._look_ahead(hand)
        if table.unfiled and not self._is_filing:
            self._is_filing = True
            self._start(self._file())

    def _look_ahead(self, hand: HandRecord) -> None:
        """As each round or draw opens, if `master` is still in, or a person who asks for hints."""
        opened = hand.number, hand.deal.round, hand.deal.drawing
        if opened == self._looked_at:
            return
        self._looked_at, view = opened, hand.deal.view(None)
        live = [self._table.players[key] for key in itertools.compress(hand.players, view.live)]
        if any(p.bot == THINKING_LEVEL or (self.solves_for_hints and not p.bot) for p in live):
            self._opponents.look_ahead(view)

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
                    play.deal(table)
                    self._duty = None
                elif duty.task == "leaver":
                    play.act_for_leaver(table)
                else:
                    play.time_out(table)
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
                    play.act(table, action)
                    return
                fault = "took too long" if isinstance(failure, TimeoutError) else "raised an error"
            except ArchieError as error:
                failure = illegal(player.bot or "", view, action, error)
                fault = "made an illegal move"
            self._blame(player, table.number, fault, failure)
            if isinstance(failure, TimeoutError):
                seats.leave(table, actor)
            play.act_for_absent(table)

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
        while self._table.unfiled:
            try:
                await self.filed()
            except ArchieError as error:
                self._report("filing", "Finished hands are waiting to be stored.", error)
                self.refresh()
                await asyncio.sleep(RETRY_SECONDS)
        self._is_filing = False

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
