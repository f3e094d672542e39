"""Remember dear results, so that two threads that want the same one do not both work it out."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Once(Generic[T]):
    """The latest few, by key. Work that is stopped leaves nothing, and the next asker does it."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._slots: dict[Hashable, tuple[threading.Lock, list[T]]] = {}

    def peek(self, key: Hashable) -> T | None:
        return next(iter(self._slots.get(key, (None, []))[1]), None)

    def clear(self) -> None:
        with self._lock:
            self._slots.clear()

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        with self._lock:
            lock, found = self._slots[key] = self._slots.pop(key, (threading.Lock(), []))
            if len(self._slots) > self._size:
                del self._slots[next(iter(self._slots))]
        with lock:
            if not found:
                found.append(work())
            return found[0]
