"""Loops over buckets that compile to vector code. Each runs the length of its first argument."""

import numpy as np

from archie.arrays import Float32s
from archie.kernel import inlined


@inlined
def total(values: Float32s) -> np.float32:
    result = np.float32(0)
    for index in range(len(values)):
        result += values[index]
    return result


@inlined
def dot(left: Float32s, right: Float32s) -> np.float32:
    result = np.float32(0)
    for index in range(len(left)):
        result += left[index] * right[index]
    return result


@inlined
def assign(into: Float32s, scale: float | np.float32, values: Float32s, shift: float = 0.0) -> None:
    for index in range(len(into)):
        into[index] = np.float32(scale) * values[index] + np.float32(shift)


@inlined
def add(into: Float32s, scale: float | np.float32, values: Float32s) -> None:
    for index in range(len(into)):
        into[index] += np.float32(scale) * values[index]


@inlined
def blend(into: Float32s, part: float, values: Float32s) -> None:
    for index in range(len(into)):
        into[index] = np.float32(1 - part) * into[index] + np.float32(part) * values[index]
