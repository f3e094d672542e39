"""Whom the tables let in, and what becomes of a person's things when they go."""

import asyncio
import shutil

from archie.history import LOCAL
from archie.room import commands as asked
from archie.room import devices, seats
from archie.room.commands import Command, Visitor
from archie.room.dealer import Dealer
from archie.room.room import Room, UnknownTableError
from archie.room.settings import TableError, tidy_text


async def enter(room: Room, table_id: str, who: Visitor) -> Dealer:
    """Practice is private, from the host too. So are the club's tables, from one it has removed."""
    dealer = await room.open(table_id)
    async with dealer.reading() as table:
        is_private = table.settings.practice or (table.club and who.player in room.club.removed)
        if is_private and who.player != table.host and not table.id_of(who.player):
            raise UnknownTableError
    return dealer


async def obey(room: Room, dealer: Dealer, who: Visitor, command: Command) -> None:
    """Carry out a command that was sent to a table. Some concern the whole club."""
    club = room.club
    match command:
        case asked.ClaimSeat(name=name):
            return await devices.ask(room, who.player, name, await dealer.copy())
        case asked.AnswerRequest(code=code, yes=yes):
            if who.is_host and any(request.code == code for request in club.device_requests):
                return await devices.answer(room, code, yes)
        case asked.Sit(name=name):
            async with dealer.reading() as table:
                if table.club and who.player in club.removed:
                    raise TableError("you have been removed from the club")
                is_new = table.club and not who.is_host and not table.id_of(who.player)
                if is_new and club.named(name := tidy_text(name)) not in (None, who.player):
                    raise TableError(f"someone in the club is already called {name}")
    return await dealer.obey(who, command)


async def remove(room: Room, person: str) -> None:
    """Take a member out of the club and their seats. They keep their hands, as a guest does."""
    async with room.moving_people:
        await room.clear_practice(person, keep=0, even_in_use=True)
        await _give_up_tables(room, person)
        await room.club.remove(person)
        for dealer in await room.dealers_of(person):
            async with dealer.changing() as table:
                if table.club and not table.ended and (player_id := table.id_of(person)):
                    seats.leave(table, player_id)


async def forget(room: Room, person: str) -> None:
    """Delete all that is a person's alone. Ledgers are shared, so their lines there stay."""
    async with room.moving_people:
        for dealer in await room.dealers_of(person):
            async with dealer.reading() as table:
                if not table.settings.practice and table.id_of(person) in table.people:
                    raise TableError(f"you have a seat at {table.settings.name}: leave it first")
        await room.clear_practice(person, keep=0, even_in_use=True)
        await _give_up_tables(room, person)
        for dealer in await room.dealers_of(person, open_only=False):
            await dealer.filed()
        await room.delete_practice(person)
        await asyncio.to_thread(room.house.hands.forget, person)
        await asyncio.to_thread(shutil.rmtree, room.folder_of(person), ignore_errors=True)
        await room.club.forget(person)
        for database in (room.house.hands.database, room.house.tables.database):
            # The log would otherwise keep what was deleted, until it is next written over.
            await asyncio.to_thread(database.query, "PRAGMA wal_checkpoint(TRUNCATE)")


async def _give_up_tables(room: Room, person: str) -> None:
    for dealer in await room.dealers_of(person):
        async with dealer.changing() as table:
            if table.host == person and not table.settings.practice:
                table.host = LOCAL
