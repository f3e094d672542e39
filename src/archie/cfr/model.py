"""Archie's cards as one solve sees them: how buckets improve and show down.

Each player's hand moves between buckets on its own, drawing from a deck that is thinned by the
ranks that the others are likely to hold or to have thrown.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from archie.arrays import Float32s, Floats, Ints
from archie.cards.classes import CLASSES, classes_of, examples
from archie.cfr.buckets import Buckets
from archie.cfr.draws import Draws, make_draws, plan_odds
from archie.cfr.kinds import TYPICAL, kinds
from archie.cfr.showdowns import Showdowns, make_showdowns
from archie.cfr.vectors import packed, whole_lanes
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import Rules
from archie.kernel.lanes import LANES, aligned
from archie.values.clusters import means
from archie.values.draws import kept_cards
from archie.values.ranks import rank_counts, thinned

TRAITS = LANES
"""How many numbers sum up a range."""
CHIEF_TRAITS = 8
"""The first few hold nearly all that a pot share depends on."""
# Between ranges with more pairs of hands than this, the suits that they name even out.
_MOST_PAIRS = 4_000_000


class Model(NamedTuple):
    """Matrices are `packed`, and by round."""

    widths: Ints
    draws: Draws
    showdowns: Showdowns
    sound_plan: Ints
    """By draw and bucket: the plan that a solve starts from."""
    ends: Float32s
    """From buckets to final buckets, by the sound plans."""
    before_ends: Float32s
    """The same, transposed."""
    traits: Float32s
    """From buckets to traits. Two ranges are as far apart in traits as a hand's share of the
    pot differs against them."""
    by_trait: Float32s
    """The chief traits, transposed."""
    share_by_trait: Float32s
    """From an opponent's chief traits to each bucket's share of the pot."""


def make_model(
    rules: Rules,
    buckets: Buckets,
    held: Float32s,
    first: int,
    players: int,
    dead: Floats,
    seed: int = 0,
    named: Sequence[Ints] = (),
) -> Model:
    """From round `first` on. `held` is by round and class, and `dead` counts cards by rank.

    `named` are two players' final hands as masks, where a user has given them.
    """
    known, masks = kinds(rules), examples()[:CLASSES]
    weight = held + np.float64(1e-4) * known.usual
    widths = np.array([whole_lanes(top + 1) for top in buckets.bucket.max(axis=1).tolist()])
    width, final = int(widths.max()), int(widths[LAST_ROUND])
    fit = None
    # With draws to come, a thinned deck does as well as card removal, for half the work.
    if first == LAST_ROUND:
        ranks = rank_counts(masks, weight[first], buckets.bucket[first], final)
        fit = np.maximum(1 - ranks[:, None] * ranks / 4, 0.05).prod(axis=2)
        if len(named) == 2 and len(named[0]) * len(named[1]) <= _MOST_PAIRS:
            _fit_exactly(named, buckets, fit)
    showdowns, shares = make_showdowns(
        rules, buckets.bucket[LAST_ROUND], weight[LAST_ROUND], final, fit
    )
    odds = {}
    for draw in range(first, LAST_ROUND):
        whole, kept = (
            rank_counts(cards, weight[draw])[0] for cards in (masks, kept_cards(known.sound[draw]))
        )
        dead = dead + players * (whole - kept)
        deck, both = thinned(dead + (players - 1) * kept), slice(draw, draw + 2)
        odds[draw] = plan_odds(
            buckets.keep[draw], buckets.bucket[both], weight[draw], deck, widths[both], seed
        )
    left, sizes, right = _chief_axes(shares)
    traits, share_by_trait = (left * sizes)[:, :TRAITS] / final**0.5, right[:TRAITS].T * final**0.5
    ends, worth = {LAST_ROUND: np.eye(final, dtype=np.float32)}, {}
    sound_plan, by_bucket = np.zeros((3, width), np.int64), np.zeros((3, width))
    for draw in reversed(odds):
        after, size = buckets.bucket[draw + 1], widths[draw]
        share = np.zeros((widths[draw + 1], 3))
        share[: after.max() + 1] = means(after, weight[draw + 1], known.share[draw + 1])
        share = np.hstack(
            (
                share,
                _product(
                    ends[draw + 1], np.hstack((traits, share_by_trait * sizes[:TRAITS] / final))
                ),
            )
        )
        worth[draw] = _product(odds[draw], share)
        sound_plan[draw, :size] = worth[draw][..., TYPICAL].argmax(axis=0)
        ends[draw] = _product(odds[draw][sound_plan[draw, :size], np.arange(size)], ends[draw + 1])
        by_bucket[draw] = np.bincount(buckets.bucket[draw], weight[draw], width)
    matrices = aligned(5, LAST_ROUND + 1, width * max(final, TRAITS))
    for round_, end in ends.items():
        own, against = _product(end, traits), _product(end, share_by_trait)
        chief = own[:, :CHIEF_TRAITS].T, against[:, :CHIEF_TRAITS].T
        matrices[:, round_] = [packed(m, matrices.shape[2]) for m in (end, end.T, own, *chief)]
    return Model(widths, make_draws(odds, worth, by_bucket), showdowns, sound_plan, *matrices)


def _fit_exactly(named: Sequence[Ints], buckets: Buckets, fit: Floats) -> None:
    """Classes forget suits, so they would have Ks clash with KhKd half the time."""
    first, second = (buckets.bucket[LAST_ROUND, classes_of(hands)].astype(int) for hands in named)
    cells, apart = (first[:, None] * len(fit) + second).ravel(), named[0][:, None] & named[1] == 0
    fits, pairs = (
        np.bincount(cells, weights, fit.size).reshape(fit.shape)
        for weights in (apart.ravel(), None)
    )
    np.divide(fits + fits.T + 1e-4, pairs + pairs.T, out=fit, where=pairs + pairs.T > 0)


def _chief_axes(matrix: Float32s) -> tuple[Floats, Floats, Floats]:
    """The first terms of the singular value decomposition, by subspace iteration.

    LAPACK would take ten times as long over the whole of it, with its threads.
    """
    basis = np.cos(np.outer(np.arange(len(matrix)) + 0.5, np.arange(TRAITS)) * np.pi / len(matrix))
    for _ in range(3):
        basis = np.linalg.qr(_product(matrix, _product(matrix.T, basis)))[0]
    left, sizes, right = np.linalg.svd(_product(basis.T, matrix), full_matrices=False)
    return basis @ left, sizes, right


def _product(left: Float32s | Floats, right: Float32s | Floats) -> Float32s:
    """Without BLAS, whose threads would spin on the core that is left for people's moves."""
    product: Float32s = np.einsum(
        "...a,ab->...b", left.astype(np.float32), right.astype(np.float32)
    )
    return product
