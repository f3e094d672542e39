"""A hand as a row of the store: its PHH text, and the columns that lists and results read."""

import json
import re
import sqlite3
import time
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeGuard

import rtoml

from archie.cards.notation import format_cards
from archie.history import identity, telling
from archie.history.fields import BOOKKEEPING, from_fields, to_fields
from archie.history.habits import facts
from archie.history.notation import HistoryError
from archie.history.record import HandHistory
from archie.history.replay import Replay
from archie.history.schema import REVIEW_VERSION
from archie.history.stakes import face_value


class DamagedHandError(HistoryError):
    """A stored hand that no longer reads as one. It can still be deleted, or imported again."""

    def __init__(self, hand_id: int, cause: object) -> None:
        super().__init__(f"stored hand {hand_id} is damaged: {cause}")


class Mistake(NamedTuple):
    kind: str
    """In words fit to show, such as "Calling with too little"."""
    cost: float
    """In big bets."""
    decision: int = 0
    """Its place in `HandHistory.decisions()`."""


class Row(NamedTuple):
    """The columns that follow from the history alone."""

    phh: str
    checksum: int
    play: bytes
    marks: str
    players: int
    place: str
    stakes: str
    house: str
    position: str | None
    cards: str
    net: float | None
    big_bets: float | None
    facts: int


class Bookkeeping(NamedTuple):
    """What else the store knows of a hand. An export carries it."""

    played: float
    earned: float | None = None
    variance: float | None = None
    """Its pool's, with the luck taken out: see `pooling`."""
    reviewed: int = 0
    """The `REVIEW_VERSION` of its review, or 0."""
    skipped: int = 0
    mistakes: tuple[Mistake, ...] = ()

    def exported(self, is_dated: bool) -> dict[str, Any]:
        fields: dict[str, Any] = {} if is_dated else {"stored": self.played}
        if self.earned is not None:
            fields["without_luck"] = [self.earned, self.variance]
        if self.reviewed:
            fields["review"] = [self.reviewed, self.skipped, *map(list, self.mistakes)]
        return fields


_INSERT = f"""INSERT INTO hands (owner, table_id, fingerprint, played, earned, variance,
    reviewed, skipped, {", ".join(Row._fields)}) VALUES (?{", ?" * (7 + len(Row._fields))})"""
_UPDATE = f"UPDATE hands SET {', '.join(f'{name} = ?' for name in Row._fields)} WHERE id = ?"
TEXT = "CAST(phh AS BLOB), checksum"
"""What to select for `read`. As bytes, since SQLite's module fails on text that is not UTF-8."""


def row_of(history: HandHistory, hand: Replay) -> Row:
    hero, rules = history.hero, history.rules
    position = net = big_bets = None
    done = 0
    if hero is not None and (hand.is_over or hand.has_folded(hero)):
        chips = hand.stacks[hero] - history.stacks[hero]
        position, done = history.position(hero), int(facts(hand, hero))
        net, big_bets = face_value(chips, rules.decimals), chips / rules.cost_unit
    text = rtoml.dumps(to_fields(history, with_bookkeeping=False))
    return Row(
        phh=text,
        checksum=zlib.crc32(text.encode()),
        play=identity.play(hand),
        marks=json.dumps(identity.marks(history)),
        players=hand.seats,
        place=telling.table(history),
        # One game, whether or not a hand of it needed cents.
        stakes=rules.stakes.replace(".00", ""),
        house=telling.house(rules),
        position=position,
        cards="" if hero is None else format_cards(hand.holding(hero), " "),
        net=net,
        big_bets=big_bets,
        facts=done,
    )


