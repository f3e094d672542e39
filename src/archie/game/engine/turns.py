"""The order of play, from the antes to the showdown. Nothing here needs to see a card."""

from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import (
    BETTING,
    DEALING,
    DRAWING,
    DREW,
    LAST_ROUND,
    NOBODY,
    SHOWDOWN,
    Public,
)
from archie.kernel import inlined, subroutine


@inlined
def blind_seats(seats: int, dead_small_blind: bool) -> tuple[int, int]:
    """Who posts the small blind, if anyone, and who posts the big blind."""
    if dead_small_blind:
        return NOBODY, 0
    return (1, 0) if seats == 2 else (0, 1)


@subroutine
def post_blinds(public: Public, dead_small_blind: bool, posters: int) -> None:
    """Take the antes and blinds. `posters` are the seats that buy in with a big blind."""
    public.live = (1 << public.seats) - 1
    betting.open_round(public)
    small, big = blind_seats(public.seats, dead_small_blind)
    if public.big_blind == 0:
        small = big = NOBODY
    for seat in range(public.seats):
        betting.put_in(public, seat, public.ante + (public.big_blind_ante if seat == big else 0))
        public.wager[seat] = 0
        if seat == big or posters >> seat & 1:
            betting.put_in(public, seat, public.big_blind)
        elif seat == small:
            betting.put_in(public, seat, public.small_blind)
    public.price = public.full_wager = public.big_blind
    public.bets[0] = 1 if public.big_blind else 0
    public.big_blind_seat = public.to_act = big


@subroutine
def post_straddle(public: Public, seat: int, chips: int) -> None:
    """A live blind above the last. Betting starts on its left, and it is not counted as a bet."""
    betting.put_in(public, seat, chips - public.wager[seat])
    public.straddle = public.price = public.full_wager = public.raise_size = chips
    public.to_act = seat


@subroutine
def next_bettor(public: Public) -> int:
    """Who bets after the seat that just acted, or nobody if the round is over."""
    seat = public.to_act
    for _ in range(public.seats):
        seat = seat + 1 if seat + 1 < public.seats else 0
        if public.waiting >> seat & 1 and betting.has_a_choice(public, seat):
            return seat
    return NOBODY


@subroutine
def pass_the_bet(public: Public) -> tuple[int, int]:
    """Move on after a bet or the blinds. Returns a seat and the uncalled chips that it got back."""
    public.to_act = next_bettor(public)
    if public.to_act != NOBODY:
        return NOBODY, 0
    returned = betting.uncalled(public)
    betting.close_round(public)
    if public.round == LAST_ROUND or count(public.live) == 1:
        public.phase = SHOWDOWN
    else:
        public.phase = DRAWING
        public.waiting = public.live
        public.to_act = first_seat(public.waiting)
    return returned


@subroutine
def declare(public: Public, cards: int) -> None:
    """The seat to act asks for this many cards."""
    betting.log_turn(public, DREW + min(cards, 4))
    public.drew[public.round, public.to_act] = cards
    public.waiting ^= 1 << public.to_act
    if public.waiting:
        public.to_act = first_seat(public.waiting)
    else:
        public.phase = DEALING
        public.to_act = NOBODY


@subroutine
def resume_betting(public: Public) -> None:
    """Start the next round, once the replacements are dealt."""
    public.round += 1
    public.phase = BETTING
    betting.open_round(public)
    pass_the_bet(public)


@inlined
def first_seat(seats: int) -> int:
    """The member of a set of seats that is nearest the button's left."""
    return count((seats & -seats) - 1)
