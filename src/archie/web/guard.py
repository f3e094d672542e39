"""The checks that every request passes before it reaches a route."""

import ipaddress
import socket
from urllib.parse import SplitResult, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from archie.errors import ArchieError
from archie.room.club import Club
from archie.web.refusals import refusal
from archie.web.visitors import Passes

MAX_HOST_BODY = 256 * 2**20
MAX_MEMBER_BODY = 16 * 2**20
MAX_GUEST_BODY = 64 * 2**10

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto")
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        b"base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"private, no-cache"),
]


def public_address(url: str) -> SplitResult:
    """The address at which a reverse proxy or a tunnel shows this server."""
    parts = _split(url.strip().lower().rstrip("/"))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query:
        raise ArchieError(f"the public URL must be like https://poker.example.org, not {url!r}")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return parts._replace(netloc=parts.netloc.removesuffix(default_port))


class Guard:
    """Checks Host, Origin and size, and leaves `visitor`, `address` and `secure` in the state."""

    def __init__(
        self, app: ASGIApp, passes: Passes, club: Club, public: SplitResult | None
    ) -> None:
        self._app, self._passes, self._club, self._public = app, passes, club, public
        machine = socket.gethostname().lower().removesuffix(".local")
        self._names = {"localhost", machine, f"{machine}.local", public and public.hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        state = connection.state
        state.visitor, state.address = self._passes.read(connection), _as_typed(connection)
        state.secure = state.address.startswith("https:")
        most, received = self._most_bytes(connection), 0
        too_large = HTTPException(413, f"a request may hold at most {most:,} bytes")

        async def receive_within_limit() -> Message:
            # A tunnel may send a request in chunks, without saying how long it is.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise too_large
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        fault = self._fault(connection)
        if fault is None and int(connection.headers.get("content-length", 0)) > most:
            fault = too_large.status_code, too_large.detail
        if fault is None:
            return await self._app(scope, receive_within_limit, send_with_headers)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        return await refusal(scope["path"], *fault)(scope, receive, send_with_headers)

    def _fault(self, connection: HTTPConnection) -> tuple[int, str] | None:
        headers = connection.headers
        host = headers.get("host", "").lower()
        name = _split(f"//{host}").hostname
        # A stranger's site can point its own name at this machine, though it gets no pass by that.
        is_proxied = any(header in headers for header in _PROXY_HEADERS)
        if not name or not (name in self._names or _address(name) or is_proxied):
            return 400, f"this server is not {host!r}; to use that name, give --public-url"
        own = (f"http://{host}", f"https://{host}", connection.state.address)
        if headers.get("origin") not in (None, *own, self._public and self._public.geturl()):
            return 403, "refused a request from another site; behind a proxy, give --public-url"
        return None

    def _most_bytes(self, connection: HTTPConnection) -> int:
        if (who := connection.state.visitor) is None or not self._club.has(who.player):
            return MAX_GUEST_BODY
        return MAX_HOST_BODY if who.is_host else MAX_MEMBER_BODY


def _as_typed(connection: HTTPConnection) -> str:
    """This server's address as the visitor's browser has it. Another site cannot set these."""
    headers = connection.headers
    scheme = "https" if headers.get("x-forwarded-proto") == "https" else "http"
    return f"{scheme}://{headers.get('x-forwarded-host') or headers.get('host')}".lower()


def is_loopback(name: str | None) -> bool:
    address = _address(name or "")
    return name == "localhost" or (address is not None and address.is_loopback)


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _split(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")
