"""The addresses that a browser opens. Each is the same shell, which loads the page itself."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

from archie.web.dependencies import Asker, CardRoom

STATIC = Path(__file__).parent / "static"
_SHELL = (STATIC / "index.html").read_bytes()
_SECTIONS = ("", "study", "charts", "hands", "review", "drills", "results")

# Some Windows machines call these plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

router = APIRouter()


class Me(BaseModel):
    host: bool


@router.get("/api/me")
async def me(visitor: Asker) -> Me:
    return Me(host=visitor.is_host)


@router.get("/host/{key}")
async def sign_in(key: str, request: Request) -> Response:
    """Make this browser the host's, wherever it is."""
    if not request.app.state.passes.is_key(key):
        raise HTTPException(403, "this is not the host's link")
    response = RedirectResponse("/", 303)
    request.app.state.passes.issue(request, response, host=True)
    return response


@router.get("/t/{table_id}")
async def invitation(table_id: str, request: Request, room: CardRoom) -> Response:
    if not await room.exists(table_id):
        return HTMLResponse(_SHELL, 404)
    response = HTMLResponse(_SHELL)
    request.app.state.passes.issue(request, response, host=False)
    return response


@router.get("/{path:path}")
async def page(path: str, request: Request) -> Response:
    if path.partition("/")[0] not in _SECTIONS:
        raise HTTPException(404, "there is no such page")
    response = HTMLResponse(_SHELL)
    # A guest on the host's own machine stays a guest, unless they go to the front page.
    if request.state.local and (not path or request.state.visitor.is_host):
        request.app.state.passes.issue(request, response, host=True)
    return response
