"""What a player holds in sampled worlds, in players' groups."""

from dataclasses import dataclass, field

import numpy as np

from archie.arrays import AnyRecords, Flags, Ints
from archie.cards.classes import classes_of
from archie.cards.masks import mask_of
from archie.game.engine.state import HIGH, LAST_ROUND, LOW
from archie.game.view import View
from archie.search.styles import STYLES
from archie.stats import Estimate
from archie.values.kinds import HandGroups, Made, final_groups, hand_groups
from archie.values.outcomes import outcomes


@dataclass(frozen=True)
class Group:
    name: str
    made: Made
    chance: float
    ci95: float


@dataclass(frozen=True)
class BelievedRange:
    """One player's range. Between a discard and the replacements, it is the hands drawn from."""

    seat: int
    groups: tuple[Group, ...]
    """Their chances add up to 1."""
    beats_high: Estimate | None
    """The part that qualifies for high and beats the viewer's hand as both stand."""
    beats_low: Estimate | None
    styles: dict[str, float]
    """How likely the player is to be of each style, after the moves so far."""
    hands: Ints = field(repr=False, compare=False)
    """The sampled hands as masks, by batch and sample."""


def groups_for(view: View) -> HandGroups:
    return (final_groups if view.round == LAST_ROUND else hand_groups)(view.rules)


def hands_in(worlds: AnyRecords, seat: int) -> Ints:
    hands: Ints = worlds["hidden"]["hand"][..., seat] | worlds["hidden"]["thrown"][..., seat]
    return hands


def part_of(chosen: Flags) -> Estimate:
    """`chosen` is by batch and sample."""
    return Estimate.of(chosen.mean(axis=1))


def holdings(view: View, worlds: AnyRecords, seat: int) -> BelievedRange:
    hands, groups = hands_in(worlds, seat), groups_for(view)
    classes = classes_of(hands.ravel()).reshape(hands.shape)
    group, table = groups.of_class[classes], outcomes(view.rules)
    beats: list[Estimate | None] = [None, None]
    if len(view.cards) == 5:
        mine = table.levels[:, table.of_class[classes_of(np.array([mask_of(view.cards)]))[0]]]
        beats = [part_of(table.levels[s, table.of_class[classes]] > mine[s]) for s in (HIGH, LOW)]
    styles = np.bincount(worlds["style"][..., seat].ravel(), minlength=len(STYLES)) / hands.size
    return BelievedRange(
        seat=seat,
        groups=tuple(
            Group(groups.names[index], groups.made[index], *part_of(group == index))
            for index in np.unique(group).tolist()
        ),
        beats_high=beats[0],
        beats_low=beats[1],
        styles=dict(zip(STYLES, styles.tolist(), strict=True)),
        hands=hands,
    )
