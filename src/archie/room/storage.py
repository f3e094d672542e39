"""Tables on disk. Each is one row, replaced whole, so it is never half saved."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from archie.history.database import Database, StorageError
from archie.room.table import Table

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
)
_SAVE = """
    INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6)
    ON CONFLICT (id) DO UPDATE SET saved = ?2, ended = ?4, unfiled = ?5, state = ?6
"""
_TABLE = TypeAdapter(Table)


class Listed(NamedTuple):
    table: Table
    saved: float
    ended: bool


def encode(table: Table) -> bytes:
    return _TABLE.dump_json(table)


def decode(state: bytes) -> Table:
    return _TABLE.validate_json(state)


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
        self._waiting.append(((table.id, time.time(), *flags, state), saved))
        self._writer = self._writer or asyncio.create_task(self._write_waiting())
        await saved

    async def load(self, table_id: str) -> bytes | None:
        rows = await self._query("SELECT state FROM tables WHERE id = ?", table_id)
        return rows[0][0] if rows else None

    async def count_open(self) -> int:
        return int((await self._query("SELECT count(*) FROM tables WHERE NOT ended"))[0][0])

    async def unfiled(self) -> list[str]:
        """The ids of the tables with hands that have not reached the hand store."""
        return [row[0] for row in await self._query("SELECT id FROM tables WHERE unfiled")]

    async def recent(self, limit: int, *, practice_only: bool = False) -> list[Listed]:
        """Open tables, then finished games with friends, each latest first."""
        rows = await self._query(
            """SELECT state, saved, ended FROM tables WHERE NOT (ended AND practice)
            AND practice >= ? ORDER BY ended, saved DESC LIMIT ?""",
            *(practice_only, limit),
        )
        return [Listed(decode(state), saved, bool(ended)) for state, saved, ended in rows]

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
                await self._in_thread(self._write, [row for row, _ in batch])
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
        return await self._in_thread(self.database.query, sql, *values)

    async def _in_thread(self, function: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)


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
