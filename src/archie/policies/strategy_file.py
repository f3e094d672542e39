"""Trained strategies on disk: a NumPy archive of the tables, and how they were made."""

import dataclasses
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints
from archie.cards.classes import CLASSES, PAT
from archie.errors import ArchieError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.policies.situation import SIGNALS, Situations
from archie.policies.strategy import (
    BETS,
    NO_PRICES,
    PLANS,
    STEPS,
    Prices,
    Tables,
    by_action,
    tables_of,
    transposed,
)

FORMAT = 2
"""Format 1 has its chances in 32nds, and no prices."""
_ARRAYS = {
    "stage": np.uint8,
    "actor": np.uint8,
    "child": np.int32,
    "bucket": np.uint16,
    "keep": np.uint8,
    "chances": np.uint8,
}


@dataclass(frozen=True)
class Origin:
    rules: Rules
    players: int
    seed: int
    iterations: int
    cpu_seconds: float
    command: str
    """Trains a strategy of the same size and effort again."""

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Origin":
        origin = dataclasses.replace(cls(**fields), rules=Rules.from_dict(fields["rules"]))
        for name in ("players", "seed", "iterations"):
            whole(name, getattr(origin, name), 0)
        return origin

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {"rules": self.rules.to_dict()}


@dataclass(frozen=True, eq=False)
class Strategy:
    origin: Origin
    tables: Tables
    prices: Prices = NO_PRICES

    def save(self, path: Path) -> None:
        write_archive(path, *self._archive(), compress=True)

    def to_bytes(self) -> bytes:
        """What `save` would write."""
        (about, arrays), saved = self._archive(), io.BytesIO()
        np.savez_compressed(saved, about=json.dumps(about), **arrays)
        return saved.getvalue()

    def _archive(self) -> tuple[dict[str, Any], dict[str, Any]]:
        about = {"format": FORMAT, **self.origin.to_dict()}
        situations, bucket, keep, *_ = self.tables
        arrays = dict(
            zip(_ARRAYS, (*situations[1:], bucket, keep, by_action(self.tables)), strict=True)
        )
        return about, arrays | {"priced": self.prices.situation, "prices": self.prices.by_signal}

    @classmethod
    def load(cls, path: Path) -> "Strategy":
        about, arrays = read_archive(path, "strategy", FORMAT)
        is_first_format = about.pop("format") == 1
        steps = 32 if is_first_format else STEPS
        try:
            origin = Origin.from_dict(about)
            stage, actor, child, bucket, keep, chances = (arrays[name] for name in _ARRAYS)
        except (ArchieError, AttributeError, TypeError, KeyError):
            raise ArchieError(f"{path} is not an Archie strategy") from None
        situations = Situations(origin.players, stage, actor, child)
        bets = BETS if origin.rules.betting == "fixed-limit" else SIGNALS
        tables = (
            tables_of(situations, bucket, keep, chances, bets)
            if _is_sound(situations, arrays)
            else None
        )
        if tables is None or tables.starts[-1] != len(tables.chances):
            raise ArchieError(f"{path} is damaged: its tables do not fit together")
        actions = np.where(stage % 2, PLANS, bets)
        chances = transposed(chances * np.uint8(STEPS // steps), tables.starts, actions)
        tables = tables._replace(chances=chances)
        if not _adds_up(tables.chances, tables.starts, actions):
            raise ArchieError(f"{path} is damaged: its chances do not add up")
        found = (arrays.get(name, np.zeros(())) for name in ("priced", "prices"))
        prices = NO_PRICES if is_first_format else Prices(*found)
        if not _fit(prices, tables):
            raise ArchieError(f"{path} is damaged: its prices do not fit its tables")
        return cls(origin, tables, prices)


def write_archive(
    path: Path, about: dict[str, Any], arrays: dict[str, Any], *, compress: bool
) -> None:
    """Replace `path` in one step, so that a kill leaves the old file or the new one."""
    draft = path.with_name(path.name + ".part")
    with draft.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, about=json.dumps(about), **arrays)
    draft.replace(path)


def read_archive(path: Path, kind: str, version: int) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = dict(archive)
        about = json.loads(str(arrays.pop("about")))
        found = about["format"]
    except OSError as error:
        raise ArchieError(f"cannot read {path}: {error.strerror or error}") from None
    # NumPy, zipfile, zlib and json raise a dozen kinds of error between them for damaged bytes.
    except Exception:
        raise ArchieError(f"{path} is not an Archie {kind}") from None
    if found not in range(1, version + 1):
        raise ArchieError(f"{path} is in {kind} format {found}; this version reads up to {version}")
    return about, arrays


def same_game(one: Rules, other: Rules) -> bool:
    """Whether a strategy for one suits the other: the same qualifiers, and bets in proportion."""
    return _shape(one) == _shape(other)


def _shape(rules: Rules) -> tuple[object, ...]:
    amounts = rules.ante, rules.big_blind_ante, rules.big_blind, rules.big_bet
    return rules.least_scores, rules.betting, [chips / rules.small_bet for chips in amounts]


def _is_sound(situations: Situations, arrays: dict[str, Any]) -> bool:
    """Kernels do not check bounds, so check here that no look-up can leave its table."""
    seats, stage, actor, child = situations
    size = stage.size
    shapes = [(size,), (size,), (size, SIGNALS), (4, CLASSES), (3, PLANS, CLASSES)]
    return bool(
        all(arrays[name].dtype == dtype for name, dtype in _ARRAYS.items())
        and [arrays[name].shape for name in _ARRAYS] == [*shapes, (arrays["chances"].size,)]
        and size > 0
        and stage.max() <= 6
        and isinstance(seats, int)
        and arrays["keep"].max() <= PAT
        and actor.max() < seats <= MAX_SEATS
        and (child.max(axis=1) + np.arange(size) < size).all()
    )


def _fit(prices: Prices, tables: Tables) -> bool:
    """Whether there are none, or each of some situations has a move priced for every bucket."""
    situation, by_signal = prices
    if (situation.dtype.kind, situation.ndim, by_signal.dtype.kind) != ("i", 1, "f"):
        return False
    return not (situation.size or by_signal.size) or bool(
        by_signal.shape == (len(situation), tables.bets, tables.widths[0])
        and (np.diff(situation, prepend=-1, append=len(tables.situations.stage)) > 0).all()
        and np.any(np.isfinite(by_signal).all(axis=2), axis=1).all()
    )


@kernel
def _adds_up(chances: NDArray[np.uint8], starts: Ints, actions: Ints) -> bool:
    """Whether every bucket has a whole mix. With none, a bot would have no move to make."""
    for situation in range(len(actions)):
        for start in range(starts[situation], starts[situation + 1], actions[situation]):
            total = 0
            for chance in chances[start : start + actions[situation]]:
                total += chance
            if total != STEPS:
                return False
    return True
