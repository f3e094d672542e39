"""Who is asking. There are no accounts: a signed cookie, the pass, names a person.

The host is one person on any number of devices. Their passes are signed with the key in the host's
link, so a new link ends them. Guests' passes have a key of their own, and outlast it.
"""

import hashlib
import hmac
import os
import secrets
import time
from collections.abc import Collection
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import Response

from archie.history import LOCAL
from archie.room.commands import HOST, Visitor

LINK_MINUTES = 15
_YEAR = 365 * 24 * 3600


def new_guest() -> Visitor:
    return Visitor(secrets.token_hex(16))


class Passes:
    """Issues and reads cookies and personal links.

    In 0.2.0 one key signed everything, and any browser on the host's machine got a host's pass.
    Those among `earlier_guests` had seats of their own, so they stay the guests that they were.
    """

    def __init__(self, folder: Path, earlier_guests: Collection[str] = ()) -> None:
        host_file = folder / "host.key"
        self._guest_key = _key(folder / "guests.key", _stored(host_file))
        self.key = _key(host_file)
        self._earlier_guests = earlier_guests
        # Cookies ignore the port, so servers on one machine need different names for theirs.
        self._cookie = f"archie-{_sign(self._guest_key, 'cookie')[:8]}"

    def is_key(self, text: str) -> bool:
        return _same(text, self.key)

    def read(self, connection: HTTPConnection) -> Visitor | None:
        return self._bearer(connection.cookies.get(self._cookie, ""), "")

    def issue(self, connection: HTTPConnection, response: Response, who: Visitor) -> None:
        response.set_cookie(
            self._cookie,
            self._pass(who, ""),
            max_age=_YEAR,
            httponly=True,
            samesite="lax",
            secure=connection.state.secure,
        )

    def personal_token(self, who: Visitor) -> str:
        """For a link that makes another device this person's, if it is opened soon."""
        expiry = int(time.time()) + 60 * LINK_MINUTES
        return f"{expiry}-{self._pass(who, f'{expiry}-')}"

    def read_token(self, token: str) -> Visitor | None:
        expiry, _, rest = token.partition("-")
        who = self._bearer(rest, f"{expiry}-")
        return who if who and time.time() < int(expiry) else None

    def _pass(self, who: Visitor, purpose: str) -> str:
        role, key = ("host", self.key) if who.is_host else ("guest", self._guest_key)
        return f"{role}.{who.player}.{_sign(key, f'{purpose}{role}.{who.player}')}"

    def _bearer(self, text: str, purpose: str) -> Visitor | None:
        claim, _, signature = text.rpartition(".")
        role, _, person = claim.partition(".")
        if person != LOCAL and (role == "guest" or person in self._earlier_guests):
            who, key = Visitor(person), self._guest_key
        else:
            who, key = HOST, self.key
        is_signed = role in ("host", "guest") and _same(signature, _sign(key, purpose + claim))
        return who if is_signed else None


def _key(path: Path, inherited: str = "") -> str:
    if not _stored(path):
        draft = path.with_suffix(".new")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(inherited or secrets.token_urlsafe(32))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return _stored(path)


def _stored(path: Path) -> str:
    return path.read_text(encoding="ascii").strip() if path.exists() else ""


def _sign(key: str, claim: str) -> str:
    return hmac.new(key.encode(), claim.encode(), hashlib.sha256).hexdigest()


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())
