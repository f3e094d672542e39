"""A strategy in training: its nodes, the threads that improve them, and their growth."""

import numpy as np

from archie.bots.strategy import BETS, PLANS
from archie.cards.luck import keys
from archie.game.rules import Rules
from archie.game.state import PUBLIC, new_public
from archie.solver import lines, nodes
from archie.solver.buckets import Buckets
from archie.solver.cfr import Tuning, new_line
from archie.solver.lines import Growth, Walker
from archie.solver.model import make_model
from archie.study.parallel import in_order

# A finer situation is worth a node only once this much play has come to it.
_LEAST_TRAFFIC = 60.0
# Room for the coarsest situations, which get a node whatever the limit is.
_SPARE_NODES = 6000


class Trainer:
    """Threads share the nodes without locks: a lost update is rare, and is only a lost sample."""

    def __init__(self, rules: Rules, players: int, buckets: Buckets, situations: int) -> None:
        self.rules, self.players, self.buckets = rules, players, buckets
        self.model = make_model(rules, buckets)
        capacity = situations + _SPARE_NODES
        self.nodes = nodes.new_nodes(capacity, capacity * PLANS * int(buckets.widths.max()))
        self.growth = Growth(np.zeros(1 << 22, np.float32), _LEAST_TRAFFIC)
        self.tuning = Tuning()
        self.responding = False
        self.iterations = 0
        self._walkers: list[Walker] = []

    @property
    def situations(self) -> int:
        return int(self.nodes.size[0])

    def walk(self, seed: object, number: int, threads: int) -> np.ndarray:
        """Train on `number` lines on each thread. Returns the situations that want a node."""
        self._walkers += [self._new_walker() for _ in range(threads - len(self._walkers))]
        thread_keys = keys((seed, self.iterations), threads).tolist()

        def run(thread: int) -> np.ndarray:
            walker = self._walkers[thread]
            walker.tally[0] = 0
            state = (self.nodes, self.model, walker, self.growth, self.tuning, self.responding)
            lines.walk_lines(*state, thread_keys[thread], number)
            return walker.wanted[: int(walker.tally[0])]

        wanted = np.vstack(list(in_order(run, range(threads), threads=threads)))
        self.iterations += number * threads
        return wanted

    def grow(self, wanted: np.ndarray, limit: int) -> None:
        """Give nodes to the busiest of `wanted`, until there are `limit`."""
        wanted = wanted[np.unique(wanted[:, lines.KEY], return_index=True)[1]]
        for key, _, stage, draws in wanted[wanted[:, lines.PARENT] < 0].tolist():
            self._add_coarsest(key, stage, bool(draws))
        finer = wanted[wanted[:, lines.PARENT] >= 0]
        traffic = self.growth.traffic
        slots = finer[:, lines.KEY] >> 1 & len(traffic) - 1
        order = np.argsort(-traffic[slots], kind="stable")
        room = max(limit - self.situations, 0)
        for key, parent, _, _ in finer[order[:room]].tolist():
            nodes.split(self.nodes, key, parent)
        traffic[slots[order[:room]]] = 0
        # The bar follows the room that is left, so that only real contenders are reported.
        bar = self.growth.threshold * (1.02 if len(finer) > 2 * room else 0.98)
        self.growth = Growth(traffic, max(bar, _LEAST_TRAFFIC))

    def _add_coarsest(self, key: int, stage: int, draws: bool) -> None:
        """It starts by calling, or by drawing as if against a typical opponent."""
        if self.situations == len(self.nodes.width):
            return
        width = int(self.model.widths[stage])
        node = nodes.add(self.nodes, key, PLANS if draws else BETS, width)
        start = self.model.sound_plan[stage, :width] if draws else lines.CALLS
        for cells in (self.nodes.regret, self.nodes.fixed)[: 1 + self.responding]:
            nodes.rows(self.nodes, cells, node)[start, np.arange(width)] = 1

    def _new_walker(self) -> Walker:
        width = int(self.model.widths.max())
        turns = self.players * (4 * (lines.MOST_BETS + 1) + 3)
        table = new_public(
            self.rules,
            [100 * (self.rules.big_bet + self.rules.big_blind) + self.rules.ante] * self.players,
        )
        return Walker(
            line=new_line(self.players, turns, width),
            tables=np.array([table, table], PUBLIC),
            trail=np.zeros((turns, 2), np.int64),
            by_row=np.zeros(len(self.model.odds), np.float32),
            scratch=np.zeros((3, width + 2), np.float32),
            wanted=np.zeros((20_000, 4), np.int64),
            tally=np.zeros(2),
        )
