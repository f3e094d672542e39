"""Which drills are due, and how past ones went, in one SQLite file.

A drill that is missed comes back a few questions later, and then at growing gaps until it has been
answered rightly three times running. One answered rightly at first sight is done.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from archie.history.database import Database

_SOON_ANSWERS, _SOON_SECONDS = 3, 600
_DAY = 24 * 3600
_GAPS = (_DAY, 4 * _DAY)

_MIGRATIONS = (
    """
    CREATE TABLE drills (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        preset TEXT,
        phh TEXT,
        hand_id INTEGER,
        decision INTEGER,
        attempts INTEGER NOT NULL DEFAULT 0,
        streak INTEGER NOT NULL DEFAULT 0,
        due_time REAL DEFAULT 0,
        due_answer INTEGER,
        UNIQUE (hand_id, decision)
    );
    CREATE TABLE scores (kind TEXT PRIMARY KEY, answers INTEGER NOT NULL, correct INTEGER NOT NULL)
    """,
    "CREATE TABLE sheet_rows (name TEXT PRIMARY KEY, answers INTEGER NOT NULL, lost REAL NOT NULL)",
)
_FIELDS = "id, kind, phh, hand_id, decision, attempts, preset"
_ANSWERS = "(SELECT coalesce(sum(answers), 0) FROM scores)"

MINE = "mine"
"""The kind of a drill that is one of the player's own mistakes."""
SHEET = "sheet"


class Drill(NamedTuple):
    id: int
    kind: str
    phh: str | None
    """A bots' hand, up to the question. The player's own are named by the next two fields."""
    hand_id: int | None
    decision: int | None
    attempts: int
    preset: str | None
    """For the sheet's drill, the table follows it, as in "wsop loose"."""


class Losses(NamedTuple):
    """A player's, in one row of the sheet."""

    answers: int = 0
    big_bets: float = 0.0


@dataclass
class Score:
    answers: int = 0
    correct: int = 0
    learning: int = 0
    """Drills that will come back, and own mistakes not yet tried."""


class Progress:
    """A drill with no `due_time` is done. Only the player's own mistakes are kept after that."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._database = Database(folder / "drills.sqlite3", _MIGRATIONS)
        self._clock = clock

    def add(self, kind: str, preset: str, phh: str) -> Drill:
        with self._database.transaction() as connection:
            sql = "INSERT INTO drills (kind, preset, phh) VALUES (?, ?, ?)"
            drill_id = connection.execute(sql, (kind, preset, phh)).lastrowid
        return Drill(drill_id or 0, kind, phh, None, None, 0, preset)

    def set_mistakes(self, mistakes: Collection[tuple[int, int]]) -> None:
        """Make the player's own drills these hands and decisions, keeping the progress on each."""
        with self._database.transaction() as connection:
            sql = "SELECT hand_id, decision FROM drills WHERE kind = ?"
            known = set(connection.execute(sql, (MINE,)))
            connection.executemany(
                "DELETE FROM drills WHERE hand_id = ? AND decision = ?", known - set(mistakes)
            )
            connection.executemany(
                "INSERT INTO drills (kind, hand_id, decision) VALUES (?, ?, ?)",
                [(MINE, *mistake) for mistake in sorted(set(mistakes) - known)],
            )

    def get(self, drill_id: int) -> Drill | None:
        return self._first("id = ?", drill_id) if 0 < drill_id < 2**63 else None

    def missed(self, kind: str | None, *, early: bool = False) -> Drill | None:
        """A drill that is due again. With `early`, also one that waits for other questions."""
        due = f"due_time <= ?2 OR due_answer <= {_ANSWERS} OR (?3 AND due_answer IS NOT NULL)"
        where = f"attempts > 0 AND kind = coalesce(?1, kind) AND ({due})"
        return self._first(where, kind, self._clock(), early)

    def untried(self, kind: str, preset: str | None) -> Drill | None:
        where = "attempts = 0 AND due_time IS NOT NULL AND kind = ? AND preset IS ?"
        return self._first(where, kind, preset)

    def retire(self, drill_id: int) -> None:
        """Never ask this drill again."""
        with self._database.transaction() as connection:
            sql = "UPDATE drills SET due_time = NULL, due_answer = NULL WHERE id = ?"
            connection.execute(sql, (drill_id,))

    def record(
        self, drill_id: int, attempt: int, correct: bool, row: str | None = None, lost: float = 0.0
    ) -> None:
        """Count an answer, and what it lost in a `row` of the sheet. An attempt counts once."""
        with self._database.transaction() as connection:
            sql = f"SELECT kind, streak, {_ANSWERS} FROM drills WHERE id = ? AND attempts = ?"
            for kind, streak, answers in connection.execute(sql, (drill_id, attempt)).fetchall():
                due_time: float | None = None
                if not correct:
                    due_time = self._clock() + _SOON_SECONDS
                elif attempt and streak < len(_GAPS):
                    due_time = self._clock() + _GAPS[streak]
                due_answer = None if correct else answers + 1 + _SOON_ANSWERS
                connection.execute(
                    """UPDATE drills SET attempts = attempts + 1, streak = ?, due_time = ?,
                    due_answer = ? WHERE id = ?""",
                    (streak + 1 if correct else 0, due_time, due_answer, drill_id),
                )
                connection.execute(
                    """INSERT INTO scores VALUES (?1, 1, ?2) ON CONFLICT (kind)
                    DO UPDATE SET answers = answers + 1, correct = correct + ?2""",
                    (kind, correct),
                )
                if row:
                    connection.execute(
                        """INSERT INTO sheet_rows VALUES (?1, 1, ?2) ON CONFLICT (name)
                        DO UPDATE SET answers = answers + 1, lost = lost + ?2""",
                        (row, lost),
                    )
                # The one just answered stays until the next, so that a double click finds it.
                connection.execute(
                    "DELETE FROM drills WHERE due_time IS NULL AND kind != ? AND id != ?",
                    (MINE, drill_id),
                )

    def scores(self) -> dict[str, Score]:
        """By kind."""
        counts = self._database.query("SELECT kind, answers, correct FROM scores")
        scores = {kind: Score(answers, correct) for kind, answers, correct in counts}
        for kind, learning in self._database.query(
            """SELECT kind, count(*) FROM drills
            WHERE due_time IS NOT NULL AND (attempts > 0 OR kind = ?) GROUP BY kind""",
            MINE,
        ):
            scores.setdefault(kind, Score()).learning = learning
        return scores

    def sheet_rows(self) -> dict[str, Losses]:
        found = self._database.query("SELECT name, answers, lost FROM sheet_rows")
        return {name: Losses(answers, lost) for name, answers, lost in found}

    def close(self) -> None:
        self._database.close()

    def _first(self, where: str, *values: object) -> Drill | None:
        sql = f"SELECT {_FIELDS} FROM drills WHERE {where} ORDER BY due_time, id DESC LIMIT 1"
        return next((Drill(*row) for row in self._database.query(sql, *values)), None)
