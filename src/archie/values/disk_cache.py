"""Keep tables that take a second to build, so that a command does not build them at every start."""

import contextlib
import functools
import io
import zipfile
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from archie.game.rules import PRESETS, Rules
from archie.kernel.folders import folder_for, keep

Arrays: TypeAlias = tuple[NDArray[Any], ...]

# Only presets go to disk: there is no end of house rules, and each takes 20 MB.
_NAMES = {Rules.preset(name).showdown_rules: name for name in reversed(PRESETS)}


def disk_cached(build: Callable[[Rules], Arrays]) -> Callable[[Rules], Arrays]:
    """Remember arrays that depend only on how hands are paid, until `build`'s source changes."""

    @functools.lru_cache(maxsize=6)
    def fetch(rules: Rules) -> Arrays:
        if rules not in _NAMES:
            return build(rules)
        path = folder_for(build.__module__) / f"{build.__name__}-{_NAMES[rules]}.npz"
        damaged = (OSError, ValueError, EOFError, zipfile.BadZipFile)
        with contextlib.suppress(*damaged), np.load(path, allow_pickle=False) as archive:
            return tuple(archive.values())
        arrays, saved = build(rules), io.BytesIO()
        np.savez(saved, *arrays)
        keep(path, saved.getvalue())
        return arrays

    return lambda rules: fetch(rules.showdown_rules)
