"""The user's data folder, and the SQLite files in it."""

import contextlib
import os
import pickle
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
import platformdirs

from archie.arrays import Ints
from archie.errors import ArchieError

_PATIENCE = 30

Migration: TypeAlias = str | tuple[str, Callable[[sqlite3.Connection], None]]
"""Statements split by semicolons, and perhaps a function that does what SQL cannot."""


class StorageError(ArchieError):
    """Data that cannot be read or saved, as on a full disk. Nothing was half written."""


def data_folder() -> Path:
    """Where hands and tables are kept. `ARCHIE_DATA` overrides the platform's usual place."""
    return Path(os.environ.get("ARCHIE_DATA") or platformdirs.user_data_path("archie"))


class Spool:
    """A list of rows that is kept in a file. Append them all, then read them."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._length = file, 0

    def append(self, row: object) -> None:
        pickle.dump(row, self._file)
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._length))


class Database:
    """One connection that any thread may use, to a file that other processes may write too.

    `migrations[n]` takes version n to n + 1.
    A commit survives a killed process and a power cut.
    """

    def __init__(self, path: Path, migrations: Sequence[Migration]) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._errors():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            with self._errors():
                self._use_write_ahead_log()
                self._connection.execute("PRAGMA synchronous = FULL")
                self._connection.execute("PRAGMA fullfsync = ON")
                self._connection.execute("PRAGMA foreign_keys = ON")
                self._connection.execute("PRAGMA secure_delete = ON")
            if self._version() != len(migrations):
                self._migrate(migrations)
        except BaseException:
            self.close()
            raise

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._lock, self._errors():
            return self._connection.execute(sql, values).fetchall()

    def integers(self, columns: Sequence[str], source: str, *values: object) -> Ints:
        """`SELECT columns FROM source`, as an array with a row for each column. NULL reads as 0.

        Each column comes as one text: fetching rows is ten times slower, and waits for the GIL.
        """
        joined = (f"group_concat(coalesce(CAST({column} AS INTEGER), 0))" for column in columns)
        [texts] = self.query(f"SELECT {', '.join(joined)} FROM {source}", *values)
        return np.array([np.fromstring(text or "", np.int64, sep=",") for text in texts])

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Commit all that the block writes, or none of it."""
        with self._lock, self._errors(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    @contextlib.contextmanager
    def snapshot(self) -> Iterator[None]:
        """Let the queries in the block all see the same data, whoever writes meanwhile."""
        with self._lock, self._errors(), self._connection:
            self._connection.execute("BEGIN")
            yield

    @contextlib.contextmanager
    def spool(self) -> Iterator[Spool]:
        """A place to gather the rows of a large write, on the database's own disk."""
        with self._errors(), tempfile.TemporaryFile(dir=self.path.parent) as file:
            yield Spool(file)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait its turn for this one, so two processes starting at once must retry.
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def _migrate(self, migrations: Sequence[Migration]) -> None:
        with self.transaction() as connection:
            version = self._version()
            if version > len(migrations):
                raise StorageError(f"{self.path} was written by a newer Archie: upgrade to use it")
            for migration in migrations[version:]:
                statements, finish = (migration, None) if isinstance(migration, str) else migration
                for statement in statements.split(";"):
                    connection.execute(statement)
                if finish:
                    finish(connection)
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise StorageError(f"cannot use {self.path}: {error}") from error
