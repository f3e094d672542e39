"""Tables on disk. Each is one row, replaced whole, so it is never half saved."""

import asyncio
import functools
import re
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from archie.history.database import Database, StorageError
from archie.room import upgrade
from archie.room.settings import TableError
from archie.room.table import Table, decode

T = TypeVar("T")

_MIGRATIONS = (
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        saved REAL NOT NULL,
        practice INTEGER NOT NULL,
        ended INTEGER NOT NULL,
        unfiled INTEGER NOT NULL,
        state BLOB NOT NULL
    )
    """,
    """
    CREATE TABLE options (name TEXT PRIMARY KEY, value NOT NULL);
    CREATE TABLE earlier_guests (person TEXT PRIMARY KEY);
    INSERT OR IGNORE INTO earlier_guests
        SELECT owner.atom
        FROM (SELECT CAST(state AS TEXT) AS text FROM tables WHERE json_valid(CAST(state AS TEXT))),
            json_tree(text, '$.players') AS owner
        WHERE owner.key = 'owner' AND owner.atom != 'local'
    """,
    (
        """
        ALTER TABLE tables ADD host TEXT NOT NULL DEFAULT 'local';
        CREATE INDEX tables_by_kind ON tables (ended, practice, host);
        CREATE TABLE members (
            person TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            joined REAL NOT NULL,
            removed INTEGER NOT NULL
        );
        CREATE TABLE handovers (old TEXT PRIMARY KEY, new TEXT NOT NULL)
        """,
        upgrade.to_the_club,
    ),
)
_STATE = "CAST(state AS BLOB)"
_SAVE = """
    INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT (id) DO UPDATE SET saved = ?2, ended = ?4, unfiled = ?5, state = ?6, host = ?7
