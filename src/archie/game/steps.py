"""The engine's steps as Python calls them, each returning the decision that comes next."""

from typing import NamedTuple

from archie.game import betting, pots, turns
from archie.game.state import BETTING, DEALING, Ints, Public
from archie.kernel import kernel, subroutine


class Turn(NamedTuple):
    """Reading a record's fields from Python is slow, so each step returns the ones needed."""

    phase: int
    round: int
    seat: int
    price: int
    to_call: int
    stack: int
    can_call: bool
    least: int
    most: int
    returned_to: int
    returned: int


Fields = tuple[int, int, int, int, int, int, bool, int, int, int, int]


@kernel
def post_blinds(public: Public, dead_small_blind: bool, posters: int, posted: Ints) -> Fields:
    turns.post_blinds(public, dead_small_blind, posters)
    for seat in range(public.seats):
        posted[seat] = public.paid[seat]
    return _turn(public, turns.pass_the_bet(public))


@kernel
def bet(public: Public, move: int) -> Fields:
    betting.bet(public, move)
    return _turn(public, turns.pass_the_bet(public))


@kernel
def draw(public: Public, cards: int) -> Fields:
    """Declare a draw, or once all are declared and dealt, resume the betting."""
    if public.phase == DEALING:
        turns.resume_betting(public)
    else:
        turns.declare(public, cards)
    return _turn(public, (0, 0))


@kernel
def pay(public: Public, shown: Ints) -> Fields:
    for seat in range(public.seats):
        if shown[seat]:
            pots.show(public, seat, shown[seat])
    pots.pay(public)
    return _turn(public, (0, 0))


@subroutine
def _turn(public: Public, returned: tuple[int, int]) -> Fields:
    seat = public.to_act
    to_call, stack, can_call, least, most = 0, 0, False, 0, 0
    if public.phase == BETTING:
        to_call, stack = betting.to_call(public), public.stack[seat]
        can_call = betting.may_call(public)
        least, most = betting.raise_range(public)
    return (
        *(public.phase, public.round, seat, public.price),
        *(to_call, stack, can_call, least, most),
        *returned,
    )
