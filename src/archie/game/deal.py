"""One hand of Archie, dealt from a deck."""

import html
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Self, cast

import numpy as np

from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import (
    Cards,
    CardsLike,
    format_cards,
    parse_cards,
    parse_hand,
    require_distinct,
)
from archie.errors import IllegalMoveError, RulesError
from archie.game import events
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.deck import Deck, copied
from archie.game.engine import state, steps
from archie.game.hand import Hand
from archie.game.rules import Rules
from archie.game.view import View


class Deal(Hand):
    """A hand with the blinds posted and the cards dealt. An illegal move changes nothing.

    With no `seed`, the cards come from the operating system's secure randomness. `seed` then holds
    the secret that deals this same hand again; never show it to a player.
    `hands` sets the cards that seats start with; a seat given None is dealt at random.
    Seats are indexes, from 0 on the button's left.
    `posters` are seats that buy in with a big blind, and `carried_in` is dead money in the pot.
    With `straddle`, the seat after the big blind posts a live blind of twice as much; a list
    gives any other straddles, as chips by seat. A `deck` takes the place of `seed` and `hands`.
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Sequence[int],
        *,
        seed: int | None = None,
        hands: Sequence[CardsLike | None] | None = None,
        dead_small_blind: bool = False,
        posters: Collection[int] = (),
        carried_in: int = 0,
        straddle: bool | Sequence[int] = False,
        deck: Deck | None = None,
    ) -> None:
        super().__init__(
            rules,
            stacks,
            dead_small_blind=dead_small_blind,
            posters=posters,
            carried_in=carried_in,
            straddle=straddle,
        )
        if deck and not (seed is None and hands is None):
            raise RulesError("a deck has its own seed and hands")
        self.deck = deck or Deck(seed, () if hands is None else _starting_cards(hands, self.seats))
        self._is_resumed = False
        self._hand_out(self.deck.deal_hands(self.seats))

    @classmethod
    def resume(cls, view: View, cards: state.Boxed) -> Self:
        """A deal that goes on from `view`, with the cards lying as a `Hidden` record has them.

        Unlike `view.sample_deal`, it makes up no earlier cards, so it cannot be undone.
        """
        deal = cls(**view.opening._asdict())
        deal._is_resumed, deal.deck.cards = True, copied(cards)
        deal._table = np.ndarray((), state.PUBLIC, bytearray(view.state))
        deal._log, deal._live = list(view.events), list(view.live)
        deal._draw_counts = list(view.draw_counts)
        deal._held = [list(cards_of(hand)) for hand in deal._by_seat(cards["hand"])]
        for event in view.events:
            if isinstance(event, events.Discarded):
                deal._thrown[event.seat] += (tuple(filter(None, event.cards)),)
        deal._advance(steps.turn(deal._table))
        return deal

    @property
    def seed(self) -> int:
        return self.deck.seed

    def cards(self, seat: int) -> Cards:
        """The cards that `seat` holds, or held when it folded, in the order dealt."""
        return tuple(self._held[self._seat(seat)])  # type: ignore[arg-type]  # All are known.

    def fold(self) -> None:
        """Fold for the seat to act."""
        steps.muck_hand(self.deck.cards, self._bettor())
        super().fold()

    def discard(self, cards: CardsLike = ()) -> None:
        """Throw `cards`, or with none stand pat. Replacements come once every seat has declared."""
        self._discard(parse_cards(cards))

    def apply(self, action: Action) -> None:
        """Make a `Fold`, `CheckOrCall`, `RaiseTo` or `Discard` for the seat to act."""
        if isinstance(action, CheckOrCall):
            self.check_or_call()
        elif isinstance(action, Discard):
            self._discard(action.cards)
        elif isinstance(action, RaiseTo):
            self.raise_to(action.amount)
        elif isinstance(action, Fold):
            self.fold()
        else:
            raise IllegalMoveError(
                f"{action!r} is not an action: use Fold, CheckOrCall, RaiseTo or Discard"
            )

    def repeat(self, log: Iterable[events.Event]) -> None:
        """Make the moves among these events, which must name every card thrown."""
        for event in log:
            if isinstance(event, events.Raised):
                self.allow_recorded_raise()
            if isinstance(event, events.Discarded):
                self._discard(cast("Cards", event.cards))
            elif isinstance(event, events.MOVES):
                self.apply(_action_in(event))

    def copy(self) -> Self:
        """A deal that plays on by itself, and deals the same cards for the same moves."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._table, twin.deck = copied(self._table), self.deck.copy()
        twin._held = [held.copy() for held in self._held]
        for name in ("_thrown", "_draw_counts", "_live", "_shown", "_seen", "_log"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    __copy__ = copy

    def undo(self) -> Action:
        """Take back the last move, and return it. Making it again deals the same cards."""
        moves = [event for event in self._log if isinstance(event, events.MOVES)]
        if not moves or self._is_resumed:
            raise IllegalMoveError("there is no move to undo")
        self._start()
        self._hand_out(self.deck.deal_hands(self.seats))
        self.repeat(moves[:-1])
        return _action_in(moves[-1])

    def _discard(self, thrown: Cards) -> None:
        self._give_up(thrown)
        self._advance(steps.discard(self._table, self.deck.cards, mask_of(thrown)))
        if self._phase == state.DEALING:
            self._hand_out(self.deck.deal_replacements(self._table))
            self._resume_betting()

    def _known_to(self, seat: int) -> tuple[Cards, tuple[Cards, ...]]:
        return self.cards(seat), cast("tuple[Cards, ...]", self._thrown[seat])

    def _hand_out(self, dealt: Sequence[Cards]) -> None:
        for seat, cards in enumerate(dealt):
            if cards:
                self._receive(seat, cards)

    def _betting_ended(self) -> None:
        if sum(self._live) > 1:
            for seat in self._showdown_order():
                self._show(seat, self.cards(seat))
        self._pay()

    def _summary(self) -> tuple[str, list[tuple[str, ...]]]:
        view = self.view(None)
        amount = self.rules.format
        duty = "draw" if self.drawing else f"call {amount(self.to_call)}" if self.to_call else "bet"
        title = f"{view.stage}, pot {amount(self.pot)}, seat {self.to_act} to {duty}"
        rows: list[tuple[str, ...]] = [("seat", "cards", "stack", "wager", "draws")]
        for seat in range(self.seats):
            cards = format_cards(self.cards(seat), " ") if view.live[seat] else "folded"
            draws = format_draws(view.draw_counts[seat])
            rows.append(
                (str(seat), cards, amount(view.stacks[seat]), amount(view.wagers[seat]), draws)
            )
        return "Archie, " + ("hand over" if self.is_over else title), rows

    def __repr__(self) -> str:
        title, rows = self._summary()
        lines = ["{:>4}  {:<14} {:>6} {:>6}  {}".format(*row).rstrip() for row in rows]
        return "\n".join([title, *lines])

    def _repr_html_(self) -> str:
        title, (heads, *rows) = self._summary()
        body = "<tr>" + "".join(f"<th>{head}</th>" for head in heads) + "</tr>"
        for seat, row in enumerate(rows):
            cells = [html.escape(cell) for cell in row]
            if self._live[seat]:
                cells[1] = _card_faces(self.cards(seat))
            body += "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
        return f"<table><caption>{title}</caption>{body}</table>"


def format_draws(counts: Sequence[int]) -> str:
    """Such as "3-1-pat"."""
    return "-".join(str(count or "pat") for count in counts)


def _action_in(event: events.Event) -> Action:
    match event:
        case events.Called():
            return CheckOrCall()
        case events.Raised():
            return RaiseTo(event.to)
        case events.Discarded():
            return Discard(filter(None, event.cards))
    return Fold()


def _card_faces(cards: Cards) -> str:
    style = "background:#fff;border:1px solid #999;border-radius:4px;padding:3px 4px;margin:1px"
    colours = ("#111", "#c21f32", "#c21f32", "#111")
    return "".join(f'<b style="{style};color:{colours[c.suit]}">{c.pretty}</b>' for c in cards)


def _starting_cards(hands: Sequence[CardsLike | None], seats: int) -> Sequence[Cards]:
    if isinstance(hands, str | Mapping) or not isinstance(hands, Collection) or len(hands) != seats:
        raise RulesError(f"there are {seats} stacks, so give a list of {seats} hands")
    given = [() if hand is None else parse_hand(hand) for hand in hands]
    require_distinct(*given)
    return given
