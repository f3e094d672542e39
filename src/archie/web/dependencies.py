"""What a route can ask for, by annotating a parameter: `async def route(who: Asker)`."""

import asyncio
import dataclasses
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from archie.history import HandStore
from archie.history.store import UnknownHandError
from archie.room.commands import Visitor
from archie.room.room import Room
from archie.web.heavy import HeavyWork


async def asker(connection: HTTPConnection) -> Visitor:
    """The host, or a guest who has opened an invitation."""
    visitor: Visitor | None = connection.state.visitor
    if visitor is None:
        raise HTTPException(
            403,
            "this is a private card room: open the link that you were sent, with cookies on. "
            "If you are its host, open the link that `archie serve` printed",
        )
    hand_id = str(connection.path_params.get("hand_id", ""))
    if visitor.is_host and hand_id.isdecimal():
        hands = connection.app.state.hands
        return await asyncio.to_thread(_as_owner, visitor, hands, int(hand_id[:20]))
    return visitor


def _as_owner(host: Visitor, hands: HandStore, hand_id: int) -> Visitor:
    """The second of the host's browsers to sit at a table keeps those hands as a guest would."""
    try:
        hands.get(hand_id, owner=host.browser)
    except UnknownHandError:
        return host
    return dataclasses.replace(host, player=host.browser)


Asker = Annotated[Visitor, Depends(asker)]


async def host(visitor: Asker) -> Visitor:
    if not visitor.is_host:
        raise HTTPException(403, "only the host may open this; a guest can reach only their table")
    return visitor


def shared(name: str) -> Any:
    """A dependency on one of the things that `create_app` keeps."""

    async def get(connection: HTTPConnection) -> Any:
        return getattr(connection.app.state, name)

    return Depends(get)


Host = Annotated[Visitor, Depends(host)]
Hands = Annotated[HandStore, shared("hands")]
CardRoom = Annotated[Room, shared("room")]
Heavy = Annotated[HeavyWork, shared("heavy")]
DataFolder = Annotated[Path, shared("folder")]
