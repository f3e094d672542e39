"""The whole data folder as one file, and back."""

import contextlib
import os
import re
import sqlite3
import tempfile
import zipfile
import zlib
from pathlib import Path

from archie.history.database import StorageError

_PATTERNS = ("*.sqlite3", "*.key", "members/*/*.sqlite3")
_NAME = re.compile(r"(members/\w+/)?[\w-]+\.(sqlite3|key)")


def back_up(folder: Path, file: Path) -> None:
    """Write the folder as it is at one moment, even while a server is using it."""
    if file.exists():
        raise StorageError(f"{file} already exists: choose another name")
    if not _files(folder):
        raise StorageError(f"there is nothing of Archie's in {folder}")
    if not file.parent.is_dir():
        raise StorageError(f"there is no folder {file.parent}")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as work, contextlib.ExitStack() as stack:
            draft, copy = Path(work, "draft"), Path(work, "copy")
            # It holds the keys.
            draft.touch(0o600)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for path, snapshot in _snapshots(folder, stack).items():
                    if snapshot:
                        with contextlib.closing(sqlite3.connect(copy)) as target:
                            snapshot.backup(target)
                    archive.write(copy if snapshot else path, path.relative_to(folder).as_posix())
                    copy.unlink(missing_ok=True)
            _move_into_place(draft, file)
    except sqlite3.Error as error:
        raise StorageError(f"cannot back up {folder}: {error}") from error


def restore(file: Path, folder: Path) -> None:
    """Unpack a backup into a folder that holds no data of Archie's."""
    if _files(folder) or any(folder.glob("*.sqlite3-wal")):
        raise StorageError(
            f"{folder} already holds Archie's data: move it away, or choose another with --data"
        )
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            if not names or not all(map(_NAME.fullmatch, names)):
                raise zipfile.BadZipFile("it holds other files")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as work:
                archive.extractall(work)
                for name in names:
                    Path(work, name).chmod(0o600)
                    (folder / name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    _move_into_place(Path(work, name), folder / name)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise StorageError(f"{file} is not a whole backup of Archie's: {error}") from None


def _files(folder: Path) -> list[Path]:
    found = sorted(path for pattern in _PATTERNS for path in folder.glob(pattern))
    return [path for path in found if _NAME.fullmatch(path.relative_to(folder).as_posix())]


def _snapshots(folder: Path, stack: contextlib.ExitStack) -> dict[Path, sqlite3.Connection | None]:
    """Each file, and for a database a connection that goes on seeing it as it is now."""

    def connect(path: Path) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=30, isolation_level=None)
        return stack.enter_context(contextlib.closing(connection))

    def begin(path: Path) -> sqlite3.Connection:
        connection = connect(path)
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        return connection

    # For this moment no table can move, so the stored hands are those that the tables have played.
    with contextlib.ExitStack() as moment:
        if (tables := folder / "tables.sqlite3").exists():
            lock = connect(tables)
            lock.execute("BEGIN IMMEDIATE")
            moment.callback(lock.rollback)
        return {path: begin(path) if path.suffix == ".sqlite3" else None for path in _files(folder)}


def _move_into_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
