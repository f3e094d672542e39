"""Main and side pots, and who is paid what from each."""

from archie.cards import ranking
from archie.cards.masks import count, lowest
from archie.game.engine.betting import is_live
from archie.game.engine.state import (
    BADUGI,
    BEST_HIGH,
    CARRY_OVER,
    HIGH,
    LOW,
    PAID,
    UNQUALIFIED,
    Public,
)
from archie.kernel import inlined, subroutine


@subroutine
def show(public: Public, seat: int, hand: int) -> None:
    public.score[HIGH, seat] = ranking.high_score(hand)
    public.score[LOW, seat] = ranking.low_score(hand)
    if public.least_score[BADUGI] < ranking.BADUGI_CEILING:
        public.score[BADUGI, seat] = ranking.badugi_score(hand)


@subroutine
def pay(public: Public) -> None:
    """Divide every pot between the hands shown, and move the chips to the stacks."""
    floor = -1
    while True:
        level, chips, players = next_pot(public, floor)
        if not players:
            break
        divide(public, chips, players, floor < 0)
        floor = level
    for seat in range(public.seats):
        for share in range(4):
            public.stack[seat] += public.won[share, seat]
    public.phase = PAID


@subroutine
def next_pot(public: Public, floor: int) -> tuple[int, int, int]:
    """The pot above `floor` (-1 for the main pot): its level, its chips and its players.

    Once betting is over, a live seat that has staked less than another is all-in.
    """
    players, level, top = 0, 0, 0
    for seat in range(public.seats):
        stake = staked(public, seat)
        if is_live(public, seat) and stake > floor:
            level = min(level, stake) if players else stake
            top = max(top, stake)
            players |= 1 << seat
    chips = public.carried_in if floor < 0 else 0
    for seat in range(public.seats):
        stake = staked(public, seat)
        chips += max((stake if level == top else min(stake, level)) - max(floor, 0), 0)
        if floor < 0:
            chips += public.paid[seat] - stake
    return level, chips, players


@inlined
def staked(public: Public, seat: int) -> int:
    """What a seat has paid, less its antes that go whole into the main pot."""
    matched = public.ante if public.ante_trimming else 0
    antes = public.ante + (public.big_blind_ante if seat == public.big_blind_seat else 0)
    paid: int = public.paid[seat]
    return min(paid, matched) + max(paid - antes, 0)


@subroutine
def divide(public: Public, chips: int, players: int, is_main: bool) -> None:
    """Add one pot to `public.won`."""
    if count(players) == 1:
        _split(public, UNQUALIFIED, chips, players)
        return
    winners = (
        best(public, HIGH, players, public.least_score[HIGH]),
        best(public, LOW, players, public.least_score[LOW]),
        best(public, BADUGI, players, public.least_score[BADUGI]),
    )
    shares = min(winners[HIGH], 1) + min(winners[LOW], 1) + min(winners[BADUGI], 1)
    if shares:
        for share in range(3):
            if winners[share]:
                part = portion(chips, shares, _place_in_line(public, winners, share))
                _split(public, share, part, winners[share])
    elif public.nobody_qualifies == BEST_HIGH:
        _split(public, UNQUALIFIED, chips, best(public, HIGH, players, 0))
    elif public.nobody_qualifies == CARRY_OVER and is_main:
        public.carried_out = chips
    else:
        _split(public, UNQUALIFIED, chips, players)


@subroutine
def best(public: Public, share: int, players: int, least: int) -> int:
    """Those of `players` with the best score for a share, if it is at least `least`."""
    winners = 0
    for seat in range(public.seats):
        if players >> seat & 1 and public.score[share, seat] >= least:
            if public.score[share, seat] > least:
                winners = 0
            winners |= 1 << seat
            least = public.score[share, seat]
    return winners


@subroutine
def portion(chips: int, winners: int, place: int) -> int:
    """One winner's part of `chips`. The first places in line take the odd chips."""
    return chips // winners + (1 if place < chips % winners else 0)


@subroutine
def _place_in_line(public: Public, winners: tuple[int, int, int], share: int) -> int:
    """How many shares take an odd chip before this one."""
    place = 0
    for other in range(3):
        theirs, ours = lowest(winners[other]), lowest(winners[share])
        by_position = public.odd_chip_by_position and theirs != ours
        if theirs and (theirs < ours if by_position else other < share):
            place += 1
    return place


@subroutine
def _split(public: Public, share: int, chips: int, winners: int) -> None:
    place = 0
    for seat in range(public.seats):
        if winners >> seat & 1:
            public.won[share, seat] += portion(chips, count(winners), place)
            place += 1
