"""Play the moves that a line tells of, and those that it leaves to be understood."""

import collections
import dataclasses
from collections.abc import Sequence

from archie.cards.notation import Card, Cards, format_cards
from archie.game.events import MaybeCards
from archie.history.notation import CALL, DEAL, DRAW, FOLD, RAISE, SHOW, HistoryError, Notated
from archie.history.one_line.cards import Remembered, holds, known_cards, plain_discard, suited
from archie.history.one_line.table import seat_names
from archie.history.record import HandHistory


class Moves:
    """A seat of None is whoever is next. Cards are dealt only once the next move needs them."""

    def __init__(self, table: HandHistory, named: Sequence[Card]) -> None:
        self.table, self.hand, self.names = table, table.start(), seat_names(table)
        self.steps: list[Notated] = []
        self.planned: dict[int, list[int]] = collections.defaultdict(list)
        """By seat, draws that were told ahead, as in "BB goes 3-1-pat"."""
        self._taken = set(named)
        self._coming: dict[int, MaybeCards] = {}
        self._passed_over: set[int] = set()
        for seat in range(self.hand.seats):
            self.steps.append(Notated(DEAL, seat, (None,) * 5))
            self.hand.play(self.steps[-1])

    @property
    def is_betting(self) -> bool:
        return not self.hand.owed and self.hand.to_act is not None and not self.hand.drawing

    @property
    def live(self) -> list[int]:
        folded = {step.seat for step in self.steps if step.verb == FOLD}
        return [seat for seat in range(self.hand.seats) if seat not in folded]

    def has_acted(self, seat: int | None) -> bool:
        return any(step.seat == seat and step.verb in (CALL, RAISE) for step in self.steps)

    def resume(self, steps: Sequence[Notated]) -> None:
        """Start again, with these steps played."""
        self.steps, self.hand = [], self.table.start()
        for step in steps:
            self._play(step)
            self._taken.update(filter(None, step.cards))

    def history(self, hero: int | None) -> HandHistory:
        self._draw_as_planned()
        self._deal()
        for seat in self._coming:
            raise HistoryError(
                f"{self.names[seat]} gets cards only once everyone has drawn, "
                f"and {self.names[self.hand.to_act or 0]} has not"
            )
        if not self.hand.is_over and any(self.planned.values()):
            raise HistoryError("some draws are left over: give the betting after each draw")
        return dataclasses.replace(self.table, actions=tuple(map(str, self.steps)), hero=hero)

    def reach_bet(self, seat: int | None) -> int:
        """Make it `seat`'s turn to bet. Those who are passed over check, or else fold."""
        self._draw_as_planned()
        self._deal()
        self._require_live(seat)
        while self.is_betting and seat not in (None, self.hand.to_act):
            self.pass_over()
        if not self.is_betting:
            raise self._not_now()
        return self.hand.to_act or 0

    def pass_over(self) -> None:
        seat, owed = self.hand.to_act or 0, self.hand.to_call
        if owed and len(self.live) == 2:
            amount = self.hand.rules.format(owed)
            raise HistoryError(f"{self.names[seat]} has yet to act, with {amount} to call")
        self._play(Notated(FOLD if owed else CALL, seat))
        self._passed_over.add(seat)

    def end_betting(self) -> None:
        self._deal()
        while self.is_betting:
            self.pass_over()

    def bet(self, seat: int, verb: str, amount: int = 0) -> None:
        self._passed_over.discard(seat)
        self._play(Notated(verb, seat, amount=amount))

    def reach_draw(self, seat: int | None) -> int:
        self._require_live(seat)
        self.end_betting()
        self._require_live(seat)
        while self.hand.drawing and seat not in (None, self.hand.to_act):
            if not self.planned[self.hand.to_act or 0]:
                raise self._not_now()
            self._draw_next_planned()
        if not self.hand.drawing:
            raise self._not_now()
        return self.hand.to_act or 0

    def draw(self, seat: int, count: int) -> None:
        held = self.cards(seat)
        if count + len(held) <= 5:
            self._play(Notated(DRAW, seat, (None,) * count))
        elif thrown := held if count == len(held) == 5 else plain_discard(held, count):
            self.throw(seat, thrown)
        else:
            raise HistoryError(
                f"say which of {format_cards(held, ' ')} to throw, as in 'throws {held[-1]}'"
            )

    def throw(self, seat: int, cards: MaybeCards) -> None:
        held = self.cards(seat)
        if len(held) == 5 and not set(cards) <= set(held):
            raise HistoryError(f"{self.names[seat]} holds {format_cards(held, ' ')}")
        self._play(Notated(DRAW, seat, cards))

    def keep(self, seat: int, cards: MaybeCards) -> None:
        held = self.cards(seat)
        if len(held) < 5 and None not in cards:
            # Nothing is known of what went, so the keep joins the cards that come.
            self._learn(seat, tuple(filter(None, cards)))
            self._play(Notated(DRAW, seat, (None,) * (5 - len(cards))))
        elif set(cards) <= set(held):
            self.throw(seat, tuple(card for card in held if card not in cards))
        else:
            raise HistoryError(f"{self.names[seat]} holds {format_cards(held, ' ') or 'no cards'}")

    def get(self, seat: int, cards: MaybeCards) -> None:
        owed = self._owed(seat)
        if not owed or seat in self._coming:
            raise HistoryError(f"{self.names[seat]} has not just drawn")
        if len(cards) > owed:
            raise HistoryError(f"{self.names[seat]} drew {owed}, not {len(cards)}")
        self._coming[seat] = cards + (None,) * (owed - len(cards))

    def hold(self, seat: int, cards: MaybeCards) -> None:
        """Learn what `seat` has now."""
        if len(cards) > 5:
            raise HistoryError(f"a hand has five cards, not {len(cards)}")
        known, held = tuple(filter(None, cards)), self.cards(seat)
        if len({*known, *held}) > 5:
            raise HistoryError(f"{self.names[seat]} holds {format_cards(held, ' ')}")
        self._learn(seat, known)

    def show(self, seat: int | None, cards: MaybeCards, comment: str = "") -> None:
        self._require_live(seat)
        self._draw_as_planned()
        self.end_betting()
        if self.hand.to_act is not None or (seat is None and not self.hand.to_show):
            raise self._not_now()
        seat = self.hand.to_show[0] if seat is None else seat
        if cards and not any(cards) and len(self.cards(seat)) == 5:
            cards = self.cards(seat)
        self._play(Notated(SHOW, seat, cards, comment=comment))

    def cards(self, seat: int) -> Cards:
        return known_cards(self.steps, seat) + tuple(filter(None, self._coming.get(seat, ())))

    def real(self, seat: int, cards: Sequence[Remembered], *, new: bool = False) -> MaybeCards:
        """Give suits to cards that `seat` holds, or with `new`, to cards that it is dealt."""
        held = self.cards(seat)
        real = suited(cards, held, self._taken) if new else suited(cards, (), self._taken, held)
        self._taken.update(filter(None, real))
        return real

    def _learn(self, seat: int, cards: Cards) -> None:
        """Put cards into the deal that brought them if only one can have, or else in a comment."""
        new = [card for card in cards if card not in self.cards(seat)]
        kept, owed = known_cards(self.steps, seat), self._owed(seat)
        unsure = [
            index
            for index, step in enumerate(self.steps)
            if (step.verb, step.seat) == (DEAL, seat) and None in step.cards
        ]
        if not new:
            return
        if owed and len(kept) + owed == 5:
            earlier = tuple(filter(None, self._coming.pop(seat, ())))
            self.get(seat, (*earlier, *new))
        elif len(unsure) == 1 and not owed:
            step = self.steps[unsure[0]]
            dealt = (*filter(None, step.cards), *new, *[None] * 5)[: len(step.cards)]
            self.steps[unsure[0]] = step._replace(cards=dealt)
            self.resume(self.steps)
        elif len(whole := (*self.cards(seat), *new)) == 5 and not (owed and self.hand.drawing):
            self._deal()
            for card in set(new) & set(self.hand.ruled_out(seat)):
                raise HistoryError(f"{card} appears twice")
            self.steps.insert(self._after_last_deal(seat), holds(seat, whole))
        else:
            raise HistoryError("name all five cards, once everyone has drawn")

    def _owed(self, seat: int) -> int:
        counts = self.hand.draw_counts(seat)
        has_declared = self.hand.drawing and len(counts) > self.hand.round
        return counts[-1] if has_declared else self.hand.owed.get(seat, 0)

    def _after_last_deal(self, seat: int) -> int:
        """The place in `steps` from which `seat` has held its present cards."""
        verbs = [step.verb for step in self.steps]
        place = max(
            i for i, step in enumerate(self.steps) if (step.verb, step.seat) == (DEAL, seat)
        )
        while verbs[place : place + 1] == [DEAL]:
            place += 1
        return place

    def _deal(self) -> None:
        for seat, count in list(self.hand.owed.items()):
            self._play(Notated(DEAL, seat, self._coming.pop(seat, (None,) * count)))

    def _draw_as_planned(self) -> None:
        while not self.hand.owed and self.hand.drawing and self.planned[self.hand.to_act or 0]:
            self._draw_next_planned()

    def _draw_next_planned(self) -> None:
        seat = self.hand.to_act or 0
        self.draw(seat, self.planned[seat].pop(0))

    def _play(self, step: Notated) -> None:
        if step.verb == RAISE:
            self.hand.allow_recorded_raise()
        self.hand.play(step)
        self.steps.append(step)

    def _require_live(self, seat: int | None) -> None:
        if seat is not None and seat not in self.live:
            why = ", as the line passes over their turn" * (seat in self._passed_over)
            raise HistoryError(f"{self.names[seat]} has folded{why}")

    def _not_now(self) -> HistoryError:
        hand = self.hand
        if hand.to_act is None:
            return HistoryError("the hand is over" if hand.is_over else "the betting is over")
        duty = "draw" if hand.drawing else "act"
        return HistoryError(f"it is {self.names[hand.to_act]}'s turn to {duty}")
