"""The web application: the card room and the study pages, in one process."""

import contextlib
import importlib
import importlib.util
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from archie.errors import ArchieError
from archie.history import HandStore
from archie.history.database import StorageError
from archie.history.store import UnknownHandError
from archie.web import pages, rules
from archie.web.dependencies import asker, host
from archie.web.guard import Guard, public_address
from archie.web.heavy import HeavyWork
from archie.web.visitors import Passes


def create_app(data_folder: str | Path, *, public_url: str | None = None) -> FastAPI:
    """`public_url` is the address of a reverse proxy. With one, only the host's link is trusted."""
    public = public_address(public_url) if public_url else None
    folder = Path(data_folder)
    hands, heavy = HandStore(folder), HeavyWork()

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        heavy.close()
        hands.close()

    app = FastAPI(title="Archie", lifespan=lifespan, openapi_url=None)
    app.state.folder, app.state.hands, app.state.heavy = folder, hands, heavy
    app.state.passes, app.state.public = Passes(folder), public
    app.add_middleware(Guard, app.state.passes, public)
    app.exception_handler(ArchieError)(_refuse)
    app.exception_handler(RequestValidationError)(_refuse_malformed)
    for name in ("study", "charts", "drills", "hands", "review"):
        if importlib.util.find_spec(f"archie.web.{name}"):
            check = asker if name in ("hands", "review") else host
            router = importlib.import_module(f"archie.web.{name}").router
            app.include_router(router, dependencies=[Depends(check)])
    app.include_router(rules.router)
    app.mount("/static", StaticFiles(directory=pages.STATIC))
    app.include_router(pages.router)
    return app


async def _refuse(_: Request, error: ArchieError) -> JSONResponse:
    status = {UnknownHandError: 404, StorageError: 507}.get(type(error), 400)
    return JSONResponse({"detail": str(error)}, status)


async def _refuse_malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"][1:])) or "the request"
    return JSONResponse({"detail": f"{field}: {first['msg']}"}, 422)
