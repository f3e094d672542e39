"""What a policy works out about a spot before it looks at its cards."""

from typing import Protocol, cast

import numpy as np

from archie.arrays import record_type


class Place(Protocol):
    situation: int  # In the trained strategy, or `NOWHERE`.


PLACE = record_type(Place)


def new_place() -> Place:
    return cast("Place", np.zeros(1, PLACE)[0])
