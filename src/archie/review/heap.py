"""Keep glibc from hoarding the memory that solves have freed. Elsewhere these do nothing."""

import contextlib
import ctypes
import sys

_M_ARENA_MAX = -8


def share_between_threads() -> None:
    """Each thread would otherwise keep a heap of its own, as large as its largest solve."""
    _call("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):
            getattr(ctypes.CDLL(None), name)(*arguments)
