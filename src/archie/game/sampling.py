"""Deals that fit one seat's view, with the cards that it has not seen dealt at random.

The hand is first dealt again with stand-ins, by the real deck's rules, so that burns and reshuffles
fall as they did. The viewer's stand-ins are then named as its cards, and the others at random.
"""

import random
from collections.abc import Iterator
from typing import cast

import numpy as np

from archie.cards import randomness
from archie.cards.masks import FULL_DECK, cards_of, count, mask_of
from archie.cards.notation import DECK, Card, Cards
from archie.errors import ArchieError
from archie.game import events
from archie.game.deal import Deal
from archie.game.deck import Deck, caught
from archie.game.engine import state, steps
from archie.game.events import MaybeCards
from archie.game.view import View

_TRIES = 10_000


class _NoFitError(Exception):
    """A discard that came back to the viewer is where it could not be dealt from."""


def sample_deal(view: View, seed: int | None) -> Deal:
    if any(view.shown):
        raise ArchieError("the hand has been shown down, so there is nothing left to sample")
    seed = randomness.fresh_seed() if seed is None else seed
    dice = random.Random(f"stand-ins {seed}")
    for _ in range(_TRIES):
        try:
            stand_ins = _StandIns(view, dice)
        except _NoFitError:
            continue
        deal = Deal(**view.opening._asdict(), deck=_SampledDeck(view, stand_ins, seed))
        deal.repeat(stand_ins.log())
        return deal
    raise ArchieError("no deal fits this view")


class _StandIns:
    """The cards of a hand with the view's folds and draw counts. Sets of cards are masks."""

    def __init__(self, view: View, dice: random.Random) -> None:
        self._view, self._dice = view, dice
        self._stand_in: dict[Card, Card] = {}
        self._cards: state.Boxed = np.zeros((), state.HIDDEN)
        keys = self._cards["keys"]
        keys[:] = randomness.keys(dice.getrandbits(64), keys.size).reshape(keys.shape)
        self._dealt = self._own(events.Dealt)
        self._discarded = self._own(events.Discarded)
        self.stages: list[state.Boxed] = []
        """Where the cards lay after the deal, and after each draw's replacements."""
        self.thrown: list[list[int]] = [[] for _ in view.stacks]
        """By seat and draw."""
        self._play()
        unseen = [card for card in DECK if card not in self._stand_in]
        dice.shuffle(unseen)
        seen = {stand_in: card for card, stand_in in self._stand_in.items()}
        self._names = [seen.get(stand_in) or unseen.pop() for stand_in in DECK]

    def named(self, stand_ins: int) -> Cards:
        return tuple(sorted([self._names[card] for card in cards_of(stand_ins)], reverse=True))

    def log(self) -> Iterator[events.Event]:
        """The view's events, with every card thrown named."""
        thrown = [iter(each) for each in self.thrown]
        for event in self._view.events:
            if isinstance(event, events.Discarded):
                cards = self.named(next(thrown[event.seat]))
                event = events.Discarded(event.seat, cards) if None in event.cards else event
            yield event

    def _own(self, kind: type[events.Private]) -> Iterator[MaybeCards]:
        seat = self._view.seat
        return (e.cards for e in self._view.events if isinstance(e, kind) and e.seat == seat)

    def _play(self) -> None:
        view, cards = self._view, self._cards
        table = state.new_table(view.rules, view.stacks)
        steps.deal_hands(cards, len(view.stacks))
        self._end_stage([0] * state.MAX_SEATS)
        for draw in range(min(view.round + 1, state.LAST_ROUND)):
            for seat, counts in enumerate(view.draw_counts):
                if draw < len(counts):
                    self._throw(seat, counts[draw])
                elif not view.live[seat]:
                    self._name_the_hand(seat)
                    steps.muck_hand(cards, seat)
            if draw < view.round:
                table["round"], kept = draw, cards["hand"].tolist()
                steps.deal_replacements(table, cards)
                self._end_stage(kept)
        self._name_the_hand(view.seat)

    def _name_the_hand(self, seat: int | None) -> None:
        """A history may name some of the viewer's cards only after they are dealt."""
        if seat is not None and seat == self._view.seat and self._cards["hand"][seat]:
            self._pick(self._view.cards, int(self._cards["hand"][seat]))

    def _throw(self, seat: int, number: int) -> None:
        hand = int(self._cards["hand"][seat])
        mine = seat == self._view.seat
        thrown = self._pick(next(self._discarded) if mine else (None,) * number, hand)
        self._cards["hand"][seat], self._cards["thrown"][seat] = hand ^ thrown, thrown
        self.thrown[seat].append(thrown)

    def _end_stage(self, kept: list[int]) -> None:
        """Swap cards just dealt, until the viewer has back those discards that it really got."""
        seat, hands = self._view.seat, self._cards["hand"]
        if seat is not None and (got := int(hands[seat]) ^ kept[seat]):
            real = next(self._dealt, ())
            seen = mask_of(self._stand_in.values())
            back = mask_of(self._stand_in[card] for card in real if card in self._stand_in)
            pool = int(self._cards["stub"]) | sum(hands.tolist()) ^ sum(kept)
            due = back | self._any(count(got) - count(back), got & ~seen, pool & ~seen & ~got)
            if due & ~pool or count(due) != count(got):
                raise _NoFitError
            for one, other in zip(cards_of(got & ~due), cards_of(due & ~got), strict=True):
                self._swap(mask_of((one, other)))
            self._pick(real, due)
        self.stages.append(self._cards.copy())

    def _swap(self, pair: int) -> None:
        for pile in (self._cards["hand"], self._cards["stub"]):
            pile ^= np.where(pile & pair, pair, 0)

    def _pick(self, real: MaybeCards, among: int) -> int:
        """Stand-ins for `real` cards. One that is new takes the name of any that has none yet."""
        for card in filter(None, real):
            if card not in self._stand_in:
                if not (free := among & ~mask_of(self._stand_in.values())):
                    raise _NoFitError
                self._stand_in[card] = cards_of(self._any(1, free))[0]
        known = mask_of(self._stand_in[card] for card in filter(None, real))
        if known & ~among:
            raise _NoFitError
        return known | self._any(real.count(None), among & ~known)

    def _any(self, number: int, *piles: int) -> int:
        """So many cards at random, from the first pile and then from the next."""
        picked: list[Card] = []
        for pile in piles:
            if wanted := min(number - len(picked), count(pile)):
                picked += self._dice.sample(cards_of(pile), wanted)
        return mask_of(picked)


