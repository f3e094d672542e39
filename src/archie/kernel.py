"""Compile functions with Numba on first use, and keep the machine code between runs.

Numba takes 0.4 s to import, so nothing here touches it until a kernel is called.
"""

import functools
import hashlib
import logging
import os
import re
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numpy as np
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)

_SOURCES = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from (archie[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)
_lock = threading.RLock()
_unregistered: list[tuple[Callable[..., Any], Callable[..., Any], dict[str, Any]]] = []


def subroutine(function: F) -> F:
    """Let kernels call `function`. Called from Python, it runs as plain Python."""
    _enrol(function, function)
    return function


def inlined(function: F) -> F:
    """A `subroutine` that is always merged into its caller, for the hottest loops."""
    _enrol(function, function, forceinline=True)
    return function


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, allocates: bool = False, fastmath: bool = False) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, allocates: bool = False, fastmath: bool = False) -> Any:
    """Compile `function` when Python first calls it. It releases the GIL; kernels may call it.

    Unless it `allocates`, it can neither make nor return arrays, nor copy one slice to another.
    In exchange it skips reference counting, which halves the speed of code that passes arrays.
    Subroutines inherit both options from the kernel that calls them.
    """
    if function is None:
        return functools.partial(kernel, allocates=allocates, fastmath=fastmath)
    options = {"nogil": True, "_nrt": allocates, "fastmath": fastmath}
    return _on_first_call(function, lambda *_: _dispatcher(function, **options))


def brief(function: F) -> F:
    """A kernel that Python calls at every move, where a call would cost more than the work.

    It keeps the GIL, and skips Numba's look at the types of its arguments. So each must be an
    integer, or an array of the same type and layout in every call.
    """

    def build(*args: Any) -> Any:
        import numba

        types = [numba.typeof(arg) if isinstance(arg, np.ndarray) else numba.int64 for arg in args]
        return _dispatcher(function, nogil=False, _nrt=False).compile(tuple(types))

    return _on_first_call(function, build)


def cache_folder() -> Path:
    """Where compiled code is kept. `ARCHIE_CACHE` overrides the platform's usual place."""
    return Path(os.environ.get("ARCHIE_CACHE") or platformdirs.user_cache_path("archie"))


def _enrol(name: Callable[..., Any], body: Callable[..., Any], **options: bool) -> None:
    _unregistered.append((name, body, options))
    # Read the source now: if it is edited later, the old code must not be cached as the new.
    _fingerprint(body.__module__)


def folder_for(module: str) -> Path:
    """Numba notices edits to a kernel's own file only, so the folder names all that it imports."""
    return cache_folder() / f"{module}-{_fingerprint(module)}"


def _on_first_call(function: F, build: Callable[..., Any]) -> F:
    """Stand in for `function`, with what `build` makes of the first call's arguments."""
    compiled: Callable[..., Any] | None = None

    @functools.wraps(function)
    def call(*args: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _lock:
                compiled = compiled or build(*args)
        return compiled(*args)

    _enrol(call, function)
    return cast("F", call)


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    import numba

    _announce_compiling()
    while _unregistered:
        _register(*_unregistered.pop())
    dispatcher = numba.njit(error_model="numpy", **options)(function)
    folder = folder_for(function.__module__)
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Refused this folder, Numba would pick another, where edits go unnoticed.
        tempfile.TemporaryFile(dir=folder).close()
        dispatcher.enable_caching()
    except (OSError, RuntimeError):
        log.info("Cannot write to %s, so compiled code is not kept.", cache_folder())
    finally:
        numba.config.CACHE_DIR = users_folder
    return dispatcher


@functools.cache
def _announce_compiling() -> None:
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, compiling: Any) -> None:
            if "nogil" in compiling.data["dispatcher"].targetoptions:
                log.info("Compiling for this machine. This happens once and can take 20 seconds.")

        def on_end(self, compiling: Any) -> None:
            pass

    event.register("numba:compile", Announcer())


def _register(name: Callable[..., Any], body: Callable[..., Any], options: dict[str, Any]) -> None:
    from numba.extending import overload

    options = {"error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": False, **options}
    overload(name, jit_options=options, strict=False)(lambda *args, **kwargs: body)


@functools.cache
def _fingerprint(module: str) -> str:
    """A hash of the source of `module` and of every Archie module that it reaches."""
    reached, waiting = set(), [module]
    while waiting:
        name = waiting.pop()
        if name not in reached:
            reached.add(name)
            waiting += _imports(name)
    source = "".join(_source(name) for name in sorted(reached))
    return hashlib.sha256(source.encode()).hexdigest()[:16]


@functools.cache
def _imports(module: str) -> list[str]:
    found = []
    for package, wrapped, names in _IMPORT.findall(_source(module)):
        found.append(package)
        if not _source(package):
            found += [f"{package}.{name}" for name in re.findall(r"\w+", wrapped or names)]
    return found


@functools.cache
def _source(module: str) -> str:
    path = _SOURCES / f"{module.replace('.', '/')}.py"
    return path.read_text(encoding="utf-8") if path.is_file() else ""
