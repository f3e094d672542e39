"""Training's state on disk."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from archie.arrays import Records
from archie.cfr.buckets import Buckets
from archie.cfr.graph import ILLEGAL, NODE, Graph
from archie.cfr.vectors import whole_lanes
from archie.errors import ArchieError
from archie.kernel.lanes import aligned
from archie.policies.strategy import BETS, PLANS
from archie.policies.strategy_file import read_archive, write_archive
from archie.solver.train.recipe import Recipe

FORMAT = 2
# The fields of a format 1 node that are still needed, by position, since some have had other names.
_SEAT, _STAGE, _ROLE, _ACTOR, _WIDTH, _START, _CHILD, _TRAFFIC = 1, 2, 4, 6, 7, 8, 11, 15
_CHECKS_DOWN = 3


class Checkpoint(NamedTuple):
    recipe: Recipe
    buckets: Buckets
    graph: Graph
    sweeps: int
    tolerance: float
    spent: dict[str, float]

    def save(self, path: Path) -> None:
        about = {name: getattr(self, name) for name in self._fields[3:]}
        about |= {"format": FORMAT, "recipe": self.recipe.to_dict()}
        write_archive(path, about, self.graph._asdict() | self.buckets._asdict(), compress=False)

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        """A graph of format 1 has only its play, and must be laid out again before a sweep."""
        about, arrays = read_archive(path, "checkpoint", FORMAT)
        try:
            if about["format"] == 1:
                graph = _from_format_1(arrays["nodes"], arrays)
            else:
                graph = Graph(arrays["nodes"].view(NODE), aligned(len(arrays["cells"])))
                graph.cells[:] = arrays["cells"]
            buckets, rest = Buckets(arrays["bucket"], arrays["keep"]), cls._fields[3:]
            return cls(Recipe.from_dict(about["recipe"]), buckets, graph, *(about[n] for n in rest))
        except (ArchieError, IndexError, KeyError, TypeError, ValueError):
            raise ArchieError(f"{path} is not an Archie checkpoint") from None


def _from_format_1(records: Records, arrays: dict[str, Any]) -> Graph:
    old, nodes = [records[name] for name in records.dtype.names or ()], np.zeros(len(records), NODE)
    nodes["seat"], nodes["stage"], nodes["actor"] = old[_SEAT], old[_STAGE], old[_ACTOR]
    nodes["actions"] = np.where(old[_STAGE] % 2, PLANS, BETS) * (old[_ROLE] != _CHECKS_DOWN)
    nodes["child"] = np.where(
        old[_CHILD] > 0, old[_CHILD] + np.arange(len(nodes))[:, None], ILLEGAL
    )
    nodes["traffic"] = nodes["recent"] = old[_TRAFFIC]
    nodes["width"] = list(map(whole_lanes, old[_WIDTH]))
    sizes = nodes["actions"] * nodes["width"]
    nodes["average"] = 2 * np.cumsum(sizes) - sizes
    nodes["regret"] = nodes["average"] - sizes
    graph = Graph(nodes, aligned(2 * sizes.sum()))
    for index, (start, width) in enumerate(zip(old[_START], old[_WIDTH], strict=True)):
        for field in ("regret", "average"):
            block = graph.block(field, index)[:, :width]
            block[:] = arrays[field][start : start + block.size].reshape(block.shape)
    return graph
