"""The moves that a bot is choosing between, with the chance of each."""

from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints, record_type
from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import (
    CALL,
    CALLED,
    DRAWING,
    FIXED_LIMIT,
    FOLD,
    FOLDED,
    RAISED,
    Public,
)
from archie.kernel import inlined, subroutine
from archie.policies.place import PLACE, Place
from archie.policies.situation import SIGNALS
from archie.policies.styles import HABITS, Habits

MAX_MOVES = 32
NO_BET = -2
POT_SIZED, ALL_IN = RAISED + 1, RAISED + 2
"""Where sizes are free, these are signals too, and `RAISED` is half the pot."""


class Menu(Protocol):
    length: int
    move: Ints
    chance: NDArray[np.float64]
    # Room for `list_moves` to work in.
    place: Place
    habits: Habits


_FIELDS: dict[str, Any] = {
    "place": (PLACE, ()),
    "habits": (HABITS, ()),
    "chance": (np.float64, MAX_MOVES),
}
MENU = record_type(Menu, move=(np.int64, MAX_MOVES), **_FIELDS)


def new_menu() -> Menu:
    return cast("Menu", np.zeros(1, MENU)[0])


@inlined
def offer(menu: Menu, move: int, chance: float) -> None:
    """Add `chance` to a move, which is listed once however often it is offered."""
    if chance > 0:
        for index in range(menu.length):
            if menu.move[index] == move:
                menu.chance[index] += chance
                return
        menu.move[menu.length] = move
        menu.chance[menu.length] = chance
        menu.length += 1


@subroutine
def offer_bets(menu: Menu, public: Public, fold: float, call: float, raise_: float) -> None:
    """Offer the nearest legal moves. Nobody folds when a check is free."""
    raise_to = usual_raise(public) if raise_ or not betting.may_call(public) else 0
    if betting.to_call(public) == 0:
        fold, call = 0.0, call + fold
    if raise_to == 0:
        call, raise_ = call + raise_, 0.0
    elif not betting.may_call(public):
        call, raise_ = 0.0, raise_ + call
    offer(menu, FOLD, fold)
    offer(menu, CALL, call)
    offer(menu, raise_to, raise_)


@subroutine
def usual_raise(public: Public) -> int:
    """Two thirds of the pot where the size is free, or all-in if little would be left; else 0."""
    least, most = betting.raise_range(public)
    if least == most:
        return least
    size = public.price + 2 * (betting.pot(public) + betting.to_call(public)) // 3
    all_in = public.wager[public.to_act] + public.stack[public.to_act]
    return int(min(max(all_in if 2 * size > all_in else size, least), most))


@subroutine
def bet_for(public: Public, signal: int) -> int:
    """The move that sends a signal, or `NO_BET` if it is illegal, pointless or another signal's."""
    if signal == FOLDED:
        return FOLD if betting.to_call(public) else NO_BET
    if signal == CALLED:
        return CALL if betting.may_call(public) else NO_BET
    least, most = betting.raise_range(public)
    amount, smaller, pot = 0, 0, betting.pot(public) + betting.to_call(public)
    for size in range(RAISED, signal + 1):
        wanted = max(public.price + pot * (size - CALLED) // 2, least)
        is_all = size == ALL_IN or wanted >= min(covered(public), most)
        amount, smaller = most if is_all else wanted, amount
    return amount if amount > smaller else NO_BET


@inlined
def covered(public: Public) -> int:
    """The biggest wager that any opponent of the seat to act could match."""
    chips = 0
    for seat in range(public.seats):
        if seat != public.to_act and betting.is_live(public, seat):
            chips = max(chips, public.wager[seat] + public.stack[seat])
    return chips


@subroutine
def signal_for(public: Public, move: int) -> int:
    """What the others see of a move. A raise counts as the usual size that is nearest to it."""
    if public.phase == DRAWING:
        return min(count(move), SIGNALS - 1)
    if move <= CALL or public.betting == FIXED_LIMIT:
        return FOLDED if move == FOLD else CALLED if move == CALL else RAISED
    nearest, gap = RAISED, np.inf
    for signal in range(RAISED, SIGNALS):
        usual = bet_for(public, signal)
        if usual != NO_BET and max(usual / move, move / usual) < gap:
            nearest, gap = signal, max(usual / move, move / usual)
    return nearest


@inlined
def nearest_bet(public: Public, signal: int) -> int:
    """The raise that sends a signal, or else the biggest smaller bet."""
    while signal > CALLED and bet_for(public, signal) == NO_BET:
        signal -= 1
    return bet_for(public, signal) if signal > CALLED else CALL


@inlined
def choose(menu: Menu, roll: float) -> int:
    """The index of the move that a roll from 0 to 1 lands on."""
    for index in range(menu.length - 1):
        roll -= menu.chance[index]
        if roll < 0:
            return index
    return menu.length - 1
