"""Links to hand to other people and devices."""

import asyncio
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from fastapi import Request

from archie.web.guard import is_loopback, public_address


@dataclass(frozen=True, slots=True)
class SharedLink:
    link: str
    qr: str
    local_only: bool
    minutes: int | None
    """How long it lasts, if it expires."""


async def shared_link(
    request: Request, tunnel: str, path: str, minutes: int | None = None
) -> SharedLink:
    """At an address that others can reach: the one in use, unless that is this machine's own.

    `tunnel` is the address of one that the host has opened, if any.
    """
    address: str = request.state.address
    if tunnel.strip():
        address = public_address(tunnel if "//" in tunnel else f"https://{tunnel.strip()}").geturl()
    elif (usual := request.app.state.invitations) and (
        "https:" in usual or not request.state.secure
    ):
        address = usual
    code = await asyncio.to_thread(segno.make_qr, address + path)
    picture = code.svg_data_uri(border=3, light="#fff", omitsize=True)
    return SharedLink(address + path, picture, is_loopback(urlsplit(address).hostname), minutes)
