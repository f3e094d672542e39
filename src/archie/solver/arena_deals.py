"""The arena's deals: who sits where, which cards come, and play between compiled bots.

A deal is played once in each rotation of the seats, with the same cards and the same dice for each
seat. Where a pot is carried over, a rotation goes on with new cards until somebody wins it.
"""

import numpy as np
from numpy.typing import NDArray

from archie.bots.menu import Menu, choose
from archie.bots.policy import Policy, list_moves
from archie.cards.luck import scramble, uniform
from archie.game import engine
from archie.game.state import DRAWING, SPLIT, Hidden, Ints, Public
from archie.kernel import inlined, kernel, subroutine
from archie.study.outcomes import Floats

MAX_CARRIES = 100
# A hand's cards use the first 32 numbers of its key's stream.
_SEATING, _NEXT_HAND, _DICE = 32, 40, 64

Publics = NDArray[np.void]


@kernel
def seat_players(match_key: int, deal: int, order: Ints) -> int:
    """Shuffle the players, so that none is always on another's left. Returns the deal's key."""
    key = scramble(match_key, deal)
    for player in range(len(order)):
        place = int(uniform(key, _SEATING + player) * (player + 1))
        order[player] = order[place]
        order[place] = player
    return key


@inlined
def player_at(order: Ints, seat: int, turns: int) -> int:
    """Who is in `seat` once the button has moved `turns` times."""
    player: int = order[(seat + turns) % len(order)]
    return player


@kernel
def next_hand(key: int) -> int:
    return scramble(key, _NEXT_HAND)


@kernel
def bot_move(policy: Policy, public: Public, hand: int, key: int, menu: Menu) -> int:
    """A roll belongs to a seat and a spot, so bots that agree there make the same move."""
    list_moves(policy, public, hand, menu)
    stage = 2 * public.round + (public.phase == DRAWING)
    roll = uniform(key, _DICE + 64 * public.price + 8 * stage + public.to_act)
    move: int = menu.move[choose(menu, roll)]
    return move


@kernel
def play_deals(
    policies: tuple[Policy, ...],
    publics: Publics,
    hidden: Hidden,
    menu: Menu,
    match_key: int,
    first: int,
    order: Ints,
    hands: Ints,
    won: Floats,
) -> None:
    """Fill `hands` by deal, and `won` by deal and player. `publics[0]` is the empty table."""
    table, public = publics[0], publics[1]
    for deal in range(len(hands)):
        deal_key = seat_players(match_key, first + deal, order)
        for rotation in range(len(order)):
            key, carried = deal_key, 0
            for carries in range(MAX_CARRIES + 1):
                publics[1] = table
                public.carried_in = carried
                if carries == MAX_CARRIES:
                    public.nobody_qualifies = SPLIT
                _play_hand(policies, public, hidden, menu, key, order, rotation + carries)
                hands[deal] += 1
                for seat in range(len(order)):
                    player = player_at(order, seat, rotation + carries)
                    won[deal, player] += public.stack[seat] - table.stack[seat]
                key, carried = next_hand(key), public.carried_out
                if not carried:
                    break


@subroutine
def _play_hand(
    policies: tuple[Policy, ...],
    public: Public,
    hidden: Hidden,
    menu: Menu,
    key: int,
    order: Ints,
    turns: int,
) -> None:
    engine.begin(public, hidden, key)
    while not engine.is_over(public):
        policy = policies[player_at(order, public.to_act, turns)]
        engine.step(public, hidden, bot_move(policy, public, hidden.hand[public.to_act], key, menu))
