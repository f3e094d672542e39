"""The settings of a training run, and what they cost."""

import dataclasses
import shlex
from dataclasses import dataclass
from typing import Any

from archie.errors import RulesError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rule_sheet import nearest_preset
from archie.game.rules import Rules

MAX_SITUATIONS = 2_000_000
USUAL_SWEEPS = 515
# Measured, for each situation and bucket: bytes while the graph is copied, and one core's time.
_BYTES, _SECONDS = 100, 6e-8


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that decides a strategy, but for the number of sweeps."""

    rules: Rules
    players: int = 2
    situations: int = 30_000
    buckets: int = 160
    seed: int = 0

    def __post_init__(self) -> None:
        if self.rules.betting != "fixed-limit":
            raise RulesError(f"only fixed-limit rules can be trained, not {self.rules.betting}")
        whole("players", self.players, 2, MAX_SEATS)
        whole("situations", self.situations, 500, MAX_SITUATIONS)
        whole("buckets", self.buckets, 32, 2048)
        whole("the seed", self.seed, 0)

    @property
    def megabytes(self) -> int:
        """An estimate of the most memory that training takes."""
        crowd = (self.players + 2) / 4  # A situation keeps values for each player.
        return round(
            700 + self.buckets * (crowd * _BYTES * self.situations + 500 * self.buckets) / 1e6
        )

    def sized_for(self, seconds: float, threads: int) -> "Recipe":
        """With as many situations as that time can train, within 8 GB."""
        # The biggest branch is about a third of the work, so more threads than this do not help.
        speed = min(threads, 2.5) / (_SECONDS * self.buckets * self.players / 2)
        affordable = min(speed * seconds / USUAL_SWEEPS, 1e8 / (self.buckets * self.players))
        return dataclasses.replace(self, situations=max(int(round(affordable, -3)), 1000))

    def command(self, sweeps: int) -> str:
        preset, changes = nearest_preset(self.rules)
        flags = {**self.to_dict(), "rules": preset, **changes, "sweeps": sweeps}
        words = ["archie", "train", "strategy.npz"]
        for name, value in flags.items():
            flag = f"--{'no-' * (value is False)}{name.replace('_', '-')}"
            words += [flag] if isinstance(value, bool) else [flag, str(value)]
        return shlex.join(words)

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {"rules": self.rules.to_dict()}

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Recipe":
        settings: dict[str, Any] = fields | {"rules": Rules.from_dict(fields["rules"])}
        return cls(**settings)
