"""What a route can ask for, by annotating a parameter: `async def route(who: Asker)`."""

import asyncio
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from starlette.requests import HTTPConnection

from archie.history import HandStore
from archie.room.commands import Visitor
from archie.room.room import Room
from archie.web.heavy import REQUESTS_A_SECOND, HeavyWork
from archie.web.visitors import Passes

MAX_STORED_HANDS = 100_000


def shared(name: str) -> Any:
    """A dependency on one of the things that `create_app` keeps."""

    async def get(connection: HTTPConnection) -> Any:
        return getattr(connection.app.state, name)

    return Depends(get)


Hands = Annotated[HandStore, shared("hands")]
CardRoom = Annotated[Room, shared("room")]
Signer = Annotated[Passes, shared("passes")]


async def asker(connection: HTTPConnection) -> Visitor:
    """The host, a member, or a guest who has opened an invitation."""
    visitor: Visitor | None = connection.state.visitor
    if visitor is None:
        raise HTTPException(
            403,
            "this is a private card room: open the link that you were sent, with cookies on. "
            "If you are its host, open the host's link, which Archie printed as it started",
        )
    if not visitor.is_host and not connection.app.state.shares(visitor.player).requests.spend(1):
        raise HTTPException(429, f"too many requests: the limit is {REQUESTS_A_SECOND} a second")
    return visitor


Asker = Annotated[Visitor, Depends(asker)]


async def _heavy(request: Request, visitor: Asker) -> HeavyWork:
    return HeavyWork(request, visitor, request.app.state.shares(visitor.player))


Heavy = Annotated[HeavyWork, Depends(_heavy)]


async def _host(visitor: Asker) -> Visitor:
    if not visitor.is_host:
        raise HTTPException(403, "only the host may do that")
    return visitor


Host = Annotated[Visitor, Depends(_host)]


async def member(visitor: Asker, room: CardRoom) -> Visitor:
    """One who has the whole of Archie for themselves, as the host does."""
    if not room.club.has(visitor.player):
        raise HTTPException(403, "this is for the club's members; a guest has only their table")
    return visitor


Member = Annotated[Visitor, Depends(member)]


def may_study(visitor: Visitor, room: Room) -> bool:
    return room.club.has(visitor.player) or room.club.allows("guests_study")


async def barred_from_study(visitor: Visitor, room: Room) -> str | None:
    if not may_study(visitor, room):
        return "this is for the club's members, unless the host allows guests to study"
    return await _in_play(visitor, room)


async def student(visitor: Asker, room: CardRoom) -> None:
    if reason := await barred_from_study(visitor, room):
        raise HTTPException(403, reason)


async def between_hands(visitor: Asker, room: CardRoom) -> None:
    if reason := await _in_play(visitor, room):
        raise HTTPException(403, reason)


async def _in_play(visitor: Visitor, room: Room) -> str | None:
    table = await room.table_in_play(visitor.player)
    return table and f"you are in a hand with other people at {table}: try again when it is over"


async def check_room_for_hands(visitor: Visitor, hands: HandStore) -> None:
    if visitor.is_host:
        return
    if await asyncio.to_thread(hands.count, owner=visitor.player) >= MAX_STORED_HANDS:
        raise HTTPException(
            403, f"a member keeps {MAX_STORED_HANDS:,} hands: download and delete some first"
        )


async def _recorder(visitor: Member, room: CardRoom, hands: Hands) -> Visitor:
    """A member who may store another hand. A hand entered mid-hand could be reviewed for advice."""
    await between_hands(visitor, room)
    await check_room_for_hands(visitor, hands)
    return visitor


Recorder = Annotated[Visitor, Depends(_recorder)]
