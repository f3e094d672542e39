"""One betting round: what a seat may do, and what doing it changes."""

from archie.cards.masks import count
from archie.game.engine.state import (
    CALL,
    CALLED,
    FIXED_LIMIT,
    FOLD,
    FOLDED,
    NO_LIMIT,
    RAISED,
    Public,
)
from archie.kernel import inlined, subroutine


@inlined
def is_live(public: Public, seat: int) -> bool:
    return public.live >> seat & 1 == 1


@inlined
def pot(public: Public) -> int:
    """Every chip in the middle, this round's wagers included."""
    total = public.carried_in
    for seat in range(public.seats):
        total += public.paid[seat]
    return total


@inlined
def bet_size(public: Public) -> int:
    """The fixed bet of this round, or the least bet in pot limit and no limit."""
    if public.betting != FIXED_LIMIT:
        return public.unit
    return public.small_bet if public.round < 2 else public.big_bet


@inlined
def to_call(public: Public) -> int:
    owed: int = min(public.price - public.wager[public.to_act], public.stack[public.to_act])
    return owed


@subroutine
def raise_range(public: Public) -> tuple[int, int]:
    """The least and most that the seat to act may raise to, or (0, 0) if it may not."""
    seat = public.to_act
    all_in = public.wager[seat] + public.stack[seat]
    if all_in <= public.price or not _raising_is_open(public):
        return 0, 0
    if public.betting == FIXED_LIMIT:
        least = most = public.full_wager + _limit_step(public)
    else:
        least = public.price + public.raise_size
        pot_sized = public.price + pot(public) + to_call(public)
        most = all_in if public.betting == NO_LIMIT else max(least, pot_sized)
    return min(least, all_in), min(most, all_in)


@subroutine
def may_call(public: Public) -> bool:
    """False only for the first player in, where the rules say to raise or fold."""
    must_open = public.round == 0 and public.limping == 0 and public.opened == 0
    return not must_open or to_call(public) == 0 or raise_range(public)[0] == 0


@subroutine
def open_round(public: Public) -> None:
    """Start a round, before any blind is posted."""
    public.price = public.full_wager = 0
    public.raise_size = public.unit
    public.opened = 0
    lifted = public.cap_lifts and count(public.live) == 2
    public.round_cap = public.cap if public.betting == FIXED_LIMIT and not lifted else 0
    public.waiting = public.live
    for seat in range(public.seats):
        public.acted_at[seat] = -1


@inlined
def put_in(public: Public, seat: int, chips: int) -> None:
    """Wager `chips`, or all that the seat has if that is less."""
    chips = min(chips, public.stack[seat])
    public.stack[seat] -= chips
    public.wager[seat] += chips
    public.paid[seat] += chips


@inlined
def log_turn(public: Public, did: int) -> None:
    if public.turns < len(public.log):
        public.log[public.turns] = 8 * public.to_act + did
    public.turns += 1


@subroutine
def bet(public: Public, move: int) -> None:
    """Fold, call or raise for the seat to act. The move must be legal."""
    seat = public.to_act
    log_turn(public, FOLDED if move == FOLD else CALLED if move == CALL else RAISED)
    if move == FOLD:
        public.live ^= 1 << seat
    else:
        if move != CALL:
            _raise_price(public, move)
        if public.price > public.wager[seat]:
            public.opened = 1
        put_in(public, seat, public.price - public.wager[seat])
    public.acted_at[seat] = public.price
    public.waiting &= ~(1 << seat)


@subroutine
def has_a_choice(public: Public, seat: int) -> bool:
    """Whether the seat has chips, and an opponent who has chips too or has wagered more."""
    if public.stack[seat] > 0:
        for other in range(public.seats):
            contests = public.stack[other] > 0 or public.wager[other] > public.wager[seat]
            if contests and other != seat and is_live(public, other):
                return True
    return False


@subroutine
def uncalled(public: Public) -> tuple[int, int]:
    """The seat with the biggest wager, and by how much nobody has matched it."""
    leader, matched = 0, 0
    for seat in range(1, public.seats):
        matched = max(matched, min(public.wager[seat], public.wager[leader]))
        if public.wager[seat] > public.wager[leader]:
            leader = seat
    return leader, public.wager[leader] - matched


@subroutine
def close_round(public: Public) -> None:
    leader, chips = uncalled(public)
    public.stack[leader] += chips
    public.paid[leader] -= chips
    public.price = 0
    for seat in range(public.seats):
        public.wager[seat] = 0


@subroutine
def _raise_price(public: Public, amount: int) -> None:
    if public.betting == FIXED_LIMIT:
        is_full = 2 * (amount - public.full_wager) >= _limit_step(public)
    else:
        is_full = amount - public.price >= public.raise_size
        public.raise_size = max(public.raise_size, amount - public.price)
    if is_full:
        public.full_wager = amount
        public.bets[public.round] += 1
    public.price = amount
    public.aggressor[public.round] = public.to_act
    raises = public.raises[public.round, public.to_act]
    public.raises[public.round, public.to_act] = min(raises + 1, 127)
    public.waiting = public.live


@subroutine
def _raising_is_open(public: Public) -> bool:
    seat = public.to_act
    if 0 < public.round_cap <= public.bets[public.round]:
        return False
    acted_at = public.acted_at[seat]
    if public.betting == FIXED_LIMIT:
        reopened = 2 * (public.price - acted_at) >= _limit_step(public)
    else:
        reopened = public.price - acted_at >= public.raise_size
    if acted_at < 0 or reopened:
        for other in range(public.seats):
            could_pay = public.wager[other] + public.stack[other] > public.price
            if could_pay and other != seat and is_live(public, other):
                return True
    return False


@inlined
def _limit_step(public: Public) -> int:
    """Where nobody may limp, the first raise doubles the big blind or the straddle."""
    doubles = public.round == 0 and public.limping == 0 and public.bets[0] == 1
    return public.full_wager if doubles else bet_size(public)
