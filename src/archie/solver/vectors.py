"""Loops over buckets that compile to vector code. Each runs the length of its first argument."""

import numpy as np

from archie.kernel import inlined
from archie.solver.graph import Singles


@inlined
def total(values: Singles) -> np.float32:
    result = np.float32(0)
    for index in range(len(values)):
        result += values[index]
    return result


@inlined
def dot(left: Singles, right: Singles) -> np.float32:
    result = np.float32(0)
    for index in range(len(left)):
        result += left[index] * right[index]
    return result


@inlined
def assign(into: Singles, scale: float | np.float32, values: Singles, shift: float = 0.0) -> None:
    for index in range(len(into)):
        into[index] = np.float32(scale) * values[index] + np.float32(shift)


@inlined
def add(into: Singles, scale: float | np.float32, values: Singles) -> None:
    for index in range(len(into)):
        into[index] += np.float32(scale) * values[index]


@inlined
def blend(into: Singles, part: float, values: Singles) -> None:
    for index in range(len(into)):
        into[index] = np.float32(1 - part) * into[index] + np.float32(part) * values[index]
