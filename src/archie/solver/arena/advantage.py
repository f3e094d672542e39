"""Measure a slow bot by pricing its moves, which takes far fewer hands than counting its chips.

What a bot wins is what a compiled reference would win in its place, plus the advantage of each
move that it makes: that move's worth less the reference's own, if the reference plays on from
there. Both are priced by playing the hand out many times, with new cards to come.

The opponents' cards change between playouts too, to others with which they would have played just
as they did. The real cards are one more such sample, so the mean has no bias however few are found.
"""

from typing import NamedTuple, Protocol

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints, record_type
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble
from archie.game.engine import betting, simulation
from archie.game.engine.state import DRAWING, HIDDEN, MAX_SEATS, PUBLIC, Hidden, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.menu import MENU, Menu
from archie.policies.place import PLACE
from archie.policies.playout import Policies, play_on, roll_for_move
from archie.policies.policy import Policy, locate, moves_at

PLAYOUTS = 1024
HOLDINGS, TRIES = 256, 60_000
"""The search for each opponent's other cards stops at either."""


class Guess(Protocol):
    held: int
    thrown: int  # In the draw in progress.
    dealt: int  # In the whole hand.


_HOLDING = record_type(Guess)


class PricedSpot(NamedTuple):
    """A decision of a bot that is not compiled."""

    publics: AnyRecords
    """The table before each move of the hand, and last before this one."""
    moves: Ints
    """The moves so far."""
    hidden: AnyRecords
    """The cards now, as an array of one."""
    dealt: Ints
    """By seat: every card that it has been dealt."""
    compiled: int
    """The set of seats that really play their policies, and so can be dealt other cards."""


class _Room(NamedTuple):
    public: AnyRecords
    hiddens: AnyRecords
    """A sampled deal, and a copy to play on."""
    menus: AnyRecords
    places: AnyRecords
    holdings: AnyRecords
    """By seat. The first of each is the real one."""
    found: Ints
    chosen: Ints


def reference_value(policies: Policies, seated: Ints, table: AnyRecords, key: int) -> Floats:
    """The chips that each seat wins from an empty `table`, where the policies play."""
    chips = np.zeros(len(seated))
    _play_hands(policies, seated, table, key, PLAYOUTS, _room(0), chips)
    return chips / PLAYOUTS


def advantage(
    policies: Policies, seated: Ints, spot: PricedSpot, shifts: dict[int, float], key: int
) -> Floats:
    """The chips that each seat gains when so much chance is shifted to each move."""
    room, chips = _room(len(spot.moves)), np.zeros(len(seated))
    for seat, player in enumerate(seated):
        _find_holdings(policies[player], spot, seat, key, TRIES, room)
    moves, weights = np.array(list(shifts)), np.array(list(shifts.values()))
    _play_moves(policies, seated, spot, moves, weights, key, PLAYOUTS, room, chips)
    return chips / PLAYOUTS


def _room(moves: int) -> _Room:
    return _Room(
        np.zeros(1, PUBLIC),
        np.zeros(2, HIDDEN),
        np.zeros(1, MENU),
        np.zeros(moves, PLACE),
        np.zeros((MAX_SEATS, HOLDINGS), _HOLDING),
        np.zeros(MAX_SEATS, np.int64),
        np.zeros(MAX_SEATS, np.int64),
    )


@kernel
def _play_hands(
    policies: Policies,
    seated: Ints,
    table: AnyRecords,
    key: int,
    hands: int,
    room: _Room,
    chips: Floats,
) -> None:
    public, hidden = room.public[0], room.hiddens[0]
    for hand in range(hands):
        room.public[0], hand_key = table[0], scramble(~key, hand)
        simulation.begin(public, hidden, hand_key)
        play_on(policies, seated, public, hidden, hand_key, room.menus[0], False)
        _add_winnings(table[0], public, 1.0, chips)


@kernel
def _play_moves(
    policies: Policies,
    seated: Ints,
    spot: PricedSpot,
    moves: Ints,
    weights: Floats,
    key: int,
    playouts: int,
    room: _Room,
    chips: Floats,
) -> None:
    """Every move meets the same cards and dice, so most luck cancels."""
    public, hidden = room.public[0], room.hiddens[1]
    for playout in range(playouts):
        luck = scramble(key, MAX_SEATS + playout)
        _sample_deal(spot, luck, room)
        for index, move in enumerate(moves):
            room.public[0], room.hiddens[1] = spot.publics[-1], room.hiddens[0]
            simulation.step(public, hidden, move)
            play_on(policies, seated, public, hidden, luck, room.menus[0], False)
            _add_winnings(spot.publics[-1], public, weights[index], chips)


