"""How one player draws: tables of keeps, mixed at random if need be."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from archie.arrays import Ints
from archie.cards.classes import picked, suit_class
from archie.values.draws import Patterns


@dataclass(frozen=True, eq=False)
class Plan:
    tables: tuple[Patterns, ...] = ()
    """Each by draw and class, where a keep's class keeps it all. With none, no choice is left."""
    odds: tuple[float, ...] = (1.0,)
    """How often each table is followed, for the whole of a deal."""
    throw: int | None = 0
    """The first discards, unless they too come from the table."""

    @property
    def mixes_first(self) -> bool:
        return self.throw is None and len(self.tables) > 1

    def first_keeps(self, hands: Ints) -> Ints:
        """What the first table keeps on the first draw."""
        if self.throw is not None:
            return hands ^ self.throw
        patterns = self.tables[0][0]
        return np.array([picked(hand, int(patterns[suit_class(hand)])) for hand in hands.tolist()])


NO_DISCARDS = Plan()
"""Five cards stand pat, and a keep is filled once."""

Plans: TypeAlias = tuple[Plan, ...]
"""One for each seat."""
