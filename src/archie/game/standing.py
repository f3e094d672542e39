"""All that can be read from a hand in progress. `Hand` adds the moves that change it."""

import operator
from collections.abc import Collection, Sequence

from archie.cards.notation import Card, Cards
from archie.errors import RulesError
from archie.game import referee, state
from archie.game.events import Event, MaybeCards
from archie.game.rules import Rules, is_whole, whole
from archie.game.view import View


class Standing:
    """The chips, the cards and the log. Seats run from the button's left."""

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

    def __init__(self, rules: Rules, stacks: Sequence[int], carried_in: int) -> None:
        if not isinstance(rules, Rules):
            raise RulesError(f"expected Rules, such as Rules.preset('wsop'), not {rules!r}")
        if isinstance(stacks, str) or not isinstance(stacks, Collection):
            raise RulesError(f"expected a stack for each seat, such as [200, 200], not {stacks!r}")
        if not 2 <= len(stacks) <= state.MAX_SEATS:
            raise RulesError(f"Archie takes 2 to {state.MAX_SEATS} players, not {len(stacks)}")
        self.rules = rules
        self.starting_stacks = tuple([whole("a stack", chips, 1) for chips in stacks])
        self.seats = len(stacks)
        self.carried_in = whole("the pot carried in", carried_in, 0)
        self._table = state.new_table(rules, self.starting_stacks)
        self._table["carried_in"] = self.carried_in
        self._held: list[list[Card | None]] = [[] for _ in stacks]
        self._thrown: list[list[MaybeCards]] = [[] for _ in stacks]
        self._live = [True] * self.seats
        self._shown: list[Cards | None] = [None] * self.seats
        self._log: list[Event] = []
        self._seen: dict[int | None, list[Event]] = {}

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
        return self._phase == state.PAID

    @property
    def round(self) -> int:
        """The betting round, 0 to 3, that is in progress or that the draw in progress follows."""
        return self._round

    @property
    def to_call(self) -> int:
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
