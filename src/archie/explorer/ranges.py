"""Whole ranges in players' groups: how much of each there is, what it does and what it beats."""

import functools
from dataclasses import dataclass

import numpy as np

from archie.arrays import Flags, Floats, Ints
from archie.cards.classes import classes_of
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import ACE
from archie.explorer.board import Offer, offers
from archie.explorer.marks import Mark, reads_of
from archie.explorer.resolved import Resolved, resolved
from archie.game.engine.state import HIGH, LOW
from archie.game.view import View
from archie.search.holdings import BelievedRange, groups_for
from archie.search.survey import Survey, survey
from archie.search.trail import retrace
from archie.stats import errors_in_95
from archie.values.kinds import Made
from archie.values.outcomes import outcomes
from archie.values.shapes import shapes

_EXAMPLES = 12
# With fewer hands than this, an interval between batches cannot be trusted.
_ENOUGH = 20


@dataclass(frozen=True)
class Amount:
    value: float
    ci95: float


@dataclass(frozen=True)
class Doing:
    """What some hands do now. Lists are by offer, and amounts are at face value."""

    mix: list[float]
    value: Amount | None
    """What they bring back from here on. None where too few were sampled."""
    values: list[Amount]
    """The same after each bet. Empty on a draw."""


@dataclass(frozen=True)
class RanksInGroup:
    """All the sampled hands of one group that have the same ranks."""

    cards: list[str]
    share: float
    mix: list[float]


@dataclass(frozen=True)
class Beats:
    """The part that qualifies and beats the hero's hand, as both stand."""

    high: Amount
    low: Amount


@dataclass(frozen=True)
class RangeGroup:
    name: str
    made: Made
    share: Amount
    doing: Doing | None
    beats: Beats | None
    examples: list[RanksInGroup]


@dataclass(frozen=True)
class SeatRange:
    seat: int
    groups: list[RangeGroup]
    """Their shares add up to 1."""
    doing: Doing | None
    """Only for the player to act."""
    beats: Beats | None
    styles: dict[str, float]
    """How likely the player is to be of each style, after the moves so far."""


@dataclass(frozen=True)
class Ranges:
    offers: list[Offer]
    seats: list[SeatRange]
    """The player to act first."""
    resolved: Resolved | None


@functools.lru_cache(maxsize=64)
def ranges_at(view: View, marks: tuple[Mark, ...] = (), effort: float = 1.0) -> Ranges:
    """Every live player's range. The others' leave out hands with the hero's cards."""
    # Before the first draw a sample costs least, and the hands that matter are rarest.
    effort *= 1 if view.round else 2
    found = survey(view, effort=effort, reads=reads_of(marks, view))
    seats = [
        seat_range(view, held, found if held.seat == view.to_act else None)
        for held in sorted(found.ranges, key=lambda held: held.seat != view.to_act)
    ]
    return Ranges(offers(view), seats, found.solved and resolved(view, marks, found.solved))


def seat_range(view: View, held: BelievedRange, acting: Survey | None = None) -> SeatRange:
    sample, groups = _Sample(view, held, acting), groups_for(view)
    group = groups.of_class[sample.classes]
    return SeatRange(
        seat=held.seat,
        groups=[
            RangeGroup(
                name=groups.names[index],
                made=groups.made[index],
                share=mean_of(group == index, sample.possible),
                doing=sample.doing(chosen := sample.possible & (group == index)),
                beats=sample.beats(chosen),
                examples=sample.examples(chosen),
            )
            for index in np.unique(group[sample.possible]).tolist()
        ],
        doing=sample.doing(sample.possible),
        beats=sample.beats(sample.possible),
        styles=held.styles,
    )


def mean_of(values: Floats | Flags, chosen: Flags) -> Amount:
    """Both are by batch and sample. Batches are independent, and differ in how many are chosen."""
    totals, counts = np.where(chosen, values, 0).sum(axis=1), chosen.sum(axis=1)
    mean = totals.sum() / counts.sum()
    error = (totals - mean * counts).std(ddof=1) * len(counts) ** 0.5 / counts.sum()
    return Amount(float(mean), float(errors_in_95(len(counts)) * error))


class _Sample:
    """One player's sampled hands. Arrays are by batch and sample."""

    def __init__(self, view: View, held: BelievedRange, acting: Survey | None) -> None:
        self._view, self._hands, self._acting = view, held.hands, acting
        self.classes = classes_of(held.hands.ravel()).reshape(held.hands.shape)
        self._is_rival = view.seat not in (None, held.seat)
        mine = int(retrace(view).blocked[view.round]) if self._is_rival else 0
        fits = held.hands & mine == 0
        self.possible: Flags = fits if fits.any() else ~fits

    def doing(self, chosen: Flags) -> Doing | None:
        if (acting := self._acting) is None:
            return None
        mix, chip = (
            acting.chances[:, chosen].mean(axis=1).tolist(),
            10.0**-self._view.rules.decimals,
        )
        if chosen.sum() < _ENOUGH:
            return Doing(mix, None, [])
        values = [mean_of(each * chip, chosen) for each in acting.value_by_move]
        return Doing(mix, mean_of(acting.value * chip, chosen), values)

    def beats(self, chosen: Flags) -> Beats | None:
        view = self._view
        if not self._is_rival or len(view.cards) != 5:
            return None
        table = outcomes(view.rules)
        mine = table.of_class[classes_of(np.array([mask_of(view.cards)]))[0]]
        theirs = table.of_class[self.classes]
        better = (table.levels[share, theirs] > table.levels[share, mine] for share in (HIGH, LOW))
        return Beats(*(mean_of(each, chosen) for each in better))

    def examples(self, chosen: Flags) -> list[RanksInGroup]:
        """The commonest, from the most passive to the most aggressive."""
        hands, acting = self._hands[chosen], self._acting
        ranks = shapes().counters[self.classes[chosen]]
        _, first, which, counts = np.unique(ranks, True, True, True)
        chances = np.zeros((0, len(hands))) if acting is None else acting.chances[:, chosen]
        examples = [
            RanksInGroup(
                _in_order(hands[first[index]]),
                float(counts[index] / self.possible.sum()),
                chances[:, which == index].mean(axis=1).tolist(),
            )
            for index in np.argsort(-counts, kind="stable")[:_EXAMPLES]
        ]
        return sorted(examples, key=lambda each: float(np.arange(len(each.mix)) @ each.mix))


def _in_order(hand: Ints) -> list[str]:
    """Sets first, and otherwise from the top, with an ace among low cards at the bottom."""
    cards = cards_of(int(hand))
    ranks = [card.rank for card in cards]
    is_low = sum(rank <= 6 for rank in set(ranks)) >= 3 and ranks.count(ACE) == 1
    order = sorted(cards, key=lambda c: (-ranks.count(c.rank), is_low and c.rank == ACE))
    return list(map(str, order))
