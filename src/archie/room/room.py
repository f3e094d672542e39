"""Every table of one server. A table is in memory only while it is in use."""

import asyncio
import time
from pathlib import Path

from archie.history import HandStore
from archie.room.commands import AddBots, Sit, Visitor, obey
from archie.room.dealer import Dealer, House
from archie.room.opponents import CustomBots, in_thread, warm_up
from archie.room.settings import Settings, TableError
from archie.room.storage import TableStore, encode
from archie.room.table import Table

MAX_TABLES = 500
IDLE_SECONDS = 300


class UnknownTableError(TableError):
    """A link that names no table."""


class Room:
    def __init__(
        self, folder: Path, custom_bots: CustomBots | None = None, pace: float = 1
    ) -> None:
        tables = TableStore(folder)
        self.house = House(tables, HandStore(folder), custom_bots or {}, pace)
        self._dealers: dict[str, Dealer] = {}
        self._warming: asyncio.Future[None] | None = None

    def warm_up(self) -> asyncio.Future[None]:
        """Start loading the engine. No table runs until that is done."""
        self._warming = self._warming or in_thread(warm_up)
        return asyncio.shield(self._warming)

    async def create(self, settings: Settings, host: Visitor, name: str, level: str | None) -> str:
        """Seat the host at a new table, with bots of `level` in every other chair or with none."""
        table = Table(settings, host.browser, paused=not settings.practice)
        obey(table, host, Sit(do="sit", name=name), ())
        if level is not None:
            obey(table, host, AddBots(do="add_bots", level=level), self.house.levels)
        if settings.practice:
            await self._end_practice(host)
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
                self._dealers[table_id] = Dealer(self.house, state)
        self._dealers[table_id].last_used = time.monotonic()
        return self._dealers[table_id]

    async def keep_house(self) -> None:
        """Finish storing the hands that a crash interrupted, then put away idle tables for ever."""
        for table_id in await self.house.tables.unfiled():
            await self.open(table_id)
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

    async def _end_practice(self, host: Visitor) -> None:
        """Clear away earlier practice, except a hand that is still being played."""
        for listed in await self.house.tables.recent(MAX_TABLES, practice_only=True):
            if listed.table.host == host.browser:
                async with (await self.open(listed.table.id)).changing() as table:
                    if not table.playing and table.people in ([], [host.browser]):
                        table.end()
