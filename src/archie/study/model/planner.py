"""Who knows what, and so how everyone draws. Both study tools get their plans here.

A range is a read that the whole table shares, and the ranges are solved against each other. A hand
is hidden: the others see only how many cards it draws first, and put it on the typical hands that
draw as many. It makes its best reply to the ranges, and to the same read of other hidden hands.
Each plan is worked out in a copy of the spot that lacks the cards its player cannot see.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from archie.arrays import Floats
from archie.cards.classes import classes_of, suit_class
from archie.parallel import in_order
from archie.study.memo import remembered
from archie.study.model.equilibrium import Equilibrium, habit, lone_plan
from archie.study.model.outlook import MOST_READ, Draws, Outlook
from archie.study.model.payoffs import blocked_payoff
from archie.study.plans import NO_DISCARDS, Plan, Plans
from archie.study.spots import Spot
from archie.values.field import field

_ROUNDS = 3


class Planner:
    def __init__(self, spot: Spot, threads: int) -> None:
        self.spot, self._threads = spot, threads
        self._ranges = spot.seen_by(None).typed
        self._hands = {seat: _commonest(spot, seat) for seat in spot.hidden}

    def plans(self, throw: int | None = None) -> Plans:
        """Everyone's plan. The first hidden hand begins by throwing these cards, if given."""
        spot = self.spot
        if not spot.draws:
            return (NO_DISCARDS,) * len(spot.players)
        throws = {seat: spot.players[seat].throw for seat in spot.hidden}
        if throw is not None:
            throws[spot.hidden[0]] = throw
        keeps = self._declare(throws)
        solved = self._range_plans(_seen(keeps.values()))
        plans = [solved.get(player.text, NO_DISCARDS) for player in spot.players]
        for seat, keep in keeps.items():
            # A hand that was given without suits is left to its table, which tells them apart.
            thrown = self._hands[seat] ^ keep if spot.typed[seat].known else throws[seat]
            if thrown is None or keep.bit_count() < 5:
                plans[seat] = self._best_reply(seat, keeps, thrown)
        return tuple(plans)

    def plans_after(self, throws: Sequence[int]) -> dict[int, Plans]:
        """`plans` for each. Discards that look alike share most of the work, and so a thread."""

        def each(drawn: int) -> dict[int, Plans]:
            return {t: self.plans(t) for t in throws if min(t.bit_count(), MOST_READ) == drawn}

        if len(self._ranges) > 1:
            self._equilibrium(self._usual)
        parts = in_order(each, range(MOST_READ, -1, -1), threads=self._threads)
        return {throw: plans for part in parts for throw, plans in part.items()}

    def _declare(self, throws: dict[int, int | None]) -> dict[int, int]:
        """The hidden hands' first keeps. They choose in turn until each answers the others."""
        spot, hands = self.spot, self._hands
        keeps = {seat: hands[seat] ^ (throw or 0) for seat, throw in throws.items()}
        choosing = [seat for seat, throw in throws.items() if throw is None]
        keeps |= {seat: _first_keep(habit(spot, seat), hands[seat]) for seat in choosing}
        # Where either of two hands would break if the other stood, the weaker does.
        made = field(spot.rules).values.value[0]
        choosing.sort(key=lambda seat: (made[suit_class(hands[seat])], hands[seat]))
        for _ in range(_ROUNDS):
            before = dict(keeps)
            for seat in choosing:
                keeps[seat] = _first_keep(self._best_reply(seat, keeps, None), hands[seat])
            if keeps == before:
                break
        return keeps

    def _best_reply(self, seat: int, keeps: dict[int, int], throw: int | None) -> Plan:
        others = _seen(keep for other, keep in keeps.items() if other != seat)
        # Its own draw matters to it only through the ranges' answer.
        return self._reply(seat, others, _seen(keeps.values()) if self._ranges else (), throw)

    @remembered
    def _reply(self, seat: int, others: Draws, everyone: Draws, throw: int | None) -> Plan:
        if throw is not None and self.spot.draws == 1:
            return Plan(throw=throw)
        payoff = self._payoff(seat, others, everyone)
        return self._outlook(seat).best_reply(-1, payoff, throw, others)

    @remembered
    def _payoff(self, seat: int, others: Draws, everyone: Draws) -> Floats:
        outlook, plans = self._outlook(seat), self._range_plans(everyone)
        ends = [outlook.ends(place, plans[p.text]) for place, p in enumerate(self._ranges)]
        return blocked_payoff(self.spot.rules, ends + outlook.hidden_ends(others))

    @remembered
    def _range_plans(self, drawn: Draws) -> dict[str, Plan]:
        """By their text."""
        if len(self._ranges) == 1:
            return {self._ranges[0].text: lone_plan(self._outlook(None), drawn)}
        return self._equilibrium(drawn).plans if self._ranges else {}

    @remembered
    def _equilibrium(self, drawn: Draws) -> Equilibrium:
        if drawn == self._usual:
            return Equilibrium(self._outlook(None), drawn, self._threads, None)
        return Equilibrium(self._outlook(None), drawn, 1, self._equilibrium(self._usual))

    @remembered
    def _outlook(self, seat: int | None) -> Outlook:
        return Outlook(self.spot.seen_by(seat))

    @property
    def _usual(self) -> Draws:
        """Every other equilibrium starts from this one, whichever is asked for first."""
        return (1,) * len(self._hands)


def _commonest(spot: Spot, seat: int) -> int:
    """A hidden hand's cards, or one holding to stand for a hand that was given without suits."""
    masks = spot.typed[seat].holdings.masks
    classes = classes_of(masks)
    return int(masks[np.argmax(classes == np.bincount(classes).argmax())])


def _first_keep(plan: Plan, hand: int) -> int:
    return int(plan.first_keeps(np.array([hand]))[0])


def _seen(keeps: Iterable[int]) -> Draws:
    return tuple(sorted(min(5 - keep.bit_count(), MOST_READ) for keep in keeps))
