"""One hand of Archie, dealt from a deck."""

import html
from collections.abc import Collection, Sequence
from typing import cast

import numpy as np

from archie.cards import randomness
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
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.engine import state, steps
from archie.game.hand import Hand
from archie.game.rules import Rules


class Deal(Hand):
    """A hand with the blinds posted and the cards dealt. An illegal move changes nothing.

    With no `seed`, the cards come from the operating system's secure randomness. `seed` then holds
    the secret that deals this same hand again; never show it to a player.
    `hands` sets the cards that seats start with; a seat given None is dealt at random.
    Seats are indexes, from 0 on the button's left.
    `posters` are seats that buy in with a big blind, and `carried_in` is dead money in the pot.
    With `straddle`, the seat after the big blind posts a live blind of twice as much; a list
    gives any other straddles, as chips by seat.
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
    ) -> None:
        super().__init__(
            rules,
            stacks,
            dead_small_blind=dead_small_blind,
            posters=posters,
            carried_in=carried_in,
            straddle=straddle,
        )
        given = [()] * self.seats if hands is None else _starting_cards(hands, self.seats)
        self.seed = randomness.fresh_seed() if seed is None else seed
        self._cards: state.Boxed = np.zeros((), state.HIDDEN)
        keys = self._cards["keys"]
        keys[:] = randomness.keys(self.seed, keys.size).reshape(keys.shape)
        if hands is not None:
            self._cards["hand"][: self.seats] = [mask_of(cards) for cards in given]
        steps.deal_hands(self._cards, self.seats)
        for seat, hand in enumerate(self._by_seat(self._cards["hand"])):
            self._receive(seat, given[seat] or cards_of(hand))

    def cards(self, seat: int) -> Cards:
        return tuple(self._held[self._seat(seat)])  # type: ignore[arg-type]  # All are known.

    def fold(self) -> None:
        steps.muck_hand(self._cards, self._bettor())
        super().fold()

    def discard(self, cards: CardsLike = ()) -> None:
        """Throw `cards`, or with none stand pat. Replacements come once every seat has declared."""
        thrown = parse_cards(cards)
        self._give_up(thrown)
        self._advance(steps.discard(self._table, self._cards, mask_of(thrown)))
        if self._phase == state.DEALING:
            self._deal_replacements()
            self._resume_betting()

    def apply(self, action: Action) -> None:
        match action:
            case CheckOrCall():
                self.check_or_call()
            case Discard(cards):
                self.discard(cards)
            case RaiseTo(amount):
                self.raise_to(amount)
            case Fold():
                self.fold()
            case _:
                raise IllegalMoveError(
                    f"{action!r} is not an action: use Fold, CheckOrCall, RaiseTo or Discard"
                )

    @property
    def _hidden(self) -> state.Hidden:
        return cast("state.Hidden", self._cards[()])

    def _deal_replacements(self) -> None:
        hands = self._cards["hand"]
        kept = hands.tolist()
        steps.deal_replacements(self._table, self._cards)
        for seat, hand in enumerate(hands.tolist()):
            if caught := hand ^ kept[seat]:
                self._receive(seat, cards_of(caught))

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


def _card_faces(cards: Cards) -> str:
    style = "background:#fff;border:1px solid #999;border-radius:4px;padding:3px 4px;margin:1px"
    colours = ("#111", "#c21f32", "#c21f32", "#111")
    return "".join(f'<b style="{style};color:{colours[c.suit]}">{c.pretty}</b>' for c in cards)


def _starting_cards(hands: Sequence[CardsLike | None], seats: int) -> Sequence[Cards]:
    if isinstance(hands, str) or not isinstance(hands, Collection) or len(hands) != seats:
        raise RulesError(f"there are {seats} stacks, so give a list of {seats} hands")
    given = [() if hand is None else parse_hand(hand) for hand in hands]
    require_distinct(*given)
    return given