@inlined
def _add_winnings(before: Public, after: Public, weight: float, chips: Floats) -> None:
    """Carried chips count equally for all as they go out and come in, which cancels in the end."""
    carried = (after.carried_out - after.carried_in) / after.seats
    for seat in range(after.seats):
        chips[seat] += weight * (after.stack[seat] - before.stack[seat] + carried)


@kernel
def _find_holdings(
    policy: Policy, spot: PricedSpot, seat: int, key: int, tries: int, room: _Room
) -> None:
    """Deal the seat other cards, and keep those with which it makes all the moves that it made."""
    real, holdings = spot.hidden[0], room.holdings[seat]
    holdings[0].held, holdings[0].thrown = real.hand[seat], real.thrown[seat]
    holdings[0].dealt, room.found[seat] = spot.dealt[seat], 1
    if not _varies(spot, seat):
        return
    pile = FULL_DECK
    for other in range(len(spot.dealt)):
        pile &= ~(0 if _varies(spot, other) else spot.dealt[other])
    for turn in range(len(spot.moves)):
        if spot.publics[turn].to_act == seat:
            locate(policy, spot.publics[turn], room.places[turn])
    for attempt in range(tries):
        luck, holding = scramble(scramble(key, seat), attempt), holdings[room.found[seat]]
        room.found[seat] += _plays_alike(policy, spot, seat, pile, luck, room, holding)
        if room.found[seat] == len(holdings):
            return


@inlined
def _plays_alike(
    policy: Policy, spot: PricedSpot, seat: int, pile: int, key: int, room: _Room, holding: Guess
) -> bool:
    menu: Menu = room.menus[0]
    holding.held = holding.dealt = pick_cards(pile, 5, scramble(key, 0))
    holding.thrown = 0
    for turn, made in enumerate(spot.moves):
        public = spot.publics[turn]
        if public.to_act != seat:
            continue
        moves_at(policy, room.places[turn], public, holding.held, menu)
        move, drawing = roll_for_move(public, key, menu), public.phase == DRAWING
        if (count(move) != count(made)) if drawing else (move != made):
            return False
        if drawing and public.round == spot.publics[-1].round:
            holding.held, holding.thrown = holding.held ^ move, move
        elif drawing:
            caught = pick_cards(pile ^ holding.dealt, count(move), scramble(key, 1 + public.round))
            holding.held, holding.dealt = holding.held ^ move ^ caught, holding.dealt | caught
    return True


@subroutine
def _varies(spot: PricedSpot, seat: int) -> bool:
    """After a reshuffle, cards are no longer dealt once each, and only the real ones are used."""
    public = spot.publics[-1]
    return (
        bool(spot.compiled >> seat & 1) and betting.is_live(public, seat) and _is_first_pack(spot)
    )


@inlined
def _is_first_pack(spot: PricedSpot) -> bool:
    public = spot.publics[-1]
    used = 5 * public.seats + public.round
    for draw in range(public.round):
        for seat in range(public.seats):
            used += max(public.drew[draw, seat], 0)
    return bool(used + count(spot.hidden[0].stub) == 52)


@inlined
def _sample_deal(spot: PricedSpot, key: int, room: _Room) -> None:
    """Offer each opponent in turn another of its holdings, which it takes unless a card clashes."""
    public = spot.publics[-1]
    room.hiddens[0] = spot.hidden[0]
    deal: Hidden = room.hiddens[0]
    for stage in range(4):
        for column in range(MAX_SEATS + 1):
            deal.keys[stage, column] = scramble(key, 8 * stage + column)
    if not _is_first_pack(spot):
        return
    dealt, held = 0, 0
    for seat in range(public.seats):
        dealt |= room.holdings[seat, room.chosen[seat]].dealt
    for seat in range(public.seats):
        offered = (scramble(key, 32 + seat) & 0xFFFFFFFF) % room.found[seat]
        others = dealt ^ room.holdings[seat, room.chosen[seat]].dealt
        if not others & room.holdings[seat, offered].dealt:
            room.chosen[seat] = offered
        holding = room.holdings[seat, room.chosen[seat]]
        dealt, held = others | holding.dealt, held | holding.held | holding.thrown
        deal.hand[seat], deal.thrown[seat] = holding.held, holding.thrown
    burns = pick_cards(FULL_DECK ^ dealt, public.round, scramble(key, 40))
    deal.stub, deal.muck = FULL_DECK ^ dealt ^ burns, dealt ^ held | burns
