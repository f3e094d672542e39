"""What is printed on the two pages. Amounts are in big bets."""

from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

ACTIONS = {"F": "fold", "C": "call", "R": "raise", "X": "check", "-": "never comes up"}


@dataclass(frozen=True)
class SheetColumn:
    section: str
    seat: str
    line: str
    """The usual play up to here, as the explorer and `archie spot` take it."""


@dataclass(frozen=True)
class SheetRow:
    name: str
    dealt: float
    actions: str
    """A key of `ACTIONS` for each column."""
    changed: tuple[int, ...]
    """The columns in which most of its hands play otherwise at a tough table."""
    costs: tuple[tuple[float, ...], ...]
    """By column: what a fold, a call and a raise lose."""


@dataclass(frozen=True)
class SheetKeep:
    name: str
    draws: int
    dealt: float
    changed: bool
    cost: float
    """What is lost by going on to the next keep that the hand holds."""


@dataclass(frozen=True)
class Sheet:
    """A hand is in the first of `rows` that it holds, and keeps the first of `keeps`."""

    title: str
    columns: tuple[SheetColumn, ...]
    rows: tuple[SheetRow, ...]
    keeps: tuple[SheetKeep, ...]
    notes: tuple[str, ...]
    """How to read it."""
    price: str | None = None
    """What the arena measured, in words."""

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Sheet":
        return _built(cls, fields, columns=SheetColumn, rows=SheetRow, keeps=SheetKeep)


@dataclass(frozen=True)
class Threshold:
    part: str
    against: str
    play: str
    hands: str
    """The least of each kind that does it."""
    line: str


@dataclass(frozen=True)
class LaterRounds:
    title: str
    thresholds: tuple[Threshold, ...]
    """Each part is a table, with a row for each `against` and a column for each `play`."""
    notes: tuple[str, ...]

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "LaterRounds":
        return _built(cls, fields, thresholds=Threshold)


def _built(kind: type[T], fields: dict[str, Any], **parts: type[Any]) -> T:
    built = {name: tuple(_built(part, x) for x in fields[name]) for name, part in parts.items()}
    return kind(**{name: _frozen(value) for name, value in (fields | built).items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
