"""A hand played move by move, with every move checked and logged.

`Hand` does not say where cards come from: `Deal` takes them from a deck, a replay from a file.
"""

import operator
from collections.abc import Collection, Sequence
from typing import Any, cast

import numpy as np

from archie.cards.masks import mask_of
from archie.cards.notation import Card, Cards
from archie.errors import IllegalMoveError, RulesError
from archie.game import events, referee, state, steps, turns
from archie.game.events import Event, MaybeCards
from archie.game.rules import Rules, is_whole, whole
from archie.game.steps import Turn
from archie.game.view import View


class Hand:
    """Seats run from the button's left. Subclasses deal the cards and call the showdown."""

    def __init__(
        self,
        rules: Rules,
        stacks: Sequence[int],
        *,
        dead_small_blind: bool = False,
        posters: Collection[int] = (),
        carried_in: int = 0,
    ) -> None:
        if not isinstance(rules, Rules):
            raise RulesError(f"expected Rules, such as Rules.preset('wsop'), not {rules!r}")
        if isinstance(stacks, str) or not isinstance(stacks, Collection):
            raise RulesError(f"expected a stack for each seat, such as [200, 200], not {stacks!r}")
        if not 2 <= len(stacks) <= state.MAX_SEATS:
            raise RulesError(f"Archie takes 2 to {state.MAX_SEATS} players, not {len(stacks)}")
        self.rules = rules
        self.starting_stacks = tuple([whole("a stack", chips, 1) for chips in stacks])
        self.seats = len(stacks)
        self.dead_small_blind = bool(dead_small_blind)
        self.posters = tuple(sorted({self._seat(seat) for seat in posters}))
        self.carried_in = whole("the pot carried in", carried_in, 0)
        self._table = state.new_table(rules, self.starting_stacks)
        self._table["carried_in"] = self.carried_in
        self._held: list[list[Card | None]] = [[] for _ in stacks]
        self._thrown: list[list[MaybeCards]] = [[] for _ in stacks]
        self._live = [True] * self.seats
        self._shown: list[Cards | None] = [None] * self.seats
        self._notes: list[tuple[Any, ...]] = []
        self._events: list[Event] = []
        self._seen: dict[int | None, list[Event]] = {}
        self._post_blinds()

    @property
    def to_act(self) -> int | None:
        """Whose turn it is, or None once the hand is over."""
        return None if (seat := self._turn.seat) < 0 else seat

    @property
    def drawing(self) -> bool:
        """True while the seat to act must draw, False while it must bet."""
        return self._turn.phase == state.DRAWING

    @property
    def is_over(self) -> bool:
        return self._turn.phase == state.PAID

    @property
    def round(self) -> int:
        """The betting round, 0 to 3, that is in progress or that the draw in progress follows."""
        return self._turn.round

    @property
    def to_call(self) -> int:
        return self._turn.to_call

    @property
    def can_call(self) -> bool:
        """Whether the seat to act may check or call. Some rooms make the first player in raise."""
        return self._turn.can_call

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and most that the seat to act may raise to, or None if it may not."""
        return (self._turn.least, self._turn.most) if self._turn.least else None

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
        public = state.public_from(self._table.tobytes())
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
        public = state.public_from(self._table.tobytes())
        return referee.explain(self.rules, public, self._shown, (0,) * self.seats)

    def cards(self, seat: int) -> Cards:
        """The cards that `seat` holds, or held when it folded, in the order dealt."""
        return _known(self._held[self._seat(seat)])

    def draw_counts(self, seat: int) -> tuple[int, ...]:
        return tuple(map(len, self._thrown[self._seat(seat)]))

    def view(self, seat: int | None) -> View:
        """All that `seat` may know. None is a spectator."""
        seat = None if seat is None else self._seat(seat)
        seen = self._seen.setdefault(seat, [])
        seen += [event.seen_by(seat) for event in self._log[len(seen) :]]
        paid = self._by_seat(self._table["paid"])
        return View(
            seat=seat,
            rules=self.rules,
            cards=() if seat is None else _known(self._held[seat]),
            discards=() if seat is None else tuple(map(_known, self._thrown[seat])),
            round=self.round,
            to_act=self.to_act,
            drawing=self.drawing,
            to_call=self.to_call,
            can_call=self.can_call,
            raise_range=self.raise_range,
            pot=self.carried_in + sum(paid),
            stacks=tuple(self.stacks),
            wagers=tuple(self._by_seat(self._table["wager"])),
            paid=tuple(paid),
            live=tuple(self._live),
            draw_counts=tuple(tuple(map(len, thrown)) for thrown in self._thrown),
            shown=tuple(self._shown),
            events=tuple(seen),
            state=self._table.tobytes(),
        )

    def fold(self) -> None:
        seat = self._bettor()
        self._live[seat] = False
        self._notes.append((events.Folded, seat))
        self._advance(steps.bet(self._table, state.FOLD))

    def check_or_call(self) -> None:
        turn = self._turn
        if not turn.can_call:
            self._bettor()
            raise IllegalMoveError(f"the first player in must raise to {turn.least} or fold")
        self._notes.append((events.Called, turn.seat, turn.to_call, turn.to_call == turn.stack))
        self._advance(steps.bet(self._table, state.CALL))

    def raise_to(self, amount: int) -> None:
        """Bet or raise, to a total of `amount` in this round."""
        seat, turn = self._bettor(), self._turn
        if not turn.least:
            raise IllegalMoveError("no raise is allowed now, only a call or a fold")
        if not is_whole(amount) or not turn.least <= amount <= turn.most:
            limits = f"between {turn.least} and " * (turn.most > turn.least) + str(turn.most)
            raise IllegalMoveError(f"a raise must be to {limits}, not {amount!r}")
        amount = operator.index(amount)
        all_in = amount == turn.price - turn.to_call + turn.stack
        self._notes.append((events.Raised, seat, amount, turn.price == 0, all_in))
        self._advance(steps.bet(self._table, amount))

    @property
    def _log(self) -> list[Event]:
        """Events are noted as a class and its fields, and made only if someone reads them."""
        if self._notes:
            self._events += [note[0](*note[1:]) for note in self._notes]
            self._notes.clear()
        return self._events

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
                self._notes.append((events.Posted, seat, "ante", min(chips, ante)))
        small, big = turns.blind_seats(self.seats, self.dead_small_blind)
        for seat in dict.fromkeys((small, big, *self.posters)):
            if seat != state.NOBODY and paid[seat] > ante:
                is_small = seat == small and seat not in self.posters
                blind = "small blind" if is_small else "big blind"
                self._notes.append((events.Posted, seat, blind, paid[seat] - ante))
        self._advance(turn)

    def _advance(self, fields: steps.Fields) -> None:
        self._turn = turn = tuple.__new__(Turn, fields)
        if turn.returned:
            self._notes.append((events.Returned, turn.returned_to, turn.returned))
        if turn.phase == state.SHOWDOWN:
            self._betting_ended()

    def _betting_ended(self) -> None:
        """Called when only the showdown and the paying are left."""

    def _receive(self, seat: int, cards: MaybeCards) -> None:
        self._held[seat] += cards
        self._notes.append((events.Dealt, seat, cards))

    def _declare(self, cards: MaybeCards) -> None:
        """Throw `cards` for the seat to act. After the last seat, the phase is `DEALING`."""
        seat = self._drawer()
        kept = self._held[seat].copy()
        try:
            for card in cards:
                kept.remove(card)
        except ValueError:
            missing = card or "an unknown card"
            raise IllegalMoveError(f"the player does not hold {missing}") from None
        self._held[seat] = kept
        self._thrown[seat].append(cards)
        self._notes.append((events.Discarded, seat, cards))
        self._advance(steps.draw(self._table, len(cards)))

    def _resume_betting(self) -> None:
        self._advance(steps.draw(self._table, 0))

    def _showdown_order(self) -> list[int]:
        """The live seats, from the last round's last aggressor or else from the first seat."""
        first = max(int(self._table["aggressor"][state.LAST_ROUND]), 0)
        return [seat for seat in (*range(first, self.seats), *range(first)) if self._live[seat]]

    def _show(self, seat: int, cards: Cards) -> None:
        self._shown[seat] = cards
        self._notes.append((events.Showed, seat, cards))

    def _pay(self) -> None:
        before = self.stacks
        shown = np.array([mask_of(hand) if hand else 0 for hand in self._shown], np.int64)
        self._advance(steps.pay(self._table, shown))
        for seat, chips in enumerate(self.stacks):
            if chips > before[seat]:
                self._notes.append((events.Won, seat, chips - before[seat]))

    def _bettor(self) -> int:
        if self._turn.phase != state.BETTING:
            raise self._out_of_turn("draw, not bet")
        return self._turn.seat

    def _drawer(self) -> int:
        if self._turn.phase != state.DRAWING:
            raise self._out_of_turn("bet, not draw")
        return self._turn.seat

    def _out_of_turn(self, duty: str) -> IllegalMoveError:
        if self.to_act is not None:
            return IllegalMoveError(f"it is time to {duty}")
        dealing = self._turn.phase == state.DEALING
        return IllegalMoveError("the draw is not dealt yet" if dealing else "the hand is over")

    def _seat(self, seat: int) -> int:
        if type(seat) is int and 0 <= seat < self.seats:
            return seat
        if not is_whole(seat) or not 0 <= seat < self.seats:
            raise RulesError(f"there is no seat {seat!r}: seats are 0 to {self.seats - 1}")
        return operator.index(seat)

    def _by_seat(self, values: state.Ints) -> list[int]:
        chips: list[int] = values.tolist()
        return chips[: self.seats]


def _known(cards: Sequence[Card | None]) -> Cards:
    return tuple([card for card in cards if card is not None])
