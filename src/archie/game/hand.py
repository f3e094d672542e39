"""A hand played move by move, with every move checked and logged.

`Hand` does not say where cards come from: `Deal` takes them from a deck, a replay from a file.
"""

import operator
from collections.abc import Collection, Sequence
from typing import cast

import numpy as np

from archie.cards.masks import mask_of
from archie.cards.notation import Cards
from archie.errors import IllegalMoveError
from archie.game import events, state, steps, turns
from archie.game.events import MaybeCards
from archie.game.rules import Rules, is_whole
from archie.game.standing import Standing


class Hand(Standing):
    """It starts with the blinds posted. Subclasses deal the cards and call the showdown."""

    def __init__(
        self,
        rules: Rules,
        stacks: Sequence[int],
        *,
        dead_small_blind: bool = False,
        posters: Collection[int] = (),
        carried_in: int = 0,
    ) -> None:
        super().__init__(rules, stacks, carried_in)
        self.dead_small_blind = bool(dead_small_blind)
        self.posters = tuple(sorted(set(map(self._seat, posters))))
        self._post_blinds()

    def fold(self) -> None:
        seat = self._bettor()
        self._live[seat] = False
        self._log.append(events.folded(seat))
        self._advance(steps.bet(self._table, state.FOLD))

    def check_or_call(self) -> None:
        if not self._can_call:
            self._bettor()
            raise IllegalMoveError(f"the first player in must raise to {self._least} or fold")
        self._log.append(events.called(self._to_act, self._to_call, self._to_call == self._stack))
        self._advance(steps.bet(self._table, state.CALL))

    def raise_to(self, amount: int) -> None:
        """Bet or raise, to a total of `amount` in this round."""
        seat = self._bettor()
        if not self._least:
            raise IllegalMoveError("no raise is allowed now, only a call or a fold")
        if not is_whole(amount) or not self._least <= amount <= self._most:
            limits = f"between {self._least} and " * (self._most > self._least) + str(self._most)
            raise IllegalMoveError(f"a raise must be to {limits}, not {amount!r}")
        amount = operator.index(amount)
        all_in = amount == self._price - self._to_call + self._stack
        self._log.append(events.raised(seat, amount, self._price == 0, all_in))
        self._advance(steps.bet(self._table, amount))

    @property
    def _public(self) -> state.Public:
        return cast("state.Public", self._table[()])

    def _post_blinds(self) -> None:
        posted = np.zeros(self.seats, np.int64)
        posters = sum(1 << seat for seat in self.posters)
        turn = steps.post_blinds(self._table, self.dead_small_blind, posters, posted)
        paid, ante = posted.tolist(), self.rules.ante
        if ante:
            for seat, chips in enumerate(paid):
                self._log.append(events.posted(seat, "ante", min(chips, ante)))
        small, big = turns.blind_seats(self.seats, self.dead_small_blind)
        for seat in dict.fromkeys((small, big, *self.posters)):
            if seat != state.NOBODY and paid[seat] > ante:
                is_small = seat == small and seat not in self.posters
                blind = "small blind" if is_small else "big blind"
                self._log.append(events.posted(seat, blind, paid[seat] - ante))
        self._advance(turn)

    def _advance(self, fields: steps.Fields) -> None:
        # The fields of a `steps.Turn`. Making one at every move would slow a hand by a tenth.
        (
            self._phase,
            self._round,
            self._to_act,
            self._price,
            self._to_call,
            self._stack,
            self._can_call,
            self._least,
            self._most,
            returned_to,
            returned,
        ) = fields
        if returned:
            self._log.append(events.returned(returned_to, returned))
        if self._phase == state.SHOWDOWN:
            self._betting_ended()

    def _betting_ended(self) -> None:
        """Called when only the showdown and the paying are left."""

    def _receive(self, seat: int, cards: MaybeCards) -> None:
        self._held[seat] += cards
        self._log.append(events.Dealt(seat, cards))

    def _give_up(self, cards: MaybeCards) -> None:
        """Take `cards` from the seat that is to draw. The caller then tells the engine."""
        if self._phase != state.DRAWING:
            raise self._out_of_turn("bet, not draw")
        seat = self._to_act
        kept = self._held[seat].copy()
        try:
            for card in cards:
                kept.remove(card)
        except ValueError:
            missing = card or "an unknown card"
            raise IllegalMoveError(f"the player does not hold {missing}") from None
        self._held[seat] = kept
        self._thrown[seat].append(cards)
        self._log.append(events.Discarded(seat, cards))

    def _resume_betting(self) -> None:
        self._advance(steps.draw(self._table, 0))

    def _showdown_order(self) -> list[int]:
        """The live seats, from the last round's last aggressor or else from the first seat."""
        first = max(int(self._table["aggressor"][state.LAST_ROUND]), 0)
        return [seat for seat in (*range(first, self.seats), *range(first)) if self._live[seat]]

    def _show(self, seat: int, cards: Cards) -> None:
        self._shown[seat] = cards
        self._log.append(events.Showed(seat, cards))

    def _pay(self) -> None:
        before = self.stacks
        shown = np.array([mask_of(hand) if hand else 0 for hand in self._shown], np.int64)
        self._advance(steps.pay(self._table, shown))
        for seat, chips in enumerate(self.stacks):
            if chips > before[seat]:
                self._log.append(events.Won(seat, chips - before[seat]))

    def _bettor(self) -> int:
        if self._phase != state.BETTING:
            raise self._out_of_turn("draw, not bet")
        return self._to_act

    def _out_of_turn(self, duty: str) -> IllegalMoveError:
        if self.to_act is not None:
            return IllegalMoveError(f"it is time to {duty}")
        dealing = self._phase == state.DEALING
        return IllegalMoveError("the draw is not dealt yet" if dealing else "the hand is over")
