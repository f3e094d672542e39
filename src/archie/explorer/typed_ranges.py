"""A typed range as a list of equally likely five-card hands, which is how the search takes one."""

import functools
import math
from fractions import Fraction

import numpy as np

from archie.arrays import Floats, Ints
from archie.cards import ranking
from archie.cards.classes import CLASSES, class_sizes, classes_of
from archie.cards.masks import mask_of
from archie.cards.notation import DECK, RANKS
from archie.game.engine.state import HIGH
from archie.game.rules import Rules
from archie.search.reads import MAX_HANDS
from archie.study.ranges.holdings import Holdings, in_every_suit
from archie.study.ranges.parsing import parse_range
from archie.values import traits
from archie.values.outcomes import outcomes
from archie.values.shapes import low_limit, qualifies, shapes

_SAMPLED = 20_000
# A keep is listed with several fillings, so that no one of them decides what it blocks.
_LEAST_FILLED = 2000
_TRIES = 32
_NINE = RANKS.index("9")
_BITS = np.array([mask_of([card]) for card in DECK])


@functools.lru_cache(maxsize=16)
def hands_in_range(text: str, rules: Rules, draws: int) -> Ints:
    """In a random order. Weights are exact wherever `MAX_HANDS` hands can hold them."""
    holdings, dice = parse_range(text, rules, draws=draws).holdings, np.random.default_rng(0)
    hands = _in_proportion(holdings)
    if hands is None:
        hands = _sampled(holdings, rules, dice)
    if (np.bitwise_count(hands) < 5).any():
        hands = _filled(np.tile(hands, math.ceil(_LEAST_FILLED / len(hands))), rules, dice)
    return dice.permutation(hands)


def _in_proportion(holdings: Holdings) -> Ints | None:
    """Each holding a whole number of times."""
    if holdings.combinations > MAX_HANDS:
        return None
    listed = holdings.listed()
    weights, which = np.unique(listed.weights / listed.weights.min(), return_inverse=True)
    ratios = [Fraction(weight).limit_denominator(1000) for weight in weights.tolist()]
    times = weights[which] * min(math.lcm(*(ratio.denominator for ratio in ratios)), MAX_HANDS)
    return (
        np.repeat(listed.members, times.round().astype(int)) if times.sum() <= MAX_HANDS else None
    )


def _sampled(holdings: Holdings, rules: Rules, dice: np.random.Generator) -> Ints:
    """At even steps through the range in order of strength, so that each part has its share."""
    masks, weights = holdings.masks, holdings.weights
    classes = classes_of(masks)
    if holdings.by_class:
        weights = weights * _combinations(masks)
    strength = np.where(classes < CLASSES, outcomes(rules).of_class[classes % CLASSES], -classes)
    order = np.argsort(strength, kind="stable")
    marks = (np.arange(_SAMPLED) + 0.5) / _SAMPLED * weights.sum()
    chosen: Ints = masks[order[np.searchsorted(np.cumsum(weights[order]), marks)]]
    if not holdings.by_class:
        return chosen
    return in_every_suit(chosen)[np.arange(_SAMPLED), dice.integers(24, size=_SAMPLED)]


def _combinations(masks: Ints) -> Floats:
    """How many holdings the suit class of each mask has."""
    classes = classes_of(masks)
    sizes, keeps = class_sizes()[classes % CLASSES].astype(float), classes >= CLASSES
    sizes[keeps] = 24 / (in_every_suit(masks[keeps]) == masks[keeps, None]).sum(axis=1)
    return sizes


def _filled(keeps: Ints, rules: Rules, dice: np.random.Generator) -> Ints:
    """Add cards that help as little as any can, so that `2346` stays a one-card draw to a six."""
    tried = keeps[:, None].repeat(_TRIES, axis=1)
    while (short := np.bitwise_count(tried) < 5).any():
        tried[short] |= dice.choice(_BITS, short.sum())
    hands: Ints = tried[np.arange(len(keeps)), _help(keeps, tried, rules).argmin(axis=1)]
    return hands


def _help(keeps: Ints, hands: Ints, rules: Rules) -> Ints:
    """By keep and filling: a rough count of what the added cards have made, or could."""
    kept, whole = classes_of(keeps)[:, None], classes_of(hands.ravel()).reshape(hands.shape)
    shape, lows = shapes(), np.bitwise_count(traits.low_ranks(low_limit(rules))).astype(int)
    pairs = shape.size.astype(int) - shape.distinct
    is_paired, new_pairs = pairs[kept] > 0, pairs[whole] - pairs[kept]
    is_made = (traits.category()[whole] >= ranking.STRAIGHT) | (lows[whole] == 5)
    is_made |= (new_pairs > 0) & (is_paired | qualifies(rules)[HIGH][whole])
    new_draws = sum(
        each[whole] & ~each[kept] for each in (traits.flush_draw(), traits.open_ended())
    )
    new_lows = np.maximum(lows[whole] - np.maximum(lows[kept], 2 + is_paired), 0)
    # Beside an ace, a queen is a draw to a winning pair. A small pair is less of a temptation.
    big_cards = np.bitwise_count((shape.ranks[whole] & ~shape.ranks[kept]) >> _NINE) * ~is_paired
    helps: Ints = 8 * is_made + 2 * (new_lows + new_draws) + big_cards
    return helps
