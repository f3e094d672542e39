"""Put a file's hands into the store, each only once."""

import collections
import contextlib
import dataclasses
import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

import rtoml

from archie.history import identity, rows, times
from archie.history.database import Database
from archie.history.fields import from_fields
from archie.history.notation import HistoryError
from archie.history.record import HandHistory
from archie.history.replay import Replay
from archie.history.rows import Bookkeeping, Row

_MAX_NOTES = 5
# Hands with no cards in them can be alike by the thousand, and import must stay linear.
_MAX_LIKE = 50


@dataclasses.dataclass
class Imported:
    new: int = 0
    already_stored: int = 0
    corrected: int = 0
    """Stored before, with less known of them or another player as the owner."""
    no_hero: int = 0
    """How many do not say which player is the owner, and so count toward no results."""
    notes: list[str] = dataclasses.field(default_factory=list)

    def __str__(self) -> str:
        words = f"{self.new:,} new hand{'s' * (self.new != 1)}"
        if self.corrected:
            words += f", {self.corrected:,} corrected"
        if self.already_stored:
            words += f", {self.already_stored:,} already stored"
        if self.no_hero:
            words += f"; in {self.no_hero:,}, no player is marked as you"
        return "; ".join([words, *self.notes])


class _Arrival(NamedTuple):
    fingerprint: bytes
    row: Row
    known: Bookkeeping
    is_hero_guessed: bool


def import_hands(
    database: Database, hands: Iterable[tuple[HandHistory, Replay]], owner: str
) -> Imported:
    report = Imported()
    copies: collections.Counter[bytes] = collections.Counter()
    # Checking is slow, so the store is locked only once every hand has passed.
    with database.spool() as arrivals:
        for history, hand in hands:
            row, marks = rows.row_of(history, hand), identity.marks(history)
            key = identity.fingerprint(row.play, marks)
            if not identity.is_labelled(marks):
                copies[key] += 1
                key = identity.fingerprint(row.play, marks, copies[key] - 1)
            known = rows.bookkeeping_of(history)
            arrivals.append(_Arrival(key, row, known, history.is_hero_guessed))
            note = times.doubt(history.details)
            if note and note not in report.notes and len(report.notes) < _MAX_NOTES:
                report.notes.append(note)
        with database.transaction() as connection:
            _Filing(connection, owner, report).file(arrivals)
    return report


class _Filing:
    """Within one file, a stored hand stands for one hand only."""

    def __init__(self, connection: sqlite3.Connection, owner: str, report: Imported) -> None:
        self._connection, self._owner, self._report = connection, owner, report
        sql = "SELECT coalesce(max(id), 0) FROM hands"
        self._last_stored: int = connection.execute(sql).fetchone()[0]
        self._matched: set[int | None] = set()

    def file(self, arrivals: Iterable[_Arrival]) -> None:
        # Exact copies have the first claim on a stored hand.
        if self._last_stored:
            self._matched.update(map(self._exact, arrivals))
        for arrival in arrivals:
            if hand_id := self._exact(arrival) or self._like(arrival.row):
                self._merge(hand_id, arrival)
            else:
                key = (self._owner, "", arrival.fingerprint)
                rows.insert(self._connection, key, arrival.row, arrival.known)
                self._report.new += 1
                self._report.no_hero += not arrival.row.cards

    def _exact(self, arrival: _Arrival) -> int | None:
        sql = "SELECT id FROM hands WHERE owner = ? AND fingerprint = ?"
        found = self._connection.execute(sql, (self._owner, arrival.fingerprint)).fetchone()
        return int(found[0]) if found else None

    def _like(self, row: Row) -> int | None:
        sql = "SELECT id, marks FROM hands WHERE owner = ? AND play = ? AND id <= ? LIMIT ?"
        values = (self._owner, row.play, self._last_stored, _MAX_LIKE)
        for hand_id, marks in self._connection.execute(sql, values).fetchall():
            if hand_id not in self._matched and _agree(row.marks, marks):
                self._matched.add(hand_id)
                return int(hand_id)
        return None

    def _merge(self, hand_id: int, arrival: _Arrival) -> None:
        sql = f"SELECT {rows.TEXT}, play FROM hands WHERE id = ?"
        text, checksum, play = self._connection.execute(sql, (hand_id,)).fetchone()
        has_hero, is_corrected = bool(arrival.row.cards), False
        if text != arrival.row.phh.encode():
            copy = from_fields(rtoml.loads(arrival.row.phh))
            copy = dataclasses.replace(copy, is_hero_guessed=arrival.is_hero_guessed)
            stored, best = None, copy
            with contextlib.suppress(rows.DamagedHandError):
                stored = rows.read(hand_id, text, checksum)
                # With another play, the player has corrected it since.
                best = _merged(stored, copy) if play == arrival.row.play else stored
            has_hero, is_corrected = best.hero is not None, best != stored
            if is_corrected:
                rows.correct(self._connection, hand_id, stored, best)
        self._report.corrected += is_corrected
        self._report.already_stored += not is_corrected
        self._report.no_hero += not has_hero


def _merged(stored: HandHistory, copy: HandHistory) -> HandHistory:
    best = identity.merged(stored, copy)
    try:
        best.replay()
    except HistoryError:
        return stored
    return best


def _agree(ours: str, theirs: str) -> bool:
    try:
        return identity.agree(json.loads(ours), json.loads(theirs))
    except (ValueError, TypeError):
        return False
