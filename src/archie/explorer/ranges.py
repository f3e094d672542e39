"""Whole ranges in players' groups: how much of each there is, what it does and what it beats."""

import functools
from dataclasses import dataclass

import numpy as np

from archie.arrays import Flags, Floats, Indices, Ints
from archie.cards.classes import CLASSES, classes_of, examples
from archie.cards.masks import cards_of
from archie.cards.notation import ACE
from archie.explorer.board import Offer, offers
from archie.explorer.marks import Mark, reads_of
from archie.explorer.resolved import Resolved, resolved
from archie.game.engine.state import CALL, FOLD, NOBODY
from archie.game.rules import Rules
from archie.game.view import View
from archie.review.advice import Headline, advise_range
from archie.search.holdings import BelievedRange, better_than, groups_for, holdings
from archie.search.play import Play, strategy
from archie.search.playouts import AS_USUAL, FOLDS, play_out
from archie.search.trail import Seen, seen_by
from archie.search.worlds import Worlds
from archie.stats import Estimate, errors_in_95
from archie.values.kinds import Made
from archie.values.shapes import shapes

_EXAMPLES = 12
_BATCHES, _DEALS = 32, 256
# With fewer hands than this, an interval between batches cannot be trusted.
_ENOUGH = 20
# A group that only slips would hold is not worth a row.
_LEAST_SHARE = 1e-5
_WORTH_SAYING = 0.005


@dataclass(frozen=True)
class Doing:
    """What some hands do now. Lists are by offer, and amounts are at face value."""

    mix: list[float]
    value: Estimate | None
    """What they bring back from here on. None where too few were played out."""
    values: list[Estimate]
    """The same after each bet. Empty on a draw."""


@dataclass(frozen=True)
class RanksInGroup:
    """The hands of one group that have the same ranks. `mix` is that of these very `cards`."""

    cards: list[str]
    share: float
    mix: list[float]


@dataclass(frozen=True)
class Beats:
    """The part that qualifies and beats the hero's hand, as both stand."""

    high: Estimate
    low: Estimate


@dataclass(frozen=True)
class RangeGroup:
    name: str
    made: Made
    share: Estimate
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


@dataclass(frozen=True)
class Ranges:
    advice: Headline
    offers: list[Offer]
    seats: list[SeatRange]
    """The player to act first."""
    resolved: Resolved | None


@functools.lru_cache(maxsize=64)
def ranges_at(view: View, marks: tuple[Mark, ...] = (), effort: float = 1.0) -> Ranges:
    """Every live player's range. The others' leave out hands with the hero's cards."""
    play, seen = strategy(view, reads_of(marks, view)), seen_by(view)
    acting = _Acting(play, seen, effort)
    live = sorted(np.flatnonzero(view.live).tolist(), key=lambda seat: seat != view.to_act)
    seats = [
        seat_range(view, seen, holdings(play, seen, seat), acting if seat == view.to_act else None)
        for seat in live
    ]
    moves, doing = offers(view, list(play.bets.values())), seats[0].doing
    assert doing is not None
    mix = {offer.label: chance for offer, chance in zip(moves, doing.mix, strict=False)}
    made = sum(group.share.value for group in seats[0].groups if group.made != "unmade")
    advice = advise_range(view, mix, made, acting.folds(doing.mix))
    return Ranges(advice, moves, seats, resolved(view, marks))


class _Acting:
    """What the player to act does with each class, and what real deals then bring back."""

    def __init__(self, play: Play, seen: Seen, effort: float) -> None:
        self.chances, bets, seat = play.by_class(), list(play.bets.values()), play.public.to_act
        worlds = Worlds.of(play, Seen(NOBODY, 0, 0, seen.stub_size))
        deals = worlds.deal(_BATCHES, max(round(_DEALS * effort), 2), "ranges")
        self._dealt = classes_of(deals["hand"][..., seat].ravel()).reshape(deals.shape)
        chips = play_out(play, play.state, deals, np.array(bets or [AS_USUAL]))
        chips -= chips[bets.index(FOLD)] if FOLD in bets else 0
        chips /= 10**play.opening.rules.decimals
        self._play, self._deals = play, deals
        self._by_bet = chips[: len(bets)]
        self._value = (chips * self.chances[:, self._dealt]).sum(axis=0) if bets else chips[0]

    def folds(self, mix: list[float]) -> float | None:
        """How often everyone folds to the commonest bet or raise, if the range makes one."""
        bets = zip(mix, self._play.bets.values(), strict=False)
        chance, bet = max((each for each in bets if each[1] > CALL), default=(0, 0))
        if chance < _WORTH_SAYING:
            return None
        return float(
            play_out(self._play, self._play.state, self._deals, np.array([bet]), FOLDS).mean()
        )

    def doing(self, weights: Floats, chosen: Flags) -> Doing:
        """Both are by class."""
        mix, dealt = self.chances[:, chosen].astype(np.float64), chosen[self._dealt]
        mix = (mix * weights[chosen]).sum(axis=1) / weights[chosen].sum()
        if dealt.sum() < _ENOUGH:
            return Doing(mix.tolist(), None, [])
        values = [_mean_of(each, dealt) for each in self._by_bet]
        return Doing(mix.tolist(), _mean_of(self._value, dealt), values)


