"""What a user says is known about a player: a style, how some hands are played, or a range."""

import functools
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from archie.arrays import Flags, Float32s, Floats, Ints
from archie.cards.classes import CLASSES
from archie.cards.masks import FULL_DECK
from archie.cfr.buckets import Buckets
from archie.cfr.constraints import UNMARKED, Constraints, spot_of
from archie.errors import ArchieError, whole
from archie.game.engine.state import LAST_ROUND, MAX_SEATS
from archie.game.rules import Rules
from archie.policies.situation import SIGNALS
from archie.policies.styles import SOUND, STYLES
from archie.values.clusters import means
from archie.values.shapes import qualifies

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

    @property
    def chances(self) -> Floats:
        return np.divide(self.mix, sum(self.mix))


@dataclass(frozen=True, eq=False)
class Read:
    style: str | None = None
    """One of `STYLES`. With None, the player is taken to play soundly."""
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

    @property
    def style_number(self) -> int:
        return list(STYLES).index(self.style or "sound")

    @property
    def binds_the_first_round(self) -> bool:
        is_given = self.hands is not None and not self.round
        return bool(self.style_number or is_given or any(not lock.round for lock in self.locks))

    @functools.cached_property
    def key(self) -> bytes:
        """Equal for reads that say the same."""
        digest = hashlib.sha256(repr((self.style_number, self.round)).encode())
        for lock in self.locks:
            digest.update(repr((lock.round, lock.drawing, lock.facing_bet, *lock.mix)).encode())
            digest.update(np.packbits(lock.hands).tobytes())
        digest.update(b"" if self.hands is None else self.hands.tobytes())
        return digest.digest()


Reads: TypeAlias = Mapping[int, Read | str]
"""By seat. A string is a style."""


def checked(reads: Reads | None, seats: int) -> tuple[Read, ...]:
    """A read for every seat."""
    for seat in reads or ():
        whole("the seat of a read", seat, 0, seats - 1)
    given = ((reads or {}).get(seat, _UNKNOWN) for seat in range(seats))
    by_seat = tuple(read if isinstance(read, Read) else Read(read) for read in given)
    whole("the number of locks", sum(len(read.locks) for read in by_seat), 0, MAX_LOCKS)
    return by_seat


def constraints(
    reads: Sequence[Read], rules: Rules, buckets: Buckets, held: Float32s, width: int
) -> Constraints:
    """`buckets` must be divided by every lock. `held` is by round and class."""
    if not any(read.style_number or read.locks for read in reads):
        return UNMARKED
    locks = [(seat, lock) for seat, read in enumerate(reads) for lock in read.locks]
    missed, locked = (np.zeros((rows, width), np.float32) for rows in (4, len(locks)))
    nothing, mix = (
        ~np.any(qualifies(rules), axis=0)[None, :CLASSES],
        np.zeros((len(locks), SIGNALS), np.float32),
    )
    for round_, bucket in enumerate(buckets.bucket):
        missed[round_, : bucket.max() + 1] = means(bucket, held[round_] + 1e-12, nothing)[:, 0]
    for number, (_, lock) in enumerate(locks):
        locked[number, buckets.bucket[lock.round, lock.hands]] = 1
        np.add.at(mix[number], np.minimum(np.arange(len(lock.mix)), SIGNALS - 1), lock.chances)
    styles = [read.style_number for read in reads] + [SOUND] * (MAX_SEATS - len(reads))
    spots = [spot_of(seat, 2 * x.round + x.drawing, x.facing_bet) for seat, x in locks]
    return Constraints(np.array(styles), missed, np.array(spots, np.int64), locked, mix)


_UNKNOWN = Read()
