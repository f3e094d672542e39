"""Group points that lie close together."""

import heapq

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Indices


def cluster(points: NDArray[np.floating], weights: Floats, number: int) -> Indices:
    """Label each point with one of at most `number` clusters, by halving the loosest each time.

    Unlike k-means, this needs no seed, and asking for more clusters only divides those of fewer.
    """
    members = [np.arange(len(points))]
    loosest = [(-1.0, 0)]
    while loosest and len(members) < number:
        label = heapq.heappop(loosest)[1]
        group = members[label]
        side = _halve(points[group], weights[group])
        if side.all() or not side.any():
            continue
        members[label] = group[side]
        members.append(group[~side])
        for half in (label, len(members) - 1):
            spread = float(np.square(_centred(points[members[half]], weights[members[half]])).sum())
            if spread > 1e-12 * weights[members[half]].sum():
                heapq.heappush(loosest, (-spread, half))
    labels = np.empty(len(points), np.intp)
    for label, group in enumerate(members):
        labels[group] = label
    return labels


def means(labels: NDArray[np.integer], weights: Floats, values: NDArray[np.floating]) -> Floats:
    """The weighted mean of each row of `values` within each label, by label and then by row."""
    totals = np.array([np.bincount(labels, weights * row) for row in values])
    return np.transpose(totals / np.bincount(labels, weights))


def _centred(points: NDArray[np.floating], weights: Floats) -> NDArray[np.floating]:
    """The points less their mean, scaled so that their squares sum to the weighted spread."""
    scale = weights.astype(points.dtype)
    centred: NDArray[np.floating] = (points - scale @ points / scale.sum()) * np.sqrt(scale)[
        :, None
    ]
    return centred


def _halve(points: NDArray[np.floating], weights: Floats) -> NDArray[np.bool_]:
    """Cut across the longest axis, where the two halves are tightest."""
    centred = _centred(points, weights)
    along = (points @ np.linalg.eigh(centred.T @ centred)[1][:, -1]).astype(np.float64)
    order = np.argsort(along)
    offsets = (along - np.average(along, weights=weights))[order] * weights[order]
    below = np.cumsum(weights[order])
    gain = np.cumsum(offsets) ** 2 / (below * (below[-1] - below) + 1e-30)
    gain[:-1][np.diff(along[order]) < 1e-7] = gain[-1] = 0
    side: NDArray[np.bool_] = along <= along[order[gain.argmax()]]
    return side
