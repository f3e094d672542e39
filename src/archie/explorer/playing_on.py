"""Play a hand out from any point, with the unseen cards dealt from their ranges."""

import dataclasses
import threading
from collections.abc import Sequence

import numpy as np

from archie.arrays import AnyRecords
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import format_cards
from archie.cards.randomness import fresh_seed, keys
from archie.errors import IllegalMoveError
from archie.explorer.board import Ply
from archie.explorer.marks import Mark, at_table, reads_of
from archie.explorer.point import Point
from archie.game.actions import action_of
from archie.game.deal import Deal
from archie.game.engine import state
from archie.game.view import View
from archie.history.notation import step_of
from archie.review.words import action_from
from archie.search.opponents import Table
from archie.search.play import strategy
from archie.search.reads import Reads
from archie.search.trail import seen_by
from archie.search.worlds import Worlds


def _likely_cards(view: View, reads: Reads, seed: object) -> AnyRecords:
    """One `Hidden` record that fits the view, with each unseen hand dealt from its range."""
    return Worlds.of(strategy(view, reads), seen_by(view)).deal(1, 1, seed)[0, 0]


def _resumed(view: View, hidden: AnyRecords) -> Deal:
    cards = np.ndarray((), state.HIDDEN, bytearray(hidden.tobytes()))
    if view.seat is not None and len(view.cards) < 5:
        # The hero's discards lie in the muck, but are yet to be replaced.
        named = mask_of(view.discards[-1])
        muck = sorted(cards_of(int(cards["muck"])), key=lambda card: not mask_of([card]) & named)
        thrown = mask_of(muck[: 5 - int(cards["hand"][view.seat]).bit_count()])
        cards["thrown"][view.seat] = thrown
        cards["muck"] ^= thrown
    return Deal.resume(view, cards)


class PlayOn:
    """One hand against `master`. An opponent who is marked plays as marked."""

    def __init__(
        self, point: Point, marks: Sequence[Mark] = (), table: Table = "tough", seed: object = None
    ) -> None:
        if point.view.to_act is None:
            raise IllegalMoveError("the betting is over: go back a move to play on")
        self._seed = fresh_seed() if seed is None else seed
        self.marks, self.table = marks, table
        self._reads = reads_of(at_table(table, marks, point.view), point.view)
        self.start = self._with_cards(point)
        self.seat = self.start.view.seat or 0
        hidden = _likely_cards(self.start.view, self._reads, (self._seed, "others"))
        self.deal = _resumed(self.start.view, hidden)
        self._lock = threading.Lock()

    @property
    def net(self) -> int:
        """The hero's chips now, less those at the start of playing on."""
        return self.deal.stacks[self.seat] - self.start.view.stacks[self.seat]

    @property
    def point(self) -> Point:
        """The hand as the hero has seen it, from where playing on began."""
        since = self.deal.view(self.seat).events[len(self.start.view.events) :]
        actions = (str(step) for step in map(step_of, since) if step)
        history = self.start.so_far
        return Point(
            dataclasses.replace(history, actions=(*history.actions, *actions)), self.start.at
        )

    def move(self, ply: Ply | None) -> None:
        """Make the hero's move, or with None an opponent's."""
        with self._lock:
            seat = self.deal.to_act
            if seat is None or (seat == self.seat) != (ply is not None):
                raise IllegalMoveError(
                    "the hand is over" if seat is None else "it is not that turn"
                )
            if ply is not None:
                self.deal.apply(action_from(ply.bet, ply.discard))
                return
            view = self.deal.view(seat)
            chances = strategy(view, self._reads).moves(view.cards)
            dice = np.random.default_rng(keys((self._seed, len(view.events)), 1).view(np.uint64))
            odds = np.array(list(chances.values()))
            move = int(dice.choice(list(chances), p=odds / odds.sum()))
            self.deal.apply(action_of(move, view.drawing))

    def _with_cards(self, point: Point) -> Point:
        """A hero with no cards, or who has folded, is dealt a hand from a range."""
        view = point.view
        if view.seat is not None and view.live[view.seat] and view.cards:
            if point.may_name_cards and len(view.cards) < 5:
                return point.with_random_catch()
            if len(view.cards) + sum(view.draw_counts[view.seat][view.round :]) == 5:
                return point
        seat = (view.seat if point.may_name_cards else view.to_act) or 0
        unseen = point.seated(None).view
        hidden = _likely_cards(unseen, self._reads, (self._seed, "hero"))
        return point.holding(seat, format_cards(cards_of(int(hidden["hand"][seat]))))
