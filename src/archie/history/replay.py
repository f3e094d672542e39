"""A hand whose cards come from a history, some of them unknown."""

from collections.abc import Sequence
from dataclasses import dataclass

from archie.cards.made import Span
from archie.cards.masks import cards_of
from archie.cards.notation import Card, Cards, format_cards
from archie.game import events, referee
from archie.game.amounts import format_amount
from archie.game.engine import state, steps
from archie.game.events import MaybeCards
from archie.game.hand import Hand
from archie.game.opening import Opening
from archie.game.rules import SHARES
from archie.history.claims import ShareTaken, read_claim, read_ruling
from archie.history.notation import (
    CALL,
    DEAL,
    DRAW,
    NOTE,
    RAISE,
    SHOW,
    HistoryError,
    Notated,
    PartlyShowed,
)
from archie.history.showdown import Contest, RecordedShowdown
from archie.history.tracking import CardTracker


@dataclass(frozen=True, slots=True)
class Adjusted(events.Event):
    """What a winner was really paid, less what the rules give."""

    amount: int
    is_raked: bool

    def words(self, decimals: int = 0) -> str:
        chips = format_amount(abs(self.amount), decimals)
        if self.amount > 0:
            return f"gets {chips} more, for an odd chip"
        return f"pays {chips} in rake" if self.is_raked else f"gets {chips} less, for an odd chip"


