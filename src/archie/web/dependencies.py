"""What a route can ask for, by annotating a parameter: `async def route(who: Asker)`."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from archie.history import HandStore
from archie.room.commands import Visitor
from archie.room.room import Room
from archie.web.heavy import HeavyWork
from archie.web.visitors import Passes


def shared(name: str) -> Any:
    """A dependency on one of the things that `create_app` keeps."""

    async def get(connection: HTTPConnection) -> Any:
        return getattr(connection.app.state, name)

    return Depends(get)


Hands = Annotated[HandStore, shared("hands")]
CardRoom = Annotated[Room, shared("room")]
Heavy = Annotated[HeavyWork, shared("heavy")]
DataFolder = Annotated[Path, shared("folder")]
Signer = Annotated[Passes, shared("passes")]


async def asker(connection: HTTPConnection) -> Visitor:
    """The host, or a guest who has opened an invitation."""
    visitor: Visitor | None = connection.state.visitor
    if visitor is None:
        raise HTTPException(
            403,
            "this is a private card room: open the link that you were sent, with cookies on. "
            "If you are its host, open the host's link, which Archie printed as it started",
        )
    return visitor


Asker = Annotated[Visitor, Depends(asker)]


async def host(visitor: Asker) -> Visitor:
    if not visitor.is_host:
        raise HTTPException(403, "only the host may open this; a guest can reach only their table")
    return visitor


Host = Annotated[Visitor, Depends(host)]
Member = Host
"""One who has the whole of Archie for themselves."""
Recorder = Member
"""A member who may store another hand just now."""


async def barred_from_study(visitor: Visitor, room: Room) -> str | None:
    if visitor.is_host:
        return None
    if not room.guests_study:
        return "only the host may open this, unless they allow guests to study"
    if table := await room.table_in_play(visitor.player):
        return f"you are in a hand with other people at {table}: study when it is over"
    return None


async def student(visitor: Asker, room: CardRoom) -> None:
    if reason := await barred_from_study(visitor, room):
        raise HTTPException(403, reason)
