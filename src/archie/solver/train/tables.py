"""From what training has summed to the compact tables that a bot plays from."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Records
from archie.cfr.buckets import Buckets
from archie.cfr.graph import CHECKS_DOWN, Graph
from archie.game.engine.state import LAST_ROUND
from archie.kernel import kernel
from archie.policies.situation import Situations
from archie.policies.strategy import STEPS, Tables, tables_of

# A bucket's rounding may move this part of its node's range, over the root of the node's traffic.
_ROUNDING = 5e-5


def make_tables(
    graph: Graph,
    weights: Float32s,
    buckets: Buckets,
    seats: int,
    sharpness: tuple[float, float] = (1, 1),
) -> Tables:
    """Tables that play in proportion to `weights`, which is laid out like `graph.average`.

    Chances are raised to a power first: `sharpness` is for earlier stages, and for the last round.
    """
    chances = np.zeros(len(weights), np.uint8)
    deciding = np.flatnonzero(graph.nodes["role"] != CHECKS_DOWN)
    for index in deciding.tolist():
        weight, regret, steps = (graph.block(c, index) for c in (weights, graph.regret, chances))
        slack = _ROUNDING / graph.nodes["traffic"][index] ** 0.5
        power = float(sharpness[int(graph.nodes["stage"][index] == 2 * LAST_ROUND)])
        round_chances(weight, regret, steps, slack, power, np.zeros((2, len(steps))))
    situations = _situations(graph.nodes, deciding, seats)
    return tables_of(situations, buckets.bucket, buckets.keep, chances)


def _situations(nodes: Records, kept: NDArray[np.intp], seats: int) -> Situations:
    place = np.full(len(nodes), -1)
    place[kept] = np.arange(len(kept))
    child = place[kept[:, None] + np.maximum(nodes["child"][kept], 0)] - place[kept, None]
    actor = np.where(nodes["stage"], nodes["actor"], nodes["seat"])[kept]
    stage = nodes["stage"][kept].astype(np.uint8)
    return Situations(seats, stage, actor.astype(np.uint8), np.maximum(child, 0).astype(np.int32))


@kernel
def round_chances(
    weights: Float32s,
    regret: Float32s,
    chances: NDArray[np.uint8],
    slack: float,
    sharpness: float,
    space: Floats,
) -> None:
    """Round as coarsely as `slack` allows, because pure choices pack ten times smaller.

    What one bucket's rounding leaves over goes to the next that mixes the same actions, so the
    range as a whole still bluffs and calls as often as it should.
    """
    actions, width = weights.shape
    owed, share, everything = space[0], space[1], 0.0
    for weight in weights.flat:
        everything += float(weight)
    for bucket in range(width):
        reach, best = 0.0, -1
        for action in range(actions):
            reach += weights[action, bucket]
            # A regret of exactly 0 marks an action that is not legal.
            if regret[action, bucket] and (
                best < 0 or regret[action, bucket] > regret[best, bucket]
            ):
                best = action
        if reach <= 1e-6 * everything:
            # The hand hardly comes here, so its average is left over from early sweeps.
            chances[best if best >= 0 else 1, bucket] = STEPS
            continue
        parts, mass = 1, reach / everything
        while parts < STEPS and mass / parts > slack:
            parts *= 2
        for action in range(actions):
            share[action] = (weights[action, bucket] / reach) ** sharpness
        scale = 1 / share.sum()
        for action in range(actions):
            share[action] *= scale
            owed[action] += mass * share[action]
        for _ in range(parts):
            best, most = 0, -np.inf
            for action in range(actions):
                # Within a part of the true chance, the action that is owed most.
                room = share[action] * STEPS - chances[action, bucket]
                claim = room / STEPS + min(max(owed[action] / mass - share[action], -0.5), 0.5)
                if share[action] > 0.01 and room > 0 and claim > most:
                    best, most = action, claim
            chances[best, bucket] += STEPS // parts
        for action in range(actions):
            owed[action] -= mass * chances[action, bucket] / STEPS
