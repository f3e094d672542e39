"""Compile functions with Numba on first use, and keep the machine code between runs.

Numba takes 0.4 s to import, so nothing here touches it until a kernel is called.
"""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

from archie.kernel.folders import fingerprint

F = TypeVar("F", bound=Callable[..., Any])

_lock = threading.RLock()
_unregistered: list[tuple[Callable[..., Any], Callable[..., Any], dict[str, bool]]] = []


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
def kernel(
    *, allocates: bool = False, fastmath: bool = False, inline: bool = False
) -> Callable[[F], F]: ...
def kernel(
    function: Any = None,
    /,
    *,
    allocates: bool = False,
    fastmath: bool = False,
    inline: bool = False,
) -> Any:
    """Compile `function` when Python first calls it. It releases the GIL; kernels may call it.

    Unless it `allocates`, it can neither make nor return arrays, nor copy one slice to another.
    In exchange it skips reference counting, which halves the speed of code that passes arrays.
    Subroutines inherit both options from the kernel that calls them. With `inline`, it is merged
    into a kernel that calls it, which saves copying every field of every tuple that it takes.
    """
    if function is None:
        return functools.partial(kernel, allocates=allocates, fastmath=fastmath, inline=inline)
    return _on_first_call(function, inline, nogil=True, _nrt=allocates, fastmath=fastmath)


def brief(function: F) -> F:
    """A kernel that Python calls at every move. It keeps the GIL, which a busy thread would not
    hand back for milliseconds."""
    return _on_first_call(function, False, nogil=False, _nrt=False)


def _enrol(name: Callable[..., Any], body: Callable[..., Any], **options: bool) -> None:
    _unregistered.append((name, body, options))
    # Read the source now: if it is edited later, the old code must not be cached as the new.
    fingerprint(body.__module__)


def _on_first_call(function: F, inline: bool, **options: bool) -> F:
    compiled: Callable[..., Any] | None = None

    @functools.wraps(function)
    def call(*args: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            from archie.kernel import compiler

            with _lock:
                while _unregistered:
                    compiler.register(*_unregistered.pop())
                compiled = compiled or compiler.dispatcher(function, options)
        return compiled(*args)

    _enrol(call, function, forceinline=inline)
    return cast("F", call)
