"""Follow a hand's public actions through a strategy's graph of situations.

The table need not be the one that was trained. Seats count from the button, and those that are
missing fold. A seventh seat is left out once one has folded, and raises past the trained cap are
read as calls.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.cards.masks import count
from archie.game.engine.state import CALLED, DRAWING, DREW, FOLDED, NOBODY, RAISED, Public
from archie.kernel import inlined, subroutine

SIGNALS = 5
"""What others see of an action: fold, call or raise, or that it draws up to four cards."""
NOWHERE = -1


class Situations(NamedTuple):
    """The first situation is the first decision of a hand."""

    seats: int
    stage: NDArray[np.uint8]
    actor: NDArray[np.uint8]
    """The seat to act in the first round, and after it the place among those still in."""
    child: NDArray[np.int32]
    """By signal: how far ahead the next situation is. Not above 0 if there is none."""


@inlined
def stage_of(public: Public) -> int:
    """0 to 6: the betting rounds are even, and the draws between them odd."""
    return 2 * public.round + (public.phase == DRAWING)


@subroutine
def find_situation(known: Situations, public: Public) -> int:
    """The situation of the seat to act, or `NOWHERE` if play has left the graph."""
    other_table = (public.seats == 2) != (known.seats == 2) or public.straddle > 0
    if other_table or public.turns > len(public.log):
        return NOWHERE
    spare, live = _spare_seat(known, public), 0
    for seat in range(public.seats):
        if _place(known, public, seat, spare) != NOBODY:
            live |= 1 << _place(known, public, seat, spare)
    # From a draw on, the table and the graph take turns alike, until a raise passes the cap.
    node, in_step = 0, False
    for turn in range(public.turns):
        place, did = _place(known, public, public.log[turn] >> 3, spare), public.log[turn] & 7
        signal = did - DREW if did >= DREW else did
        if not (in_step and place != NOBODY and known.child[node, signal] > 0):
            node, in_step = _skip_empty_seats(known, node, live), did >= DREW
            if not _is_turn_of(known, node, live, place, did >= DREW):
                if (place == NOBODY) != (did == FOLDED) or did >= DREW:
                    return NOWHERE
                continue
            signal = CALLED if did == RAISED and known.child[node, RAISED] <= 0 else signal
        node = _next(known, node, signal)
        if node == NOWHERE:
            return NOWHERE
        live &= ~((did == FOLDED) << place)
    node = _skip_empty_seats(known, node, live)
    place, drawing = _place(known, public, public.to_act, spare), public.phase == DRAWING
    fits = _is_turn_of(known, node, live, place, drawing) and known.stage[node] == stage_of(public)
    return node if fits else NOWHERE


@inlined
def _next(known: Situations, node: int, signal: int) -> int:
    return node + known.child[node, signal] if known.child[node, signal] > 0 else NOWHERE


@inlined
def _is_turn_of(known: Situations, node: int, live: int, place: int, drawing: bool) -> bool:
    if node == NOWHERE or place == NOBODY or known.stage[node] % 2 != drawing:
        return False
    return bool(
        known.actor[node] == (count(live & (1 << place) - 1) if known.stage[node] else place)
    )


@inlined
def _skip_empty_seats(known: Situations, node: int, live: int) -> int:
    while node != NOWHERE and known.stage[node] == 0 and not live >> known.actor[node] & 1:
        node = _next(known, node, FOLDED)
    return node


@inlined
def _spare_seat(known: Situations, public: Public) -> int:
    """At a table that is too big, the first to fold before the blinds act, or else the button."""
    others = public.seats - 1 - public.big_blind_seat
    if others <= known.seats - 2 or public.seats == 2:
        return NOBODY
    for turn in range(min(public.turns, others)):
        if public.log[turn] & 7 == FOLDED:
            return int(public.log[turn] >> 3)
    return public.seats - 1


@inlined
def _place(known: Situations, public: Public, seat: int, spare: int) -> int:
    """The seat at the trained table that stands for this one."""
    if public.seats == 2:
        return seat
    if seat <= public.big_blind_seat:
        return seat + 1 - public.big_blind_seat
    place = known.seats - public.seats + seat + (seat < spare)
    return NOBODY if seat == spare or place < 2 else place
