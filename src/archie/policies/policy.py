"""Every built-in bot as one compiled function from what it knows to its moves and their chances."""

from typing import NamedTuple

import numpy as np

from archie.cards.classes import picked
from archie.game.engine.state import DRAWING, Public
from archie.kernel import kernel
from archie.policies.basic import Reads, basic_equity, basic_moves
from archie.policies.menu import Menu, offer, offer_bets
from archie.policies.place import Place
from archie.policies.situation import NOWHERE
from archie.policies.strategy import NO_TABLES, Tables, situation_in, strategy_moves

RANDOM, CALLER, BASIC, TRAINED = range(4)

_NO_READS = Reads(
    np.zeros((0, 0, 0, 0), np.uint8), np.zeros((0, 0, 0, 0), np.uint8), np.zeros(0, np.uint8)
)


class Policy(NamedTuple):
    """All policies have one Numba type, so a kernel can index a tuple of them by seat."""

    level: int
    reads: Reads = _NO_READS
    tables: Tables = NO_TABLES


@kernel
def list_moves(policy: Policy, public: Public, hand: int, menu: Menu) -> None:
    """Fill `menu` with legal moves for the seat to act, which holds `hand`."""
    locate(policy, public, menu.place)
    moves_at(policy, menu.place, public, hand, menu)


@kernel
def locate(policy: Policy, public: Public, place: Place) -> None:
    """Fill `place` with all that is the same for every hand of the seat to act."""
    place.situation = situation_in(policy.tables, public) if policy.level == TRAINED else NOWHERE


@kernel
def moves_at(policy: Policy, place: Place, public: Public, hand: int, menu: Menu) -> None:
    """`list_moves`, for a spot that `locate` has put in `place`."""
    menu.length = 0
    drawing = public.phase == DRAWING
    if policy.level == RANDOM and drawing:
        for pattern in range(32):
            offer(menu, picked(hand, pattern), 1 / 32)
    elif policy.level == RANDOM:
        offer_bets(menu, public, 0.2, 0.5, 0.3)
    elif policy.level == CALLER and not drawing:
        offer_bets(menu, public, 0.0, 1.0, 0.0)
    elif place.situation != NOWHERE:
        strategy_moves(policy.tables, place.situation, public, hand, menu)
    else:
        basic_moves(policy.reads, public, hand, menu)


@kernel
def rough_equity(policy: Policy, place: Place, public: Public, hand: int) -> float:
    """The share of the pot that the rules of thumb expect for the seat to act. Not for `RANDOM`."""
    return basic_equity(policy.reads, public, hand)
