"""A person who has lost their device asks the host to let another take its place.

All that is theirs then moves to the new device, and the old one is left with nothing.
"""

import dataclasses
import secrets

from archie.history import LOCAL
from archie.room.club import DeviceRequest
from archie.room.room import Room
from archie.room.settings import TableError, tidy_text
from archie.room.table import Table

MAX_REQUESTS = 20


async def ask(room: Room, asker: str, name: str, table: Table | None = None) -> None:
    """Ask to be the player of this name at the `table`, or else the member of this name."""
    club, name = room.club, tidy_text(name)
    person = club.named(name) if table is None or table.club else None
    if table and (player_id := table.named(name)):
        person, name = table.players[player_id].owner, table.players[player_id].name
        if person is None:
            raise TableError(f"{name} is a bot")
    elif person:
        name = club.members[person].name
    if person is None:
        raise TableError(f"nobody here is called {name}")
    words = await _what_moves(room, person, asker, name)
    others = [request for request in club.device_requests if request.asker != asker]
    if len(others) >= MAX_REQUESTS:
        raise TableError("the host has too many requests to answer: try again later")
    # A table's own requests have three digits.
    code = secrets.choice([*{str(n) for n in range(1000, 10_000)} - {r.code for r in others}])
    request = DeviceRequest(code, asker, person, name, table.id if table else None, words)
    room.set_device_requests([*others, request])


async def answer(room: Room, code: str, yes: bool) -> None:
    """The host's answer."""
    async with room.moving_people:
        request = next((r for r in room.club.device_requests if r.code == code), None)
        if request is None:
            raise TableError("that request is no longer waiting")
        done = {request.asker}
        if yes:
            await _check_no_cards_move(room, request)
            words = await _what_moves(room, request.person, request.asker, request.name)
            if words != request.words:
                await _ask_again(room, request, words)
            await room.club.begin_handover(request.person, request.asker)
            await room.finish_handovers()
            done.add(request.person)
        waiting = room.club.device_requests
        room.set_device_requests(
            [r for r in waiting if r.asker not in done and not (yes and r.person in done)]
        )


async def _ask_again(room: Room, request: DeviceRequest, words: str) -> None:
    renewed = dataclasses.replace(request, words=words)
    room.set_device_requests([renewed if r is request else r for r in room.club.device_requests])
    raise TableError(f"what {request.name} has here has changed: read the request again")


async def _what_moves(room: Room, person: str, asker: str, name: str) -> str:
    if person == LOCAL:
        raise TableError(f"{name} is the host: to be the host here, open the host's link")
    if asker == LOCAL or (room.club.has(asker) and room.club.has(person)):
        raise TableError(f"this browser is already someone else's: {name} needs another")
    games, _ = await room.house.tables.games()
    seats, nights = [], 0
    for table in (listed.table for listed in games):
        if (player_id := table.id_of(person)) is None:
            continue
        if own := table.id_of(asker):
            where = f"{table.settings.name} as {table.players[own].name}"
            raise TableError(f"this browser already plays at {where}")
        if player_id in table.people and not table.ending:
            seats.append(f"the seat at {table.settings.name}")
        else:
            nights += 1
    moving = ["the membership"] * room.club.has(person) + sorted(seats)
    moving += [f"the results of {nights} night{'s' * (nights > 1)}"] * bool(nights)
    things = f"{', '.join(moving)} and " if moving else ""
    return f"Another device asks to be {name}, and to take {things}all their stored hands."


async def _check_no_cards_move(room: Room, request: DeviceRequest) -> None:
    """Live cards move only when they are asked for at their own table, and are not being played."""
    name = request.name
    for dealer in await room.dealers_of(request.person):
        async with dealer.reading() as table:
            player_id = table.id_of(request.person)
            if table.settings.practice or not (player_id and table.in_hand(player_id)):
                continue
            if request.person in dealer.online:
                raise TableError(
                    f"{name}'s first device is still connected, in a hand at {table.settings.name}."
                    " If it has died, that shows within 20 seconds: try again in a moment"
                )
            if table.id != request.table_id and table.hand and table.hand.is_live(player_id):
                raise TableError(
                    f"{name} holds live cards at {table.settings.name}. Allow this when that hand "
                    f"is over, or have {name} ask at that table's own link"
                )
