"""Work out how every player draws: a best reply to where the others' hands end up.

Everyone starts from a plan that suits most opponents. A short sample shows the hands that each then
ends with, everyone replies to those at once, and so on until little changes. No plan depends on the
cards that another player catches, nor on the caller's seed. A `typical` player is the exception: it
knows nobody's holding, and draws as it would against another like itself.
"""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from archie.arrays import Flags, Floats, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, class_sizes, classes_of
from archie.cards.masks import FULL_DECK, cards_of, mask_of
from archie.game.rules import Rules
from archie.parallel import in_order
from archie.study.exact.catches import subsets
from archie.study.exact.counter import Counter
from archie.study.sampled.rollouts import BY_TABLE, Play
from archie.study.sampled.sampling import Sampler
from archie.study.spots import Drawer, Spot
from archie.values.blockers import Weights, blocked_values, hands_with, weights_without
from archie.values.draws import Patterns
from archie.values.field import field
from archie.values.outcomes import outcomes, payoff_against, pot_shares
from archie.values.shapes import qualifies, rank_counters

_ROUNDS = 5
_TRIALS = 1 << 14
_SETTLED = 0.015
"""A player keeps its plan once its hands' values move by less than this, on average."""
_SURPRISE = 0.02
"""The chance that each player allows for hands it does not expect. Otherwise a player who cannot
gain against the expected ones would have no reason to draw at all."""
_DOUBT = 0.03
"""Keeps this near the best are told apart by an exact count, where there is one."""
_MOST_DRAWS = 20_000


def every_keep(hand: int) -> list[int]:
    """All 32, with the fewest cards drawn first."""
    cards = cards_of(hand)
    return [mask_of(c) for size in range(5, -1, -1) for c in itertools.combinations(cards, size)]


def plan(sampler: Sampler, counter: Counter) -> Play:
    """One line of play."""
    spot, seats = sampler.spot, len(sampler.spot.players)
    play = Play(
        np.full((seats, spot.draws, CLASSES + KEEPS), PAT, np.uint8),
        np.zeros((1, seats, spot.draws), np.int64),
    )
    # Players who are written alike share one plan, so that they get one answer.
    alike: dict[str, list[int]] = {}
    any_typical = any(player.typical for player in spot.players)
    for seat, player in enumerate(spot.players):
        if player.pat or not spot.draws:
            continue
        habits = field(spot.rules).values.keep if any_typical else _starting_plan(spot.rules)
        play.keep[seat, :, :CLASSES] = habits[spot.draws : 0 : -1]
        play.keep[seat, :, :CLASSES] |= np.uint8(PAT) * player.never_breaks()
        play.throw[0, seat, 0 if _chooses_first(player) else 1 :] = BY_TABLE
        if play.throw[0, seat].any() and not player.typical:
            alike.setdefault(player.text.lower(), []).append(seat)
    drawers = [_Drawer(spot, group, play) for group in alike.values()]
    if not drawers:
        return play
    ends = np.zeros(1)
    for number in range(_ROUNDS):
        sample = sampler.run(play, _TRIALS, "plan", least_chains=8)
        latest = sample.counts.outcomes[0] / _TRIALS
        # From the third round, averaging keeps replies from chasing each other.
        ends = latest if number < 2 else ends + (latest - ends) / number
        unsettled = [drawer for drawer in drawers if drawer.meets(ends)]
        list(in_order(_Drawer.reply, unsettled, threads=sampler.threads))
        if not unsettled or len(drawers) == len(drawers[0].seats) == 1:
            break
    for drawer in drawers:
        drawer.settle_doubts(counter, sampler.threads)
    return play


