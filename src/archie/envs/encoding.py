"""Observations as vectors and actions as numbers, the same in every environment."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from archie.cards.masks import bit, count, lowest, mask_of
from archie.errors import IllegalMoveError
from archie.game.actions import Action, action_of
from archie.game.engine import betting, state
from archie.game.engine.state import BETTING, DRAWING, MAX_SEATS, Boxed, Public
from archie.game.rules import Rules
from archie.game.sizes import sized
from archie.game.view import View
from archie.kernel import inlined, kernel, subroutine
from archie.policies.playout import MAX_CARRIES

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

FOLD, CHECK_OR_CALL, RAISE, RAISE_HALF_POT, RAISE_POT, RAISE_MOST, DISCARD = range(7)
ACTIONS = DISCARD + 32
"""`DISCARD + n` throws the cards whose bits are set in `n`, bit 0 being the hand's lowest card."""
ILLEGAL = -2

_PER_CARD, _PER_PLAYER = 13 + 4, 12
_DISCARDS = 5 * _PER_CARD
_STAGE = _DISCARDS + 52
_SEAT = _STAGE + 7
_CHIPS = _SEAT + MAX_SEATS
_PLAYERS = _CHIPS + 4

FIELDS = {
    "cards": slice(0, _DISCARDS),
    "discards": slice(_DISCARDS, _STAGE),
    "stage": slice(_STAGE, _SEAT),
    "seat": slice(_SEAT, _CHIPS),
    "chips": slice(_CHIPS, _PLAYERS),
    "players": slice(_PLAYERS, None),
}
"""Where each part of an observation is."""


def observation_size(players: int) -> int:
    """How many numbers an observation has."""
    return _PLAYERS + _PER_PLAYER * players


