"""The web application: the card room and the study pages, in one process."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from archie.errors import ArchieError
from archie.history.database import StorageError
from archie.history.store import UnknownHandError
from archie.room.opponents import CustomBots
from archie.room.room import Room, UnknownTableError
from archie.web import (
    charts,
    club,
    drills,
    explorer,
    hands,
    lesson,
    live,
    pages,
    review,
    rules,
    study,
    tables,
)
from archie.web.dependencies import asker, between_hands, member, student
from archie.web.guard import Guard, public_address
from archie.web.heavy import shares
from archie.web.refusals import refusal
from archie.web.visitors import Passes


def create_app(
    data_folder: str | Path,
    *,
    public_url: str | None = None,
    custom_bots: CustomBots | None = None,
    pace: float = 1,
) -> FastAPI:
    """`public_url` is the address of a reverse proxy, for invitations.

    `pace` scales the pauses of bots and between hands.
    """
    public = public_address(public_url) if public_url else None
    folder = Path(data_folder)
    room = Room(folder, custom_bots, pace)

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(room.keep_house())
        yield
        housekeeping.cancel()
        await room.close()

    app = FastAPI(title="Archie", lifespan=lifespan, openapi_url=None)
    app.state.shares = shares()
    app.state.room, app.state.hands = room, room.house.hands
    app.state.invitations, app.state.connections = public and public.geturl(), 0
    app.state.passes = Passes(folder, room.house.tables.earlier_guests())
    app.add_middleware(Guard, app.state.passes, room.club, public)
    app.exception_handler(ArchieError)(_refuse)
    app.exception_handler(HTTPException)(_refuse_plainly)
    app.exception_handler(RequestValidationError)(_refuse_malformed)
    app.include_router(drills.router, dependencies=[Depends(member), Depends(between_hands)])
    for module in (study, charts, explorer, lesson):
        app.include_router(module.router, dependencies=[Depends(student)])
    # Guests may use these, each on their own hands.
    for module in (club, hands, review, tables):
        app.include_router(module.router, dependencies=[Depends(asker)])
    app.include_router(rules.router)
    app.include_router(live.router)
    app.mount("/static", StaticFiles(directory=pages.STATIC))
    app.include_router(pages.router)
    return app


async def _refuse(request: Request, error: ArchieError) -> Response:
    statuses = {UnknownHandError: 404, UnknownTableError: 404, StorageError: 507}
    return refusal(request.url.path, statuses.get(type(error), 400), str(error))


async def _refuse_plainly(request: Request, error: HTTPException) -> Response:
    return refusal(request.url.path, error.status_code, error.detail)


async def _refuse_malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"][1:])) or "the request"
    return refusal(request.url.path, 422, f"{field}: {first['msg']}")
