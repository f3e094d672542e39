"""What a player holds, in players' groups."""

from dataclasses import dataclass, field

import numpy as np

from archie.arrays import Flags, Floats
from archie.cards.classes import CLASSES, classes_of, suit_class
from archie.game.engine.state import HIGH, LAST_ROUND, LOW
from archie.game.rules import Rules
from archie.search.play import Play
from archie.search.trail import Seen
from archie.values.kinds import HandGroups, Made, final_groups, hand_groups
from archie.values.outcomes import outcomes


@dataclass(frozen=True)
class Group:
    name: str
    made: Made
    chance: float


@dataclass(frozen=True)
class BelievedRange:
    """One player's range, less the hands that have one of the viewer's cards.

    Between a discard and the replacements, it is the hands drawn from.
    """

    seat: int
    groups: tuple[Group, ...]
    """Their chances add up to 1."""
    beats_high: float | None
    """The part that qualifies for high and beats the viewer's hand as both stand."""
    beats_low: float | None
    weights: Floats = field(repr=False, compare=False)
    """By class. They add up to 1."""


def groups_for(rules: Rules, round_: int) -> HandGroups:
    return (final_groups if round_ == LAST_ROUND else hand_groups)(rules)


def better_than(rules: Rules, hand: int) -> list[Flags]:
    """By class: whether it qualifies and beats five cards, for high and for low."""
    table = outcomes(rules)
    mine = table.of_class[suit_class(hand)]
    return [(levels > levels[mine])[table.of_class] for levels in table.levels[[HIGH, LOW]]]


def holdings(play: Play, seen: Seen, seat: int) -> BelievedRange:
    rules, held, is_rival = play.opening.rules, play.ranges[seat], seat != seen.seat
    weights = held.without(seen.blocked * is_rival)
    if named := play.named(seat, seen.blocked * is_rival):
        weights = np.bincount(classes_of(named[0]), named[1], CLASSES).astype(np.float64)
    weights = weights / weights.sum() if weights.any() else held.without(0)
    groups = groups_for(rules, play.public.round)
    chances = np.bincount(groups.of_class[:CLASSES], weights).tolist()
    high = low = None
    if is_rival and seen.hand.bit_count() == 5:
        high, low = (float(weights[better].sum()) for better in better_than(rules, seen.hand))
    listed = map(Group, groups.names, groups.made, chances)
    return BelievedRange(seat, tuple(x for x in listed if x.chance), high, low, weights)
