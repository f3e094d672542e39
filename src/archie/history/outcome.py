"""Check a history and find how it ends, without keeping a log.

An ordinary hand runs through the engine in one compiled call. That call only ever accepts: a hand
with a muck, a card seen twice or any fault is left to `Replay`, which has the last word.
"""

import contextlib
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints, record_type
from archie.cards.masks import bit, cards_of, count, mask_of
from archie.cards.notation import DECK
from archie.errors import ArchieError
from archie.game.engine import betting, pots, state, turns
from archie.game.engine.state import (
    BETTING,
    CALL,
    DEALING,
    DRAWING,
    FOLD,
    MAX_SEATS,
    PAID,
    SHOWDOWN,
    Boxed,
    Public,
)
from archie.game.events import MaybeCards
from archie.history.notation import plain_lines
from archie.history.record import HandHistory
from archie.history.replay import Replay
from archie.kernel import kernel, subroutine

Text = NDArray[np.uint8]


class Outcome(NamedTuple):
    stacks: tuple[int, ...]
    is_over: bool
    carried_out: int
    known: list[int]
    """By seat, the mask of its last cards."""
    unknown: list[int]

    @classmethod
    def of(cls, hand: Replay) -> Self:
        seats = range(hand.seats)
        known = [mask_of(hand.cards(seat)) for seat in seats]
        unknown = [hand.holding(seat).count(None) for seat in seats]
        return cls(tuple(hand.stacks), hand.is_over, hand.carried_out, known, unknown)

    def cards(self, seat: int) -> MaybeCards:
        """The last cards of `seat`, highest first."""
        return cards_of(self.known[seat]) + (None,) * self.unknown[seat]


def outcome(history: HandHistory) -> Outcome:
    """For a history that `from_fields` has read. An impossible one raises `HistoryError`."""
    with contextlib.suppress(ArchieError):
        if quick := ordinary_outcome(history):
            return quick
    return Outcome.of(history.replay())


def ordinary_outcome(history: HandHistory) -> Outcome | None:
    table, cards = state.new_table(history.rules, history.stacks), np.zeros((), _CARDS)
    table["carried_in"] = history.carried_in
    posters = sum(1 << seat for seat in history.posters)
    text = np.frombuffer(plain_lines(history.actions).encode(), np.uint8)
    phase = _run(table, history.dead_small_blind, posters, cards, text, _SPELT)
    seats = len(history.stacks)
    stacks = tuple(table["stack"].tolist()[:seats])
    if phase in (_IN_DOUBT, SHOWDOWN) or history.finishing_stacks not in (None, stacks):
        return None
    known, unknown = cards["known"].tolist()[:seats], cards["unknown"].tolist()[:seats]
    return Outcome(stacks, phase == PAID, int(table["carried_out"]), known, unknown)


class _Cards(Protocol):
    known: Ints
    unknown: Ints
    seen: int  # Every card named so far.
    owed: int  # The seats that wait for the dealer.
    shown: int


def _spellings() -> Ints:
    """A card's bit by its two letters, and 0 for `??`."""
    table = np.zeros((128, 128), np.int64)
    for card in DECK:
        table[tuple(str(card).encode())] = bit(card)
    return table


_CARDS = record_type(_Cards, known=(np.int64, MAX_SEATS), unknown=(np.int64, MAX_SEATS))
_SPELT = _spellings()
_IN_DOUBT = -1
_NEWLINE, _ZERO, _ONE, _D, _F, _M, _S = b"\n01dfms"


@kernel
def _run(
    table: Boxed, dead_small_blind: bool, posters: int, box: Boxed, text: Text, spelt: Ints
) -> int:
    """Play `plain_lines`, and return the phase in which they end."""
    public, cards = table[()], box[()]
    turns.post_blinds(public, dead_small_blind, posters)
    turns.pass_the_bet(public)
    cards.owed = public.live
    start = 0
    for end in range(len(text)):
        if text[end] == _NEWLINE:
            if not _play(public, cards, text[start:end], spelt):
                return _IN_DOUBT
            if public.phase == DEALING and not cards.owed:
                turns.resume_betting(public)
            start = end + 1
    phase: int = public.phase
    return phase


@subroutine
def _play(public: Public, cards: _Cards, line: Text, spelt: Ints) -> bool:
    if line[0] == _D:  # d dh p1 CARDS
        return _deal(cards, line[6] - _ONE, _read_cards(line[8:], spelt))
    seat = line[1] - _ONE
    if cards.owed:
        return False
    if line[3] == _S and line[4] == _M:  # p1 sm CARDS
        return _show(public, cards, seat, _read_cards(line[6:], spelt))
    if seat != public.to_act:
        return False
    if line[3] == _S:  # p1 sd CARDS
        return _draw(public, cards, _read_cards(line[6:], spelt))
    move = FOLD if line[3] == _F else CALL
    for digit in line[7:]:  # p1 cbr AMOUNT
        move = 10 * move + digit - _ZERO
    return _bet(public, move)


@subroutine
def _read_cards(letters: Text, spelt: Ints) -> tuple[int, int]:
    """The known cards and the number of unknown ones, which is -1 if a card is there twice."""
    known, unknown = 0, 0
    for at in range(0, len(letters), 2):
        card = spelt[letters[at], letters[at + 1]]
        if known & card:
            return 0, -1
        known |= card
        unknown += card == 0
    return known, unknown


@subroutine
def _deal(cards: _Cards, seat: int, dealt: tuple[int, int]) -> bool:
    known, unknown = dealt
    if not cards.owed >> seat & 1 or unknown < 0 or known & cards.seen:
        return False
    cards.owed ^= 1 << seat
    cards.seen |= known
    cards.known[seat] |= known
    cards.unknown[seat] += unknown
    return bool(count(cards.known[seat]) + cards.unknown[seat] == 5)


@subroutine
def _draw(public: Public, cards: _Cards, thrown: tuple[int, int]) -> bool:
    seat, (known, unknown) = public.to_act, thrown
    if public.phase != DRAWING or known & ~cards.known[seat]:
        return False
    if not 0 <= unknown <= cards.unknown[seat]:
        return False
    cards.known[seat] ^= known
    cards.unknown[seat] -= unknown
    turns.declare(public, count(known) + unknown)
    if public.phase == DEALING:
        for other in range(public.seats):
            cards.owed |= (count(cards.known[other]) + cards.unknown[other] < 5) << other
    return True


@subroutine
def _bet(public: Public, move: int) -> bool:
    if public.phase != BETTING or (move == CALL and not betting.may_call(public)):
        return False
    least, most = betting.raise_range(public)
    if move > CALL and not least <= move <= most:
        return False
    betting.bet(public, move)
    turns.pass_the_bet(public)
    if count(public.live) == 1:
        pots.pay(public)
    return True


@subroutine
def _show(public: Public, cards: _Cards, seat: int, shown: tuple[int, int]) -> bool:
    hand, unknown = shown
    if public.phase != SHOWDOWN or not (public.live & ~cards.shown) >> seat & 1:
        return False
    if unknown or count(hand) != 5 or hand & cards.seen != cards.known[seat]:
        return False
    cards.known[seat], cards.unknown[seat] = hand, 0
    cards.seen |= hand
    cards.shown |= 1 << seat
    pots.show(public, seat, hand)
    if cards.shown == public.live:
        pots.pay(public)
    return True
