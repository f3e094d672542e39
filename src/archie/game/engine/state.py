"""A hand in progress, as two NumPy records that kernels change in place.

`Public` is what everyone at the table knows, and `Hidden` is where the cards are. A compiled bot
is given the first and its own hand, so it has no way to look at another's.
"""

import functools
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, Protocol, TypeAlias, cast, get_args

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints, record_type
from archie.game.rules import Betting, NobodyQualifies, Rules

MAX_SEATS = 7
LAST_ROUND = 3
NOBODY = -1

BETTING, DRAWING, DEALING, SHOWDOWN, PAID = range(5)
FIXED_LIMIT, POT_LIMIT, NO_LIMIT = range(3)
SPLIT, BEST_HIGH, CARRY_OVER = range(3)
HIGH, LOW, BADUGI, UNQUALIFIED = range(4)

# A move is one integer: these two, the amount raised to, or the mask of the cards thrown.
FOLD, CALL = -1, 0
# The log holds `8 * seat + one of these`. A draw adds its cards, with five as four.
FOLDED, CALLED, RAISED, DREW = range(4)

Bytes = NDArray[np.int8]
Boxed: TypeAlias = Any
"""A record as an array of no dimensions: Python reads it, and passes it to a kernel, ten times
faster. `boxed[()]` is the record, and `np.asarray(record)` its box; they share their memory."""


class Public(Protocol):
    # The rules.
    betting: int
    ante: int
    big_blind_ante: int
    ante_trimming: int
    small_blind: int
    big_blind: int
    small_bet: int
    big_bet: int
    unit: int  # The big blind, or with no blinds the small bet.
    cap: int  # 0 for none.
    cap_lifts: int
    limping: int
    nobody_qualifies: int
    odd_chip_by_position: int
    least_score: Ints  # By share.

    # The hand. Sets of seats are bit masks.
    seats: int
    big_blind_seat: int  # NOBODY with no blinds.
    straddle: int  # The biggest, or 0.
    phase: int
    round: int  # 0 to 3. Draw `n` follows betting round `n`.
    to_act: int
    live: int
    waiting: int  # Who still has a turn in this round or draw.
    carried_in: int
    carried_out: int
    stack: Ints
    paid: Ints  # In the whole hand, this round included.
    bets: Ints  # Full wagers, by round.
    turns: int
    drew: Bytes  # By draw and seat; -1 until declared.
    aggressor: Bytes  # By round.
    raises: Bytes  # By round and seat.
    log: Bytes  # The first turns, as many as fit.

    # The betting round.
    wager: Ints
    price: int
    full_wager: int
    raise_size: int
    round_cap: int
    opened: int  # Whether anyone has put in chips by choice.
    acted_at: Ints  # The price when each seat last acted; -1 before it has.

    # The showdown.
    score: Ints  # By share and seat, whether or not it qualifies.
    won: Ints  # By share and seat.


class Hidden(Protocol):
    hand: Ints
    thrown: Ints  # In the draw in progress.
    stub: int
    muck: int  # Burns, folded hands and the discards of earlier draws.
    keys: Ints  # A random key for each seat's deal and draws, and in the last column for the burns.


PUBLIC = record_type(
    Public,
    least_score=(np.int64, 3),
    stack=(np.int64, MAX_SEATS),
    paid=(np.int64, MAX_SEATS),
    drew=(np.int8, (3, MAX_SEATS)),
    bets=(np.int64, 4),
    aggressor=(np.int8, 4),
    raises=(np.int8, (4, MAX_SEATS)),
    # The bytes fill whole words. NumPy would not copy padding, and equal views would differ.
    log=(np.int8, 99),
    wager=(np.int64, MAX_SEATS),
    acted_at=(np.int64, MAX_SEATS),
    score=(np.int64, (3, MAX_SEATS)),
    won=(np.int64, (4, MAX_SEATS)),
)
HIDDEN = record_type(
    Hidden,
    hand=(np.int64, MAX_SEATS),
    thrown=(np.int64, MAX_SEATS),
    keys=(np.int64, (4, MAX_SEATS + 1)),
)


def new_public(rules: Rules, stacks: list[int]) -> Public:
    """The table before the antes."""
    return cast("Public", new_table(rules, stacks)[()])


def new_table(rules: Rules, stacks: Sequence[int]) -> Boxed:
    """`new_public`, boxed."""
    table = np.ndarray((), PUBLIC, bytearray(_empty_table(rules)))
    table["seats"] = len(stacks)
    table["stack"][: len(stacks)] = stacks
    return table


def new_hidden() -> Hidden:
    return cast("Hidden", np.zeros(1, HIDDEN)[0])


def snapshot(record: Public | Hidden) -> bytes:
    return cast("np.void", record).tobytes()


def public_from(saved: bytes) -> Public:
    """A fresh copy of the state that `snapshot` saved."""
    return cast("Public", np.frombuffer(bytearray(saved), PUBLIC)[0])


def unpacked(public: Public | Boxed) -> Public:
    """A copy for running the rules as plain Python, which reads a record's fields slowly."""
    values = np.frombuffer(bytearray(snapshot(public)), PUBLIC).item()
    return cast("Public", SimpleNamespace(**dict(zip(Public.__annotations__, values, strict=True))))


@functools.lru_cache(maxsize=256)
def _empty_table(rules: Rules) -> bytes:
    public = cast("Public", np.zeros(1, PUBLIC)[0])
    public.betting = get_args(Betting).index(rules.betting)
    public.ante, public.big_blind_ante = rules.ante, rules.big_blind_ante
    public.ante_trimming = rules.ante_trimming
    public.small_blind, public.big_blind = rules.small_blind, rules.big_blind
    public.small_bet, public.big_bet = rules.small_bet, rules.big_bet
    public.unit = rules.unit
    public.cap = rules.cap or 0
    public.cap_lifts = rules.cap_lifts_heads_up
    public.limping = rules.limping or not rules.big_blind
    public.nobody_qualifies = get_args(NobodyQualifies).index(rules.nobody_qualifies)
    public.odd_chip_by_position = rules.odd_chip == "position"
    public.least_score[:] = rules.least_scores
    public.drew[:] = -1
    public.aggressor[:] = NOBODY
    return snapshot(public)
