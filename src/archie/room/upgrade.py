"""Bring the tables that Archie stored before it had a club up to date."""

import contextlib
import json
import sqlite3
from typing import Any

from archie.room import ledger
from archie.room.records import Player
from archie.room.settings import plain_name
from archie.room.table import Table, decode, encode


def to_the_club(connection: sqlite3.Connection) -> None:
    """A damaged table is left as it is."""
    tables = []
    for [state] in connection.execute("SELECT CAST(state AS BLOB) FROM tables").fetchall():
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads(state)
            tables.append(_upgraded(stored))
            unfinished = [(old, new) for _, old, new in stored.get("handovers", ())]
            connection.executemany("REPLACE INTO handovers VALUES (?, ?)", unfinished)
    _join_namesakes(tables)
    connection.executemany(
        "UPDATE tables SET state = ?, unfiled = ? WHERE id = ?",
        [(encode(table), len(table.unfiled), table.id) for table in tables],
    )


def _upgraded(stored: dict[str, Any]) -> Table:
    is_tournament = bool(stored["settings"].get("tournament"))
    stored["requests"] = [request for request in stored.get("requests", ()) if request["stack"]]
    for player in stored["players"].values():
        if player.get("rebuying"):
            player["rebuying_to"] = player.get("rebuying_to") or stored["settings"]["stack"]
        player["dealt_away"] = is_tournament and player["sitting_out"]
    table = decode(json.dumps(stored).encode())
    table.straddles = table.straddles and not is_tournament
    table.began = table.hand.started if table.hand else None
    table.next_terms = None if table.ending else table.next_terms
    if table.settled:
        for key, balance in ledger.balances(table).items():
            table.players[key].paid = balance.net
    return table


def _join_namesakes(tables: list[Table]) -> None:
    """Seasons used to know a player on a new device by name. Keep the lines that this gave."""
    known: dict[tuple[str, str], str] = {}
    lines: dict[tuple[str, str], list[Player]] = {}
    nights = [table for table in tables if table.began and not table.settings.practice]
    for table in sorted(nights, key=lambda table: table.began.timestamp() if table.began else 0):
        season, tonight = plain_name(table.settings.season), set()
        people = [player for player in table.players.values() if player.owner]
        for player in sorted(people, key=lambda player: (season, player.owner) not in known):
            keys = (season, player.owner or ""), (season, f"called {plain_name(player.name)}")
            found = (known[key] for key in keys if key in known and known[key] not in tonight)
            line = next(found, player.owner or "")
            known |= dict.fromkeys(keys, line)
            tonight.add(line)
            lines.setdefault((season, line), []).append(player)
    for (_, line), players in lines.items():
        if len({player.owner for player in players}) > 1:
            for player in players:
                player.counts_as = line
