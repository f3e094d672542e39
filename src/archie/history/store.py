"""Every hand that a player has played or imported, in one SQLite file."""

import itertools
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from archie.errors import ArchieError
from archie.history import identity, phh, rows
from archie.history.database import Database, data_folder
from archie.history.fields import from_fields, to_fields
from archie.history.importing import Imported, import_hands
from archie.history.pooling import pool
from archie.history.record import REPAID, HandHistory
from archie.history.replay import Replay
from archie.history.rows import Bookkeeping, DamagedHandError, Mistake
from archie.history.schema import MIGRATIONS, REVIEW_VERSION
from archie.history.selection import EVERY_HAND, LOCAL, Choices, Filter, Order, where

_BATCH = 200
_WORTH_A_NOTICE = 2000

_log = logging.getLogger(__name__)


class UnknownHandError(ArchieError):
    """A hand that is not stored, or is another player's."""


class StoredHand(NamedTuple):
    id: int
    history: HandHistory | None
    """None if the hand is damaged."""
    played: float
    """In Unix time. For a history with no date, when it was stored."""
    cards: str
    """The hero's last cards."""
    net: float | None
    """What the hero won or lost, at face value. None with no hero, or one who is still in."""
    reviewed: bool
    damage: str = ""
    mistakes: int = 0
    cost: float = 0
    """Of the mistakes, in big bets."""


