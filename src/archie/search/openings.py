"""The first betting round, which is solved ahead: shipped, or on first use and kept on disk."""

import contextlib
import hashlib
import logging

import numpy as np

from archie.cfr.solver import Solution
from archie.cfr.whole_game import WholeGame
from archie.errors import ArchieError
from archie.game.engine import betting
from archie.game.engine.state import FIXED_LIMIT, Public, unpacked
from archie.game.opening import Opening
from archie.kernel.folders import folder_for, keep
from archie.policies.shipped import shipped
from archie.policies.situation import find_situation
from archie.policies.strategy_file import Origin, Strategy
from archie.search.once import Once
from archie.search.solving import in_small_chips

log = logging.getLogger(__name__)

# A few seconds' work, heads-up and with more.
_SITUATIONS, _BUCKETS, _SWEEPS = (8000, 20_000), 96, 245
# Where sizes are free, stacks are taken as the nearest of these many big blinds.
_DEPTHS = np.array([25, 50, 100, 200])
# A table is for deep stacks. With less than so many big bets behind, or pots where sizes are free,
# the round is solved for the real ones.
_BEHIND = 4

_tables: Once[Strategy] = Once(6)


def is_deep(public: Public) -> bool:
    """Whether a table suits the player to act and all who have come in, with their stacks."""
    needed = _BEHIND * (public.big_bet if public.betting == FIXED_LIMIT else betting.pot(public))
    return all(
        public.stack[seat] + public.wager[seat] - public.price >= needed
        for seat in range(public.seats)
        if betting.is_live(public, seat)
        and (seat == public.to_act or public.wager[seat] >= max(public.big_blind, 1))
    )


def first_round(opening: Opening) -> tuple[Solution, int]:
    """The table for hands that start this way, and its situation for their first decision."""
    rules, seats = opening.rules, len(opening.stacks)
    is_plain = rules.limping and opening == Opening(rules, opening.stacks)
    if is_plain and (strategy := shipped(rules, seats)):
        situation = int(find_situation(strategy.tables.situations, unpacked(opening.table())))
    else:
        depths = np.abs(np.log(_DEPTHS * rules.unit / np.median(opening.stacks)))
        depth = _DEPTHS[-1 if rules.betting == "fixed-limit" else depths.argmin()]
        deep = int(depth) * rules.cost_unit // 2 + rules.ante
        root = in_small_chips(opening._replace(stacks=(deep,) * seats).table().tobytes())[0]
        strategy, situation = _tables.get(root, lambda: _kept(opening, root)), 0
    return Solution(strategy.tables, strategy.prices, np.zeros(0), None), situation


def _kept(opening: Opening, root: bytes) -> Strategy:
    path = folder_for(__name__) / f"{hashlib.sha256(root).hexdigest()[:16]}.npz"
    with contextlib.suppress(ArchieError):
        return Strategy.load(path)
    log.info("Solving the first round for these rules. This happens once and takes some seconds.")
    seats = len(opening.stacks)
    game = WholeGame(opening.rules, root, _SITUATIONS[seats > 2], _BUCKETS)
    while game.sweeps < _SWEEPS:
        game.grow_if_due()
        game.sweep()
    strategy = Strategy(Origin(opening.rules, seats, 0, _SWEEPS, 0.0, ""), *game.table())
    keep(path, strategy.to_bytes())
    return strategy
