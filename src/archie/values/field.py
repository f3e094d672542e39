"""A typical opponent: which hands it plays, how it draws, and what it ends with."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats
from archie.cards.classes import CLASSES, class_sizes, examples, picked, suit_class
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.values.disk_cache import Arrays, disk_cached
from archie.values.draws import DrawValues, Patterns, draw_values
from archie.values.outcomes import payoff_against

PLAYED = 0.4
"""The part of all deals that the typical opponent plays: the best, by their value."""


class Journeys(NamedTuple):
    """Sampled hands, followed through three draws. Each is indexed by stage and then by sample."""

    hands: NDArray[np.int64]
    """Masks: as dealt, and after each draw."""
    classes: NDArray[np.int32]
    drew: NDArray[np.int8]

    def final_weights(self, chosen: NDArray[np.bool_] | slice = slice(None)) -> Floats:
        """How often the chosen samples end in each class."""
        return np.bincount(self.classes[3, chosen], minlength=CLASSES).astype(np.float64)


class Field(NamedTuple):
    values: DrawValues
    """Pot share, and the best keeps, against one typical opponent."""
    top: Floats
    """By class: the part of all deals that are at least as good."""
    journeys: Journeys
    """Of the hands that it plays."""


def field(rules: Rules) -> Field:
    value, keep, top, *journeys = _field(rules)
    return Field(DrawValues(value, keep), top, Journeys(*journeys))


@disk_cached
def _field(rules: Rules) -> Arrays:
    """Start from a random pat hand, and answer each opponent with its best response."""
    deals = class_sizes().astype(np.float64)
    ends = deals / deals.sum()
    for attempt in range(3):
        values = draw_values(payoff_against(rules, ends))
        top = top_share(values.value[3], deals)
        journeys = follow(deals * (top <= PLAYED), values.keep, 150_000 if attempt == 2 else 30_000)
        # Averaging keeps the responses from chasing each other between high and low.
        latest = journeys.final_weights() / journeys.drew.shape[1]
        ends = (ends + latest) / 2 if attempt else latest
    return (*values, top, *journeys)


def top_share(value: Floats, weights: Floats) -> Floats:
    """For each class, the part of the weight that has a better value."""
    order = np.argsort(-value)
    falling = -value[order].round(9)
    better = np.concatenate(([0], np.cumsum(weights[order]))) / weights.sum()
    top = np.empty(CLASSES)
    top[order] = better[np.searchsorted(falling, falling)]
    return top


def follow(weights: Floats, keep: Patterns, samples: int, key: int = 0) -> Journeys:
    """Deal classes in proportion to `weights`, and draw three times by `keep`."""
    journeys = Journeys(
        np.empty((4, samples), np.int64),
        np.empty((4, samples), np.int32),
        np.empty((3, samples), np.int8),
    )
    marks = (np.arange(samples) + 0.5) / samples * weights.sum()
    journeys.hands[0] = examples()[np.searchsorted(np.cumsum(weights), marks)]
    _follow(keep, key, journeys)
    return journeys


@kernel
def _follow(keep: Patterns, key: int, journeys: Journeys) -> None:
    for sample in range(journeys.hands.shape[1]):
        hand = journeys.hands[0, sample]
        stub = FULL_DECK ^ hand
        for stage in range(4):
            journeys.hands[stage, sample] = hand
            journeys.classes[stage, sample] = index = suit_class(hand)
            if stage < 3:
                hand = picked(hand, keep[3 - stage, index])
                journeys.drew[stage, sample] = drawn = 5 - count(hand)
                hand |= pick_cards(stub, drawn, scramble(key, 4 * sample + stage))
                stub &= ~hand
