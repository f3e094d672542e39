"""What a user says is known about a player: a style, how some hands are played, or a range."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Floats, Ints
from archie.cards.classes import CLASSES
from archie.cards.masks import FULL_DECK
from archie.errors import ArchieError, whole
from archie.game.engine.state import DRAWING, LAST_ROUND, MAX_SEATS, Public
from archie.kernel import inlined
from archie.search.styles import STYLES

MAX_LOCKS = 32
MAX_HANDS = 50_000
_MOVES = 6


@dataclass(frozen=True, eq=False)
class Lock:
    """Fixes what some hands do, all through one betting round or draw."""

    hands: Flags
    """By suit class."""
    round: int
    drawing: bool
    facing_bet: bool
    mix: Sequence[float]
    """The chances to fold, call and raise, or to draw none to five cards."""

    def __post_init__(self) -> None:
        whole("a lock's round", self.round, 0, LAST_ROUND - self.drawing)
        mix, moves = np.array(self.mix, float), _MOVES if self.drawing else 3
        if mix.shape != (moves,) or not (mix >= 0).all() or not 0 < mix.sum() < np.inf:
            raise ArchieError(f"a lock needs {moves} chances that are not all 0, not {self.mix}")
        if np.shape(self.hands) != (CLASSES,):
            raise ArchieError(f"a lock needs a flag for each of the {CLASSES:,} classes of hand")


@dataclass(frozen=True, eq=False)
class Read:
    style: str | None = None
    """One of `STYLES`. With None, it is judged from the player's moves."""
    locks: Sequence[Lock] = ()
    """Where two cover a hand, the later one holds."""
    hands: Ints | None = None
    """Equally likely five-card masks: the range when betting round `round` starts.
    It takes the place of all that the play before then would tell."""
    round: int = 0

    def __post_init__(self) -> None:
        if self.style is not None and self.style not in STYLES:
            raise ArchieError(f"{self.style!r} is not a style: choose {', '.join(STYLES)}")
        whole("a range's round", self.round, 0, LAST_ROUND)
        if self.hands is not None:
            whole("the number of hands in a range", len(self.hands), 1, MAX_HANDS)
            if (np.bitwise_count(self.hands) != 5).any() or (self.hands & ~FULL_DECK).any():
                raise ArchieError("each hand of a range must be a mask of five cards")


Reads: TypeAlias = Mapping[int, Read | str]
"""By seat. A string is a style."""


class Known(NamedTuple):
    """`Reads` as kernels take them."""

    styles: Floats
    """By seat: the chance of each style."""
    locked: NDArray[np.uint32]
    """By class: the set of locks that cover it. Empty with no locks."""
    lock_spot: Ints
    lock_mix: Floats
    hands: Ints
    hands_start: Ints
    """By seat: where its range starts in `hands`, and lastly where they all end."""
    hands_round: Ints

    @property
    def key(self) -> bytes:
        return b"".join(array.tobytes() for array in self)


def known_from(reads: Reads | None, seats: int) -> Known:
    if not reads:
        return _unknown()
    for seat in reads:
        whole("the seat of a read", seat, 0, seats - 1)
    given = (reads.get(seat, Read()) for seat in range(MAX_SEATS))
    return _known([read if isinstance(read, Read) else Read(read) for read in given])


@inlined
def lock_on(known: Known, public: Public, index: int) -> int:
    """The lock that holds for a class in this spot, or -1."""
    facing = public.phase != DRAWING and public.price > public.wager[public.to_act]
    spot = _spot(public.to_act, public.round, public.phase == DRAWING, facing)
    for lock in range(len(known.lock_spot) - 1, -1, -1):
        if known.lock_spot[lock] == spot and known.locked[index] >> lock & 1:
            return lock
    return -1


@inlined
def _spot(seat: int, round_: int, drawing: bool, facing_bet: bool) -> int:
    return 16 * seat + 4 * round_ + (2 if drawing else facing_bet)


@functools.cache
def _unknown() -> Known:
    return _known([Read()] * MAX_SEATS)


def _known(reads: Sequence[Read]) -> Known:
    locks = [(seat, lock) for seat, read in enumerate(reads) for lock in read.locks]
    whole("the number of locks", len(locks), 0, MAX_LOCKS)
    locked, mixes = np.zeros(CLASSES if locks else 0, np.uint32), np.zeros((len(locks), _MOVES))
    for number, (_, lock) in enumerate(locks):
        locked[lock.hands] |= 1 << number
        mixes[number, : len(lock.mix)] = np.divide(lock.mix, sum(lock.mix))
    ranges = [np.zeros(0, np.int64) if read.hands is None else read.hands for read in reads]
    return Known(
        styles=np.array([_chances_of_styles(read.style) for read in reads]),
        locked=locked,
        lock_spot=_ints(_spot(seat, x.round, x.drawing, x.facing_bet) for seat, x in locks),
        lock_mix=mixes,
        hands=np.concatenate(ranges, dtype=np.int64),
        hands_start=np.cumsum([0, *map(len, ranges)], dtype=np.int64),
        hands_round=_ints(read.round * (read.hands is not None) for read in reads),
    )


def _chances_of_styles(marked: str | None) -> list[float]:
    return [float(name == marked) if marked else style.common for name, style in STYLES.items()]


def _ints(numbers: Iterable[int]) -> Ints:
    return np.fromiter(numbers, np.int64)
