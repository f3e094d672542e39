"""Archie's cards as the solver sees them: how buckets are dealt, improve and show down.

Each player's hand moves between buckets on its own. The odds come from real draws, which never
return a player's own discards; the cards that opponents hold are not taken out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Float32s, Floats, Ints
from archie.cards.classes import CLASSES, class_sizes, examples, picked, suit_class
from archie.cards.masks import FULL_DECK
from archie.cards.randomness import keys, pick_cards, scramble
from archie.cfr.buckets import Buckets
from archie.cfr.graph import TRAITS
from archie.cfr.references import TYPICAL, References, outclasses, references
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.policies.finals import bucket_contests
from archie.policies.strategy import PLAN_DRAWS, PLANS
from archie.values.clusters import cluster, means
from archie.values.outcomes import Contests, pot_shares

_SAMPLES = 8000  # For each bucket and plan.
_ROWS = (1, 1.2, 0.6, 0.3, 0.05)  # For each number of cards drawn, as a part of the buckets.


class Model(NamedTuple):
    """Many plans keep much the same cards, so they share a *row* of odds. That is 3x less work."""

    widths: Ints
    dealt: Float32s
    """The chance of each bucket."""
    row: NDArray[np.uint32]
    """By draw, plan and bucket."""
    first_row: Ints
    """By draw and number of cards drawn."""
    odds: Float32s
    """By row: the chance of each bucket of the next round."""
    span: Ints
    """By row: where its odds start and stop being 0."""
    sound_plan: Ints
    """By draw and bucket: the plan that training starts from."""
    offered: Float32s
    """By whether more than two are in, draw, plan and bucket: 1 if training may choose the plan."""
    ends: Float32s
    """By round and bucket: the chance of each final bucket, with those plans."""
    contests: Contests
    payoffs: Float32s
    """For two players: by table, player, own final bucket and the other's. Archie has one table."""
    trait: Float32s
    """By round, trait and bucket. A range's traits are the sums of its hands'. Two ranges
    are as far apart in traits as a hand's share of the pot differs against them."""
    share_by_trait: Float32s
    """By round, trait and bucket: a hand's pot share is nearly linear in a range's traits."""


def make_model(rules: Rules, buckets: Buckets, seed: int) -> Model:
    known = references(rules.showdown_rules)
    widths = buckets.widths
    row = np.zeros((3, PLANS, widths.max()), np.uint32)
    first_row = np.zeros((3, 6), np.int64)
    sound_plan = np.zeros((3, widths.max()), np.int64)
    offered = np.zeros((2, *row.shape), np.float32)
    odds: list[Float32s] = []
    for draw in range(3):
        width = widths[draw]
        moves = _sample_moves(known, buckets, draw, seed)
        after = means(buckets.bucket[draw + 1], known.weight[draw + 1], known.value[draw + 1])
        worth = moves[..., : len(after)] @ after
        sound_plan[draw, :width] = worth[..., TYPICAL].argmax(axis=0)
        # A plan that nobody would choose must not blur the row of one that is chosen often.
        loss = (worth.max(axis=0) - worth)[..., :3].min(axis=2)
        use = np.bincount(buckets.bucket[draw], known.weight[draw]) * (np.exp(-loss / 0.03) + 0.02)
        for drawn, part in enumerate(_ROWS):
            plans = np.equal(PLAN_DRAWS, drawn)
            weights = use[plans].ravel()
            labels = cluster(np.concatenate(worth[plans]), weights, max(int(part * width), 1))
            first_row[draw, drawn] = len(odds)
            row[draw, plans, :width] = len(odds) + labels.reshape(-1, width)
            odds += list(means(labels, weights, np.concatenate(moves[plans]).T).astype(np.float32))
        first_row[draw, 5] = len(odds)
        offered[:, draw, :, :width] = _offered(worth, row[draw, :, :width], draw)
    dealt = np.bincount(buckets.bucket[0], class_sizes()) / class_sizes().sum()
    span = np.array([np.flatnonzero(each)[[0, -1]] + [0, 1] for each in odds], np.int64)
    contests = bucket_contests(rules, known.weight[LAST_ROUND], buckets.bucket[LAST_ROUND])
    final = widths[LAST_ROUND]
    ends = np.zeros((4, widths.max(), final), np.float32)
    ends[LAST_ROUND, :final] = np.eye(final)
    for draw in (2, 1, 0):
        sound = row[draw, sound_plan[draw], np.arange(widths.max())]
        ends[draw] = np.array(odds)[sound] @ ends[draw + 1]
    shares = _shares_heads_up(contests)
    left, sizes, right = np.linalg.svd(shares)
    return Model(
        widths=widths,
        dealt=dealt.astype(np.float32),
        row=row,
        first_row=first_row,
        odds=np.array(odds),
        span=span,
        sound_plan=sound_plan,
        offered=offered,
        ends=ends,
        contests=contests,
        payoffs=np.array([[shares, shares]]),
        trait=(right.T * sizes).T[:TRAITS] @ ends.mT / np.float32(final**0.5),
        share_by_trait=left.T[:TRAITS] @ ends.mT * np.float32(final**0.5),
    )


