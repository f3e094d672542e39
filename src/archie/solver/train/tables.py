"""From what training has summed to the compact tables that a bot plays from."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Records
from archie.cfr.buckets import Buckets
from archie.cfr.graph import CHECKS_DOWN, Graph
from archie.game.engine.state import LAST_ROUND
from archie.kernel import inlined, kernel
from archie.policies.situation import Situations
from archie.policies.strategy import STEPS, Tables, tables_of

# A bucket's rounding may move this part of its node's range, over the root of the node's traffic.
_ROUNDING = 2e-5


def make_tables(
    graph: Graph,
    weights: Float32s,
    buckets: Buckets,
    seats: int,
    cuts: tuple[float, float] = (0, 0),
) -> Tables:
    """Tables that play in proportion to `weights`, which is laid out like `graph.average`.

    An average keeps a little of every action that training tried and dropped, so each chance first
    loses a part of the biggest. `cuts` are for earlier stages and for the last round, where all
    misses share a bucket and a small chance is the bluffing rate.
    """
    chances = np.zeros(len(weights), np.uint8)
    deciding = np.flatnonzero(graph.nodes["role"] != CHECKS_DOWN)
    slacks = _ROUNDING / graph.nodes["traffic"] ** 0.5
    cut = np.where(graph.nodes["stage"] == 2 * LAST_ROUND, cuts[1], cuts[0])
    for index in deciding.tolist():
        weight, regret = graph.block(weights, index), graph.block(graph.regret, index)
        # A node that has not learnt since it was laid out has only its starting play.
        weight = weight if weight.any() else (regret == regret.max(axis=0)).astype(np.float32)
        graph.block(chances, index).flat[:] = rounded(weight, slacks[index], cut[index]).T.flat
    situations = _situations(graph.nodes, deciding, seats)
    return tables_of(situations, buckets.bucket, buckets.keep, chances)


def _situations(nodes: Records, kept: NDArray[np.intp], seats: int) -> Situations:
    place = np.full(len(nodes), -1)
    place[kept] = np.arange(len(kept))
    child = place[kept[:, None] + np.maximum(nodes["child"][kept], 0)] - place[kept, None]
    actor = np.where(nodes["stage"], nodes["actor"], nodes["seat"])[kept]
    stage = nodes["stage"][kept].astype(np.uint8)
    return Situations(seats, stage, actor.astype(np.uint8), np.maximum(child, 0).astype(np.int32))


def rounded(weights: NDArray[np.floating], slack: float, cut: float) -> NDArray[np.uint8]:
    """One situation's chances, by action and bucket. Every bucket must have some weight."""
    reach = weights.sum(axis=0, dtype=np.float64)
    shares = np.maximum(weights - cut * weights.max(axis=0), 0) / reach
    chances = np.zeros(weights.shape, np.uint8)
    _round(shares / shares.sum(axis=0), reach / reach.sum(), slack, np.zeros(len(weights)), chances)
    return chances


@kernel
def _round(
    shares: Floats, mass: Floats, slack: float, owed: Floats, chances: NDArray[np.uint8]
) -> None:
    """Round as coarsely as `slack` allows, because pure choices pack ten times smaller.

    What one bucket's rounding leaves over is `owed` to the next that mixes the same actions, so the
    range as a whole still bluffs and calls as often as it should.
    """
    for bucket in range(len(mass)):
        share, given, parts = shares[:, bucket], chances[:, bucket], 1
        while parts < STEPS and mass[bucket] / parts > slack:
            parts *= 2
        for _ in range(parts):
            given[_most_owed(share, given, owed, mass[bucket], parts)] += STEPS // parts
        for action in range(len(owed)):
            owed[action] += mass[bucket] * (share[action] - given[action] / STEPS)


@inlined
def _most_owed(
    share: Floats, given: NDArray[np.uint8], owed: Floats, mass: float, parts: int
) -> int:
    """The action for a bucket's next part. A debt never makes a habit of what it seldom does."""
    likeliest, best, most = 0.0, 0, -np.inf
    for action in range(len(share)):
        likeliest = max(likeliest, share[action])
    for action in range(len(share)):
        room = share[action] - given[action] / STEPS
        claim = room + min(max(owed[action] / mass, -0.5), 0.5)
        if room > 0 and 3 * parts * share[action] > likeliest and claim > most:
            best, most = action, claim
    return best
