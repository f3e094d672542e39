"""What a policy works out about a spot before it looks at its cards."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Ints, record_type
from archie.game.engine.state import MAX_SEATS
from archie.policies.prospects import FINALS


class Place(Protocol):
    situation: int  # In the trained strategy, or `NOWHERE`.

    # The rest is for the rules of thumb. These are by final bucket, in parts of `WHOLE`.
    share: NDArray[np.int16]  # Of the pots that the seat can win.
    share_if_called: NDArray[np.int16]  # Of a bet or raise.
    rivals: int  # The set of opponents who are expected to contest the pot; 0 until sized up.
    callers: int  # Those of them who could call a raise.
    pot: float  # What the seat can win once it has called.

    # Room to work in: each seat's read, how often it bluffs, and sums by bucket.
    read: Ints
    bluffing: Float32s
    wins: Float32s
    total: Float32s


PLACE = record_type(
    Place,
    **dict.fromkeys(("share", "share_if_called"), (np.int16, FINALS)),
    pot=(np.float64, ()),
    read=(np.int64, MAX_SEATS),
    bluffing=(np.float32, MAX_SEATS + 1),
    **dict.fromkeys(("wins", "total"), (np.float32, FINALS)),
)