def _shares_heads_up(contests: Contests) -> Float32s:
    final = contests.level.shape[1]
    hands, shares = np.eye(final, dtype=np.float32), np.empty((final, final), np.float32)
    for other in range(final):
        pot_shares(
            contests, hands[other, None], 1, np.empty((3, final + 2), np.float32), shares[other]
        )
    return np.ascontiguousarray(shares.T)


def _offered(worth: Floats, row: NDArray[np.uint32], draw: int) -> Flags:
    """`Model.offered` for one draw, from values by plan, bucket and reference."""
    by_reference = np.moveaxis(worth, 2, 0)
    beaten = outclasses(by_reference[:, :, None], by_reference[:, None]).any(axis=0)
    # Of plans that share a row, one is enough. The first wins a tie.
    merit = by_reference[:3].mean(axis=0) - 1e-6 * np.arange(PLANS)[:, None]
    merit[beaten] = -1
    repeated = ((row[:, None] == row) & (merit[:, None] > merit)).any(axis=0)
    offered: Flags = np.array([~beaten & ~repeated] * 2)
    # Standing pat on a poor hand is a bluff. It needs one opponent, and a draw behind it.
    offered[0, 0] |= draw > 0
    return offered


def _sample_moves(known: References, buckets: Buckets, draw: int, seed: int) -> Float32s:
    """By plan, bucket and next bucket, from hands that come with their earlier discards."""
    journeys, widths = known.journeys, buckets.widths
    # Every class is added once, so that no bucket is empty.
    hands = np.concatenate((journeys.hands[draw], examples()[:CLASSES]))
    seen = np.concatenate((np.bitwise_or.reduce(journeys.hands[: draw + 1]), examples()[:CLASSES]))
    bucket = np.concatenate((buckets.bucket[draw, journeys.classes[draw]], buckets.bucket[draw]))
    weight = np.concatenate((np.ones(journeys.hands.shape[1]), class_sizes() / 100))
    order = np.argsort(bucket, kind="stable")
    totals = np.bincount(bucket, weight)[:, None]
    marks = np.cumsum(totals)[:, None] - totals * (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    chosen = order[np.searchsorted(np.cumsum(weight[order]), marks)]
    moves = np.zeros((PLANS, widths[draw], widths.max()), np.float32)
    plans, key = (buckets.keep[draw], buckets.bucket[draw + 1]), int(keys((seed, draw), 1)[0])
    _count_moves(hands[chosen], seen[chosen], *plans, key, moves)
    moves /= _SAMPLES
    return moves


@kernel
def _count_moves(
    hands: Ints,
    seen: Ints,
    keep: NDArray[np.uint8],
    bucket: NDArray[np.uint16],
    draw_key: int,
    moves: Float32s,
) -> None:
    for source in range(len(hands)):
        for sample in range(_SAMPLES):
            hand, stub = hands[source, sample], FULL_DECK & ~seen[source, sample]
            index, key = suit_class(hand), scramble(draw_key, source * _SAMPLES + sample)
            for plan in range(PLANS):
                caught = pick_cards(stub, PLAN_DRAWS[plan], key)
                drawn_to = bucket[suit_class(picked(hand, keep[plan, index]) | caught)]
                moves[plan, source, drawn_to] += 1
