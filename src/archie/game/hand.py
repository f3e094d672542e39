"""A hand played move by move, with every move checked and logged.

`Hand` does not say where cards come from: `Deal` takes them from a deck, a replay from a file.
"""

import operator
from collections.abc import Collection, Sequence
from typing import cast

import numpy as np

from archie.arrays import Ints
from archie.cards.masks import mask_of
from archie.cards.notation import Card, Cards
from archie.errors import IllegalMoveError, RulesError, is_whole, require_list, whole
from archie.game import events, referee
from archie.game.actions import Action
from archie.game.engine import state, steps
from archie.game.events import Event, MaybeCards
from archie.game.opening import Opening
from archie.game.rules import Rules, require_rules
from archie.game.view import View


class Hand:
    """It starts with the blinds posted. Seats run from the button's left.

    Subclasses deal the cards and call the showdown.
    """

    # The next decision, as the engine's last step gave it.
    _phase: int
    _round: int
    _to_act: int
    _price: int
    _to_call: int
    _stack: int
    _can_call: bool
    _least: int
    _most: int

    def __init__(
        self,
        rules: Rules,
        stacks: Sequence[int],
        *,
        dead_small_blind: bool = False,
        posters: Collection[int] = (),
        carried_in: int = 0,
        straddle: bool | Sequence[int] = False,
    ) -> None:
        require_rules(rules)
        require_list(stacks, "a stack for each seat, such as [200, 200]")
        if not isinstance(posters, Collection):
            raise RulesError(f"posters must be a list of seats, not {posters!r}")
        if not 2 <= len(stacks) <= state.MAX_SEATS:
            raise RulesError(f"Archie takes 2 to {state.MAX_SEATS} players, not {len(stacks)}")
        self.rules = rules
        self.starting_stacks = tuple([whole("a stack", chips, 1) for chips in stacks])
        self.seats = len(stacks)
        self.carried_in = whole("the pot carried in", carried_in, 0)
        self.dead_small_blind = bool(dead_small_blind)
        self.posters = tuple(sorted(set(map(self._seat, posters))))
        self.straddle = _straddle(straddle)
        self.opening = Opening(
            rules,
            self.starting_stacks,
            self.dead_small_blind,
            self.posters,
            self.carried_in,
            self.straddle,
        )
        self._start()

    def _start(self) -> None:
        self._held: list[list[Card | None]] = [[] for _ in range(self.seats)]
        self._thrown: list[tuple[MaybeCards, ...]] = [()] * self.seats
        self._draw_counts: list[tuple[int, ...]] = [()] * self.seats
        self._live = [True] * self.seats
        self._shown: list[Cards | None] = [None] * self.seats
        self._seen: dict[int | None, tuple[Event, ...]] = {}
        self._table, turn, self._log = self.opening.post()
        self._advance(turn)

    @property
    def to_act(self) -> int | None:
        """Whose turn it is, or None once the hand is over."""
        return None if self._to_act < 0 else self._to_act

    @property
    def drawing(self) -> bool:
        """True while the seat to act must draw, False while it must bet."""
        return self._phase == state.DRAWING

    @property
    def is_over(self) -> bool:
        """True once the pots are paid."""
        return self._phase == state.PAID

    @property
    def round(self) -> int:
        """The betting round, 0 to 3, that is in progress or that the draw in progress follows."""
        return self._round

    @property
    def to_call(self) -> int:
        """What a call would cost the seat to act: 0 for a check, and at most its stack."""
        return self._to_call

    @property
    def can_call(self) -> bool:
        """Whether the seat to act may check or call. Some rooms make the first player in raise."""
        return self._can_call

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and most that the seat to act may raise to, or None if it may not."""
        return (self._least, self._most) if self._least else None

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the seat to act may do, as `View.legal_actions` lists it."""
        return self.view(self.to_act).legal_actions

    @property
    def stacks(self) -> list[int]:
        """Chips behind, by seat."""
        return self._by_seat(self._table["stack"])

    @property
    def pot(self) -> int:
        """Every chip in the middle, wagers included. 0 once the hand is paid."""
        return 0 if self.is_over else self.carried_in + sum(self._by_seat(self._table["paid"]))

    @property
    def pots(self) -> list[tuple[int, tuple[int, ...]]]:
        """The chips and players of the main pot and each side pot, without this round's wagers."""
        public = state.unpacked(self._table)
        public.paid[:] -= public.wager
        return referee.pot_layers(public)

    @property
    def carried_out(self) -> int:
        """Chips that nobody qualified for, which go into the next hand."""
        return int(self._table["carried_out"])

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole log, every seat's cards included. Show players `view(seat).events`."""
        return tuple(self._log)

    @property
    def settlement(self) -> referee.Settlement | None:
        """Who took which part of which pot, once the hand is over."""
        if not self.is_over:
            return None
        return referee.explain(self.rules, self._table, self._shown, (0,) * self.seats)

    @property
    def table(self) -> state.Boxed:
        """The engine's `Public` record, for kernels to read. It changes with every move."""
        return self._table

    def cards(self, seat: int) -> Cards:
        """The cards that `seat` holds, or held when it folded, in the order dealt."""
        return _known(self._held[self._seat(seat)])

    def draw_counts(self, seat: int) -> tuple[int, ...]:
        """How many cards `seat` has taken on each draw so far."""
        return self._draw_counts[self._seat(seat)]

    def view(self, seat: int | None) -> View:
        """All that `seat` may know. None is a spectator."""
        seat = None if seat is None else self._seat(seat)
        seen = self._seen.get(seat, ())
        seen += tuple([event.seen_by(seat) for event in self._log[len(seen) :]])
        self._seen[seat] = seen
        cards, discards = ((), ()) if seat is None else self._known_to(seat)
        table, seats = self._table, self.seats
        paid = table["paid"].tolist()[:seats]
        return View(
            seat=seat,
            rules=self.rules,
            cards=cards,
            discards=discards,
            round=self._round,
            to_act=self.to_act,
            drawing=self.drawing,
            to_call=self._to_call,
            can_call=self._can_call,
            raise_range=self.raise_range,
            pot=0 if self._phase == state.PAID else self.carried_in + sum(paid),
            stacks=tuple(table["stack"].tolist()[:seats]),
            wagers=tuple(table["wager"].tolist()[:seats]),
            paid=tuple(paid),
            live=tuple(self._live),
            draw_counts=tuple(self._draw_counts),
            shown=tuple(self._shown),
            events=seen,
            state=table.tobytes(),
            opening=self.opening,
        )

    def fold(self) -> None:
        """Fold for the seat to act."""
        seat = self._bettor()
        self._live[seat] = False
        self._log.append(events.folded(seat))
        self._advance(steps.bet(self._table, state.FOLD))

    def check_or_call(self) -> None:
        """Check or call for the seat to act."""
        if not self._can_call:
            self._bettor()
            least = self.rules.format(self._least)
            raise IllegalMoveError(f"the first player in must raise to {least} or fold")
        self._log.append(events.called(self._to_act, self._to_call, self._to_call == self._stack))
        self._advance(steps.bet(self._table, state.CALL))

    def raise_to(self, amount: int) -> None:
        """Bet or raise, to a total of `amount` in this round."""
        seat = self._bettor()
        if not self._least:
            raise IllegalMoveError("no raise is allowed now, only a call or a fold")
        if not is_whole(amount) or not self._least <= amount <= self._most:
            least, most = self.rules.format(self._least), self.rules.format(self._most)
            limits = most if least == most else f"between {least} and {most}"
            given = self.rules.format(int(amount)) if is_whole(amount) else repr(amount)
            raise IllegalMoveError(f"a raise must be to {limits}, not {given}")
        amount = operator.index(amount)
        all_in = amount == self._price - self._to_call + self._stack
        self._log.append(events.raised(seat, amount, self._price == 0, all_in))
        self._advance(steps.bet(self._table, amount))

    def allow_recorded_raise(self) -> None:
        """Call before a raise that is read from a record, and before its player's view is taken.

        Up to Archie 0.2.0, any full wager since a player last acted reopened fixed-limit betting,
        however little of it they had left to call. Such a raise stands.
        """
        if self._phase == state.BETTING and not self._least and self.rules.betting == "fixed-limit":
            public = self._public
            if public.full_wager > public.acted_at[self._to_act]:
                public.acted_at[self._to_act] = -1
                self._advance(steps.turn(self._table))

    @property
    def _public(self) -> state.Public:
        return cast("state.Public", self._table[()])

    def _known_to(self, seat: int) -> tuple[Cards, tuple[Cards, ...]]:
        """The seat's cards and its discards, as far as they are known."""
        return _known(self._held[seat]), tuple(map(_known, self._thrown[seat]))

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
        self._thrown[seat] += (cards,)
        self._draw_counts[seat] += (len(cards),)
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

    def _seat(self, seat: int) -> int:
        if type(seat) is int and 0 <= seat < self.seats:
            return seat
        if not is_whole(seat) or not 0 <= seat < self.seats:
            raise RulesError(f"there is no seat {seat!r}: seats are 0 to {self.seats - 1}")
        return operator.index(seat)

    def _by_seat(self, values: Ints) -> list[int]:
        chips: list[int] = values.tolist()
        return chips[: self.seats]


def _straddle(given: bool | Sequence[int]) -> bool | tuple[int, ...]:
    if not isinstance(given, Collection):
        return bool(given)
    chips = tuple([whole("a straddle", amount, 0) for amount in given])
    return chips if any(chips) else False


def _known(cards: Sequence[Card | None]) -> Cards:
    return tuple([card for card in cards if card is not None])
