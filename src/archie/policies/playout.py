"""Let compiled policies play a hand, with dice that a key fixes."""

from collections.abc import Sequence
from typing import TypeAlias

from archie.arrays import Ints
from archie.cards.randomness import uniform
from archie.game.engine import simulation
from archie.game.engine.state import DRAWING, MAX_SEATS, Hidden, Public
from archie.kernel import inlined, subroutine
from archie.policies.menu import Menu, choose
from archie.policies.policy import Policy, list_moves

Policies: TypeAlias = tuple[Policy, ...]

OUTSIDER = -1
"""In place of a policy's index: the caller moves for this seat."""
MAX_CARRIES = 100
"""After this many carried pots in a row, simulated play splits the next if nobody qualifies."""

_DICE = 64  # The start of a hand's stream of random numbers is for its cards and its seating.


def padded(policies: Sequence[Policy]) -> Policies:
    """One length of tuple for every size of table means one compilation."""
    return (tuple(policies) * MAX_SEATS)[:MAX_SEATS]


@subroutine
def play_on(
    policies: Policies,
    seated: Ints,
    public: Public,
    hidden: Hidden,
    key: int,
    menu: Menu,
    pause_at_draws: bool,
) -> int:
    """Play until the hand ends or an `OUTSIDER` is to act. `seated` indexes `policies`, by seat.

    With `pause_at_draws`, a draw's last discard is returned and not made.
    """
    while not simulation.is_over(public) and seated[public.to_act] != OUTSIDER:
        seat = public.to_act
        _list_moves(policies, seated[seat], public, hidden.hand[seat], menu)
        move = roll_for_move(public, key, menu)
        if pause_at_draws and public.phase == DRAWING and public.waiting == 1 << seat:
            return move
        simulation.step(public, hidden, move)
    return 0


@inlined
def roll_for_move(public: Public, key: int, menu: Menu) -> int:
    """A roll belongs to a seat and a spot, so bots that agree there make the same move."""
    stage = 2 * public.round + (public.phase == DRAWING)
    roll = uniform(key, _DICE + 64 * public.price + 8 * stage + public.to_act)
    move: int = menu.move[choose(menu, roll)]
    return move


@inlined
def _list_moves(policies: Policies, index: int, public: Public, hand: int, menu: Menu) -> None:
    """`policies[index]` would copy a large value, which makes all of play a third slower."""
    if index == 0:
        list_moves(policies[0], public, hand, menu)
    elif index == 1:
        list_moves(policies[1], public, hand, menu)
    elif index == 2:
        list_moves(policies[2], public, hand, menu)
    elif index == 3:
        list_moves(policies[3], public, hand, menu)
    elif index == 4:
        list_moves(policies[4], public, hand, menu)
    elif index == 5:
        list_moves(policies[5], public, hand, menu)
    else:
        list_moves(policies[6], public, hand, menu)
