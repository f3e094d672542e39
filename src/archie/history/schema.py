"""The hand store's tables, and what makes two hands the same one. Both are kept on disk."""

import functools
import hashlib

from archie.game.rules import Rules
from archie.history.notation import plain_lines
from archie.history.record import HandHistory

MIGRATIONS = (
    """
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        table_id TEXT NOT NULL,
        fingerprint BLOB NOT NULL,
        played REAL NOT NULL,
        position TEXT,
        cards TEXT NOT NULL,
        net INTEGER,
        big_bets REAL,
        phh TEXT NOT NULL,
        UNIQUE (owner, fingerprint)
    );
    CREATE INDEX hands_by_time ON hands (owner, played, id, position, net, big_bets);
    CREATE INDEX hands_by_position ON hands (owner, position, big_bets, net);
    CREATE INDEX hands_by_table ON hands (owner, table_id, played);
    CREATE TABLE reviews (
        hand_id INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        owner TEXT NOT NULL
    );
    CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
    CREATE INDEX mistakes_by_hand ON mistakes (hand_id);
    CREATE INDEX mistakes_by_kind ON mistakes (owner, kind, cost, hand_id)
    """,
)
_WHEN = ("year", "month", "day", "time")


def fingerprint(history: HandHistory) -> bytes:
    """The same for the same hand however it is written. A hand's number stands in for its time."""
    details = history.details
    place = [details.get(name) for name in (("table", "hand") if "hand" in details else _WHEN)]
    table = (history.stacks, history.dead_small_blind, history.posters, history.carried_in)
    hand = f"{_rules_key(history.rules)}{table, history.names, place}{plain_lines(history.actions)}"
    return hashlib.blake2b(hand.encode(), digest_size=16).digest()


@functools.lru_cache(maxsize=256)
def _rules_key(rules: Rules) -> str:
    """Only what differs from the default, so that a rule added later changes no fingerprint."""
    usual = Rules().to_dict()
    return str(sorted(item for item in rules.to_dict().items() if item not in usual.items()))
