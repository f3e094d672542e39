"""The moves that a bot is choosing between, with the chance of each."""

from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints, record_type
from archie.game.engine import betting
from archie.game.engine.state import CALL, FOLD, Public
from archie.kernel import inlined, subroutine
from archie.policies.place import PLACE, Place

MAX_MOVES = 32


class Menu(Protocol):
    length: int
    move: Ints
    chance: NDArray[np.float64]
    place: Place  # Room for `list_moves` to work in.


_FIELDS: dict[str, Any] = {"place": (PLACE, ()), "chance": (np.float64, MAX_MOVES)}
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
def call_instead_of_folding(menu: Menu) -> None:
    """The menu must start with a fold."""
    chance = menu.chance[0]
    menu.length -= 1
    for index in range(menu.length):
        menu.move[index], menu.chance[index] = menu.move[index + 1], menu.chance[index + 1]
    offer(menu, CALL, chance)


@subroutine
def usual_raise(public: Public) -> int:
    """Two thirds of the pot where the size is free, or all-in if little would be left; else 0."""
    least, most = betting.raise_range(public)
    if least == most:
        return least
    size = public.price + 2 * (betting.pot(public) + betting.to_call(public)) // 3
    all_in = public.wager[public.to_act] + public.stack[public.to_act]
    return int(min(max(all_in if 2 * size > all_in else size, least), most))


@inlined
def choose(menu: Menu, roll: float) -> int:
    """The index of the move that a roll from 0 to 1 lands on."""
    for index in range(menu.length - 1):
        roll -= menu.chance[index]
        if roll < 0:
            return index
    return menu.length - 1