def seat_range(
    view: View, seen: Seen, held: BelievedRange, acting: _Acting | None = None
) -> SeatRange:
    groups, weights = groups_for(view.rules, view.round), held.weights
    group, chances = groups.of_class[:CLASSES], acting.chances if acting else np.zeros((0, CLASSES))
    better = [] if held.beats_high is None else better_than(view.rules, seen.hand)
    beaten = [np.bincount(group, weights * each) for each in better]
    order, starts, ends = _by_ranks(view.rules.showdown_rules, view.round)
    by_ranks, rows = np.add.reduceat(weights[order], starts[:-1]), []
    for name, made, share in ((x.name, x.made, x.chance) for x in held.groups):
        if share < _LEAST_SHARE:
            continue
        index, shown = groups.names.index(name), []
        for at in ends[index] + np.argsort(-by_ranks[ends[index] : ends[index + 1]])[:_EXAMPLES]:
            alike = order[starts[at] : starts[at + 1]]
            hand = alike[weights[alike].argmax()]
            if by_ranks[at] >= _LEAST_SHARE * share:
                shown.append(
                    RanksInGroup(_in_order(hand), float(by_ranks[at]), chances[:, hand].tolist())
                )
        # From the most passive to the most aggressive.
        shown.sort(key=lambda each: float(np.arange(len(each.mix)) @ each.mix))
        beats = Beats(*(_exact(each[index] / share) for each in beaten)) if beaten else None
        doing = acting.doing(weights, group == index) if acting else None
        rows.append(RangeGroup(name, made, _exact(share), doing, beats, shown))
    return SeatRange(
        seat=held.seat,
        groups=rows,
        doing=acting.doing(weights, weights > 0) if acting else None,
        beats=Beats(*(_exact(each.sum()) for each in beaten)) if beaten else None,
    )


@functools.lru_cache(maxsize=8)
def _by_ranks(rules: Rules, round_: int) -> tuple[Indices, Indices, Indices]:
    """The classes in runs of one group and the same ranks; where each run starts; and by group,
    its first run."""
    group = groups_for(rules, round_).of_class[:CLASSES]
    keys = group * CLASSES + np.unique(shapes().counters[:CLASSES], return_inverse=True)[1]
    runs, sizes = np.unique(keys, return_counts=True)
    first_runs = np.searchsorted(runs, np.arange(group.max() + 2) * CLASSES)
    return np.argsort(keys, kind="stable"), np.append(0, np.cumsum(sizes)), first_runs


def _exact(part: float) -> Estimate:
    return Estimate(float(part), 0.0)


def _mean_of(values: Floats, chosen: Flags) -> Estimate:
    """Both are by batch and deal. Batches are independent, and differ in how many are chosen."""
    totals, counts = np.where(chosen, values, 0).sum(axis=1), chosen.sum(axis=1)
    mean = totals.sum() / counts.sum()
    error = (totals - mean * counts).std(ddof=1) * len(counts) ** 0.5 / counts.sum()
    return Estimate(float(mean), float(errors_in_95(len(counts)) * error))


def _in_order(hand: Ints) -> list[str]:
    """A hand of a class: sets first, then from the top, with an ace among low cards last."""
    cards = cards_of(int(examples()[hand]))
    ranks = [card.rank for card in cards]
    is_low = sum(rank <= 6 for rank in set(ranks)) >= 3 and ranks.count(ACE) == 1
    order = sorted(cards, key=lambda c: (-ranks.count(c.rank), is_low and c.rank == ACE))
    return list(map(str, order))
