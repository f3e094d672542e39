"""A trained strategy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.bots.menu import Menu
from archie.game.state import Public
from archie.kernel import subroutine


class Tables(NamedTuple):
    keys: NDArray[np.int64]


NO_TABLES = Tables(np.zeros(1, np.int64))


@subroutine
def strategy_moves(tables: Tables, public: Public, hand: int, menu: Menu) -> None:
    """Offer nothing where the strategy has no entry."""
