"""Every hand that a player has played or imported, in one SQLite file."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

import rtoml

from archie.cards.notation import format_cards
from archie.errors import ArchieError
from archie.game.rules import Rules
from archie.history import phh
from archie.history.database import Database, data_folder
from archie.history.fields import from_fields, in_order, to_fields
from archie.history.record import HandHistory
from archie.history.replay import Replay
from archie.history.schema import MIGRATIONS, fingerprint

LOCAL = "local"
"""The owner of the hands of whoever uses this computer. A guest's owner is their player id."""

_BATCH = 200
_INSERT = """
    INSERT INTO hands (owner, fingerprint, table_id, played, position, cards, net, big_bets, phh)
    SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9
    WHERE NOT EXISTS (SELECT 1 FROM hands WHERE owner = ?1 AND fingerprint = ?2)
"""
_NAME_THE_HERO = """
    UPDATE hands SET position = ?5, cards = ?6, net = ?7, big_bets = ?8, phh = ?9
    WHERE owner = ?1 AND fingerprint = ?2 AND cards = '' AND ?6 != ''
"""


class UnknownHandError(ArchieError):
    """A hand that is not stored, or is another player's."""


class StoredHand(NamedTuple):
    id: int
    history: HandHistory
    played: float
    """In Unix time. For a history with no date, when it was stored."""
    cards: str
    """The hero's last cards."""
    net: int | None
    """The chips that the hero won or lost, or None with no hero or in an unfinished hand."""
    reviewed: bool


class Mistake(NamedTuple):
    kind: str
    """In words fit to show, such as "Calling with too little"."""
    cost: float
    """In big bets."""
    decision: int = 0
    """Its place in `HandHistory.decisions()`."""


class Imported(NamedTuple):
    new: int
    already_stored: int
    no_hero: int
    """How many do not say which player is the owner, and so count toward no results."""

    def __str__(self) -> str:
        words = f"{self.new:,} new hand{'s' * (self.new != 1)}"
        if self.already_stored:
            words += f", {self.already_stored:,} already stored"
        if self.no_hero:
            words += f"; in {self.no_hero:,}, no player is marked as you"
        return words


