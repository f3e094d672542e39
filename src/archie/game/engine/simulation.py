"""A whole hand with its cards: the state machine behind play, simulation and solving."""

from archie.cards.masks import count
from archie.game.engine import betting, deck, pots, turns
from archie.game.engine.state import DEALING, DRAWING, FOLD, NOBODY, SHOWDOWN, Hidden, Public
from archie.kernel import subroutine


@subroutine
def begin(public: Public, hidden: Hidden, key: int) -> None:
    """Start a simulated hand at a table fresh from `new_public`."""
    deck.shuffle(hidden, key)
    deck.deal_hands(hidden, public.seats)
    turns.post_blinds(public, False, 0)
    turns.pass_the_bet(public)


@subroutine
def step(public: Public, hidden: Hidden, move: int) -> None:
    """Make a legal move for the seat to act, and all that the dealer does before the next."""
    if public.phase == DRAWING:
        deck.throw(hidden, public.to_act, move)
        turns.declare(public, count(move))
    else:
        if move == FOLD:
            deck.muck_hand(hidden, public.to_act)
        betting.bet(public, move)
        turns.pass_the_bet(public)
    if public.phase == DEALING:
        deck.deal_replacements(public, hidden)
        turns.resume_betting(public)
    if public.phase == SHOWDOWN:
        if count(public.live) > 1:
            for seat in range(public.seats):
                if betting.is_live(public, seat):
                    pots.show(public, seat, hidden.hand[seat])
        pots.pay(public)


@subroutine
def is_over(public: Public) -> bool:
    return public.to_act == NOBODY
