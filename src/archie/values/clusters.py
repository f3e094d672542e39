"""Group points that lie close together."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Indices
from archie.kernel import inlined, kernel, subroutine

# Steps toward the longest axis of a cluster, and then toward the best cut across it.
_STEPS = 5


def cluster(points: NDArray[np.floating], weights: Floats, number: int) -> Indices:
    """Label each point with one of at most `number` clusters, by halving the loosest each time.

    Unlike k-means, this needs no seed, and asking for more clusters only divides those of fewer.
    """
    order, ends = np.arange(len(points)), np.zeros((number, 2), np.intp)
    room = np.zeros((3, points.shape[1]), np.float32), np.zeros(len(points)), np.zeros(number)
    labels = np.zeros(len(points), np.intp)
    _divide(np.ascontiguousarray(points, np.float32), weights + 1e-30, order, ends, *room, labels)
    return labels


def means(labels: NDArray[np.integer], weights: Floats, values: NDArray[np.floating]) -> Floats:
    """The weighted mean of each row of `values` within each label, by label and then by row."""
    totals = np.array([np.bincount(labels, weights * row) for row in values])
    return np.transpose(totals / np.maximum(np.bincount(labels, weights), 1e-300))


@kernel(fastmath=True)
def _divide(
    points: Float32s,
    weights: Floats,
    order: Indices,
    ends: Indices,
    rows: Float32s,
    along: Floats,
    spreads: Floats,
    labels: Indices,
) -> None:
    """Each cluster is a stretch of `order`, between its `ends`."""
    ends[0, 1], spreads[0] = len(order), 1
    for new in range(1, len(ends)):
        loosest = 0
        for label in range(new):
            loosest = label if spreads[label] > spreads[loosest] else loosest
        start, stop = ends[loosest, 0], ends[loosest, 1]
        members = order[start:stop]
        if not spreads[loosest] or not _spread(points, weights, members, rows[0], rows[1]):
            return
        _project(points, weights, members, rows, along)
        middle = start + _cut(weights, members, along)
        ends[loosest, 1], ends[new, 0], ends[new, 1] = middle, middle, stop
        for point in order[middle:stop]:
            labels[point] = new
        for half in (loosest, new):
            members = order[ends[half, 0] : ends[half, 1]]
            spreads[half] = _spread(points, weights, members, rows[0], rows[1])


@subroutine
def _spread(
    points: Float32s, weights: Floats, members: Indices, mean: Float32s, axis: Float32s
) -> float:
    """The weighted sum of squares about the `mean`. `axis` points to its biggest term."""
    weight = spread = biggest = 0.0
    for point in members:
        weight += weights[point]
        _mix(mean, 1 - weights[point] / weight, weights[point] / weight, points[point])
    for point in members:
        squares = np.float32(0)
        for index in range(len(mean)):
            squares += (points[point, index] - mean[index]) ** 2
        term = weights[point] * squares * (squares > 1e-9)
        spread += term
        if term > biggest:
            biggest = term
            _mix(axis, 0.0, 1.0, points[point])
    _mix(axis, 1.0, -1.0, mean)
    return spread


@inlined
def _project(
    points: Float32s, weights: Floats, members: Indices, rows: Float32s, along: Floats
) -> None:
    """Leave in `along` how far each member lies along the longest axis, by power iteration."""
    mean, axis, longer = rows[0], rows[1], rows[2]
    for _ in range(_STEPS):
        longer[:] = 0
        squares = 1e-300
        for point in members:
            distance = np.float32(0)
            for index in range(len(mean)):
                distance += (points[point, index] - mean[index]) * axis[index]
            along[point] = distance
            squares += weights[point] * distance * distance
        pulls = 0.0
        for point in members:
            pulls += weights[point] * along[point] / squares
            _mix(longer, 1.0, weights[point] * along[point] / squares, points[point])
        _mix(longer, 1.0, -pulls, mean)
        _mix(axis, 0.0, 1.0, longer)


@inlined
def _cut(weights: Floats, members: Indices, along: Floats) -> int:
    """Put first the members below a cut that is midway between the two sides, and count them."""
    cut = 0.0
    for _ in range(_STEPS):
        low = high = 0.0
        light = heavy = 1e-300
        for point in members:
            if along[point] <= cut:
                low, light = low + weights[point] * along[point], light + weights[point]
            else:
                high, heavy = high + weights[point] * along[point], heavy + weights[point]
        cut = (low / light + high / heavy) / 2
    below = 0
    for index, point in enumerate(members):
        if along[point] <= cut:
            members[index], members[below] = members[below], point
            below += 1
    return min(max(below, 1), len(members) - 1)


@inlined
def _mix(into: Float32s, kept: float, scale: float, values: Float32s) -> None:
    for index in range(len(into)):
        into[index] = np.float32(kept) * into[index] + np.float32(scale) * values[index]