class HandStore:
    """Safe to share between threads, and to open in several processes at once."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.database = Database(Path(folder or data_folder()) / "hands.sqlite3", MIGRATIONS)

    def add(self, history: HandHistory, *, owner: str = LOCAL, table_id: str = "") -> int:
        """Check and keep a hand, and return its id. Adding it again returns the same id."""
        # Reading it back first keeps out a hand that could be stored but never opened.
        history = from_fields(to_fields(history))
        row = _row(history, history.replay(), owner, table_id)
        with self.database.transaction() as connection:
            connection.execute(_INSERT, row)
            return _id_of(connection, row)

    def add_all(
        self, hands: Iterable[tuple[HandHistory, Replay]], *, owner: str = LOCAL
    ) -> Imported:
        """Keep all the hands of `phh.checked`, or on an error none.

        A stored hand with no hero takes one from its copy here.
        """
        no_hero = 0
        # Checking is slow, so the store is locked only once every hand has passed.
        with self.database.spool() as rows:
            for history, end in hands:
                rows.append(_row(history, end, owner, ""))
                no_hero += history.hero is None
            with self.database.transaction() as connection:
                new = max(connection.executemany(_INSERT, rows).rowcount, 0)
                if new < len(rows):
                    connection.executemany(_NAME_THE_HERO, rows)
        return Imported(new, len(rows) - new, no_hero)

    def get(self, hand_id: int, *, owner: str = LOCAL) -> HandHistory:
        sql = "SELECT phh FROM hands WHERE id = ? AND owner = ?"
        rows = self.database.query(sql, hand_id, owner) if 0 < hand_id < 2**63 else []
        if not rows:
            raise UnknownHandError(f"there is no stored hand {hand_id}")
        return _history(rows[0][0])

    def delete(self, hand_id: int, *, owner: str = LOCAL) -> None:
        with self.database.transaction() as connection:
            self.get(hand_id, owner=owner)
            connection.execute("DELETE FROM hands WHERE id = ?", (hand_id,))

    def count(self, *, owner: str = LOCAL, table_id: str | None = None) -> int:
        where, values = _selection(owner, table_id)
        return int(self.database.query(f"SELECT count(*) FROM hands {where}", *values)[0][0])

    def recent(
        self, limit: int = 50, offset: int = 0, *, owner: str = LOCAL, table_id: str | None = None
    ) -> list[StoredHand]:
        """A page of hands, newest first."""
        where, values = _selection(owner, table_id)
        rows = self.database.query(
            f"""SELECT id, phh, played, cards, net, id IN (SELECT hand_id FROM reviews)
            FROM hands WHERE id IN (
                SELECT id FROM hands {where} ORDER BY played DESC, id DESC LIMIT ? OFFSET ?
            ) ORDER BY played DESC, id DESC""",
            *(*values, limit, offset),
        )
        return [
            StoredHand(hand_id, _history(text), played, cards, net, bool(reviewed))
            for hand_id, text, played, cards, net, reviewed in rows
        ]

    def neighbours(self, hand_id: int, *, owner: str = LOCAL) -> tuple[int | None, int | None]:
        """The ids of the hands played just before and just after this one."""
        nearest = """(SELECT id FROM hands WHERE owner = ?2 AND (played, id) {0} (
            SELECT played, id FROM hands WHERE id = ?1) ORDER BY played {1}, id {1} LIMIT 1)"""
        sql = f"SELECT {nearest.format('<', 'DESC')}, {nearest.format('>', 'ASC')}"
        older, newer = self.database.query(sql, hand_id, owner)[0]
        return older, newer

    def export(self, *, owner: str = LOCAL, table_id: str | None = None) -> Iterator[str]:
        """The text of a `.phhs` file, a hand at a time, in the order stored."""
        texts = self._texts(owner, table_id)
        return phh.under_headings(in_order(rtoml.loads(text)) for text in texts)

    def record_review(
        self, hand_id: int, mistakes: Iterable[Mistake], *, owner: str = LOCAL
    ) -> None:
        """Mark a hand as reviewed, replacing what an earlier review found."""
        rows = [(hand_id, owner, *Mistake(*mistake)) for mistake in mistakes]
        with self.database.transaction() as connection:
            self.get(hand_id, owner=owner)
            connection.execute("DELETE FROM reviews WHERE hand_id = ?", (hand_id,))
            connection.execute("INSERT INTO reviews VALUES (?, ?)", (hand_id, owner))
            connection.executemany("INSERT INTO mistakes VALUES (?, ?, ?, ?, ?)", rows)

    def mistakes(self, limit: int = 100, *, owner: str = LOCAL) -> list[tuple[int, Mistake]]:
        """The mistakes of the hands stored last, each with its hand's id."""
        rows = self.database.query(
            """SELECT hand_id, kind, cost, decision FROM mistakes WHERE owner = ?
            ORDER BY hand_id DESC, decision LIMIT ?""",
            *(owner, limit),
        )
        return [(hand_id, Mistake(*mistake)) for hand_id, *mistake in rows]

    def unreviewed(self, limit: int = 20, *, owner: str = LOCAL) -> list[int]:
        """The ids of the newest finished hands that have a hero and no review."""
        rows = self.database.query(
            """SELECT id FROM hands WHERE owner = ? AND net IS NOT NULL
            AND id NOT IN (SELECT hand_id FROM reviews) ORDER BY played DESC, id DESC LIMIT ?""",
            *(owner, limit),
        )
        return [hand_id for (hand_id,) in rows]

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _texts(self, owner: str, table_id: str | None) -> Iterator[str]:
        where, values = _selection(owner, table_id)
        ids = self.database.query(f"SELECT id FROM hands {where} ORDER BY id", *values)
        for start in range(0, len(ids), _BATCH):
            batch = [hand_id for (hand_id,) in ids[start : start + _BATCH]]
            sql = f"SELECT phh FROM hands WHERE id IN ({', '.join('?' * len(batch))}) ORDER BY id"
            yield from (text for (text,) in self.database.query(sql, *batch))


def big_bet(rules: Rules) -> int:
    """The unit of results. Pot limit and no limit have no big bet, so it is two big blinds."""
    return rules.big_bet if rules.betting == "fixed-limit" else 2 * rules.big_blind


def _row(history: HandHistory, end: Replay, owner: str, table_id: str) -> tuple[Any, ...]:
    hero, played = history.hero, history.played
    position = net = big_bets = None
    if hero is not None and end.is_over:
        position, net = history.position(hero), end.stacks[hero] - history.stacks[hero]
        big_bets = net / big_bet(history.rules)
    return (
        *(owner, fingerprint(history), table_id, played.timestamp() if played else time.time()),
        *(position, "" if hero is None else format_cards(end.holding(hero), " "), net, big_bets),
        rtoml.dumps(to_fields(history)),
    )


def _id_of(connection: sqlite3.Connection, row: tuple[Any, ...]) -> int:
    sql = "SELECT id FROM hands WHERE owner = ? AND fingerprint = ?"
    return int(connection.execute(sql, row[:2]).fetchone()[0])


def _history(text: str) -> HandHistory:
    return from_fields(rtoml.loads(text))


def _selection(owner: str, table_id: str | None) -> tuple[str, tuple[str, ...]]:
    if table_id is None:
        return "WHERE owner = ?", (owner,)
    return "WHERE owner = ? AND table_id = ?", (owner, table_id)
