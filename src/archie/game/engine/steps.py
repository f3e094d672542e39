"""The engine as Python calls it, on boxed records. Each public step returns the next decision."""

from typing import NamedTuple

from archie.arrays import Ints
from archie.cards.masks import count
from archie.game.engine import betting, deck, pots, turns
from archie.game.engine.state import BETTING, DEALING, NOBODY, Boxed, Public
from archie.kernel import brief, subroutine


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


@brief
def post_blinds(table: Boxed, dead_small_blind: bool, posters: int, posted: Ints) -> Fields:
    """`posted` holds each seat's straddle, and is left holding all that each was made to pay."""
    public = table[()]
    turns.post_blinds(public, dead_small_blind, posters)
    for seat in range(public.seats):
        if posted[seat]:
            turns.post_straddle(public, seat, posted[seat])
    for seat in range(public.seats):
        posted[seat] = public.paid[seat]
    return _turn(public, turns.pass_the_bet(public))


@brief
def turn(table: Boxed) -> Fields:
    """The decision at hand, with no step taken."""
    return _turn(table[()], (NOBODY, 0))


@brief
def bet(table: Boxed, move: int) -> Fields:
    public = table[()]
    betting.bet(public, move)
    return _turn(public, turns.pass_the_bet(public))


@brief
def draw(table: Boxed, cards: int) -> Fields:
    """Declare a draw, or once all are declared and dealt, resume the betting."""
    public = table[()]
    if public.phase == DEALING:
        turns.resume_betting(public)
    else:
        turns.declare(public, cards)
    return _turn(public, (NOBODY, 0))


@brief
def discard(table: Boxed, cards: Boxed, thrown: int) -> Fields:
    """Throw the cards of the seat to act, and declare its draw."""
    public = table[()]
    deck.throw(cards[()], public.to_act, thrown)
    turns.declare(public, count(thrown))
    return _turn(public, (NOBODY, 0))


@brief
def pay(table: Boxed, shown: Ints) -> Fields:
    public = table[()]
    for seat in range(public.seats):
        if shown[seat]:
            pots.show(public, seat, shown[seat])
    pots.pay(public)
    return _turn(public, (NOBODY, 0))


@brief
def deal_hands(cards: Boxed, seats: int) -> None:
    deck.deal_hands(cards[()], seats)


@brief
def muck_hand(cards: Boxed, seat: int) -> None:
    deck.muck_hand(cards[()], seat)


@brief
def deal_replacements(table: Boxed, cards: Boxed) -> None:
    deck.deal_replacements(table[()], cards[()])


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
