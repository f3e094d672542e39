"""Between a trainer's nodes and the compact tables that a bot plays from."""

import numpy as np
from numpy.typing import NDArray

from archie.bots.situation import slot_of
from archie.bots.strategy import PLANS, STEPS, Tables
from archie.solver import lines, nodes
from archie.solver.buckets import Buckets
from archie.solver.nodes import Nodes, Singles

# With fewer visits than this, `basic` plays a situation better than its node does.
_LEAST_VISITS = 30


def to_tables(trained: Nodes, buckets: Buckets, most_bets: int) -> Tables:
    slots = np.flatnonzero(trained.keys)
    slots = slots[np.argsort(trained.node_at[slots])]
    slots = slots[trained.visits[trained.node_at[slots]] >= _LEAST_VISITS]
    keys = np.zeros(2 << len(slots).bit_length(), np.int64)
    starts = np.zeros_like(keys)
    parts, start = [], 0
    for key, node in zip(
        trained.keys[slots].tolist(), trained.node_at[slots].tolist(), strict=True
    ):
        slot = slot_of(keys, key)
        keys[slot], starts[slot] = key, start
        average, regret = (nodes.rows(trained, c, node) for c in (trained.average, trained.regret))
        parts.append(_chances(average, regret).ravel())
        start += average.size
    # The tail lets a reader check every start against the widest node.
    chances = np.concatenate([*parts, np.zeros(PLANS * buckets.widths.max(), np.uint8)])
    return Tables(buckets.bucket, buckets.widths, buckets.keep, keys, starts, chances, most_bets)


def _chances(average: Singles, regret: Singles) -> NDArray[np.uint8]:
    """The average strategy in whole steps. A hand that never comes here takes its best action."""
    reach = average.sum(axis=0, dtype=np.float64)
    best = np.arange(len(regret))[:, None] == np.where(regret == 0, -np.inf, regret).argmax(axis=0)
    shares = np.where(reach > 1e-5 * reach.sum(), average / np.maximum(reach, 1e-300), best)
    # What is left of early guesses would not pack well, and is not meant.
    shares[shares < 0.8 / STEPS] = 0
    steps = np.rint(STEPS * np.cumsum(shares, axis=0) / shares.sum(axis=0))
    return np.diff(steps, axis=0, prepend=0).astype(np.uint8)
