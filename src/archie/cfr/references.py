"""Reference opponents, whose draw values describe a hand to the solver, and hands as they occur."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Floats
from archie.cards.classes import CLASSES, class_sizes
from archie.game.engine.state import BADUGI, HIGH, LOW
from archie.game.rules import Rules
from archie.policies.finals import FinalRanges
from archie.values.draws import draw_values
from archie.values.field import Journeys, field, follow
from archie.values.outcomes import payoff_against

TYPICAL, BIG_HIGH, LOW_DRAW = range(3)
"""The first three references. The best keeps against them are the plans that a strategy has."""


class References(NamedTuple):
    value: Floats
    """By round, reference and class: the share of the pot with the best draws against it."""
    journeys: Journeys
    """Hands as a loose player holds them, who draws against each of the first three in turn."""
    weight: Floats
    """By round and class: how often the hand occurs, and never 0."""


@functools.lru_cache(maxsize=1)
def references(rules: Rules) -> References:
    typical = field(rules)
    passes = [draw_values(payoff_against(rules, *ends)) for ends in _opponents(rules)]
    played = np.clip(1.15 - typical.top, 0.3, 1.0) * class_sizes()
    samples = {TYPICAL: 400_000, BIG_HIGH: 200_000, LOW_DRAW: 100_000}
    parts = [follow(played, passes[each].keep, size, each) for each, size in samples.items()]
    journeys = Journeys(*(np.hstack(arrays) for arrays in zip(*parts, strict=True)))
    seen = np.array([np.bincount(classes, minlength=CLASSES) for classes in journeys.classes])
    weight = seen / journeys.classes.shape[1] + 0.05 * class_sizes() / class_sizes().sum()
    return References(np.stack([each.value[::-1] for each in passes], axis=1), journeys, weight)


def outclasses(one: NDArray[np.floating], other: NDArray[np.floating]) -> Flags:
    """From values by reference: whether `one` is never much worse, and usually far better."""
    lead = one - other
    flags: Flags = (lead.min(axis=0) > -0.015) & (lead[:3].mean(axis=0) > 0.04)
    return flags


def _opponents(rules: Rules) -> list[tuple[Floats, ...]]:
    """The final hands of each reference: one opponent or several."""
    ranges = FinalRanges(rules)
    typical, band = ranges.typical, ranges.band
    highs = ((0, 0.15), (0.15, 0.45), (0.45, 0.62), (0.62, 0.8), (0.8, 1))
    badugis = ((0, 0.5), (0.5, 1)) if ranges.is_played(BADUGI) else ()
    return [
        (typical,),
        (band(HIGH, 0.05, 0.55),),
        (band(LOW, 0, 1) + ranges.modest(),),
        (typical, typical, typical),
        (band(HIGH, 0, 0.4), band(LOW, 0, 0.8)),
        *[(band(HIGH, *cut),) for cut in highs],
        *[(band(LOW, *cut),) for cut in ((0, 0.3), (0.3, 0.65), (0.65, 1))],
        *[(band(BADUGI, *cut),) for cut in badugis],
    ]
