"""Trained strategies on disk: a NumPy archive of the tables, with a record of how they were made."""

import dataclasses
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from archie.bots.strategy import BETS, PLANS, Tables
from archie.cards.classes import CLASSES, PAT
from archie.errors import ArchieError
from archie.game.rules import Rules

FORMAT = 1


@dataclass(frozen=True)
class Origin:
    rules: Rules
    players: int
    seed: int
    iterations: int
    cpu_seconds: float
    command: str
    """Trains a strategy of the same size and effort again."""

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {"rules": self.rules.to_dict()}


@dataclass(frozen=True, eq=False)
class Strategy:
    origin: Origin
    tables: Tables

    def save(self, path: Path) -> None:
        about = {"format": FORMAT, **self.origin.to_dict()}
        write_archive(path, about, self.tables._asdict(), compress=True)

    @classmethod
    def load(cls, path: Path) -> "Strategy":
        about, arrays = read_archive(path, "strategy", FORMAT)
        try:
            origin = Origin(**about | {"rules": Rules.from_dict(about["rules"])})
            tables = Tables(**arrays | {"most_bets": int(arrays["most_bets"])})
        except (TypeError, KeyError):
            raise ArchieError(f"{path} is not an Archie strategy") from None
        if not _is_sound(tables):
            raise ArchieError(f"{path} is damaged: its tables do not fit together")
        return cls(origin, tables)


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
        found = about.pop("format")
    except OSError as error:
        raise ArchieError(f"cannot read {path}: {error.strerror or error}") from None
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise ArchieError(f"{path} is not an Archie {kind}") from None
    if found != version:
        raise ArchieError(f"{path} is in {kind} format {found}; this version reads {version}")
    return about, arrays


def same_game(one: Rules, other: Rules) -> bool:
    """Whether a strategy for one suits the other: the same qualifiers, and bets in proportion."""
    return _shape(one) == _shape(other)


def _shape(rules: Rules) -> tuple[object, ...]:
    sizes = [chips / rules.small_bet for chips in (rules.ante, rules.big_blind, rules.big_bet)]
    return rules.least_scores, rules.betting, sizes


def _is_sound(tables: Tables) -> bool:
    """Kernels do not check bounds, so check here that no look-up can leave its table."""
    slots = len(tables.keys)
    kinds = [array.dtype for array in tables[:-1]]  # type: ignore[union-attr]
    return bool(
        kinds == [np.uint16, np.int64, np.uint8, np.int64, np.int64, np.uint8]
        and (tables.bucket.shape, tables.widths.shape) == ((4, CLASSES), (4,))
        and tables.keep.shape == (3, PLANS, CLASSES)
        and tables.starts.shape == tables.keys.shape == (slots,)
        and slots.bit_count() == 1
        and not tables.keys.all()
        and tables.keep.max() <= PAT
        and (tables.bucket.max(axis=1) < tables.widths).all()
        and tables.starts.min() >= 0
        and tables.starts.max() + max(BETS, PLANS) * tables.widths.max() <= len(tables.chances)
    )
