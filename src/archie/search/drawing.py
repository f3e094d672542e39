"""A solved draw, hand by hand: each class keeps its own best cards, out of all 32 ways.

The solve says how often each bucket draws each number of cards, and what every hand is worth
afterwards. Within a bucket, those draws go to the classes that suit them best.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Float32s, Floats, Ints
from archie.cards.classes import CLASSES, PAT, picked, suit_class
from archie.cards.masks import count
from archie.kernel import inlined, kernel
from archie.policies.situation import SIGNALS
from archie.values.draws import Patterns, best_by_count
from archie.values.ranks import falling

COUNTS = 6
"""None to five cards."""

# In parts of what is at stake: draws this close are mixed; and a class makes no draw that gives
# up much more than this for it, whatever its bucket does.
_CLOSE, _FAR = 0.004, 0.02
_STEPS, _SELDOM = 8, 0.01
_TIES = _CLOSE / 4


class Draw(NamedTuple):
    """Each is by the number of cards drawn, and by class."""

    chances: Float32s
    keep: Patterns
    costs: Float32s
    """Against the best draw, as a part of what is at stake."""


def draw_by_class(
    mix: Floats,
    after: Float32s,
    buckets: NDArray[np.uint16],
    weights: Float32s,
    deck: Floats,
    barred: Flags,
    share: Float32s,
    free: bool,
) -> Draw:
    """By signal: `mix` is each bucket's chance, and `after` each next bucket's value, as a part of
    what is at stake. `buckets` are before and after the draw. Unless `free`, every class follows
    its bucket. `barred` is by cards drawn and class. `share` is each class's usual share of the pot
    after the draw, which decides between keeps that are worth the same here.
    """
    falls = falling(deck)
    values, keep = (
        np.empty((COUNTS, CLASSES), np.float32),
        np.full((COUNTS, CLASSES), PAT, np.uint8),
    )
    values[0] = after[0, buckets[1]] + _TIES * share
    for signal in range(1, SIGNALS):
        best, patterns = best_by_count(after[signal, buckets[1]] + _TIES * share, falls)
        values[signal:], keep[signal:] = best[signal:], patterns[signal:]
    np.minimum(values, values[0] - 1, out=values, where=barred)
    costs, mix = values.max(axis=0) - values, np.vstack((mix, np.zeros(mix.shape[1])))
    if not free:
        chances = mix.astype(np.float32)[:, buckets[0]]
        chances[0] += chances.sum(axis=0, where=barred)
        return Draw(chances * ~barred, keep, costs)
    liking = np.exp(np.maximum(costs / np.float32(-_CLOSE), -40)).T.copy()
    room = np.ones((2, mix.shape[1], COUNTS), np.float32)
    _share_out(liking, buckets[0], weights + np.float32(1e-12), mix, *room)
    return Draw(liking.T.copy(), keep, costs)


@kernel(fastmath=True)
def _share_out(
    liking: Float32s,
    bucket: NDArray[np.uint16],
    weights: Float32s,
    mix: Floats,
    pull: Float32s,
    got: Float32s,
) -> None:
    """Turn `liking` into chances, by Sinkhorn's scaling: each bucket's `pull` on each draw is
    raised or lowered until the bucket makes it as often as `mix` says."""
    for _ in range(_STEPS):
        got[:] = 1e-30
        for hand in range(CLASSES):
            scale = weights[hand] / _weight(liking, pull, hand, bucket[hand])
            for drawn in range(COUNTS):
                got[bucket[hand], drawn] += scale * liking[hand, drawn] * pull[bucket[hand], drawn]
        for each in range(len(pull)):
            most = 1e-30
            for drawn in range(COUNTS):
                most = max(most, pull[each, drawn] * mix[drawn, each] / got[each, drawn])
            for drawn in range(COUNTS):
                wanted = pull[each, drawn] * mix[drawn, each] / got[each, drawn] / most
                pull[each, drawn] = max(wanted, np.exp(-_FAR / _CLOSE))
    for hand in range(CLASSES):
        least, kept = _SELDOM * _weight(liking, pull, hand, bucket[hand]), np.float32(0)
        for drawn in range(COUNTS):
            liking[hand, drawn] *= pull[bucket[hand], drawn]
            liking[hand, drawn] *= liking[hand, drawn] > least
            kept += liking[hand, drawn]
        for drawn in range(COUNTS):
            liking[hand, drawn] /= kept


@inlined
def _weight(liking: Float32s, pull: Float32s, hand: int, bucket: int) -> np.float32:
    weight = np.float32(0)
    for drawn in range(COUNTS):
        weight += liking[hand, drawn] * pull[bucket, drawn]
    return weight


@kernel
def by_discard(draw: Draw, cards: Ints, chances: Floats) -> None:
    """For rows of five masks of one card. Bit `i` of a column throws card `i`.

    Keeps that differ only by the names of their suits are made equally often.
    """
    for index, row in enumerate(cards):
        hand = _thrown(row, PAT)
        kind = suit_class(hand)
        for drawn in range(COUNTS):
            if not draw.chances[drawn, kind]:
                continue
            best, alike = suit_class(picked(hand, draw.keep[drawn, kind])), 0
            for column in range(32):
                if count(column) == drawn and suit_class(hand ^ _thrown(row, column)) == best:
                    alike |= 1 << column
            for column in range(32):
                chances[index, column] += (
                    draw.chances[drawn, kind] * (alike >> column & 1) / count(alike)
                )


@inlined
def _thrown(cards: Ints, column: int) -> int:
    mask = 0
    for place in range(5):
        mask |= cards[place] * (column >> place & 1)
    return mask
