"""How buckets improve: the odds of each plan, and ranges and values passed through them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, examples
from archie.cards.masks import FULL_DECK, count, lowest
from archie.cfr.vectors import add, fill, packed, times, whole_lanes
from archie.kernel import inlined, kernel, subroutine
from archie.kernel.lanes import Row, aligned, row
from archie.policies.situation import SIGNALS
from archie.policies.strategy import PLAN_DRAWS, PLANS
from archie.values.clusters import cluster
from archie.values.draws import links

# Hands taken at even steps through a bucket. Their own odds are exact, and close to each other.
_HANDS_A_BUCKET = 96
# For each number of cards drawn, the rows of odds as a part of the buckets.
_ROWS = (1, 1.25, 0.6, 0.25, 0.05)
# A plan that gives up this much of the pot counts for e times less in the row that it shares.
_UNLIKELY = 0.03


class Draws(NamedTuple):
    """Many plans keep much the same cards, so they share a *row* of odds. That is 3x less work."""

    row: NDArray[np.uint16]
    """By draw, plan and bucket: which of the rows for that many cards."""
    rows: Ints
    """By draw and signal: how many there are."""
    start: Ints
    """By draw and signal: where they are in `forward` and `backward`."""
    forward: Float32s
    """From rows to the next round's buckets."""
    backward: Float32s


def plan_odds(
    keep: NDArray[np.uint8],
    buckets: NDArray[np.uint16],
    held: Floats,
    deck: Floats,
    widths: Ints,
    seed: int,
) -> Float32s:
    """By plan, bucket and next bucket. `buckets` and `widths` are before and after the draw.

    `held` is by class, and `deck` is how likely a card of each rank is to be in the stub.
    `seed` chooses the hands that stand for each bucket.
    """
    catches, odds = aligned(KEEPS, widths[1]), aligned(PLANS, *widths)
    subsets, supersets = links()
    _catch(examples(), supersets, deck, buckets[1], catches)
    steps = np.maximum(np.bincount(buckets[0], held), 1e-300) / _HANDS_A_BUCKET
    _average(subsets, keep, buckets, held, steps, steps * ((0.5 + 0.618 * seed) % 1), catches, odds)
    odds /= np.maximum(odds.sum(axis=2, keepdims=True), 1)
    return odds


def make_draws(odds: dict[int, Float32s], worth: dict[int, Float32s], held: Floats) -> Draws:
    """By draw: `plan_odds`, each plan's share against a few opponents, and buckets' weights."""
    rows, start = np.zeros((2, 3, SIGNALS), np.int64)
    row_of = np.zeros((3, PLANS, held.shape[1]), np.uint16)
    blocks, filled = [], 0
    for draw, by_plan in odds.items():
        _, width, after = by_plan.shape
        loss = (worth[draw].max(axis=0) - worth[draw])[..., :3].min(axis=2)
        use = held[draw, :width] * (np.exp(-loss / _UNLIKELY) + 0.02) + 1e-12
        for signal, part in enumerate(_ROWS):
            plans, size = np.equal(PLAN_DRAWS, signal), whole_lanes(int(part * width))
            weights = use[plans].ravel()
            labels = cluster(np.concatenate(worth[draw][plans]), weights, size)
            block = np.zeros((size, after))
            np.add.at(block, labels, weights[:, None] * np.concatenate(by_plan[plans]))
            blocks.append(block / np.maximum(block.sum(axis=1, keepdims=True), 1e-300))
            row_of[draw, plans, :width] = labels.reshape(-1, width)
            rows[draw, signal], start[draw, signal] = size, filled
            filled += block.size
    forward, backward = aligned(2, filled)
    for block, first in zip(blocks, start[list(odds)].ravel(), strict=True):
        forward[first : first + block.size] = packed(block)
        backward[first : first + block.size] = packed(block.T)
    return Draws(row_of, rows, start, forward, backward)


@inlined
def draw_range(
    draws: Draws, widths: Ints, draw: int, signal: int, by_plan: Row, spare: Row, after: Row
) -> None:
    """Where the hands end up that take the plans which draw this many cards."""
    size, width = draws.rows[draw, signal], widths[draw]
    fill(spare, 0, size)
    for plan in range(PLANS):
        if PLAN_DRAWS[plan] == signal:
            rows, taking = draws.row[draw, plan], row(by_plan, plan * width)
            for bucket in range(width):
                spare[rows[np.uint64(bucket)]] += taking[bucket]
    times(spare, size, row(draws.forward, draws.start[draw, signal]), after, widths[draw + 1])


@inlined
def draw_values(
    draws: Draws, widths: Ints, draw: int, signal: int, after: Row, spare: Row, by_plan: Row
) -> None:
    """The value of each plan that draws this many cards, given the values `after` the draw."""
    odds, width = row(draws.backward, draws.start[draw, signal]), widths[draw]
    times(after, widths[draw + 1], odds, spare, draws.rows[draw, signal])
    for plan in range(PLANS):
        if PLAN_DRAWS[plan] == signal:
            rows, value = draws.row[draw, plan], row(by_plan, plan * width)
            for bucket in range(width):
                value[bucket] = spare[rows[np.uint64(bucket)]]


@kernel
def _catch(
    masks: Ints,
    supersets: NDArray[np.int32],
    deck: Floats,
    bucket: NDArray[np.uint16],
    odds: Float32s,
) -> None:
    """Each keep's odds of every bucket. Longer keeps come first, and the rest are built on them."""
    width = odds.shape[1]
    for keep in range(KEEPS):
        others, into = FULL_DECK ^ masks[CLASSES + keep], row(odds, keep * width)
        scale = 1 / _weigh(others, deck)
        for longer in supersets[keep, : count(others)]:
            chance = scale * deck[count(lowest(others) - 1) & 15]
            others &= others - 1
            if longer < CLASSES:
                into[bucket[longer]] += chance
            else:
                add(into, chance, row(odds, (longer - CLASSES) * width), width)


@subroutine
def _weigh(cards: int, deck: Floats) -> float:
    weight = 0.0
    for rank in range(len(deck)):
        weight += deck[rank] * count(cards & 0x0001_0001_0001_0001 << rank)
    return weight


@kernel
def _average(
    subsets: NDArray[np.uint16],
    keep: NDArray[np.uint8],
    buckets: NDArray[np.uint16],
    held: Floats,
    steps: Floats,
    owed: Floats,
    catches: Float32s,
    odds: Float32s,
) -> None:
    width = catches.shape[1]
    for hand in range(CLASSES):
        bucket = buckets[0, hand]
        owed[bucket] += held[hand]
        if owed[bucket] >= steps[bucket]:
            taken = int(owed[bucket] / steps[bucket])
            owed[bucket] -= taken * steps[bucket]
            for plan in range(PLANS):
                into = row(odds[plan], bucket * width)
                if keep[plan, hand] == PAT:
                    into[buckets[1, hand]] += taken
                else:
                    add(into, taken, row(catches, subsets[keep[plan, hand], hand] * width), width)
