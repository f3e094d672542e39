"""The addresses that a browser opens: the links that sign it in, and the shell of every page."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from archie.room.commands import HOST, Visitor
from archie.room.room import Room, UnknownTableError
from archie.web.club import check_invitation
from archie.web.dependencies import CardRoom, Signer
from archie.web.refusals import message_page
from archie.web.visitors import LINK_MINUTES, Passes, new_guest

STATIC = Path(__file__).parent / "static"
_SHELL = (STATIC / "index.html").read_bytes()
_SECTIONS = (
    *("", "club", "study", "charts", "explorer", "lesson"),
    *("hands", "review", "drills", "results"),
)

# Some Windows machines call these plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("application/manifest+json", ".webmanifest")

router = APIRouter()


@router.api_route("/host/{key}", methods=["GET", "POST"])
async def hosts_link(key: str, request: Request, room: CardRoom, passes: Signer) -> Response:
    if not passes.is_key(key):
        raise HTTPException(
            403, "this is not the host's link. Archie prints the right one each time that it starts"
        )
    return await _sign_in(request, room, passes, HOST, "/")


@router.api_route("/me/{token}", methods=["GET", "POST"])
@router.api_route("/t/{table_id}/me/{token}", methods=["GET", "POST"])
async def personal_link(token: str, request: Request, room: CardRoom, passes: Signer) -> Response:
    if not (who := passes.read_token(token)):
        raise HTTPException(
            403,
            f"a personal link lasts {LINK_MINUTES} minutes, and this one no longer works. "
            "Make another on your first device, or open the invitation and ask the host",
        )
    table_id = request.path_params.get("table_id")
    return await _sign_in(request, room, passes, who, f"/t/{table_id}" if table_id else "/")


@router.get("/t/{table_id}")
async def invitation(table_id: str, request: Request, room: CardRoom, passes: Signer) -> Response:
    if not await room.exists(table_id):
        raise UnknownTableError
    return _welcome(request, passes)


@router.get("/join/{secret}")
async def club_link(secret: str, request: Request, room: CardRoom, passes: Signer) -> Response:
    if (who := request.state.visitor) and room.club.has(who.player):
        # A member may keep the link as their way in, even once it has been replaced.
        return await _sign_in(request, room, passes, who, "/")
    check_invitation(secret, room)
    return _welcome(request, passes)


@router.get("/worker.js")
async def service_worker() -> Response:
    """A worker serves only the pages at or below its own address."""
    return FileResponse(STATIC / "worker.js")


@router.get("/{path:path}")
async def page(path: str) -> Response:
    if path.partition("/")[0] not in _SECTIONS:
        raise HTTPException(404, "there is no such page")
    return HTMLResponse(_SHELL)


def _welcome(request: Request, passes: Passes) -> Response:
    response = HTMLResponse(_SHELL)
    passes.issue(request, response, request.state.visitor or new_guest())
    return response


async def _sign_in(
    request: Request, room: Room, passes: Passes, who: Visitor, destination: str
) -> Response:
    """Make this browser `who`'s. If it is another player's, ask first."""
    now: Visitor | None = request.state.visitor
    is_other = request.method == "GET" and now is not None and now != who
    if now and is_other and (room.club.has(now.player) or await room.house.tables.of(now.player)):
        whose = "the host" if who.is_host else "another player"
        return message_page(
            409,
            f"This link is for {whose}, but this browser already has a player of its own. "
            "If you go on, it will no longer reach that player's seats and hands.",
            button=f"Go on as {whose}",
        )
    response = RedirectResponse(destination, 303)
    passes.issue(request, response, who)
    return response
