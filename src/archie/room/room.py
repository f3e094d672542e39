"""Every table of one server. A table is in memory only while it is in use."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from archie.bots.warm_up import warm_up
from archie.history import LOCAL, HandStore
from archie.room.commands import HOST, Command
from archie.room.dealer import Dealer, House
from archie.room.floor import obey
from archie.room.opponents import CustomBots
from archie.room.records import Handover
from archie.room.settings import Settings, TableError
from archie.room.storage import DamagedTableError, TableStore, encode
from archie.room.table import Table
from archie.room.thinking import in_thread

log = logging.getLogger(__name__)

MAX_TABLES = 500
KEPT_PRACTICE = 3
"""How many unfinished hands against bots wait to be taken up again."""
IDLE_SECONDS = 300


class UnknownTableError(TableError):
    """A link that names no table."""


class Room:
    def __init__(
        self, folder: Path, custom_bots: CustomBots | None = None, pace: float = 1
    ) -> None:
        tables = TableStore(folder)
        self.house = House(tables, HandStore(folder), custom_bots or {}, pace, self._follow)
        self.guests_study = tables.option("guests_study")
        self._dealers: dict[str, Dealer] = {}
        self._warming: asyncio.Future[None] | None = None

    def warm_up(self) -> asyncio.Future[None]:
        """Start loading the engine. No table runs until that is done."""
        self._warming = self._warming or in_thread(warm_up)
        return asyncio.shield(self._warming)

    async def create(self, settings: Settings, commands: Sequence[Command]) -> str:
        """Make a table, set up by the host's `commands`."""
        table = Table(settings, paused=not settings.practice)
        for command in commands:
            obey(table, HOST, command, self.house.levels)
        await self._clear_practice(for_more=settings.practice)
        if await self.house.tables.count_open() >= MAX_TABLES:
            raise TableError(f"{MAX_TABLES} games are open, which is the limit: end one first")
        await self.house.tables.save(table, encode(table))
        return table.id

    async def exists(self, table_id: str) -> bool:
        return table_id in self._dealers or await self.house.tables.load(table_id) is not None

    async def open(self, table_id: str) -> Dealer:
        if table_id not in self._dealers:
            await self.warm_up()
            state = await self.house.tables.load(table_id)
            if state is None:
                raise UnknownTableError("there is no table at this link")
            if table_id not in self._dealers:
                try:
                    self._dealers[table_id] = Dealer(self.house, state)
                except (ValueError, LookupError, TypeError) as error:
                    damage = DamagedTableError(table_id, state)
                    log.error("%s (%s)", damage, type(error).__name__)
                    raise damage from None
        self._dealers[table_id].last_used = time.monotonic()
        return self._dealers[table_id]

    async def let_guests_study(self, on: bool) -> None:
        await self.house.tables.set_option("guests_study", on)
        self.guests_study = on

    async def table_in_play(self, person: str) -> str | None:
        """The name of a table where this person is playing for a pot with other people."""
        async for dealer in self._each(await self.house.tables.of(person, open_only=True)):
            async with dealer.reading() as table:
                hand, player_id = table.playing, table.id_of(person)
                if hand and player_id and hand.is_live(player_id):
                    people = [key for key in hand.players if table.players[key].owner]
                    if len(people) > 1:
                        return table.settings.name
        return None

    async def keep_house(self) -> None:
        """Finish storing the hands that a crash interrupted, then put away idle tables for ever."""
        async for _ in self._each(await self.house.tables.unfiled()):
            pass
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            for table_id, dealer in list(self._dealers.items()):
                if dealer.is_idle and time.monotonic() - dealer.last_used >= IDLE_SECONDS:
                    del self._dealers[table_id]

    async def close(self) -> None:
        for dealer in list(self._dealers.values()):
            await dealer.close()
        self.house.tables.close()
        self.house.hands.close()

    async def _each(self, table_ids: Sequence[str]) -> AsyncIterator[Dealer]:
        """The dealers of those of these tables that can be opened."""
        for table_id in table_ids:
            with contextlib.suppress(DamagedTableError):
                yield await self.open(table_id)

    async def _follow(self, handover: Handover) -> None:
        async for dealer in self._each(await self.house.tables.of(handover.old)):
            await dealer.follow(handover)

    async def _clear_practice(self, *, for_more: bool) -> None:
        """End all but the latest practice. `for_more` also ends any that is between hands."""
        listed, _ = await self.house.tables.listing(practice=True)
        alone = [t.id for t, *_ in listed if all(t.players[p].owner == LOCAL for p in t.people)]
        in_use = {key for key, dealer in self._dealers.items() if dealer.is_watched}
        unused, kept = [key for key in alone if key not in in_use], 0
        if not for_more:
            unused, kept = unused[KEPT_PRACTICE:], KEPT_PRACTICE
        async for dealer in self._each(unused):
            async with dealer.changing() as table:
                if table.playing and kept < KEPT_PRACTICE:
                    kept += 1
                else:
                    table.abandon()
