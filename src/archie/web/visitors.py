"""Who is asking. There are no accounts: a signed cookie tells browsers apart."""

import hashlib
import hmac
import os
import secrets
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import Response

from archie.history import LOCAL
from archie.room.commands import Visitor

HOST = "host"
_YEAR = 365 * 24 * 3600


def visitor(browser: str, *, is_host: bool) -> Visitor:
    return Visitor(browser, LOCAL if is_host else browser, is_host)


class Passes:
    """Issues and reads the cookies. Its key, kept in the data folder, is also the host's link."""

    def __init__(self, folder: Path) -> None:
        path = folder / "host.key"
        if not path.exists():
            draft = path.with_suffix(".new")
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                file.write(secrets.token_urlsafe(32))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        self.key = path.read_text(encoding="ascii").strip()
        # Cookies ignore the port, so servers on one machine need different names for theirs.
        self._cookie = f"archie-{self._sign('cookie')[:8]}"

    def is_key(self, text: str) -> bool:
        return hmac.compare_digest(text.encode(), self.key.encode())

    def read(self, connection: HTTPConnection) -> Visitor | None:
        claim, _, signature = connection.cookies.get(self._cookie, "").rpartition(".")
        if not hmac.compare_digest(signature.encode(), self._sign(claim).encode()):
            return None
        role, _, browser = claim.partition(".")
        return visitor(browser, is_host=role == HOST)

    def issue(self, connection: HTTPConnection, response: Response, *, host: bool) -> None:
        """Give this browser a pass. If it has one, it keeps its seats and is never demoted."""
        known = self.read(connection) or visitor(secrets.token_hex(16), is_host=host)
        claim = f"{HOST if host or known.is_host else 'guest'}.{known.browser}"
        response.set_cookie(
            self._cookie,
            f"{claim}.{self._sign(claim)}",
            max_age=_YEAR,
            httponly=True,
            samesite="lax",
            secure=connection.state.secure,
        )

    def _sign(self, claim: str) -> str:
        return hmac.new(self.key.encode(), claim.encode(), hashlib.sha256).hexdigest()