class HandStore:
    """Safe to share between threads, and to open in several processes at once."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.database = Database(Path(folder or data_folder()) / "hands.sqlite3", MIGRATIONS)
        self._index_old_hands()

    def add(
        self,
        history: HandHistory,
        *,
        owner: str = LOCAL,
        table_id: str = "",
        luck: float | None = None,
        is_typed: bool = False,
    ) -> int:
        """Check and keep a hand, and return its id. Adding it again returns the same id.

        `luck` is from `archie.review.luck`, for a hand against bots. It is pooled with others.
        Hands that are typed in can be alike, so one is the same only in every word and card.
        """
        history = _as_read_back(history)
        hand = history.replay()
        row, marks = rows.row_of(history, hand), identity.marks(history)
        sql = "SELECT id, play, checksum FROM hands WHERE owner = ? AND fingerprint = ?"
        with self.database.transaction() as connection:
            for copy in itertools.count():
                key = identity.fingerprint(row.play, marks, copy)
                found = connection.execute(sql, (owner, key)).fetchone()
                if not found:
                    break
                # With another play, that hand has been corrected since.
                is_same = found[2] == row.checksum and "?" not in row.cards
                if found[1] == row.play and (is_same or not is_typed):
                    return int(found[0])
            known = rows.bookkeeping_of(history)
            hand_id = rows.insert(connection, (owner, table_id, key), row, known)
            if luck is not None and row.big_bets is not None and history.hero is not None:
                drew = bool(hand.draw_counts(history.hero))
                pool(connection, hand_id, owner, row, row.big_bets - luck, drew)
        return hand_id

    def add_all(
        self, hands: Iterable[tuple[HandHistory, Replay]], *, owner: str = LOCAL
    ) -> Imported:
        """Keep all the hands of `phh.checked`, or on an error none.

        A hand that is stored already takes whatever its copy here adds or corrects.
        """
        return import_hands(self.database, hands, owner)

    def get(self, hand_id: int, *, owner: str = LOCAL) -> HandHistory:
        return rows.read(hand_id, *self._columns(rows.TEXT, hand_id, owner))

    def replace(self, hand_id: int, history: HandHistory, *, owner: str = LOCAL) -> None:
        """Finish or correct a hand. It keeps its id, and if its play changed loses its review."""
        history = _as_read_back(history)
        with self.database.transaction() as connection:
            rows.correct(connection, hand_id, self.get(hand_id, owner=owner), history)

    def delete(self, *hand_ids: int, owner: str = LOCAL) -> None:
        """Delete all of these hands, or if one is not stored none."""
        with self.database.transaction() as connection:
            for hand_id in dict.fromkeys(hand_ids):
                self._columns("id", hand_id, owner)
                connection.execute("DELETE FROM hands WHERE id = ?", (hand_id,))

    def transfer(self, old: str, new: str) -> None:
        """Give all of one owner's hands to another, but for those that they have already."""
        with self.database.transaction() as connection:
            for table in ("hands", "pools"):
                sql = f"UPDATE OR IGNORE {table} SET owner = ? WHERE owner = ?"
                connection.execute(sql, (new, old))

    def forget(self, owner: str) -> None:
        """Delete all that is kept of one owner."""
        with self.database.transaction() as connection:
            for table in ("hands", "pools"):
                connection.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))

    def count(
        self, *, owner: str = LOCAL, table_id: str | None = None, only: Filter = EVERY_HAND
    ) -> int:
        test, values = where(owner, only, table_id)
        return int(self.database.query(f"SELECT count(*) FROM hands WHERE {test}", *values)[0][0])

    def ids(
        self, *, owner: str = LOCAL, table_id: str | None = None, only: Filter = EVERY_HAND
    ) -> list[int]:
        """In the order stored."""
        test, values = where(owner, only, table_id)
        found = self.database.query(f"SELECT id FROM hands WHERE {test}", *values)
        return sorted(hand_id for (hand_id,) in found)

    def recent(
        self,
        limit: int = 50,
        offset: int = 0,
        *,
        owner: str = LOCAL,
        table_id: str | None = None,
        only: Filter = EVERY_HAND,
        order: Order = "newest",
    ) -> list[StoredHand]:
        """A page of hands: the newest first, or those whose mistakes cost most."""
        test, values = where(owner, only, table_id)
        of_hand = f"FROM mistakes WHERE hand_id = id AND reviewed = {REVIEW_VERSION}"
        cost = f"(SELECT total(cost) {of_hand})"
        first = f"ORDER BY {f'{cost} DESC, ' * (order == 'costliest')}played DESC, id DESC"
        found = self.database.query(
            f"""SELECT id, {rows.TEXT}, played + 0, CAST(cards AS BLOB), net + 0,
            reviewed = {REVIEW_VERSION}, (SELECT count(*) {of_hand}), {cost} FROM hands
            WHERE id IN (SELECT id FROM hands WHERE {test} {first} LIMIT ? OFFSET ?) {first}""",
            *(*values, limit, offset),
        )
        page = []
        for hand_id, text, checksum, played, cards, net, reviewed, *mistakes in found:
            try:
                history, held = rows.read(hand_id, text, checksum), rows.read_held(hand_id, cards)
                stored = StoredHand(
                    hand_id, history, played, held, net, bool(reviewed), "", *mistakes
                )
            except DamagedHandError as error:
                stored = StoredHand(hand_id, None, played, "", None, False, str(error))
            page.append(stored)
        return page

    def choices(self, *, owner: str = LOCAL) -> Choices:
        sql = """SELECT DISTINCT players, place, stakes, house FROM hands
        WHERE owner = ? AND players > 0"""
        games = self.database.query(sql, owner)
        players, tables, stakes, rules = (
            sorted({game[column] for game in games} - {""}) for column in range(4)
        )
        return Choices(tables, stakes, rules, players)

    def neighbours(self, hand_id: int, *, owner: str = LOCAL) -> tuple[int | None, int | None]:
        """The ids of the hands played just before and just after this one."""
        nearest = """(SELECT id FROM hands WHERE owner = ?2 AND (played, id) {0} (
            SELECT played, id FROM hands WHERE id = ?1) ORDER BY played {1}, id {1} LIMIT 1)"""
        sql = f"SELECT {nearest.format('<', 'DESC')}, {nearest.format('>', 'ASC')}"
        older, newer = self.database.query(sql, hand_id, owner)[0]
        return older, newer

    def exported(self, hand_id: int, *, owner: str = LOCAL) -> HandHistory:
        """`get`, with the bookkeeping that gives the hand its place and review in another store."""
        return from_fields(self._exported(hand_id, owner))

    def export(
        self,
        ids: Sequence[int] | None = None,
        *,
        owner: str = LOCAL,
        table_id: str | None = None,
        on_damage: Callable[[DamagedHandError], object] = lambda _: None,
    ) -> Iterator[str]:
        """The text of a `.phhs` file, a hand at a time, by default all in the order stored.

        A damaged hand is left out, and named in a comment.
        """
        numbers = itertools.count(1)
        for hand_id in self.ids(owner=owner, table_id=table_id) if ids is None else ids:
            try:
                yield phh.under_heading(self._exported(hand_id, owner), numbers)
            except DamagedHandError as error:
                on_damage(error)
                yield f"# Stored hand {hand_id} is damaged, and is left out.\n\n"
            except UnknownHandError:
                continue  # It was deleted meanwhile.

    def record_review(
        self,
        hand_id: int,
        mistakes: Iterable[Mistake],
        *,
        owner: str = LOCAL,
        skipped: int = 0,
        of: HandHistory | None = None,
    ) -> None:
        """Mark a hand as reviewed, replacing what an earlier review found.

        `skipped` counts the decisions that were not priced. `of` is the history that was reviewed:
        if the hand has been corrected since, nothing is recorded.
        """
        with self.database.transaction() as connection:
            self._columns("id", hand_id, owner)
            if of is None or of == self.get(hand_id, owner=owner):
                sql = "UPDATE hands SET reviewed = ?, skipped = ? WHERE id = ?"
                connection.execute(sql, (REVIEW_VERSION, skipped, hand_id))
                rows.set_mistakes(connection, hand_id, mistakes)

    def mistakes(self, limit: int = 100, *, owner: str = LOCAL) -> list[tuple[int, Mistake]]:
        """The mistakes of the hands stored last, each with its hand's id.

        Those of an outdated review stay until it is worked out again.
        """
        found = self.database.query(
            """SELECT hand_id, kind, cost, decision FROM mistakes CROSS JOIN hands ON id = hand_id
            WHERE owner = ? ORDER BY hand_id DESC, decision LIMIT ?""",
            *(owner, limit),
        )
        return [(hand_id, Mistake(*mistake)) for hand_id, *mistake in found]

    def unreviewed(self, limit: int = 20, *, owner: str | None = LOCAL) -> list[int]:
        """The ids of the newest finished hands that have a hero and no current review.

        An `owner` of None is everybody.
        """
        found = self.database.query(
            f"""SELECT id FROM hands INDEXED BY hands_to_review
            WHERE reviewed < {REVIEW_VERSION} AND net IS NOT NULL AND (?1 IS NULL OR owner = ?1)
            ORDER BY played DESC, id DESC LIMIT ?2""",
            *(owner, limit),
        )
        return [hand_id for (hand_id,) in found]

    def owner_of(self, hand_id: int) -> str | None:
        found = self.database.query("SELECT owner FROM hands WHERE id = ?", hand_id)
        return str(found[0][0]) if found else None

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exported(self, hand_id: int, owner: str) -> dict[str, Any]:
        columns = f"""{rows.TEXT}, played + 0, earned + 0, variance + 0, reviewed + 0, skipped + 0,
        id IN (SELECT hand_id FROM mistakes)"""
        text, checksum, *kept, has_mistakes = self._columns(columns, hand_id, owner)
        sql = "SELECT kind, cost, decision FROM mistakes WHERE hand_id = ?"
        kept.append(self.database.query(sql, hand_id) if has_mistakes else ())
        return rows.exported(hand_id, text, checksum, Bookkeeping(*kept))

    def _columns(self, columns: str, hand_id: int, owner: str) -> tuple[Any, ...]:
        sql = f"SELECT {columns} FROM hands WHERE id = ? AND owner = ?"
        found = self.database.query(sql, hand_id, owner) if 0 < hand_id < 2**63 else []
        if not found:
            raise UnknownHandError(f"there is no stored hand {hand_id}")
        return tuple(found[0])

    def _index_old_hands(self) -> None:
        """Fill the columns that a migration left empty, in batches, so that others can write."""
        sql = "SELECT id, CAST(phh AS BLOB) FROM hands WHERE players IS NULL ORDER BY id LIMIT ?"
        [(waiting,)] = self.database.query("SELECT count(*) FROM hands WHERE players IS NULL")
        if waiting >= _WORTH_A_NOTICE:
            _log.warning("Bringing %s stored hands up to date. This happens once.", f"{waiting:,}")
        while self.database.query(sql, 1):
            with self.database.transaction() as connection:
                for hand_id, text in connection.execute(sql, (_BATCH,)).fetchall():
                    _index(connection, hand_id, text)


