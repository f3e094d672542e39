"""The arena's deals: who sits where, which cards come, and play between compiled bots.

A deal is played once in each rotation of the seats, with the same cards and the same dice for each
seat. Where a pot is carried over, a rotation goes on with new cards until somebody wins it.
"""

from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards.randomness import keys, scramble, uniform
from archie.game.engine import deck, simulation
from archie.game.engine.state import DRAWING, HIDDEN, SPLIT, Public, new_table
from archie.game.rules import Rules
from archie.kernel import inlined, kernel
from archie.policies.menu import MENU, Menu, choose
from archie.policies.policy import Policy, list_moves
from archie.solver.arena.luck import Odds, add_draw_luck

MAX_CARRIES = 100
# A hand's cards use the first 32 numbers of its key's stream.
_SEATING, _NEXT_HAND, _DICE = 32, 40, 64


class DealResults(NamedTuple):
    """Results by deal. `won` and `luck` are in chips, and by player too."""

    hands: Ints
    won: Floats
    luck: Floats


class Scratch(NamedTuple):
    publics: AnyRecords
    """The empty table, and the hand in play."""
    hiddens: AnyRecords
    """The cards in play, and two spares."""
    menus: AnyRecords
    order: Ints
    shares: Floats
    luck: Floats
    """By seat, in the hand in play."""


def key_of(seed: int) -> int:
    return int(keys(f"arena {seed}", 1)[0])


def new_sheet(deals: int, players: int) -> DealResults:
    return DealResults(
        np.zeros(deals, np.int64), np.zeros((deals, players)), np.zeros((deals, players))
    )


def new_scratch(rules: Rules, stacks: list[int]) -> Scratch:
    publics = np.repeat(new_table(rules, stacks), 2)
    order, luck = np.zeros(len(stacks), np.int64), np.zeros(len(stacks))
    return Scratch(publics, np.zeros(3, HIDDEN), np.zeros(1, MENU), order, luck.copy(), luck)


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


@inlined
def roll_for_move(public: Public, key: int, menu: Menu) -> int:
    """A roll belongs to a seat and a spot, so bots that agree there make the same move."""
    stage = 2 * public.round + (public.phase == DRAWING)
    roll = uniform(key, _DICE + 64 * public.price + 8 * stage + public.to_act)
    move: int = menu.move[choose(menu, roll)]
    return move


@kernel
def play_deals(
    policies: tuple[Policy, ...],
    odds: Odds,
    scratch: Scratch,
    match_key: int,
    first: int,
    sheet: DealResults,
) -> None:
    """Fill `sheet` with the deals from number `first` on."""
    public, hidden, order = scratch.publics[1], scratch.hiddens[0], scratch.order
    for deal in range(len(sheet.hands)):
        deal_key = seat_players(match_key, first + deal, order)
        for rotation in range(len(order)):
            key, carried = deal_key, 0
            for carries in range(MAX_CARRIES + 1):
                _set_table(scratch, carried, carries == MAX_CARRIES)
                simulation.begin(public, hidden, key)
                while not simulation.is_over(public):
                    seat = public.to_act
                    player = player_at(order, seat, rotation + carries)
                    _ask(policies, player, public, hidden.hand[seat], scratch.menus[0])
                    move = roll_for_move(public, key, scratch.menus[0])
                    if odds.samples and public.phase == DRAWING and public.waiting == 1 << seat:
                        scratch.hiddens[1] = hidden
                        deck.throw(scratch.hiddens[1], seat, move)
                        add_draw_luck(
                            odds, public, scratch.hiddens[1:], scratch.shares, scratch.luck
                        )
                    simulation.step(public, hidden, move)
                _enter_hand(scratch, rotation + carries, sheet, deal)
                key, carried = next_hand(key), public.carried_out
                if not carried:
                    break


@inlined
def _ask(policies: tuple[Policy, ...], player: int, public: Public, hand: int, menu: Menu) -> None:
    """`policies[player]` would copy a large value, which makes all of play a third slower."""
    if player == 0:
        list_moves(policies[0], public, hand, menu)
    elif player == 1:
        list_moves(policies[1], public, hand, menu)
    elif player == 2:
        list_moves(policies[2], public, hand, menu)
    elif player == 3:
        list_moves(policies[3], public, hand, menu)
    elif player == 4:
        list_moves(policies[4], public, hand, menu)
    elif player == 5:
        list_moves(policies[5], public, hand, menu)
    else:
        list_moves(policies[6], public, hand, menu)


@inlined
def _set_table(scratch: Scratch, carried: int, must_pay: bool) -> None:
    scratch.publics[1] = scratch.publics[0]
    scratch.publics[1].carried_in = carried
    if must_pay:
        scratch.publics[1].nobody_qualifies = SPLIT


@inlined
def _enter_hand(scratch: Scratch, turns: int, sheet: DealResults, deal: int) -> None:
    before, after = scratch.publics[0], scratch.publics[1]
    sheet.hands[deal] += 1
    for seat in range(after.seats):
        player = player_at(scratch.order, seat, turns)
        sheet.won[deal, player] += after.stack[seat] - before.stack[seat]
        sheet.luck[deal, player] += scratch.luck[seat]
        scratch.luck[seat] = 0
