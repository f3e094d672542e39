"""Every table of one server. A table is in memory only while it is in use."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Sequence
from pathlib import Path

from archie.bots.warm_up import warm_up
from archie.history import LOCAL, HandStore, StorageError
from archie.room import ending
from archie.room.club import Club, DeviceRequest
from archie.room.commands import TableCommand, Visitor
from archie.room.dealer import Dealer, House
from archie.room.floor import obey
from archie.room.opponents import CustomBots
from archie.room.settings import Settings, TableError
from archie.room.storage import DamagedTableError, TableStore
from archie.room.table import Table, encode
from archie.room.thinking import think

log = logging.getLogger(__name__)

MAX_TABLES = 500
"""Open at once, apart from members' practice."""
MAX_MEMBERS_TABLES = 5
"""Of each kind, practice and games, that one member has open."""
KEPT_PRACTICE = 3
"""How many of a person's unfinished hands against bots wait to be taken up again."""
IDLE_SECONDS = 300


class UnknownTableError(TableError):
    def __init__(self) -> None:
        super().__init__("there is no table at this link. Check that you have all of it")


class Room:
    def __init__(
        self, folder: Path, custom_bots: CustomBots | None = None, pace: float = 1
    ) -> None:
        tables = TableStore(folder)
        self.club = Club(tables)
        self.house = House(tables, HandStore(folder), self.club, custom_bots or {}, pace)
        self.moving_people = asyncio.Lock()
        """Held while all that a person has is moved or deleted."""
        self._folder = folder
        self._dealers: dict[str, Dealer] = {}
        self._creating = asyncio.Lock()
        self._warming: asyncio.Task[None] | None = None

    def warm_up(self) -> asyncio.Future[None]:
        """Start loading the engine. No table runs until that is done."""
        self._warming = self._warming or asyncio.create_task(self._get_ready())
        return asyncio.shield(self._warming)

    def folder_of(self, person: str) -> Path:
        """Where a person's drills are kept."""
        return self._folder if person == LOCAL else self._folder / "members" / person

    async def create(
        self, who: Visitor, settings: Settings, commands: Sequence[TableCommand], *, club: bool
    ) -> str:
        """Make a table, set up by its host's `commands`."""
        table = Table(settings, host=who.player, club=club, paused=not settings.practice)
        for command in commands:
            obey(table, who, command, self.house.levels)
        async with self._creating:
            if settings.practice:
                await self.clear_practice(who.player, KEPT_PRACTICE)
            if not who.is_host:
                await self.delete_practice(who.player)
                own = await self.house.tables.count_open_of(who.player, settings.practice)
                if own >= MAX_MEMBERS_TABLES:
                    raise TableError(f"you have {own} such tables open, which is the limit")
            is_counted = who.is_host or not settings.practice
            if is_counted and await self.house.tables.count_open() >= MAX_TABLES:
                raise TableError(f"{MAX_TABLES} games are open, which is the limit: end one first")
            await self.house.tables.save(table, encode(table))
        return table.id

    async def exists(self, table_id: str) -> bool:
        return table_id in self._dealers or await self.house.tables.load(table_id) is not None

    async def open(self, table_id: str) -> Dealer:
        await self.warm_up()
        return await self._open(table_id)

    async def dealers_of(self, person: str, *, open_only: bool = True) -> list[Dealer]:
        """Those of the tables that a person runs, or whose ledgers they are in."""
        await self.warm_up()
        return await self._each(await self.house.tables.of(person, open_only=open_only))

    async def table_in_play(self, person: str) -> str | None:
        """The name of a table where this person is playing for a pot with other people."""
        # Opening a table would start its clock, so these are read as they are stored.
        tables = [listed.table for listed in await self.house.tables.open_tables_of(person)]
        in_play = (table.settings.name for table in tables if _is_in_play(table, person))
        return await asyncio.to_thread(next, in_play, None)

    def set_device_requests(self, requests: list[DeviceRequest]) -> None:
        self.club.device_requests = requests
        for dealer in self._dealers.values():
            dealer.refresh()

    async def finish_handovers(self) -> None:
        """Make seats, hands and drills follow. Each step may be repeated, so a crash is safe."""
        for old, new in self.club.handovers:
            for dealer in await self._each(await self.house.tables.of(old)):
                await dealer.hand_over(old, new)
            await asyncio.to_thread(self.house.hands.transfer, old, new)
            if self.folder_of(old).exists() and not self.folder_of(new).exists():
                self.folder_of(old).rename(self.folder_of(new))
            await self.club.end_handover(old)

    async def clear_practice(self, person: str, keep: int, *, even_in_use: bool = False) -> None:
        """End a person's practice, but for the latest `keep` tables that have a hand unfinished."""
        listed, _ = await self.house.tables.practice(person)
        if listed:
            await self.warm_up()
        for dealer in await self._each([table.id for table, *_rest in listed]):
            async with dealer.changing() as table:
                if (dealer.online or len(table.people) > 1) and not even_in_use:
                    continue
                if table.playing and keep:
                    keep -= 1
                else:
                    ending.abandon(table)

    async def delete_practice(self, person: str) -> None:
        """Delete those of a person's practice tables that have ended."""
        for table_id in await self.house.tables.delete_practice(person):
            if dealer := self._dealers.pop(table_id, None):
                await dealer.close()

    async def keep_house(self) -> None:
        """Finish storing the hands that a crash interrupted, then put away idle tables for ever."""
        if unfiled := await self.house.tables.unfiled():
            await self.warm_up()
            await self._each(unfiled)
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            async with self.moving_people:
                await self._retry_handovers()
            for table_id, dealer in list(self._dealers.items()):
                if dealer.is_idle and time.monotonic() - dealer.last_used >= IDLE_SECONDS:
                    del self._dealers[table_id]

    async def close(self) -> None:
        for dealer in list(self._dealers.values()):
            await dealer.close()
        self.house.tables.close()
        self.house.hands.close()

    async def _get_ready(self) -> None:
        await think(warm_up)
        await self._retry_handovers()

    async def _retry_handovers(self) -> None:
        try:
            await self.finish_handovers()
        except (StorageError, OSError) as error:
            log.error("A move to another device is waiting to be stored. (%s)", error)

    async def _open(self, table_id: str) -> Dealer:
        if table_id not in self._dealers:
            state = await self.house.tables.load(table_id)
            if state is None:
                raise UnknownTableError
            if table_id not in self._dealers:
                try:
                    self._dealers[table_id] = Dealer(self.house, state)
                except (ValueError, LookupError, TypeError) as error:
                    damage = DamagedTableError(table_id, state)
                    log.error("%s (%s)", damage, type(error).__name__)
                    raise damage from None
        self._dealers[table_id].last_used = time.monotonic()
        return self._dealers[table_id]

    async def _each(self, table_ids: Sequence[str]) -> list[Dealer]:
        """The dealers of those of these tables that can be opened."""
        dealers = []
        for table_id in table_ids:
            with contextlib.suppress(DamagedTableError, UnknownTableError):
                dealers.append(await self._open(table_id))
        return dealers


def _is_in_play(table: Table, person: str) -> bool:
    hand, player_id = table.hand, table.id_of(person)
    with contextlib.suppress(ValueError, LookupError):  # Nobody plays at a damaged table.
        if hand and player_id and sum(bool(table.players[key].owner) for key in hand.players) > 1:
            return hand.is_live(player_id)
    return False
