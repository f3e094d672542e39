"""Remember a method's results for as long as its object lives."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remembered(method: F) -> F:
    """`functools.cache` would keep a question's tables in memory long after its answer."""

    @functools.wraps(method)
    def recall(self: object, *args: object) -> object:
        results = vars(self).setdefault("_results", {})
        if (method, args) not in results:
            results[method, args] = method(self, *args)
        return results[method, args]

    return cast("F", recall)
