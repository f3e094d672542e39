"""Arithmetic on rows of buckets. Every width is a whole number of lanes."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s
from archie.kernel import inlined, subroutine
from archie.kernel.lanes import LANES, Row, across, aligned, load, row, spread, store


def whole_lanes(width: int) -> int:
    return int(-(-width // LANES) * LANES)


def packed(matrix: NDArray[np.floating], size: int = 0) -> Float32s:
    """A matrix as `times` reads it, in at least `size` cells: a few columns at a time."""
    cells = aligned(max(size, matrix.size))
    cells[: matrix.size] = matrix.reshape(len(matrix), -1, LANES).swapaxes(0, 1).ravel()
    return cells


@inlined
def total(values: Row, width: int) -> float:
    sums = spread(0)
    for at in range(0, width, LANES):
        sums += load(values, at)
    result: float = across(sums)
    return result


@inlined
def fill(into: Row, value: float, width: int) -> None:
    for at in range(0, width, LANES):
        store(into, at, value)


@inlined
def add(into: Row, scale: float, values: Row, width: int) -> None:
    for at in range(0, width, LANES):
        store(into, at, load(into, at) + scale * load(values, at))


@inlined
def assign(into: Row, scale: float, values: Row, shift: float, width: int) -> None:
    for at in range(0, width, LANES):
        store(into, at, scale * load(values, at) + shift)


@inlined
def blend(into: Row, part: float, values: Row, width: int) -> None:
    for at in range(0, width, LANES):
        store(into, at, (1 - part) * load(into, at) + part * load(values, at))


@subroutine
def times(vector: Row, height: int, matrix: Row, into: Row, width: int) -> None:
    """`vector @ matrix`, for a `packed` matrix. Four sums keep the multipliers busy."""
    for at in range(0, width, LANES):
        first = second = third = fourth = spread(0)
        for index in range(0, height, 4):
            cells = row(matrix, at * height + index * LANES)
            first += vector[index] * load(cells, 0)
            second += vector[index + 1] * load(cells, LANES)
            third += vector[index + 2] * load(cells, 2 * LANES)
            fourth += vector[index + 3] * load(cells, 3 * LANES)
        store(into, at, first + second + third + fourth)
