"""Where compiled code and tables are kept: a folder for each version of each module's source."""

import contextlib
import functools
import hashlib
import importlib.util
import logging
import os
import re
import shutil
import sys
import time
import uuid
from pathlib import Path

import platformdirs

log = logging.getLogger(__name__)

UNUSED_DAYS = 30
"""A folder that nothing has used for this long is removed."""

_SOURCES = Path(__file__).parents[2]
_FROM = re.compile(r"^from ((?:archie|\.)[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)
_IMPORT = re.compile(r"^import (archie[\w.]*)", re.MULTILINE)
_OURS = re.compile(r"(archie|benchmarks|tests)\.[\w.]+-[0-9a-f]{16}")


def cache_folder() -> Path:
    """`ARCHIE_CACHE` overrides the platform's usual place."""
    return Path(os.environ.get("ARCHIE_CACHE") or platformdirs.user_cache_path("archie"))


def folder_for(module: str) -> Path:
    """The folder for `module` as it is now. Asking for it counts as using it."""
    folder = cache_folder() / f"{module}-{fingerprint(module)}"
    with contextlib.suppress(OSError):
        os.utime(folder)
    return folder


def keep(path: Path, contents: bytes) -> None:
    """Write a file of the cache whole or not at all. Failing to only costs time."""
    draft = path.with_name(f"{uuid.uuid4()}.part")
    try:
        if not path.parent.exists():
            _remove_unused()
            path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(contents)
        draft.replace(path)
    except OSError as error:
        log.info(
            "Cannot write to %s (%s), so compiled code is not kept.", cache_folder(), error.strerror
        )
        with contextlib.suppress(OSError):
            draft.unlink()


@functools.cache
def fingerprint(module: str) -> str:
    """A hash of the source of `module` and of every Archie module that it reaches.

    A kernel's machine code holds that of its subroutines, and the constants that they import.
    """
    reached, waiting = set(), [module]
    while waiting:
        name = waiting.pop()
        if name not in reached:
            reached.add(name)
            waiting += _imports(name)
    source = "".join(_source(name) for name in sorted(reached))
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def _remove_unused() -> None:
    oldest = time.time() - UNUSED_DAYS * 86_400
    for folder in cache_folder().glob("*-*"):
        with contextlib.suppress(OSError):
            if _OURS.fullmatch(folder.name) and folder.stat().st_mtime < oldest:
                shutil.rmtree(folder)


@functools.cache
def _imports(module: str) -> list[str]:
    path, found = _path(module), _IMPORT.findall(_source(module))
    package = module if path and path.stem == "__init__" else module.rpartition(".")[0]
    for origin, wrapped, names in _FROM.findall(_source(module)):
        origin = importlib.util.resolve_name(origin, package)
        members = [f"{origin}.{name}" for name in re.findall(r"\w+", wrapped or names)]
        found += [member if _path(member) else origin for member in members]
    return found


@functools.cache
def _source(module: str) -> str:
    path = _path(module)
    return path.read_text(encoding="utf-8") if path else ""


@functools.cache
def _path(module: str) -> Path | None:
    parent, _, name = module.rpartition(".")
    if module.partition(".")[0] != "archie":
        file = getattr(sys.modules.get(module), "__file__", None)
        return Path(file) if file and Path(file).is_file() else None
    # Listed rather than opened: on Windows and macOS, `archie.Deal` would find `deal.py`.
    folder = _SOURCES.joinpath(*parent.split("."))
    if f"{name}.py" in _listing(folder):
        return folder / f"{name}.py"
    is_package = name in _listing(folder) and "__init__.py" in _listing(folder / name)
    return folder / name / "__init__.py" if is_package else None


@functools.cache
def _listing(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()} if folder.is_dir() else set()
