"""Solve ranges against each other, until none can gain by drawing otherwise.

This is a double oracle. Each range adds its best reply to the plans that it has found so far, and
fictitious play among those finds how often to follow each.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from archie.arrays import Floats
from archie.cards.classes import CLASSES, KEEPS, PAT
from archie.parallel import in_order
from archie.study.model.outlook import Draws, Outlook
from archie.study.model.payoffs import blocked_payoff, plain_payoff
from archie.study.plans import NO_DISCARDS, Plan
from archie.study.spots import Spot
from archie.values.field import field as typical_field

_ROUNDS = 12
_TURNS = 100
_GAIN = 0.001
"""The least share of the pot for which a player changes its mix."""
_MOVED = 0.01
"""A player looks for a new reply once its hands' values have moved by this much, on average."""


@dataclass
class _Range:
    """The players who are written alike. They share one plan, so that they get one answer."""

    seat: int
    ends: Floats
    """By outcome, under the present mix."""
    replies: list[Plan] = field(default_factory=list)
    reply_ends: list[Floats] = field(default_factory=list)
    odds: Floats = field(default_factory=lambda: np.zeros(0))
    answered: Floats | None = None
    """The payoff that its last reply was for."""

    def has_answered(self, payoff: Floats) -> bool:
        if self.answered is None:
            return False
        moved = payoff - self.answered
        return bool(self.ends @ abs(moved - self.ends @ moved) < _MOVED)

    def lean(self, reply: int, step: float) -> None:
        self.odds *= 1 - step
        self.odds[reply] += step
        self.ends = self.odds @ self.reply_ends

    def plan(self) -> Plan:
        if not self.replies:
            return NO_DISCARDS
        used = np.flatnonzero(self.odds)
        tables = tuple(self.replies[reply].tables[0] for reply in used)
        return replace(self.replies[0], tables=tables, odds=tuple(self.odds[used]))


class Equilibrium:
    """Of the ranges in `outlook`, beside hidden hands that are seen to make these draws.

    The first replies are to the ranges as they play in a `nearby` equilibrium, or else by habit.
    """

    def __init__(
        self, outlook: Outlook, hidden: Draws, threads: int, nearby: "Equilibrium | None"
    ) -> None:
        self._outlook, self._hidden, spot = outlook, hidden, outlook.spot
        self._reads = outlook.hidden_ends(hidden)
        self._ranges: dict[str, _Range] = {}
        for text, seat in {player.text: seat for seat, player in enumerate(spot.players)}.items():
            ends = nearby._ranges[text].ends if nearby else outlook.ends(seat, habit(spot, seat))
            self._ranges[text] = _Range(seat, ends)
        self._free = [mine for mine in self._ranges.values() if _chooses(spot, mine.seat)]
        for _ in range(_ROUNDS):
            payoffs = [(mine, self._payoff(mine)) for mine in self._free]
            due = [(mine, payoff) for mine, payoff in payoffs if not mine.has_answered(payoff)]
            if not due:
                break
            list(in_order(lambda pair: self._add_reply(*pair), due, threads=threads))
            for mine in self._free:
                if not mine.odds.any():
                    mine.lean(0, 1)
            self._balance()
        self.plans = {text: mine.plan() for text, mine in self._ranges.items()}

    def _others(self, mine: _Range) -> list[Floats]:
        seats = enumerate(self._outlook.spot.players)
        return [self._ranges[p.text].ends for seat, p in seats if seat != mine.seat] + self._reads

    def _payoff(self, mine: _Range) -> Floats:
        return plain_payoff(self._outlook.spot.rules, self._others(mine))

    def _add_reply(self, mine: _Range, payoff: Floats) -> None:
        outlook, spot = self._outlook, self._outlook.spot
        blocked = blocked_payoff(spot.rules, self._others(mine))
        reply = outlook.best_reply(mine.seat, blocked, spot.players[mine.seat].throw, self._hidden)
        mine.replies.append(reply)
        mine.reply_ends.append(outlook.ends(mine.seat, reply))
        mine.odds, mine.answered = np.append(mine.odds, 0), payoff

    def _balance(self) -> None:
        """A player's first change is whole, so that it mixes only if replies chase each other."""
        changes = {mine.seat: 0 for mine in self._free if len(mine.replies) > 1}
        for _ in range(_TURNS):
            before = sum(changes.values())
            for mine in (mine for mine in self._free if mine.seat in changes):
                worth = np.array(mine.reply_ends) @ self._payoff(mine)
                if worth.max() - worth @ mine.odds > _GAIN:
                    changes[mine.seat] += 1
                    mine.lean(int(worth.argmax()), 1 / changes[mine.seat])
            if sum(changes.values()) == before:
                return


def lone_plan(outlook: Outlook, hidden: Draws) -> Plan:
    """A range that is alone among hidden hands has nobody to be solved against."""
    spot = outlook.spot
    if not _chooses(spot, 0):
        return NO_DISCARDS
    payoff = blocked_payoff(spot.rules, outlook.hidden_ends(hidden))
    return outlook.best_reply(0, payoff, spot.players[0].throw, hidden)


def _chooses(spot: Spot, seat: int) -> bool:
    player = spot.players[seat]
    return not player.pat and (spot.draws > 1 or player.throw is None)


def habit(spot: Spot, seat: int) -> Plan:
    """How a player draws with no read at all: as against one typical hand."""
    player = spot.players[seat]
    if not _chooses(spot, seat):
        return NO_DISCARDS
    table = np.full((spot.draws, CLASSES + KEEPS), PAT, np.uint8)
    table[:, :CLASSES] = typical_field(spot.rules).values.keep[spot.draws : 0 : -1]
    table[:, :CLASSES] |= np.uint8(PAT) * player.never_breaks()
    return Plan((table,), throw=player.throw)
