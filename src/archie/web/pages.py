"""The addresses that a browser opens: the links that sign it in, and the shell of every page."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

from archie.room.commands import HOST, Visitor
from archie.room.room import Room
from archie.web.dependencies import Asker, CardRoom, Signer, barred_from_study
from archie.web.refusals import message_page
from archie.web.visitors import LINK_MINUTES, Passes, new_guest

STATIC = Path(__file__).parent / "static"
_SHELL = (STATIC / "index.html").read_bytes()
_SECTIONS = ("", "study", "charts", "explorer", "lesson", "hands", "review", "drills", "results")

# Some Windows machines call these plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

router = APIRouter()


class Me(BaseModel):
    host: bool
    study: bool
    """Whether Study, Charts and the explorer belong in this person's menu."""
    barred: str | None
    """Why they may not be used just now."""


@router.get("/api/me")
async def me(who: Asker, room: CardRoom) -> Me:
    barred = await barred_from_study(who, room)
    return Me(host=who.is_host, study=who.is_host or room.guests_study, barred=barred)


@router.api_route("/host/{key}", methods=["GET", "POST"])
async def hosts_link(key: str, request: Request, room: CardRoom, passes: Signer) -> Response:
    if not passes.is_key(key):
        raise HTTPException(
            403, "this is not the host's link. Archie prints the right one each time that it starts"
        )
    return await _sign_in(request, room, passes, HOST, "/")


@router.api_route("/t/{table_id}/me/{token}", methods=["GET", "POST"])
async def personal_link(
    table_id: str, token: str, request: Request, room: CardRoom, passes: Signer
) -> Response:
    if not (who := passes.read_token(token)) or not await room.exists(table_id):
        raise HTTPException(
            403,
            f"a personal link lasts {LINK_MINUTES} minutes, and this one no longer works. "
            "Make another on your first device, or open the invitation and ask the host",
        )
    return await _sign_in(request, room, passes, who, f"/t/{table_id}")


@router.get("/t/{table_id}")
async def invitation(table_id: str, request: Request, room: CardRoom, passes: Signer) -> Response:
    if not await room.exists(table_id):
        raise HTTPException(404, "there is no table at this link. Check that you have all of it")
    response = HTMLResponse(_SHELL)
    passes.issue(request, response, request.state.visitor or new_guest())
    return response


@router.get("/{path:path}")
async def page(path: str) -> Response:
    if path.partition("/")[0] not in _SECTIONS:
        raise HTTPException(404, "there is no such page")
    return HTMLResponse(_SHELL)


async def _sign_in(
    request: Request, room: Room, passes: Passes, who: Visitor, destination: str
) -> Response:
    """Make this browser `who`'s. If it is another player's, ask first."""
    now: Visitor | None = request.state.visitor
    is_other = request.method == "GET" and now is not None and now != who
    if now and is_other and (now.is_host or await room.house.tables.of(now.player)):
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