def _index(connection: sqlite3.Connection, hand_id: int, text: bytes) -> None:
    try:
        [(history, hand)] = phh.checked(text.decode(), "a stored hand")
    except ValueError:
        connection.execute("UPDATE hands SET players = 0, checksum = NULL WHERE id = ?", (hand_id,))
        return
    row, marks = rows.row_of(history, hand), identity.marks(history)
    [(play, net)] = connection.execute("SELECT play, net FROM hands WHERE id = ?", (hand_id,))
    rows.update(connection, hand_id, row)
    if REPAID in history.actions[-1:] and net not in (None, row.net):
        _log.warning(
            "Hand %d was paid wrongly from words: it is %g, not %g.", hand_id, row.net or 0, net
        )
    if play:
        return
    if played := history.played:
        connection.execute(
            "UPDATE hands SET played = ? WHERE id = ?", (played.timestamp(), hand_id)
        )
    # A hand that was stored twice stays so: only its owner may delete one.
    for copy in itertools.count():
        key = identity.fingerprint(row.play, marks, copy)
        sql = "UPDATE OR IGNORE hands SET fingerprint = ? WHERE id = ?"
        if connection.execute(sql, (key, hand_id)).rowcount:
            return


def _as_read_back(history: HandHistory) -> HandHistory:
    """This keeps out a hand that could be stored but never opened."""
    return from_fields(to_fields(history))