def observation_bounds(rules: Rules, players: int, stack: int) -> tuple[Observation, Observation]:
    """The least and the most of each number, where every hand starts with `stack` chips each."""
    hands = MAX_CARRIES + 1 if rules.nobody_qualifies == "carry-over" else 1
    own, pot = stack / rules.unit, hands * players * stack / rules.unit
    raises = min(stack // min(rules.unit, rules.small_bet) + 1, 127)
    if rules.betting == "fixed-limit" and rules.cap and not rules.cap_lifts_heads_up:
        raises = min(raises, rules.cap)
    least = [0] * _PLAYERS + [0, 0, 0, 0, 0, -1, -1, -1, 0, 0, 0, 0] * players
    each = [1, 1, pot, own, own, 5, 5, 5, raises, raises, raises, raises]
    most = [1] * _CHIPS + [pot, own, own, own] + each * players
    return np.array(least, np.float32), np.array(most, np.float32)


def encode(view: View) -> tuple[Observation, Mask]:
    """A seat's observation and its action mask, which is all 0 when it is not its turn."""
    if view.seat is None:
        raise IllegalMoveError("an observation needs the view of a seat, not of a spectator")
    discards = mask_of(sum(view.discards, ()))
    return encode_seat(_table(view), len(view.stacks), view.seat, mask_of(view.cards), discards)


def decode(view: View, action: SupportsIndex) -> Action:
    """The move that a number stands for, for the seat whose turn it is."""
    if view.seat is None or view.seat != view.to_act:
        raise IllegalMoveError("an action needs the view of the seat whose turn it is")
    return action_of(legal_move(_table(view), mask_of(view.cards), action), view.drawing)


def encode_seat(
    table: Boxed, players: int, seat: int, hand: int, discards: int
) -> tuple[Observation, Mask]:
    observation, mask = np.zeros(observation_size(players), np.float32), np.zeros(ACTIONS, np.int8)
    _encode(table, seat, hand, discards, observation, mask)
    return observation, mask


def legal_move(table: Boxed, hand: int, action: Any) -> int:
    """`move_of`, which raises where the action is illegal or is not a whole number."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    move = _decode(table, hand, number) if 0 <= number < ACTIONS else ILLEGAL
    if move == ILLEGAL:
        _, mask = encode_seat(table, MAX_SEATS, int(table["to_act"]), hand, 0)
        raise IllegalMoveError(f"action {action!r} {refusal(mask)}")
    return move


def refusal(mask: Mask) -> str:
    legal = np.flatnonzero(mask).tolist()
    choices = f"{DISCARD} to {ACTIONS - 1}" if DISCARD in legal else ", ".join(map(str, legal))
    return f"is not legal now: the mask allows {choices}"


@subroutine
def observe(public: Public, seat: int, hand: int, discards: int, out: Observation) -> None:
    """Fill `out`, which is all 0. No card but the seat's own is passed in, so none can leak."""
    cards = _by_number(hand)
    for place in range(count(cards)):
        card = _first(cards)
        cards &= cards - 1
        out[_PER_CARD * place + (card >> 2)] = 1
        out[_PER_CARD * place + 13 + (card & 3)] = 1
    cards = _by_number(discards)
    while cards:
        out[_DISCARDS + _first(cards)] = 1
        cards &= cards - 1
    if public.phase <= DRAWING:
        out[_STAGE + 2 * public.round + public.phase] = 1
    out[_SEAT + seat] = 1
    blind = public.unit
    out[_CHIPS] = betting.pot(public) / blind
    if public.phase == BETTING and public.to_act == seat:
        least, most = betting.raise_range(public)
        out[_CHIPS + 1] = betting.to_call(public) / blind
        out[_CHIPS + 2] = least / blind
        out[_CHIPS + 3] = most / blind
    for place in range(public.seats):
        other = seat + place if seat + place < public.seats else seat + place - public.seats
        start = _PLAYERS + _PER_PLAYER * place
        out[start] = public.live >> other & 1
        out[start + 1] = public.aggressor[public.round] == other
        out[start + 2] = public.stack[other] / blind
        out[start + 3] = public.wager[other] / blind
        out[start + 4] = public.paid[other] / blind
        for draw in range(3):
            out[start + 5 + draw] = public.drew[draw, other]
        for stage in range(4):
            out[start + 8 + stage] = public.raises[stage, other]


@subroutine
def allow(public: Public, mask: Mask) -> None:
    """Set the legal actions of the seat to act in `mask`, which is all 0."""
    if public.phase == DRAWING:
        mask[DISCARD:] = 1
    else:
        for action in range(RAISE + 1 if public.betting == state.FIXED_LIMIT else DISCARD):
            mask[action] = move_of(public, 0, action) != ILLEGAL


@subroutine
def move_of(public: Public, hand: int, action: int) -> int:
    """The engine's move for an action of the seat to act, or `ILLEGAL`."""
    if not 0 <= action < ACTIONS or (action >= DISCARD) != (public.phase == DRAWING):
        return ILLEGAL
    if action >= DISCARD:
        cards, thrown = _by_number(hand), 0
        for place in range(count(cards)):
            thrown |= bit(_first(cards)) * (action - DISCARD >> place & 1)
            cards &= cards - 1
        return thrown
    if action == FOLD:
        return state.FOLD
    if action == CHECK_OR_CALL:
        return state.CALL if betting.may_call(public) else ILLEGAL
    least, most = betting.raise_range(public)
    pot = betting.pot(public) + betting.to_call(public)
    return sized(action - RAISE, public.price, pot, least, most) or ILLEGAL


@inlined
def _by_number(mask: int) -> int:
    """The same cards, with each card's number as its bit."""
    numbered = 0
    while mask:
        place = _first(mask)
        numbered |= 1 << (4 * (place & 15) + (place >> 4))
        mask &= mask - 1
    return numbered


@inlined
def _first(mask: int) -> int:
    return count(lowest(mask) - 1)


def _table(view: View) -> Boxed:
    return np.ndarray((), state.PUBLIC, bytearray(view.state))


@kernel
def _encode(
    table: Boxed, seat: int, hand: int, discards: int, observation: Observation, mask: Mask
) -> None:
    observe(table[()], seat, hand, discards, observation)
    if table[()].to_act == seat:
        allow(table[()], mask)


@kernel
def _decode(table: Boxed, hand: int, action: int) -> int:
    return move_of(table[()], hand, action)
