"""Play the moves that a line tells of, and those that it leaves to be understood."""

import collections
import dataclasses
from collections.abc import Collection, Sequence

from archie.cards.notation import Card, Cards, format_cards, require_distinct
from archie.game.events import MaybeCards
from archie.history.notation import CALL, DEAL, DRAW, FOLD, NOTE, RAISE, SHOW, HistoryError, Notated
from archie.history.one_line.cards import (
    Remembered,
    Told,
    holds,
    known_cards,
    plain_discard,
    said_to_hold,
    side_cards,
    suited,
)
from archie.history.one_line.table import seat_names
from archie.history.record import HandHistory

Span = tuple[int, int]


@dataclasses.dataclass
class Draw:
    """One player's part in the draw at hand. It waits until everyone's is told."""

    span: Span
    count: int | None = None
    thrown: MaybeCards | None = None
    is_named: bool = False
    """Whether the count came with its player's name. Another such count is of the next draw."""
    after: list[tuple[Told, bool, Span]] = dataclasses.field(default_factory=list)
    """What they then caught, or held."""


class Moves:
    """A seat of None is whoever is next. Only the seat to `fill` is given side cards."""

    def __init__(self, table: HandHistory, named: Collection[Card], fill: int | None) -> None:
        self.table, self.names, self.fill = table, seat_names(table), fill
        self.span: Span = (0, 0)
        """The words to blame for an error."""
        self.draws: dict[int, Draw] = {}
        self.planned: dict[int, list[int]] = collections.defaultdict(list)
        """By seat, draws that were told ahead, as in "BB goes 3-1-pat"."""
        self.filled: list[Card] = []
        self.notes: list[str] = []
        self.expected: set[Card] = set()
        """The hero's cards that the line gives a suit only later."""
        self._taken = set(named)
        self._stressed: dict[int, Cards] = {}
        self._passed_over: set[int] = set()
        self.resume([Notated(DEAL, seat, (None,) * 5) for seat in range(len(self.names))])

    @property
    def is_betting(self) -> bool:
        return self.hand.to_act is not None and not self.hand.drawing

    @property
    def undeclared(self) -> list[int]:
        """The seats whose draw is still to be told."""
        told = [seat for seat, draw in self.draws.items() if draw.count is not None]
        waiting = (
            seat for seat in self.live if len(self.hand.draw_counts(seat)) <= self.hand.round
        )
        return [seat for seat in waiting if seat not in told and not self.planned[seat]]

    @property
    def yet_to_bet(self) -> list[int]:
        """In turn, those who will bet in this round if nobody raises."""
        view, first = self.hand.view(None), self.hand.to_act or 0
        acted = {step.seat for step in self.this_round if step.verb in (CALL, RAISE)}
        seats = (seat % len(self.names) for seat in range(first, first + len(self.names)))
        due = [s for s in seats if s not in acted or view.wagers[s] < max(view.wagers)]
        return [seat for seat in due if view.live[seat] and view.stacks[seat]] * self.is_betting

    @property
    def this_round(self) -> list[Notated]:
        return self.steps[self._last(DRAW) + 1 :]

    @property
    def bets(self) -> int:
        """How many there have been in this round, with the blind as one."""
        raises = sum(step.verb == RAISE for step in self.this_round)
        return raises + bool(self.table.rules.big_blind and not self.hand.round)

    def has_acted(self, seat: int | None) -> bool:
        return any(step.seat == seat and step.verb in (CALL, RAISE) for step in self.steps)

    def cards(self, seat: int) -> Cards:
        return known_cards(self.steps, seat)

    def resume(self, steps: Sequence[Notated]) -> None:
        """Start again, with these steps played."""
        self.steps: list[Notated] = []
        self.hand, self.live = self.table.start(), list(range(len(self.names)))
        for step in steps:
            self.play(step)

    def play(self, step: Notated) -> None:
        self.hand.play(step)
        self.steps.append(step)
        self._taken.update(filter(None, step.cards))
        if step.verb == FOLD:
            self.live.remove(step.seat)

    def reach_bet(self, seat: int | None) -> int:
        """Make it `seat`'s turn to bet. Those who are passed over check, or else fold."""
        self.make_draw()
        self.require_live(seat)
        while self.is_betting and seat not in (None, self.hand.to_act):
            self.pass_over()
        if not self.is_betting:
            raise self.not_now()
        return self.hand.to_act or 0

    def pass_over(self) -> None:
        seat, owed = self.hand.to_act or 0, self.hand.to_call
        if owed and len(self.live) == 2:
            amount = self.hand.rules.format(owed)
            raise HistoryError(f"{self.names[seat]} has yet to act, with {amount} to call")
        self.play(Notated(FOLD if owed else CALL, seat))
        self._passed_over.add(seat)

    def end_betting(self) -> None:
        if (
            self.is_betting
            and self.hand.round
            and all(s.verb in (DEAL, NOTE) for s in self.this_round)
        ):
            self.notes.append(f"No betting is told after draw {self.hand.round}, so all check.")
        while self.is_betting:
            self.pass_over()

    def bet(self, seat: int, verb: str, amount: int = 0) -> None:
        self._passed_over.discard(seat)
        self.play(Notated(verb, seat, amount=amount))

    def reach_draw(self, seat: int | None) -> Draw:
        self.require_live(seat)
        self.end_betting()
        self.require_live(seat)
        if not self.hand.drawing:
            raise self.not_now()
        seat = next(iter(self.undeclared), 0) if seat is None else seat
        if seat not in self.draws:
            planned = self.planned[seat]
            self.draws[seat] = Draw(self.span, planned.pop(0) if planned else None)
        return self.draws[seat]

    def make_draw(self) -> None:
        """Play the draw at hand, as far as it is told."""
        span = self.span
        while self.hand.drawing and (seat := self.hand.to_act or 0) not in self.undeclared:
            draw = self.reach_draw(seat)
            self.span = draw.span
            thrown = self._discard(seat, draw.count or 0) if draw.thrown is None else draw.thrown
            self.play(Notated(DRAW, seat, thrown))
            self._stressed.pop(seat, None)
            if seat == self.live[-1]:
                for each, count in list(self.hand.owed.items()):
                    self.play(Notated(DEAL, each, (None,) * count))
                draws, self.draws = self.draws, {}
                for each, draw in draws.items():
                    for told, is_caught, self.span in draw.after:
                        self.learn(each, told, is_caught)
                break
        self.span = span

    def choose(self, seat: int, told: Told, *, keep: bool) -> MaybeCards:
        """The discard of a seat that throws, or keeps, these cards."""
        wanted = [*told.cards, *map(Remembered, told.ranks.elements())]
        if not set(suited(wanted, (), self._taken, self.cards(seat))) <= set(self.cards(seat)):
            self._unfill(seat)
        held = self.cards(seat)
        cards = suited(wanted, (), self._taken, held)
        self._taken.update(filter(None, cards))
        if len({*held, *filter(None, cards)}) > 5 or (keep and None in cards) or not cards:
            raise HistoryError(f"{self.names[seat]} holds {format_cards(held, ' ') or 'no cards'}")
        if keep:
            rest = tuple(card for card in held if card not in cards)
            return rest + (None,) * (5 - len(cards) - len(rest))
        self._put(seat, [card for card in cards if card and card not in held])
        return cards

    def learn(self, seat: int, told: Told, is_caught: bool = False) -> None:
        """Hear what `seat` holds now, or what it has just caught."""
        name, last = self.names[seat], self._last(DEAL, seat)
        if is_caught and not any(self.hand.draw_counts(seat)[-1:]):
            raise HistoryError(f"{name} has not just drawn")
        real, new = self._real(seat, told, is_caught)
        if self.filled and (new or not self._fits(told, self.cards(seat))):
            self._unfill(seat, last if is_caught else 0)
            real, new = self._real(seat, told, is_caught)
        held, dealt = self.cards(seat), self.steps[last].cards
        if is_caught and len(new) + real.count(None) > dealt.count(None):
            drew = format_cards(dealt, " ") if any(dealt) else f"{len(dealt)}, not {len(new)}"
            raise HistoryError(f"{name} drew {drew}")
        if len(held) + len(new) + real.count(None) * (not held) > 5:
            holding = f"{name} holds {format_cards(held, ' ')}"
            raise HistoryError(holding if held else f"a hand has five cards, not {len(real)}")
        known = (*held, *new)
        if not is_caught:
            self._stressed[seat] = tuple(c for c in known if c in real or c.rank in told.ranks)
        spare = 5 - len(known)
        if None not in real and (spare == dealt.count(None) - len(new) or not is_caught):
            if not known and not any(told.ranks):
                raise HistoryError("say which cards, as in 'trip sevens' or '777K2'")
            more = side_cards(known, spare, told, self._taken, self._suit(told, known))
            if more is None:
                words = " and ".join(
                    filter(None, (next(iter(m.names.values()), "") for m in told.made))
                )
                raise HistoryError(f"{format_cards(known, ' ')} cannot be {words or 'that hand'}")
            if seat == self.fill:
                self.filled += more
                new += more
        if len(real) == len(dealt) and not any(dealt) and (is_caught or last < len(self.names)):
            self._replace(last, real)
        elif not self._put(seat, new, last if is_caught else None):
            self.notes.append(f"{name}'s cards are left unknown, since not all five are named.")

    def show(self, seat: int | None, told: Told | None, comment: str = "") -> None:
        """With neither cards nor words, it shows whatever is known. `Told()` mucks."""
        self.require_live(seat)
        self.make_draw()
        self.end_betting()
        if self.hand.to_act is not None or (seat is None and not self.hand.to_show):
            raise self.not_now()
        seat = self.hand.to_show[0] if seat is None else seat
        if self.fill is not None:
            # No pot is paid on a card that was made up.
            self._unfill(self.fill)
        held = self.cards(seat)
        cards = held + (None,) * (5 - len(held))
        if told is not None:
            cards = suited(told.cards, (), self._taken, held)
            cards += (None,) * (5 - len(cards)) * bool(cards)
        self.play(Notated(SHOW, seat, cards, comment=comment * (None in cards)))

    def require_live(self, seat: int | None) -> None:
        if seat is not None and seat not in self.live:
            why = ", as the line passes over their turn" * (seat in self._passed_over)
            raise HistoryError(f"{self.names[seat]} has folded{why}")

    def not_now(self) -> HistoryError:
        hand = self.hand
        if hand.to_act is None:
            return HistoryError("the hand is over" if hand.is_over else "the betting is over")
        duty = "draw" if hand.drawing else "act"
        return HistoryError(f"it is {self.names[hand.to_act]}'s turn to {duty}")

    def _discard(self, seat: int, count: int) -> MaybeCards:
        held, stressed = self.cards(seat), self._stressed.get(seat, ())
        blanks = tuple(card for card in held if card in self.filled)
        if count + len(held) <= 5:
            return (None,) * count
        if count == len(held) == 5 or len(stressed) == 5 - count:
            return tuple(card for card in held if count == 5 or card not in stressed)
        thrown = blanks if len(blanks) == count else None
        thrown = thrown or plain_discard(held, count + len(held) - 5) or blanks[:count]
        if len(stressed) < 5 - count and set(stressed) & set(thrown):
            thrown = blanks[:count]
        if len(thrown) + 5 - len(held) != count:
            raise HistoryError(
                f"say which of {format_cards(held, ' ')} to throw, as in 'throws {held[-1]}'"
            )
        return thrown + (None,) * (5 - len(held))

    def _real(self, seat: int, told: Told, is_caught: bool) -> tuple[MaybeCards, list[Card]]:
        """The cards that are named, and all that are news, with those that the words imply."""
        held = self.cards(seat)
        named = suited([card for card in told.cards if card.suit is not None], (), ())
        known = (*filter(None, named), *held)
        cards = [
            card._replace(suit=self._suit(told, known, place)) if card.suit is None else card
            for place, card in enumerate(told.cards)
        ]
        seen = {card for step in self.steps for card in step.cards}
        later = tuple(self.expected - seen) if seat == self.table.hero else ()
        real = suited(cards, held * is_caught, self._taken, held * (not is_caught), later)
        require_distinct(filter(None, real), held * is_caught)
        new = [card for card in real if card and card not in held]
        implied = told.ranks - collections.Counter(card.rank for card in (*held, *new))
        more = [Remembered(rank, self._suit(told, known)) for rank in implied.elements()]
        return real, [*new, *filter(None, suited(more, (*held, *new), self._taken))]

    def _suit(self, told: Told, cards: Cards, place: int = 4) -> int | None:
        if place >= told.of_one_suit:
            return None
        return max((3, 2, 1, 0), key=[card.suit for card in cards].count)

    def _fits(self, told: Told, cards: Cards) -> bool:
        return len(cards) == 5 and all(made.fits(cards) for made in told.made)

    def _put(self, seat: int, new: list[Card], deal: int | None = None) -> bool:
        """Put cards into the deal that brought them if only one can have, or else in a comment."""
        if not new:
            return True
        held, last = self.cards(seat), self._last(DEAL, seat)
        unsure = [
            index
            for index, step in enumerate(self.steps)
            if (step.verb, step.seat) == (DEAL, seat) and None in step.cards
        ]
        if deal is None and (
            len(unsure) == 1 or self.steps[last].cards.count(None) == 5 - len(held)
        ):
            deal = unsure[-1]
        if deal is not None:
            cards = self.steps[deal].cards
            self._replace(deal, (*filter(None, cards), *new, *[None] * 5)[: len(cards)])
        elif len(held) + len(new) == 5:
            for card in set(new) & set(self.hand.ruled_out(seat)):
                raise HistoryError(f"{card} appears twice")
            while last + 1 < len(self.steps) and self.steps[last + 1].verb == DEAL:
                last += 1
            self.steps.insert(last + 1, holds(seat, (*held, *new)))
            self._taken.update(new)
        else:
            return False
        return True

    def _replace(self, deal: int, cards: MaybeCards) -> None:
        self.steps[deal] = self.steps[deal]._replace(cards=cards)
        self.resume(self.steps)

    def _unfill(self, seat: int, since: int = 0) -> None:
        """Take back the side cards that `seat` still holds, now that more is to be told."""
        blanks = set(self.filled) & set(self.cards(seat))
        steps, last = self.steps[:since], self._last(DEAL, seat)
        for place, step in enumerate(self.steps[since:] if blanks else (), since):
            if step.verb == DEAL:
                step = step._replace(cards=tuple(None if c in blanks else c for c in step.cards))
            if not ((said := said_to_hold(step)) and place > last and blanks & set(said[1])):
                steps.append(step)
        if blanks:
            self.resume(steps)
            gone = blanks - set(self.cards(seat))
            self.filled = [card for card in self.filled if card not in gone]
            self._taken -= gone

    def _last(self, verb: str, seat: int | None = None) -> int:
        places = range(len(self.steps) - 1, -1, -1)
        found = (
            i for i in places if self.steps[i].verb == verb and seat in (None, self.steps[i].seat)
        )
        return next(found, -1)