def bookkeeping_of(history: HandHistory) -> Bookkeeping:
    """From an export's fields. Any that make no sense are let go, as the hand is whole without."""
    fields, played = history.bookkeeping, history.played
    stored = fields.get("stored")
    undated = stored if _is_number(stored, 2**34) else time.time()
    known = Bookkeeping(played.timestamp() if played else undated)
    match fields.get("without_luck"):
        case [earned, variance] if _is_number(earned) and _is_number(variance) and variance >= 0:
            known = known._replace(earned=earned, variance=variance)
    match fields.get("review"):
        case [int(version), int(skipped), *found] if 0 < version <= REVIEW_VERSION:
            moves = len(history.actions)
            if 0 <= skipped <= moves and all(_is_mistake(entry, moves) for entry in found):
                mistakes = tuple(Mistake(*entry) for entry in found)
                return known._replace(reviewed=version, skipped=skipped, mistakes=mistakes)
    return known


def read(hand_id: int, text: bytes, checksum: int | None) -> HandHistory:
    """Text that is not as it was stored must also replay."""
    try:
        history = from_fields(rtoml.loads(text.decode()))
        if zlib.crc32(text) != checksum:
            history.replay()
    except ValueError as error:
        raise DamagedHandError(hand_id, str(error).split("\n")[0][:200]) from None
    return history


def exported(hand_id: int, text: bytes, checksum: int | None, known: Bookkeeping) -> dict[str, Any]:
    """The fields of an export. Text that is as it was stored needs no checking again."""
    is_whole = zlib.crc32(text) == checksum
    fields = rtoml.loads(text.decode()) if is_whole else to_fields(read(hand_id, text, checksum))
    kept = known.exported({"year", "month", "day"} <= fields.keys())
    actions = fields.pop("actions")
    return (
        fields | {BOOKKEEPING + name: value for name, value in kept.items()} | {"actions": actions}
    )


def read_held(hand_id: int, cards: bytes) -> str:
    if not re.fullmatch(rb"(?:(?:[2-9TJQKA][cdhs]|\?\?) ?){0,5}", cards):
        raise DamagedHandError(hand_id, "its cards cannot be read")
    return cards.decode()


def insert(
    connection: sqlite3.Connection, key: tuple[str, str, bytes], row: Row, known: Bookkeeping
) -> int:
    """`key` is the owner, the table's id and the fingerprint."""
    hand_id = connection.execute(_INSERT, (*key, *known[:-1], *row)).lastrowid or 0
    if known.mistakes:
        set_mistakes(connection, hand_id, known.mistakes)
    return hand_id


def update(connection: sqlite3.Connection, hand_id: int, row: Row) -> None:
    connection.execute(_UPDATE, (*row, hand_id))


def correct(
    connection: sqlite3.Connection, hand_id: int, old: HandHistory | None, new: HandHistory
) -> None:
    """Put `new` in the place of `old`. Its review and luck stay only while they still hold.

    So does its fingerprint, so that importing the hand as it was does not bring it back.
    """
    row = row_of(new, new.replay())
    [(play,)] = connection.execute("SELECT play FROM hands WHERE id = ?", (hand_id,))
    if old is None or (old.hero, old.rules, play) != (new.hero, new.rules, row.play):
        sql = """UPDATE hands SET pool = NULL, earned = NULL, variance = NULL, reviewed = 0,
        skipped = 0 WHERE id = ?"""
        connection.execute(sql, (hand_id,))
        set_mistakes(connection, hand_id, ())
    if played := new.played:
        connection.execute(
            "UPDATE hands SET played = ? WHERE id = ?", (played.timestamp(), hand_id)
        )
    update(connection, hand_id, row)


def set_mistakes(connection: sqlite3.Connection, hand_id: int, found: Iterable[Mistake]) -> None:
    connection.execute("DELETE FROM mistakes WHERE hand_id = ?", (hand_id,))
    rows = [(hand_id, *Mistake(*mistake)) for mistake in found]
    connection.executemany("INSERT INTO mistakes VALUES (?, ?, ?, ?)", rows)


def _is_number(value: object, most: float = 1e9) -> TypeGuard[float]:
    return isinstance(value, int | float) and abs(value) <= most


def _is_mistake(entry: object, moves: int) -> bool:
    match entry:
        case [str(kind), cost, int(decision)]:
            return len(kind) <= 200 and _is_number(cost) and 0 <= decision < moves
    return False
