"""Play the first betting round and the first draw as a printed sheet says."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from archie.cards.classes import CLASSES, picked, suit_class
from archie.game.engine.state import CALLED, DRAWING, FOLDED, RAISED, Public
from archie.kernel import inlined, subroutine
from archie.policies.menu import Menu, offer, offer_bets

SECTIONS = {
    "First in": ("UTG", "HJ", "CO", "BTN", "SB"),
    "Early raise": ("Any", "BB"),
    "Late raise": ("BTN", "SB", "BB"),
    "Raise, calls": ("Any", "BB"),
    "Limpers": ("Any", "SB", "BB"),
    "Re-raise": ("Out", "In"),
}
COLUMNS = tuple((section, seat) for section, seats in SECTIONS.items() for seat in seats)
KEEP = len(COLUMNS)

SheetMoves: TypeAlias = NDArray[np.uint8]
"""By column and class, `FOLDED`, `CALLED` or `RAISED`; and in row `KEEP` the pattern to keep."""
NO_SHEET: SheetMoves = np.zeros((0, CLASSES), np.uint8)

_FIRST_IN, _EARLY, _LATE, _CALLERS, _LIMPERS, _AGAIN = (
    COLUMNS.index((section, seats[0])) for section, seats in SECTIONS.items()
)


@inlined
def is_on_the_sheet(public: Public) -> bool:
    """Heads-up, and with a straddle, the seats are not those of the sheet."""
    return public.round == 0 and public.seats > 2 and public.straddle == 0


@inlined
def column_of(public: Public) -> int:
    """Seats count from the button, and a seventh plays as under the gun."""
    if public.phase == DRAWING:
        return KEEP
    seat, raises, raiser, called = public.to_act, 0, 0, False
    for turn in public.log[: public.turns]:
        called |= turn & 7 == CALLED
        if turn & 7 == RAISED:
            raises, raiser = raises + 1, turn >> 3
    is_big = int(seat == public.big_blind_seat)
    blind = int(seat <= public.big_blind_seat) + is_big
    if public.acted_at[seat] >= 0 or raises > 1:
        return _AGAIN + int(public.acted_at[seat] >= 0)
    if not raises and (called or is_big):
        return _LIMPERS + blind
    if not raises:
        return _FIRST_IN + (4 if blind else max(4 - public.seats + seat, 0))
    if called:
        return _CALLERS + is_big
    return _EARLY + is_big if public.big_blind_seat < raiser < public.seats - 2 else _LATE + blind


@subroutine
def sheet_move(sheet: SheetMoves, public: Public, hand: int, menu: Menu) -> None:
    move = sheet[column_of(public), suit_class(hand)]
    if public.phase == DRAWING:
        offer(menu, hand ^ picked(hand, move), 1.0)
    else:
        fold, call, raise_ = move == FOLDED, move == CALLED, move == RAISED
        offer_bets(menu, public, 1.0 * fold, 1.0 * call, 1.0 * raise_)