class Replay(Hand):
    """The engine, fed one action of a history at a time. After a refused one, start again."""

    def __init__(self, opening: Opening) -> None:
        super().__init__(**opening._asdict())
        self._tracker = CardTracker(self.seats)
        self.owed = dict.fromkeys(range(self.seats), 5)
        """How many cards the dealer has to give to each seat before anyone may act."""
        self.rake = 0
        self._arriving: dict[int, MaybeCards] = {}
        self._partly_shown: dict[int, PartlyShowed] = {}
        # Only for a showdown that the engine cannot judge alone.
        self._showdown: RecordedShowdown | None = None
        self._rulings: list[ShareTaken] = []
        self._unpaid: list[int] = []

    @property
    def to_show(self) -> list[int]:
        """The seats that have yet to show or muck, in order, while a showdown is on."""
        if self.owed or self._phase != state.SHOWDOWN:
            return []
        return [seat for seat in self._showdown_order() if not self._has_declared(seat)]

    @property
    def undecided(self) -> Contest | None:
        """Once all have shown or mucked, the first share that their hands leave in doubt."""
        if self._showdown is None or self.is_over or self.to_show:
            return None
        return self._showdown.undecided()

    @property
    def settlement(self) -> referee.Settlement | None:
        """None also for a hand that is paid, if the history does not say for which shares."""
        if self._showdown is None or not self.is_over:
            return super().settlement
        return self._showdown.settlement(self._shown) if self._showdown.is_explained else None

    @property
    def takings(self) -> list[int]:
        """What each seat took from the pots, once the hand is over."""
        return [after - before for after, before in zip(self.stacks, self._unpaid, strict=True)]

    def has_folded(self, seat: int | None) -> bool:
        return seat is not None and not self._live[seat]

    def reached_showdown(self, seat: int) -> bool:
        return self._phase >= state.SHOWDOWN and self._live[seat] and sum(self._live) > 1

    def holding(self, seat: int) -> MaybeCards:
        """The cards that `seat` holds, highest first, and then None for each that is not known."""
        return (*sorted(self.cards(seat), reverse=True), *[None] * self._held[seat].count(None))

    def ruled_out(self, seat: int) -> Cards:
        """The cards that `seat` cannot be dealt now, or if it is owed none, cannot be hiding."""
        tracker = self._tracker
        return cards_of((tracker.cannot_get if seat in self.owed else tracker.cannot_show)(seat))

    def play(self, step: Notated) -> None:
        verb, seat, cards, amount, comment = step
        if verb == DEAL:
            self._deal(seat, cards)
        elif verb == SHOW:
            self._show_or_muck(seat, cards, comment)
        elif verb == NOTE:
            self._hear(comment)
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
        """Finish a showdown that the history leaves open, where the cards can.

        As PHH has it, five unknown cards with no word about them are a hand that was not shown.
        """
        seats = self.to_show
        if self._rulings or all(None not in self._held[seat] for seat in seats):
            for seat in seats:
                took = [f"took the {SHARES[r.share]}" for r in self._rulings if seat in r.winners]
                self._show_or_muck(seat, self.holding(seat), ", ".join(dict.fromkeys(took)))
        if self._showdown and self.undecided and any(self._shown) and not self._rulings:
            partly = self._partly_shown.values()
            if not any(any(shown.cards) or shown.comment for shown in partly):
                self._showdown.mucked += self._partly_shown
                self._pay_if_decided()

    def pay_as_stated(self, stacks: Sequence[int | None]) -> bool:
        """End with `stacks`, if the rake, odd chips and unknown cards can account for them.

        None is a stack that is not stated.
        """
        for seat in self.to_show:
            self._show_or_muck(seat, (None,) * 5)
        if self.is_over:
            unpaid, pot = self._unpaid, sum(self.takings)
            spans = [Span(chips, chips) for chips in self.takings]
        elif self._showdown and self.undecided:
            unpaid, pot = self.stacks, self.pot
            spans = [self._showdown.payout_span(seat) for seat in range(self.seats)]
        else:
            return False
        takings = _takings(stacks, unpaid, spans, pot)
        if takings is None:
            return False
        carried = self._carried(takings)
        rake = pot - carried - sum(takings)
        if not self._can_explain(takings, spans, rake, pot):
            return False
        self.rake = rake
        if self.is_over:
            self._adjust(takings)
        else:
            assert self._showdown is not None
            self._showdown.is_explained = False
            self._hand_over(takings, carried)
        return True

    def take_rake(self, rake: int) -> None:
        """Winners pay in proportion. Odd chips stay with those who are named first in the award."""
        won, settlement = self.takings, self.settlement
        named = [
            award.seat for pot in (settlement.pots if settlement else ()) for award in pot.awards
        ]
        left = sum(won) - rake
        parts = [divmod(chips * left, sum(won) or 1) for chips in won]
        kept = [chips for chips, _ in parts]
        in_line = sorted(dict.fromkeys([*named, *range(self.seats)]), key=lambda s: -parts[s][1])
        for seat in in_line[: max(left - sum(kept), 0)]:
            kept[seat] += 1
        if left < 0 or not self.pay_as_stated(self.stacks_after(kept)):
            amount = self.rules.format
            raise HistoryError(
                f"a rake of {amount(rake)} is too much for a pot of {amount(sum(won))}"
            )

    def stacks_after(self, winnings: Sequence[int]) -> list[int]:
        """The stacks, had each seat taken `winnings` from the pots."""
        unpaid = self._unpaid or self.stacks
        return [chips + won for chips, won in zip(unpaid, winnings, strict=True)]

    def _can_explain(self, takings: list[int], spans: list[Span], rake: int, pot: int) -> bool:
        # A house's smallest chip may be worth several of ours, but not a small blind.
        odd = max((self.rules.unit - 1) // 4, 1)
        most_rake = min(pot // 2, max(pot // 4, 2 * self.rules.unit))
        return 0 <= rake <= most_rake and all(
            max(least - rake - odd, 0) <= chips <= most + odd * bool(most)
            for chips, (least, most) in zip(takings, spans, strict=True)
        )

    def _carried(self, takings: list[int]) -> int:
        """The main pot, if `takings` leave it for the next hand."""
        if self.is_over or self.rules.nobody_qualifies != "carry-over":
            return 0
        main = self.pots[0][0]
        return main if sum(takings) <= self.pot - main else 0

    def _adjust(self, takings: list[int]) -> None:
        for seat, (real, due) in enumerate(zip(takings, self.takings, strict=True)):
            if real != due:
                self._table["stack"][seat] += real - due
                self._log.append(Adjusted(seat, real - due, self.rake > 0))

    def _raise(self, seat: int, amount: int) -> None:
        self.allow_recorded_raise()
        least, most = self.raise_range or (0, 0)
        if not least:
            raise HistoryError(f"p{seat + 1} may not raise now, only call or fold")
        if not least <= amount <= most:
            low, high, given = map(self.rules.format, (least, most, amount))
            limits = low if least == most else f"between {low} and {high}"
            raise HistoryError(f"p{seat + 1} may bet or raise to {limits}, not {given}")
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

    def _has_declared(self, seat: int) -> bool:
        is_mucked = self._showdown is not None and seat in self._showdown.mucked
        return bool(self._shown[seat]) or seat in self._partly_shown or is_mucked

    def _show_or_muck(self, seat: int, cards: MaybeCards, comment: str = "") -> None:
        if self.owed or self._phase < state.SHOWDOWN or seat >= self.seats:
            raise self._unexpected(seat)
        # Once the hand is paid, anyone may turn over cards that they have not shown.
        if self._shown[seat] or not (self.is_over or seat in self.to_show):
            raise HistoryError(f"p{seat + 1} has already folded, shown or mucked")
        if len(cards) > 5:
            raise HistoryError(f"a hand has five cards, not {len(cards)}")
        self._learn(seat, tuple(filter(None, cards)))
        if cards and None not in self._held[seat]:
            self._show(seat, self.cards(seat))
            if self._showdown and not self.is_over:
                self._showdown.show(seat, self.cards(seat))
        elif self.is_over:
            return
        elif cards:
            claim = read_claim(comment)
            self._open_showdown().show(seat, self.cards(seat), claim)
            shown = PartlyShowed(seat, self.holding(seat), comment, comment if claim else "")
            self._partly_shown[seat] = shown
            self._log.append(shown)
        else:
            self._open_showdown().mucked.append(seat)
            self._log.append(events.Mucked(seat))
        if not self.is_over:
            if self._showdown and self._partly_shown and not self.to_show:
                self._showdown.hear_claims()
                for ruling in self._rulings:
                    self._showdown.rule(ruling)
            self._pay_if_decided()

    def _open_showdown(self) -> RecordedShowdown:
        if self._showdown is None:
            self._showdown = RecordedShowdown(self.rules, self._public)
            for seat, cards in enumerate(self._shown):
                if cards:
                    self._showdown.show(seat, cards)
        return self._showdown

    def _hear(self, comment: str) -> None:
        """A ruling waits until all have shown, and counts only if their cards leave a doubt."""
        if self._phase == state.SHOWDOWN and (ruling := read_ruling(comment)):
            self._rulings.append(ruling)
            if self._showdown and not self.to_show:
                self._showdown.rule(ruling)
                self._pay_if_decided()

    def _pay_if_decided(self) -> None:
        showdown = self._showdown
        if showdown is None:
            if not self.to_show:
                self._pay()
        elif sum(self._live) - len(showdown.mucked) == 1 or not (self.to_show or self.undecided):
            settlement = showdown.settlement(self._shown)
            self._hand_over(settlement.payouts, settlement.carried_over)

    def _hand_over(self, payouts: Sequence[int], carried: int) -> None:
        public = self._public
        public.won[state.UNQUALIFIED, : self.seats] = payouts
        public.carried_out = carried
        # With nobody live the engine judges no pot, and only hands over what is already won.
        live, public.live = public.live, 0
        self._pay()
        public.live = live

    def _pay(self) -> None:
        self._unpaid = self.stacks
        super()._pay()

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
        duty = f", and p{self.to_show[0] + 1} must show or muck" if self.to_show else ""
        return HistoryError(f"the betting is over{duty}")


def _takings(
    stacks: Sequence[int | None], unpaid: list[int], spans: list[Span], pot: int
) -> list[int] | None:
    """What `stacks` have each seat take from the pots, or None if too few are stated to tell."""
    stated = [
        (least if least == most else None) if chips is None else chips - before
        for chips, before, (least, most) in zip(stacks, unpaid, spans, strict=True)
    ]
    rest = pot - sum(filter(None, stated))
    return None if stated.count(None) > 1 else [rest if won is None else won for won in stated]


def _count(cards: int) -> str:
    return f"{cards} card{'s' * (cards != 1)}"
