"""The arena's deals: who sits where, which cards come, and play between compiled bots.

A deal is played once in each rotation of the seats, with the same cards and the same dice for each
seat. Where a pot is carried over, a rotation goes on with new cards until somebody wins it.
"""

from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards.randomness import keys, scramble, uniform
from archie.game.engine import deck, simulation
from archie.game.engine.state import HIDDEN, SPLIT, new_table
from archie.game.rules import Rules
from archie.kernel import inlined, kernel
from archie.policies.menu import MENU
from archie.policies.playout import MAX_CARRIES, Policies, play_on
from archie.solver.arena.luck import Odds, add_draw_luck
from archie.solver.arena.sheet import ScoreSheet, enter_hand

# A hand's cards use the first 32 numbers of its key's stream.
_SEATING, _NEXT_HAND = 32, 40


class Scratch(NamedTuple):
    publics: AnyRecords
    """The empty table, and the hand in play."""
    hiddens: AnyRecords
    """The cards in play, and two spares."""
    menus: AnyRecords
    order: Ints
    """The players of the deal in play, clockwise."""
    seated: Ints
    """The player in each seat."""
    shares: Floats
    luck: Floats
    """By seat, in the hand in play."""


def key_of(seed: int) -> int:
    return int(keys(f"arena {seed}", 1)[0])


def new_scratch(rules: Rules, stacks: list[int]) -> Scratch:
    publics = np.repeat(new_table(rules, stacks), 2)
    order, luck = np.zeros(len(stacks), np.int64), np.zeros(len(stacks))
    records = publics, np.zeros(3, HIDDEN), np.zeros(1, MENU)
    return Scratch(*records, order, order.copy(), luck.copy(), luck)


@kernel
def seat_players(match_key: int, deal: int, order: Ints) -> int:
    """Shuffle the players, so that none is always on another's left. Returns the deal's key."""
    key = scramble(match_key, deal)
    for player in range(len(order)):
        place = int(uniform(key, _SEATING + player) * (player + 1))
        order[player] = order[place]
        order[place] = player
    return key


@kernel(inline=True)
def rotate(order: Ints, turns: int, seated: Ints) -> None:
    """Seat the players as they are once the button has moved `turns` times."""
    for seat in range(len(order)):
        seated[seat] = order[(seat + turns) % len(order)]


@kernel
def next_hand(key: int) -> int:
    return scramble(key, _NEXT_HAND)


@kernel
def play_deals(
    policies: Policies, odds: Odds, scratch: Scratch, match_key: int, first: int, sheet: ScoreSheet
) -> None:
    """Fill `sheet` with the deals from number `first` on."""
    public, stack = scratch.publics[1], scratch.publics[0].stack[0]
    for deal in range(len(sheet.hands)):
        deal_key = seat_players(match_key, first + deal, scratch.order)
        for rotation in range(len(scratch.order)):
            key, carried = deal_key, 0
            for carries in range(MAX_CARRIES + 1):
                rotate(scratch.order, rotation + carries, scratch.seated)
                _set_table(scratch, carried, carries == MAX_CARRIES)
                _play_hand(policies, odds, scratch, key)
                enter_hand(public, stack, scratch.seated, scratch.luck, sheet, deal)
                key, carried = next_hand(key), public.carried_out
                if not carried:
                    break


@inlined
def _set_table(scratch: Scratch, carried: int, must_pay: bool) -> None:
    scratch.publics[1] = scratch.publics[0]
    scratch.publics[1].carried_in = carried
    if must_pay:
        scratch.publics[1].nobody_qualifies = SPLIT


@inlined
def _play_hand(policies: Policies, odds: Odds, scratch: Scratch, key: int) -> None:
    public, hidden, menu = scratch.publics[1], scratch.hiddens[0], scratch.menus[0]
    simulation.begin(public, hidden, key)
    while True:
        discard = play_on(policies, scratch.seated, public, hidden, key, menu, odds.samples > 0)
        if simulation.is_over(public):
            return
        scratch.hiddens[1] = hidden
        deck.throw(scratch.hiddens[1], public.to_act, discard)
        add_draw_luck(odds, public, scratch.hiddens[1:], scratch.shares, scratch.luck)
        simulation.step(public, hidden, discard)
