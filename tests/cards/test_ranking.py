import itertools
import random

import numpy as np
import pokerkit
import pytest

from archie import NotationError, Rules, evaluate_many
from archie.cards import ranking
from archie.cards.batch import distinct_hands
from archie.cards.classes import CLASSES, class_sizes, classes_of, examples
from archie.cards.masks import bit, mask_of
from archie.cards.notation import DECK, format_cards, parse_cards
from archie.game.referee import read_hand
from archie.values.outcomes import class_scores


@pytest.fixture(scope="module")
def every_hand():
    cards = itertools.chain.from_iterable(itertools.combinations(range(52), 5))
    hands = np.frombuffer(bytes(cards), np.uint8).reshape(-1, 5)
    return np.random.default_rng(1).permuted(hands, axis=1)


def dense(values):
    order = {value: place for place, value in enumerate(sorted(set(values)))}
    return [order[value] for value in values]


def text(hand):
    return format_cards(parse_cards(hand))


def test_the_counts_of_all_hands(every_hand):
    high, low = evaluate_many(every_hand, Rules.preset("wsop"))
    assert len(high) == 2_598_960
    assert np.count_nonzero(high) == 705_060
    assert np.count_nonzero(low) == 57_344
    assert np.count_nonzero((high > 0) & (low > 0)) == 4_304
    assert np.count_nonzero((high == 0) & (low == 0)) == 1_840_860
    assert len(np.unique(low[low > 0])) == 56
    assert np.count_nonzero(evaluate_many(every_hand, Rules.preset("barge"))[0]) == 958_500
    anything, _ = evaluate_many(every_hand, Rules(high_qualifier="none"))
    assert np.array_equal(np.unique(anything), np.arange(1, 7463))


def test_batches_classes_and_the_engine_rank_every_hand_alike(every_hand):
    classes = classes_of(np.array([bit(card) for card in range(52)])[every_hand].sum(axis=1))
    assert np.array_equal(np.bincount(classes), class_sizes())
    assert np.array_equal(classes_of(examples()), np.arange(len(examples())))
    ranks = evaluate_many(every_hand, Rules(high_qualifier="none", low_qualifier="none"))
    for scores, batch in zip(class_scores()[:2], ranks, strict=True):
        assert len(scores) == CLASSES
        assert np.array_equal(np.unique(scores, return_inverse=True)[1][classes] + 1, batch)


@pytest.mark.parametrize(
    ("score", "peer"),
    [(ranking.high_score, pokerkit.StandardHighHand), (ranking.low_score, pokerkit.RegularLowHand)],
)
def test_every_rank_is_ordered_as_pokerkit_orders_it(score, peer):
    hands = distinct_hands()
    sign = -1 if peer.low else 1
    theirs = [sign * peer(text(hand)).entry.index for hand in hands]
    assert dense([score(mask_of(hand)) for hand in hands]) == dense(theirs)


def test_eight_or_better_agrees_with_pokerkit():
    _, lows = evaluate_many(distinct_hands(), Rules())
    lookup = pokerkit.EightOrBetterLowHand.lookup
    assert (lows > 0).tolist() == [lookup.has_entry(text(hand)) for hand in distinct_hands()]


def test_badugis_are_ordered_as_pokerkit_orders_them():
    rng = random.Random(1)
    ours, theirs = [], []
    for _ in range(600):
        hand = rng.sample(DECK, 5)
        best = pokerkit.BadugiHand.from_game(text(hand))
        ours.append(ranking.badugi_score(mask_of(hand)))
        theirs.append(-best.entry.index if len(best.cards) == 4 else -(10**6))
    assert 50 < np.count_nonzero(ours) < 550
    assert dense(ours) == dense(theirs)


@pytest.mark.parametrize(
    ("hand", "names"),
    [
        ("5c4d3h2sAc", ["five-high straight", "5-4-3-2-A low", "4-3-2-A badugi"]),
        ("6c6dKh9s2c", ["pair of sixes", "paired low, 6-6-K-9-2", "K-9-6-2 badugi"]),
        ("AcAd5h5s2c", ["two pair, aces and fives", "paired low, 5-5-A-A-2", "no badugi"]),
        ("7c7d7hKsKc", ["sevens full of kings", "paired low, 7-7-7-K-K", "no badugi"]),
        ("8h6h4h3hAh", ["ace-high flush", "8-6-4-3-A low", "no badugi"]),
        ("QcKdAh2s3c", ["ace high", "K-Q-3-2-A low", "K-3-2-A badugi"]),
    ],
)
def test_hands_have_a_dealers_names(hand, names):
    assert [reading.name for reading in read_hand(hand, Rules.preset("777"))] == names


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([0, 1, 2, 3, 3], "2s appears twice"),
        ([0, 1, 2, 3, 52], "52"),
        ([0, 1, 2, 3, 260], "260"),
        ([-1, 1, 2, 3, 4], "-1"),
    ],
)
def test_a_bad_row_in_a_batch_is_named(row, cause):
    hands = np.tile(np.arange(5), (10_000, 1))
    hands[9500] = row
    with pytest.raises(NotationError, match=f"row 9500: .*{cause}"):
        evaluate_many(hands, Rules())


@pytest.mark.parametrize(
    "cards",
    [np.zeros((3, 4), int), np.zeros(5, int), np.ones((3, 5)), "Ac", [[0, 1, 2, 3, 4], [5]]],
)
def test_a_batch_of_the_wrong_shape_is_refused(cards):
    with pytest.raises(NotationError, match="shape"):
        evaluate_many(cards, Rules())


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 8191, 8192, 8193, 8194, 16385])
def test_a_hand_ranks_the_same_in_any_order_and_any_batch(every_hand, size):
    dice = np.random.default_rng(size)
    some = every_hand[dice.integers(len(every_hand), size=size + 7)]
    rules = Rules(high_qualifier="none", low_qualifier="none")
    shuffled = dice.permuted(some[:size], axis=1)
    expected = np.array(evaluate_many(some[::-1], rules))[:, ::-1][:, :size]
    assert np.array_equal(evaluate_many(shuffled, rules), expected)


def test_batches_may_be_empty_read_only_or_strided(every_hand):
    assert [len(ranks) for ranks in evaluate_many(every_hand[:0], Rules())] == [0, 0]
    some = every_hand[::997]
    frozen = np.frombuffer(some.tobytes(), np.uint8).reshape(-1, 5)
    assert np.array_equal(evaluate_many(frozen, Rules()), evaluate_many(some, Rules()))
    assert np.array_equal(
        evaluate_many(some[:, ::-1], Rules()), evaluate_many(some.copy(), Rules())
    )
