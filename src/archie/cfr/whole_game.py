"""Solve a hand from the deal, for a table that is worked out ahead."""

import numpy as np

from archie.cards.classes import class_sizes
from archie.cfr.buckets import Buckets, make_buckets
from archie.cfr.kinds import kinds, sparing
from archie.cfr.lines import Design
from archie.cfr.model import make_model
from archie.cfr.solver import Solver, by_bucket
from archie.game.engine.state import public_from
from archie.game.rules import Rules
from archie.policies.strategy import Prices, Tables
from archie.values.ranks import RANKS

# The graph is laid out before these sweeps, at these parts of its full size.
_GROWTH = {0: 1 / 60, 20: 1 / 20, 40: 1 / 8, 80: 1 / 3}
# Then it is laid out in full, again and again: ranges drift, and unlike ones must be kept apart.
# Each layout shortens the average, so they come at growing gaps.
_FULL_GROWN, _RENEWAL = 170, 1.45
# The early rounds have few situations, so they can afford more buckets.
_FINENESS = (3, 1.5, 1, 0.5)
# A first-round line is played from the table if it has this much traffic, over the number of nodes.
_OWN_TRAFFIC = 10
_WANDER, _ROUNDING = (0.015, 0.015), 2e-5


class WholeGame(Solver):
    """The result is the same on any number of cores."""

    def __init__(
        self, rules: Rules, root: bytes, situations: int, buckets: Buckets | int, seed: int = 0
    ) -> None:
        """`root` is the first decision. `buckets` may be their number before the last draw."""
        self.situations, self.seats = situations, int(public_from(root).seats)
        held, self._spoils = kinds(rules).usual.copy(), kinds(rules).spoils
        held[0] = class_sizes() / class_sizes().sum()
        if isinstance(buckets, int):
            buckets = make_buckets(rules, held, [int(part * buckets) for part in _FINENESS])
        model = make_model(rules, buckets, held, 0, 2, np.zeros(RANKS), seed)
        design = Design(1e-2, 0.0, (_OWN_TRAFFIC / situations, np.inf), _WANDER, is_table=True)
        dealt = by_bucket(held[0], buckets, model, 0)
        super().__init__(root, [dealt] * self.seats, buckets, model, design)

    def next_layout(self, after: int = 0) -> int:
        """The first sweep, at least so many `after` this, before which the graph is laid out."""
        layout = next((number for number in _GROWTH if number >= self.sweeps + after), _FULL_GROWN)
        while layout < self.sweeps + after:
            layout = round(_RENEWAL * layout)
        return layout

    def grow_if_due(self) -> None:
        if self.next_layout() == self.sweeps:
            part = _GROWTH.get(self.sweeps, 1)
            self.design = self.design._replace(
                own_traffic=(_OWN_TRAFFIC / (part * self.situations), np.inf)
            )
            self.grow(max(int(self.situations * part), 500))

    def table(self) -> tuple[Tables, Prices]:
        keep = sparing(self._spoils, self.buckets.keep)
        tables, prices, *_ = self.finish(self.seats, keep, _ROUNDING)
        # To a 256th of a big bet, which packs well.
        by_signal = np.round(256 * prices.by_signal[:, : tables.bets, : tables.widths[0]]) / 256
        return tables, prices._replace(by_signal=by_signal.astype(np.float16))
