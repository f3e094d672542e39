"""Who is in the club, its invitation, and what the host allows."""

import asyncio
import hmac
import secrets
import time
from dataclasses import dataclass
from typing import Literal, NamedTuple

from archie.history import LOCAL
from archie.room.settings import TableError, guest_name, plain_name
from archie.room.storage import TableStore

MAX_MEMBERS = 200

Permission = Literal["members_host", "guests_study"]


class Member(NamedTuple):
    name: str
    joined: float


@dataclass(frozen=True, slots=True)
class DeviceRequest:
    """A device asks to take the place of the one that a person has lost."""

    code: str
    """Shown to the asker and to the host, who can then tell two askers apart."""
    asker: str
    person: str
    name: str
    table_id: str | None
    """Where it was asked, if not at the club's invitation."""
    words: str
    """For the host alone: all that would move."""


class Club:
    """It is kept in memory, and each change is on disk before it shows."""

    def __init__(self, store: TableStore) -> None:
        self._store, self._lock = store, asyncio.Lock()
        self.device_requests: list[DeviceRequest] = []
        """These are not stored: after a restart, a device asks again."""
        store.database.query("INSERT OR IGNORE INTO options VALUES ('invitation', ?)", _secret())
        self._read()

    @property
    def invitation(self) -> str:
        """The secret in the club's link."""
        return str(self._options["invitation"])

    def is_invitation(self, text: str) -> bool:
        return hmac.compare_digest(text.encode(), self.invitation.encode())

    def allows(self, permission: Permission) -> bool:
        return bool(self._options.get(permission))

    def has(self, person: str) -> bool:
        """The host is always in the club."""
        return person == LOCAL or person in self.members

    def named(self, name: str) -> str | None:
        wanted = plain_name(name)
        return next((key for key, m in self.members.items() if plain_name(m.name) == wanted), None)

    async def admit(self, person: str, name: str) -> None:
        """Let a person in, or give a member another name."""
        async with self._lock:
            name, member = guest_name(name), self.members.get(person)
            if self.named(name) not in (None, person):
                raise TableError(f"someone in the club is already called {name}")
            if not member and len(self.members) >= MAX_MEMBERS:
                raise TableError(f"the club is full: it takes {MAX_MEMBERS} members")
            joined = member.joined if member else time.time()
            await self._write(("REPLACE INTO members VALUES (?, ?, ?, 0)", person, name, joined))

    async def remove(self, person: str) -> None:
        """The link is replaced too, or they could come straight back."""
        removal = ("UPDATE members SET removed = 1 WHERE person = ?", person)
        await self._write(removal, _setting("invitation", _secret()))

    async def forget(self, person: str) -> None:
        await self._write(("DELETE FROM members WHERE person = ? AND NOT removed", person))

    async def replace_invitation(self) -> None:
        await self._write(_setting("invitation", _secret()))

    async def allow(self, permission: Permission, on: bool) -> None:
        await self._write(_setting(permission, on))

    async def begin_handover(self, old: str, new: str) -> None:
        """Move a membership, and note that the person's seats and hands have yet to follow."""
        await self._write(
            ("UPDATE OR REPLACE members SET person = ? WHERE person = ? AND NOT removed", new, old),
            ("REPLACE INTO handovers VALUES (?, ?)", old, new),
        )

    async def end_handover(self, old: str) -> None:
        await self._write(("DELETE FROM handovers WHERE old = ?", old))

    async def _write(self, *statements: tuple[object, ...]) -> None:
        def write() -> None:
            with self._store.database.transaction() as connection:
                for sql, *values in statements:
                    connection.execute(str(sql), values)
            self._read()

        await self._store.in_thread(write)

    def _read(self) -> None:
        query = self._store.database.query
        people = query("SELECT person, name, joined, removed FROM members ORDER BY joined")
        self.members = {key: Member(name, joined) for key, name, joined, out in people if not out}
        self.removed = {person for person, *_, is_removed in people if is_removed}
        self.handovers: list[tuple[str, str]] = query("SELECT * FROM handovers ORDER BY rowid")
        self._options = dict(query("SELECT name, value FROM options"))


def _secret() -> str:
    return secrets.token_urlsafe(16)


def _setting(name: str, value: object) -> tuple[object, ...]:
    return "REPLACE INTO options VALUES (?, ?)", name, value
