"""Where the cards of a recorded hand can be, when only some of them are known.

A card may be seen twice only if a reshuffle brought it back. The draw counts fix the size of the
stub, so they also fix which replacements can have come from the muck. Sets of cards are bit masks.
"""

import itertools
from collections.abc import Sequence

from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import DECK, Card
from archie.game.engine.deck import before_reshuffle
from archie.game.events import MaybeCards
from archie.history.notation import HistoryError

_BITS: dict[Card | None, int] = {card: mask_of([card]) for card in DECK} | {None: 0}


class CardTracker:
    def __init__(self, seats: int) -> None:
        self._stub = 52 - 5 * seats
        self._held = self._muck = self._discards = 0
        self._thrown = [0] * seats
        # By seat, how many of its replacements can be from the muck, and from this draw's discards.
        self._reshuffled = [(0, 0)] * seats
        self._is_reshuffled = False
        self._sightings: list[int] = []
        # For each unknown card, oldest first: what was out when it was dealt, and when that was.
        self._unknown: list[list[tuple[int, int]]] = [[] for _ in range(seats)]

    def cannot_get(self, seat: int) -> int:
        """The cards that the dealer cannot give to `seat` now."""
        from_muck, from_discards = self._reshuffled[seat]
        out = self._held | (self._thrown[seat] if from_discards else self._discards)
        return out if from_muck else out | self._muck

    def cannot_show(self, seat: int) -> int:
        """The cards that none of this seat's unknown cards can be."""
        return self._ruled_out(*self._unknown[seat][-1])

    def deal(self, seat: int, cards: MaybeCards) -> None:
        dealt = _mask(cards)
        if dealt & (self._held | self._muck | self._discards):
            self._take_back(seat, dealt)
        self._held |= dealt
        self._sightings.append(dealt)
        if unknown := len(cards) - dealt.bit_count():
            self._unknown[seat] += [(self.cannot_get(seat), len(self._sightings))] * unknown

    def reveal(self, seat: int, cards: Sequence[Card]) -> None:
        """Learn what some of a seat's unknown cards are."""
        unknown = self._unknown[seat].copy()
        revealed = _mask(cards)
        for card in cards:
            slots = (slot for slot in unknown if not self._ruled_out(*slot) & _BITS[card])
            slot = next(slots, None)
            if slot is None:
                raise _duplicate(_BITS[card])
            unknown.remove(slot)
        self._unknown[seat] = unknown
        self._held |= revealed
        self._sightings.append(revealed)

    def throw(self, seat: int, cards: MaybeCards) -> None:
        self._thrown[seat] = thrown = _mask(cards)
        self._held &= ~thrown
        self._discards |= thrown
        # The newest cards can be the most things, so keeping those never refuses a true history.
        del self._unknown[seat][: len(cards) - thrown.bit_count()]

    def fold(self, cards: Sequence[Card | None]) -> None:
        folded = _mask(cards)
        self._held &= ~folded
        self._muck |= folded

    def start_draw(self, owed: Sequence[int], live: int, is_last: bool) -> None:
        """Follow the dealer through a draw in which each seat is `owed` so many cards."""
        needed, stub, outside = sum(owed), max(self._stub - 1, 0), 52 - 5 * live
        before_shuffle = before_reshuffle(stub, needed, is_last)
        self._is_reshuffled = needed > before_shuffle
        self._reshuffled = [(0, 0)] * len(owed)
        if self._is_reshuffled:
            for seat, dealt in enumerate(itertools.accumulate(owed)):
                self._reshuffled[seat] = (max(dealt - before_shuffle, 0), max(dealt - outside, 0))
        self._stub = max((outside if self._is_reshuffled else stub) - needed, 0)

    def end_draw(self) -> None:
        self._muck = self._discards | (0 if self._is_reshuffled else self._muck)
        self._discards = 0

    def _take_back(self, seat: int, dealt: int) -> None:
        """Check that a reshuffle can have brought back those of `dealt` that were out."""
        if twice := dealt & self.cannot_get(seat):
            raise _duplicate(twice)
        for pile, most in zip((self._muck, self._discards), self._reshuffled[seat], strict=True):
            if (dealt & pile).bit_count() > most:
                raise _duplicate(dealt & pile)
        self._muck &= ~dealt
        self._discards &= ~dealt

    def _ruled_out(self, out: int, since: int) -> int:
        for seen in self._sightings[since:]:
            out |= seen
        return out


def _mask(cards: Sequence[Card | None]) -> int:
    mask = 0
    for card in cards:
        if mask & (bit := _BITS[card]):
            raise HistoryError(f"{card} appears twice")
        mask |= bit
    return mask


def _duplicate(cards: int) -> HistoryError:
    return HistoryError(
        f"{cards_of(cards)[0]} appears twice, and no reshuffle can have brought it back"
    )