"""


class DamagedTableError(TableError):
    """A stored table that cannot be read. It is left as it is."""

    def __init__(self, table_id: str, state: bytes) -> None:
        found = re.search(rb'"name": ?"([^"]{1,160})"', state)
        name = found[1].decode(errors="replace") if found else f"/t/{table_id[:6]}…"
        super().__init__(f"the stored table “{name}” is damaged, and cannot be opened")


class Listed(NamedTuple):
    table: Table
    saved: float
    ended: bool


class TableStore:
    """Only one can be open on a folder. It waits for the disk in a thread of its own."""

    def __init__(self, folder: Path) -> None:
        self._claim = _claim(folder)
        try:
            self.database = Database(folder / "tables.sqlite3", _MIGRATIONS)
            # A checkpoint holds up every table, and costs little more for being rare.
            self.database.query("PRAGMA wal_autocheckpoint = 16000")
        except BaseException:
            self._claim.close()
            raise
        self._thread = ThreadPoolExecutor(1, "tables")
        self._waiting: list[tuple[tuple[object, ...], asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def save(self, table: Table, state: bytes) -> None:
        """Return once `state`, the table encoded, would survive a power cut."""
        flags = (table.settings.practice, table.ended, len(table.unfiled))
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append(((table.id, time.time(), *flags, state, table.host), saved))
        self._writer = self._writer or asyncio.create_task(self._write_waiting())
        await saved

    async def load(self, table_id: str) -> bytes | None:
        rows = await self._query(f"SELECT {_STATE} FROM tables WHERE id = ?", table_id)
        return rows[0][0] if rows else None

    async def count_open(self) -> int:
        """Apart from members' practice."""
        sql = "SELECT count(*) FROM tables WHERE ended = 0 AND (host = 'local' OR NOT practice)"
        return int((await self._query(sql))[0][0])

    async def count_open_of(self, host: str, practice: bool) -> int:
        sql = "SELECT count(*) FROM tables WHERE ended = 0 AND practice = ? AND host = ?"
        return int((await self._query(sql, practice, host))[0][0])

    async def unfiled(self) -> list[str]:
        """The ids of the tables with work left for the hand store."""
        return [row[0] for row in await self._query("SELECT id FROM tables WHERE unfiled")]

    async def of(self, person: str, *, open_only: bool = False) -> list[str]:
        """The ids of the tables that this person runs, or whose ledgers they are in."""
        sql = "SELECT id FROM tables WHERE ended <= ? AND (host = ? OR instr(state, ?))"
        rows = await self._query(sql, not open_only, person, _as_owner(person))
        return [row[0] for row in rows]

    async def games(self) -> tuple[list[Listed], list[DamagedTableError]]:
        """Every game with friends: the open and then the ended, latest first. Only read them."""
        return await self._listing("ended IN (0, 1) AND practice = 0")

    async def open_tables_of(self, person: str) -> list[Listed]:
        """Those whose ledgers have this person."""
        return (await self._listing("ended = 0 AND instr(state, ?)", _as_owner(person)))[0]

    async def practice(self, host: str) -> tuple[list[Listed], list[DamagedTableError]]:
        """As `games`, one person's open practice."""
        return await self._listing("ended = 0 AND practice = 1 AND host = ?", host)

    async def delete_practice(self, host: str) -> list[str]:
        """Delete what has ended and is filed, and return the ids."""
        doomed = "FROM tables WHERE ended = 1 AND practice = 1 AND host = ? AND NOT unfiled"

        def delete() -> list[str]:
            with self.database.transaction() as connection:
                rows = connection.execute(f"SELECT id {doomed}", [host]).fetchall()
                connection.execute(f"DELETE {doomed}", [host])
            return [row[0] for row in rows]

        return await self.in_thread(delete)

    def earlier_guests(self) -> set[str]:
        """Those who had sat as anyone but the host when 0.2.0's data was first opened."""
        return {row[0] for row in self.database.query("SELECT person FROM earlier_guests")}

    async def in_thread(self, function: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)

    def close(self) -> None:
        self._thread.shutdown()
        self.database.close()
        self._claim.close()

    async def _write_waiting(self) -> None:
        # Every table that changed during one flush shares the next.
        while self._waiting:
            batch, self._waiting = self._waiting, []
            failure = None
            try:
                await self.in_thread(self._write, [row for row, _ in batch])
            except Exception as error:
                failure = error
            for _, saved in batch:
                if not saved.cancelled():
                    saved.set_exception(failure) if failure else saved.set_result(None)
        self._writer = None

    def _write(self, rows: list[tuple[object, ...]]) -> None:
        with self.database.transaction() as connection:
            connection.executemany(_SAVE, rows)

    async def _query(self, sql: str, *values: object) -> list[Any]:
        return await self.in_thread(self.database.query, sql, *values)

    async def _listing(
        self, test: str, *values: object
    ) -> tuple[list[Listed], list[DamagedTableError]]:
        sql = f"SELECT id, {_STATE}, saved, ended FROM tables WHERE {test}"
        rows = await self._query(f"{sql} ORDER BY ended, saved DESC", *values)
        return await asyncio.to_thread(_sort_out, rows)


# Every open front page lists the games again and again, and those that have ended do not change.
_decode_ended = functools.lru_cache(maxsize=1024)(decode)


def _as_owner(person: str) -> bytes:
    return f'"owner":"{person}"'.encode()


def _sort_out(rows: list[Any]) -> tuple[list[Listed], list[DamagedTableError]]:
    whole, damaged = [], []
    for table_id, state, saved, ended in rows:
        try:
            table = _decode_ended(state) if ended else decode(state)
            whole.append(Listed(table, saved, bool(ended)))
        except ValidationError:
            damaged.append(DamagedTableError(table_id, state))
    return whole, damaged


def _claim(folder: Path) -> sqlite3.Connection:
    """Take a lock that the system frees when this process ends, however it ends."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = sqlite3.connect(folder / "server.lock", timeout=0, check_same_thread=False)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError(
                f"another Archie server is using {folder}: stop it, or give this one other --data"
            ) from None
        raise StorageError(f"cannot use {folder}: {error}") from error
    return lock
