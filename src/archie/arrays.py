"""Names for the kinds of array that kernels pass around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
Float32s = NDArray[np.float32]
Records = NDArray[np.void]
AnyRecords: TypeAlias = Any
"""An array of records. Untyped, so that an element can be given its own protocol."""


def record_type(protocol: type, **arrays: tuple[type, int | tuple[int, ...]]) -> np.dtype[np.void]:
    """The record that `protocol` describes: `arrays` as given, and 64-bit integers otherwise."""
    fields: list[Any] = [
        (name, *arrays.get(name, (np.int64,))) for name in protocol.__annotations__
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))
