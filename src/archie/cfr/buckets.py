"""Put hands that play alike in one bucket, cut finest where the ranges of one spot really are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Float32s, Floats
from archie.cfr.kinds import KINDS, kinds, stake
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import Rules
from archie.policies.finals import final_buckets, renumbered
from archie.values.clusters import cluster

# A player may hold a hand that the range lacks, and it still needs a bucket that fits.
_OTHER_HANDS = 0.1


class Buckets(NamedTuple):
    bucket: NDArray[np.uint16]
    """By round and class."""
    keep: NDArray[np.uint8]
    """The pattern to keep, by draw, plan and class."""

    def divided(self, round_: int, hands: Flags) -> "Buckets":
        """With no bucket of this round partly in `hands` and partly out."""
        bucket = self.bucket.copy()
        bucket[round_] = np.unique(2 * bucket[round_] + hands, return_inverse=True)[1]
        return self._replace(bucket=bucket)


def make_buckets(rules: Rules, held: Float32s, widths: Sequence[int]) -> Buckets:
    """`held` is how often each class is held, and `widths` the most buckets. Both are by round.

    A round that is over has a width of 0.
    """
    known, bucket = kinds(rules), np.zeros(held.shape, np.uint16)
    for round_ in np.flatnonzero(widths)[::-1].tolist():
        weight: Floats = (held[round_] + _OTHER_HANDS * known.usual[round_]).astype(np.float64)
        at_stake = weight * stake(known.share[round_])
        if round_ == LAST_ROUND:
            bucket[round_] = final_buckets(rules, weight, at_stake, widths[round_])
        else:
            kind = known.kind[round_]
            weights = np.bincount(kind, at_stake, KINDS)[: kind.max() + 1].astype(np.float64)
            features = known.features[round_, : len(weights)]
            labels = cluster(features, weights, widths[round_])
            bucket[round_] = renumbered(labels, features[:, 0])[kind]
    return Buckets(bucket, known.keep)
