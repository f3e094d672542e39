"""A best response to a heads-up strategy, with finer hands and a longer memory than it has."""

import numpy as np

from archie.bots.situation import NOWHERE
from archie.bots.strategy import Tables, chances_at
from archie.bots.strategy_file import Strategy
from archie.game.state import CALLED
from archie.solver.arrivals import Habits
from archie.solver.branches import sweep_graph
from archie.solver.buckets import Buckets
from archie.solver.graph import FIXED, RESPONDS, new_graph
from archie.solver.layout import Design, lay_out
from archie.solver.model import make_model
from archie.solver.sweep import Sweep
from archie.solver.tables import make_tables
from archie.solver.workers import Threads

_WANDER = 0.05


class Responder:
    """One seat responds while the other plays `target`. Both start with the target's own play."""

    def __init__(self, target: Strategy, buckets: Buckets, seat: int, situations: int) -> None:
        self.rules, self.buckets, self.seat = target.origin.rules, buckets, seat
        self.model = make_model(self.rules, buckets, 0)
        habits = _habits(target.tables, buckets)
        # A fit to measured layouts, since each try at this size is slow.
        tolerance = 130 / situations**1.5
        wander = (_WANDER, 0.0) if seat == 0 else (0.0, _WANDER)
        design = Design(tolerance, 0, wander, seat)
        nodes, _ = lay_out(self.rules, 2, self.model, habits, design, situations)
        self.graph = graph = new_graph(nodes)
        for index, (source, stage) in enumerate(nodes[["source", "stage"]].tolist()):
            play = graph.block(graph.regret, index)
            if source == NOWHERE:
                play[CALLED] = 1
            else:
                theirs = habits.bucket[stage // 2, : play.shape[1]]
                play[:] = chances_at(target.tables, source)[:, theirs]

    def respond(self, first_stage: int) -> Tables:
        """Best play from a stage on, for this seat alone. Call it for late stages first."""
        nodes = self.graph.nodes
        free = (nodes["actor"] == self.seat) & (nodes["stage"] >= first_stage)
        nodes["role"] = np.where(free, RESPONDS, FIXED)
        sweep_graph(self.graph, self.model, [Sweep(0, 1 << self.seat)], Threads())
        return make_tables(self.graph, self.graph.regret, self.buckets, 2)


def _habits(tables: Tables, buckets: Buckets) -> Habits:
    # Finer buckets divide coarser ones, so any hand of one shows which of the target's it is in.
    theirs = np.zeros((4, buckets.widths.max()), np.int64)
    theirs[np.arange(4)[:, None], buckets.bucket] = tables.bucket
    child = tables.situations.child.astype(np.int64)
    return Habits(child, tables.starts, tables.widths, tables.chances.astype(np.float32), theirs)
