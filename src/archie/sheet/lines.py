"""Decisions that are reached by public play alone, and what the strategy does in them."""

import functools
from dataclasses import dataclass

import numpy as np

from archie.arrays import Floats
from archie.cards.naming import with_article
from archie.game.deal import Deal
from archie.game.engine.state import CALLED, FOLDED, RAISED, public_from, unpacked
from archie.game.rules import Rules
from archie.game.view import View
from archie.history.one_line import write_view
from archie.policies.menu import bet_for
from archie.search.opponents import Table, styles_at
from archie.search.play import Play, strategy

_DEEP = 100
"""Stacks, in big bets."""


@dataclass(frozen=True, eq=False)
class Line:
    """A decision, whatever cards are held."""

    rules: Rules
    seats: int
    before: "tuple[tuple[Line, int], ...]" = ()
    """Each earlier decision, with the bet made or the number of cards drawn there."""

    @functools.cached_property
    def deal(self) -> Deal:
        """The play so far, with cards that mean nothing. Each raise is the strategy's least."""
        if not self.before:
            stack = _DEEP * max(self.rules.big_bet, self.rules.big_blind) + self.rules.ante
            return Deal(self.rules, [stack] * self.seats, seed=0)
        last, move = self.before[-1]
        deal = last.deal.copy()
        if last.view.drawing:
            deal.discard(last.view.cards[:move])
        elif move == RAISED and last.view.raise_range:
            deal.raise_to(int(bet_for(unpacked(public_from(last.view.state)), RAISED)))
        elif move == FOLDED:
            deal.fold()
        else:
            deal.check_or_call()
        return deal

    @functools.cached_property
    def view(self) -> View:
        return self.deal.view(self.seat)

    @property
    def seat(self) -> int:
        assert self.deal.to_act is not None
        return self.deal.to_act

    @property
    def text(self) -> str:
        """As the explorer and `archie spot` take it."""
        return write_view(self.deal.view(None))

    def then(self, *moves: int) -> "Line":
        line = self
        for move in moves:
            line = Line(self.rules, self.seats, (*line.before, (line, move)))
        return line

    def folded_to(self, seat: int) -> "Line":
        return self if self.seat == seat else self.then(FOLDED).folded_to(seat)

    def play(self, table: Table, hero: int) -> Play:
        """At a loose table, everyone but `hero` is loose."""
        return strategy(self.view, styles_at(table, self.deal.view(hero)))


def mix_of(play: Play) -> Floats:
    """By class: the chances to fold, call and raise, of any size."""
    chances = play.by_class()
    mix = np.zeros((3, chances.shape[1]))
    for signal, row in zip(play.bets, chances, strict=True):
        mix[min(signal, RAISED)] += row
    return mix


def values_of(play: Play) -> Floats:
    """By class: the big bets that a fold, a call and a raise bring back, in fixed limit.

    A bet that is not on offer stands for the nearest that is.
    """
    prices, buckets = play.solved.prices, play.solved.solution.tables.bucket[play.public.round]
    assert prices is not None
    instead = CALLED if CALLED in play.bets else RAISED
    signals = [signal if signal in play.bets else instead for signal in (FOLDED, CALLED, RAISED)]
    values: Floats = prices[signals].astype(np.float64)[:, buckets]
    return values


def game_title(rules: Rules) -> str:
    high, _, _ = rules.qualifiers
    needs = [high.words.removesuffix(" or better") + " for high"]
    for share, top in (("low", rules.low_qualifier), ("badugi", rules.badugi_qualifier)):
        if share in rules.shares:
            needs.append(f"{'any hand' if top == 'none' else with_article(top)} for {share}")
    return f"Archie with {', '.join(needs[:-1])} and {needs[-1]}"
