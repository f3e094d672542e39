"""A hand whose cards come from a history, some of them unknown."""

from collections.abc import Collection, Sequence

from archie.cards.masks import cards_of
from archie.cards.notation import Card, Cards, format_cards
from archie.game import events, referee
from archie.game.engine import state, steps
from archie.game.events import MaybeCards
from archie.game.hand import Hand
from archie.game.rules import Rules
from archie.history.mucks import settle_with_mucks
from archie.history.notation import CALL, DEAL, DRAW, NOTE, RAISE, SHOW, HistoryError, Notated
from archie.history.tracking import CardTracker


class Replay(Hand):
    """The engine, fed one `Step` at a time. After a refused step, start again."""

    def __init__(
        self,
        rules: Rules,
        stacks: Sequence[int],
        *,
        dead_small_blind: bool = False,
        posters: Collection[int] = (),
        carried_in: int = 0,
    ) -> None:
        super().__init__(
            rules, stacks, dead_small_blind=dead_small_blind, posters=posters, carried_in=carried_in
        )
        self._tracker = CardTracker(self.seats)
        self.owed = dict.fromkeys(range(self.seats), 5)
        """How many cards the dealer has to give to each seat before anyone may act."""
        self._arriving: dict[int, MaybeCards] = {}
        self._mucked: list[int] = []
        self._with_mucks: referee.Settlement | None = None

    @property
    def to_show(self) -> list[int]:
        """The seats that have yet to show or muck, in order, while a showdown is on."""
        if self.owed or self._phase != state.SHOWDOWN:
            return []
        return [s for s in self._showdown_order() if not self._shown[s] and s not in self._mucked]

    @property
    def settlement(self) -> referee.Settlement | None:
        return self._with_mucks or super().settlement

    def holding(self, seat: int) -> MaybeCards:
        """The cards that `seat` holds, highest first, and then None for each that is not known."""
        return (*sorted(self.cards(seat), reverse=True), *[None] * self._held[seat].count(None))

    def ruled_out(self, seat: int) -> Cards:
        """The cards that `seat` cannot be dealt now, or if it is owed none, cannot be hiding."""
        tracker = self._tracker
        return cards_of((tracker.cannot_get if seat in self.owed else tracker.cannot_show)(seat))

    def play(self, step: Notated) -> None:
        verb, seat, cards, amount, _ = step
        if verb == DEAL:
            self._deal(seat, cards)
        elif verb == SHOW:
            self._show_or_muck(seat, cards)
        elif verb == NOTE:
            pass
        elif self.owed or seat != self._to_act or (verb == DRAW) != (self._phase == state.DRAWING):
            raise self._unexpected(seat)
        elif verb == DRAW:
            self._draw(seat, cards)
        elif verb == CALL:
            self.check_or_call()
        elif verb == RAISE:
            self._raise(seat, amount)
        else:
            self.fold()
            self._tracker.fold(self._held[seat])
            if sum(self._live) == 1:
                self._pay()

    def let_cards_speak(self) -> None:
        """Finish a showdown that the history leaves out, if it has named all the cards in it."""
        seats = self.to_show
        if all(None not in self._held[seat] for seat in seats):
            for seat in seats:
                self._show_or_muck(seat, self.holding(seat))

    def _raise(self, seat: int, amount: int) -> None:
        least, most = self.raise_range or (0, 0)
        if not least:
            raise HistoryError(f"p{seat + 1} may not raise now, only call or fold")
        if not least <= amount <= most:
            limits = str(least) if least == most else f"between {least} and {most}"
            raise HistoryError(f"p{seat + 1} may bet or raise to {limits}, not {amount}")
        self.raise_to(amount)

    def _deal(self, seat: int, cards: MaybeCards) -> None:
        owed = self.owed.get(seat)
        if owed is None:
            raise self._unexpected(seat)
        if (rest := owed - len(cards)) < 0:
            raise HistoryError(f"p{seat + 1} is owed {_count(owed)}, not {len(cards)}")
        self._tracker.deal(seat, cards)
        if seat in self._arriving:
            cards = self._arriving.pop(seat) + cards
        if rest:
            self.owed[seat], self._arriving[seat] = rest, cards
            return
        self._receive(seat, cards)
        del self.owed[seat]
        if not self.owed and self._phase == state.DEALING:
            self._end_draw()

    def _draw(self, seat: int, cards: MaybeCards) -> None:
        self._learn(seat, cards)
        self._give_up(cards)
        self._advance(steps.draw(self._table, len(cards)))
        self._tracker.throw(seat, cards)
        if self._phase == state.DEALING:
            owed = [5 - len(held) for held in self._held]
            self._tracker.start_draw(owed, sum(self._live), self.round + 1 == state.LAST_ROUND)
            self.owed = {seat: count for seat, count in enumerate(owed) if count}
            if not self.owed:
                self._end_draw()

    def _end_draw(self) -> None:
        self._tracker.end_draw()
        self._resume_betting()

    def _learn(self, seat: int, cards: MaybeCards) -> None:
        """Check that `seat` can hold `cards`, and put them in the place of unknown ones."""
        held = self._held[seat]
        if len(set(held).intersection(cards)) == len(cards):
            return
        new: list[Card] = [card for card in cards if card is not None and card not in held]
        if len(new) + cards.count(None) > held.count(None):
            lacks = format_cards(new, " ") or "so many unknown cards"
            raise HistoryError(f"p{seat + 1} holds {format_cards(held, ' ')}, not {lacks}")
        if len(set(cards)) < len(cards):
            for card in filter(None, cards):
                if cards.count(card) > 1:
                    raise HistoryError(f"{card} appears twice")
        if new:
            self._tracker.reveal(seat, new)
            for card in new:
                held[held.index(None)] = card

    def _show_or_muck(self, seat: int, cards: MaybeCards) -> None:
        if self.owed or self._phase < state.SHOWDOWN or seat >= self.seats:
            raise self._unexpected(seat)
        if not self._live[seat] or self._shown[seat] or seat in self._mucked:
            raise HistoryError(f"p{seat + 1} has already folded, shown or mucked")
        if cards:
            if len(cards) != 5:
                raise HistoryError(f"a hand has five cards, not {len(cards)}")
            self._learn(seat, tuple(filter(None, cards)))
            if None not in self._held[seat]:
                self._show(seat, self.cards(seat))
            elif not self.is_over:
                raise HistoryError(
                    f"a hand cannot be judged with unknown cards: name all five, "
                    f"or muck with 'p{seat + 1} sm'"
                )
        elif not self.is_over:
            self._mucked.append(seat)
            self._log.append(events.Mucked(seat))
        contesting, shown = sum(self._live) - len(self._mucked), sum(map(bool, self._shown))
        if not self.is_over and contesting in (1, shown):
            self._pay_mucked() if self._mucked else self._pay()

    def _pay_mucked(self) -> None:
        public = self._public
        self._with_mucks = settle_with_mucks(self.rules, public, self._shown, self._mucked)
        public.won[state.UNQUALIFIED, : self.seats] = self._with_mucks.payouts
        public.carried_out = self._with_mucks.carried_over
        # With nobody live the engine judges no pot, and only hands over what is already won.
        live, public.live = public.live, 0
        self._pay()
        public.live = live

    def _unexpected(self, seat: int) -> HistoryError:
        if seat >= self.seats:
            return HistoryError(f"there is no p{seat + 1}: the hand has {self.seats} players")
        if self.owed:
            seat, owed = next(iter(self.owed.items()))
            return HistoryError(f"p{seat + 1} must first be dealt {_count(owed)}")
        if self.to_act is not None:
            duty = "draw" if self.drawing else "bet"
            return HistoryError(f"it is p{self.to_act + 1}'s turn to {duty}")
        if self.is_over:
            return HistoryError("the hand is over")
        return HistoryError(f"the betting is over, and p{self.to_show[0] + 1} must show or muck")


def _count(cards: int) -> str:
    return f"{cards} card{'s' * (cards != 1)}"