class _SampledDeck(Deck):
    """Draws that the view has seen are dealt as the stand-ins were, and later ones by the seed."""

    def __init__(self, view: View, stand_ins: _StandIns, seed: int) -> None:
        named, seats = stand_ins.named, range(len(view.stacks))
        self._in_order = {
            (event.seat, frozenset(event.cards)): cast("Cards", event.cards)
            for event in view.events
            if isinstance(event, events.Dealt)
        }
        self._past: dict[tuple[int, ...], tuple[list[int], int]] = {}
        """Each seen draw's hands and stub, by its round and the cards thrown in it."""
        for draw, cards in enumerate(stand_ins.stages[1:]):
            thrown = [mask_of(named(each[draw])) if each[draw:] else 0 for each in stand_ins.thrown]
            hands = [mask_of(named(hand)) for hand in cards["hand"].tolist()]
            self._past[draw, *thrown] = hands, mask_of(named(int(cards["stub"])))
        first = [named(int(stand_ins.stages[0]["hand"][seat])) for seat in seats]
        super().__init__(seed, self._as_seen(first))

    def deal_replacements(self, table: state.Boxed) -> list[Cards]:
        cards, kept = self.cards, self.cards["hand"].tolist()
        thrown = cards["thrown"].tolist()[: len(self.hands)]
        hands, stub = self._past.get((int(table["round"]), *thrown), ([], 0))
        # After `undo`, other moves may have led here.
        if not hands or any(
            hand & held != held or bool(hand) != bool(table["live"] >> seat & 1)
            for seat, (hand, held) in enumerate(zip(hands, kept, strict=True))
        ):
            return self._as_seen(super().deal_replacements(table))
        cards["hand"], cards["thrown"] = hands, 0
        cards["stub"], cards["muck"] = stub, FULL_DECK ^ stub ^ sum(hands)
        return self._as_seen(caught(kept, hands))

    def _as_seen(self, dealt: list[Cards]) -> list[Cards]:
        """The viewer's cards come in the order that it saw them."""
        return [self._in_order.get((seat, frozenset(c)), c) for seat, c in enumerate(dealt)]