class _Drawer:
    """Writes its seats' part of `play`."""

    def __init__(self, spot: Spot, seats: list[int], play: Play) -> None:
        self.spot, self.seats, self.play = spot, seats, play
        self.player = spot.players[seats[0]]
        self._payoff: Floats | None = None
        self._first_values: dict[int, float] = {}
        self._stands = self.player.never_breaks()
        self._hand = self.player.known if _chooses_first(self.player) else None

    def meets(self, ends: Floats) -> bool:
        """Take in how often each seat ends with each outcome. True if that calls for a reply."""
        rules, seat, payoff = self.spot.rules, self.seats[0], np.empty(ends.shape[1])
        others = (1 << len(ends)) - 1 - (1 << seat)
        beliefs = (1 - _SURPRISE) * ends + _SURPRISE * _likely_outcomes(rules)
        pot_shares(
            outcomes(rules).contests, beliefs, others, np.empty((3, len(payoff) + 2)), payoff
        )
        if self._payoff is not None:
            weights = ends[seat] + _likely_outcomes(rules)
            moved = payoff - self._payoff
            moved -= np.average(moved, weights=weights)
            if np.average(abs(moved), weights=weights) < _SETTLED:
                return False
        self._payoff = payoff
        return True

    def reply(self) -> None:
        assert self._payoff is not None
        spot, payoff = self.spot, self._payoff[outcomes(self.spot.rules).of_class]
        steps = spot.draws - (self._hand is not None or not _chooses_first(self.player))
        value, keep = blocked_values(payoff, steps, self._weights, self._stands, self._starts)
        self.play.keep[self.seats, spot.draws - steps :, :CLASSES] = keep[:0:-1]
        if self._hand is not None:
            means = {kept: float(value[-1].take(to).mean()) for kept, to in self._catches.items()}
            self._first_values = means
            self._keep_first(max(means, key=lambda kept: round(means[kept], 4)))

    def settle_doubts(self, counter: Counter, threads: int) -> None:
        """On the last draw, also count the cards that this player's catch takes from the others."""
        if self.spot.draws > 1 or self._hand is None:
            return
        least = max(self._first_values.values()) - _DOUBT
        keeps = [kept for kept, value in self._first_values.items() if value >= least]
        keeps.sort(key=lambda kept: -round(self._first_values[kept], 4))
        seat = self.seats[0]
        lines = with_first_keeps(self.play, seat, self._hand, keeps)
        doubts = range(len(keeps))
        if len(doubts) > 1 and all(counter.affords(lines, line, [seat]) for line in doubts):
            tallies = in_order(
                lambda line: counter.tally(lines, line, seat), doubts, threads=threads
            )
            equities = [round(tally.equity, 10) for tally in tallies]
            self._keep_first(keeps[int(np.argmax(equities))])

    def _keep_first(self, kept: int) -> None:
        self.play.throw[0, self.seats, 0] = (self._hand or 0) ^ kept

    @functools.cached_property
    def _starts(self) -> Flags | None:
        """The classes that it may hold when it first looks up a keep. A known hand needs all."""
        if self._hand is not None:
            return None
        masks = self.player.holdings.masks
        chooses = np.bitwise_count(masks) == 5
        return hands_with(classes_of(masks[chooses] if chooses.any() else masks))

    @functools.cached_property
    def _weights(self) -> Weights:
        """Allows for the dead cards, and the ranks that the others are sure to have been dealt."""
        others = [p.holdings for s, p in enumerate(self.spot.players) if s != self.seats[0]]
        groups = [h.members for h in others if not h.by_class and len(h.members) < _MOST_DRAWS]
        by_rank = (
            (rank_counters(masks)[:, None] >> 4 * np.arange(13) & 15).min(axis=0)
            for masks in (np.array([self.spot.dead]), *groups)
        )
        return weights_without([int(cards) for cards in sum(by_rank, np.zeros(13))])

    @functools.cached_property
    def _catches(self) -> dict[int, Ints]:
        """For each keep from a known hand, the classes that the real deck can turn it into."""
        hand, spot = self._hand or 0, self.spot
        pile = FULL_DECK ^ spot.dead ^ sum(player.known or 0 for player in spot.players)
        stands = self._stands[classes_of(np.array([hand]))[0]]
        catches = {}
        for kept in [hand] if stands else every_keep(hand):
            if len(draws := subsets(pile, 5 - kept.bit_count())):
                # Four and five cards are so seldom the best draw that a part of them will do.
                step = 1 if len(draws) <= _MOST_DRAWS else 11 if kept else 53
                catches[kept] = classes_of(draws[::step] | kept).astype(np.int64)
        return catches


def with_first_keeps(play: Play, seat: int, hand: int, keeps: Sequence[int]) -> Play:
    """A line for each way that `seat` might begin. The others do not see which it takes."""
    throw = np.repeat(play.throw, len(keeps), axis=0)
    throw[:, seat, 0] = hand ^ np.array(keeps)
    return Play(play.keep, throw)


def _chooses_first(player: Drawer) -> bool:
    return bool((np.bitwise_count(player.holdings.masks) == 5).any())


@functools.lru_cache(maxsize=8)
def _likely_ends(rules: Rules) -> Floats:
    """By class: a rough guess at an opponent's final hands, which mostly qualify."""
    high, low, badugi = (flags[:CLASSES] * class_sizes() for flags in qualifies(rules))
    parts = [part / part.sum() for part in (high, low, badugi, class_sizes()) if part.any()]
    ends: Floats = np.mean(parts, axis=0)
    return ends


@functools.lru_cache(maxsize=8)
def _likely_outcomes(rules: Rules) -> Floats:
    return np.bincount(outcomes(rules).of_class, _likely_ends(rules)).astype(np.float64)


@functools.lru_cache(maxsize=8)
def _starting_plan(rules: Rules) -> Patterns:
    payoff = payoff_against(rules, _likely_ends(rules))
    return blocked_values(payoff, 3, weights_without([]), np.zeros(CLASSES, np.bool_)).keep
