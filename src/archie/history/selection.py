"""Which of a player's stored hands a list, an export or a sum is about."""

import datetime
from dataclasses import dataclass
from typing import Literal

from archie.errors import ArchieError
from archie.history.schema import REVIEW_VERSION

Order = Literal["newest", "costliest"]

LOCAL = "local"
"""The owner of the hands of whoever uses this computer. A guest's owner is their player id."""


@dataclass(frozen=True, slots=True)
class Filter:
    """None lets every hand through. Days are this computer's, and both ends count."""

    since: datetime.date | None = None
    until: datetime.date | None = None
    table: str | None = None
    """The table, venue or event, as the list of hands names it."""
    stakes: str | None = None
    rules: str | None = None
    players: int | None = None
    mistakes: bool = False
    """Only hands whose review found one."""

    def __post_init__(self) -> None:
        for day in (self.since, self.until):
            if day and not 1900 <= day.year <= 2999:
                raise ArchieError(f"a date must be from 1900 to 2999, not {day}")
        if self.players is not None and not 0 <= self.players < 100:
            raise ArchieError(f"no hand has {self.players} players")


EVERY_HAND = Filter()


@dataclass(frozen=True, slots=True)
class Choices:
    """The values that a player's hands have for each filter."""

    table: list[str]
    stakes: list[str]
    rules: list[str]
    players: list[int]


def where(owner: str, only: Filter, table_id: str | None = None) -> tuple[str, list[object]]:
    """An SQL condition on `hands`, and its values."""
    day = datetime.timedelta(days=1)
    tests = {
        "owner = ?": owner,
        "table_id = ?": table_id,
        "played >= ?": only.since and _start_of(only.since),
        "played < ?": only.until and _start_of(only.until + day),
        # The plus keeps SQLite on the index that is in order of time and holds every column.
        "+place = ?": only.table,
        "+stakes = ?": only.stakes,
        "+house = ?": only.rules,
        "+players = ?": only.players,
        "+reviewed = ? AND +id IN (SELECT hand_id FROM mistakes)": REVIEW_VERSION
        if only.mistakes
        else None,
    }
    chosen = {test: value for test, value in tests.items() if value is not None}
    return " AND ".join(chosen), list(chosen.values())


def _start_of(day: datetime.date) -> float:
    return datetime.datetime.combine(day, datetime.time()).timestamp()
