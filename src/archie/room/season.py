"""A season: a group's nights, summed by player."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

from archie.room import ledger
from archie.room.commands import Visitor
from archie.room.ledger import Payment
from archie.room.settings import USUAL_SEASON, plain_name
from archie.room.storage import DamagedTableError, Listed
from archie.room.table import Table


@dataclass(slots=True)
class SeasonLine:
    name: str
    """The one that they used last."""
    is_bot: bool
    other_names: list[str] = field(default_factory=list)
    by_night: dict[int, int] = field(default_factory=dict)
    """Their net, by the night's place in `Season.nights`."""
    net: int = 0
    unpaid: int = 0
    """The net of the nights that have not been settled."""


@dataclass(frozen=True, slots=True)
class Night:
    id: str | None
    """The table's, which only the host is told."""
    name: str
    played: float
    ended: bool
    settled: bool


@dataclass(frozen=True, slots=True)
class Season:
    name: str
    decimals: int
    nights: list[Night]
    """Oldest first."""
    standings: list[SeasonLine]
    payments: list[Payment]
    partial: bool
    """Whether nights are left out that the reader did not play in."""
    left_out: list[str]
    """A sentence for each stored table that cannot be read, and may belong here."""


def season(
    name: str, who: Visitor, stored: Sequence[Listed], damaged: Sequence[DamagedTableError] = ()
) -> Season:
    """Sum the games of this season in which a hand was dealt.

    Until the host names a season, it may mix several groups. A guest then sees only their nights.
    """
    games = [
        (table.hand.started.timestamp(), table, ended)
        for table, _, ended in stored
        if table.hand and plain_name(table.settings.season) == plain_name(name)
    ]
    sees_all = who.is_host or name != USUAL_SEASON
    seen = [game for game in games if sees_all or game[1].id_of(who.player)]
    seen.sort(key=lambda game: game[0])
    tables = [table for _, table, _ in seen]
    decimals = max(map(ledger.decimals, tables), default=0)
    standings = _standings(tables, decimals)
    return Season(
        name=name,
        decimals=decimals,
        nights=[
            Night(t.id if who.is_host else None, t.settings.name, played, ended, t.settled)
            for played, t, ended in seen
        ],
        standings=standings,
        payments=ledger.payments({line.name: line.unpaid for line in standings}),
        partial=len(seen) < len(games),
        left_out=list(map(str, damaged)) if who.is_host else [],
    )


def as_csv(summed: Season) -> str:
    def cell(chips: int | None) -> str:
        return "" if chips is None else ledger.cell(chips, summed.decimals)

    nights = [
        f"{datetime.date.fromtimestamp(night.played)} {night.name}" for night in summed.nights
    ]
    rows: list[Sequence[object]] = [("player", "nights", "net", "unpaid", "pays", *nights)]
    for line in summed.standings:
        totals = len(line.by_night), cell(line.net), cell(line.unpaid)
        pays = ledger.debts(line.name, summed.payments, summed.decimals)
        each = (cell(line.by_night.get(night)) for night in range(len(nights)))
        rows.append((ledger.text_cell(line.name), *totals, pays, *each))
    return ledger.csv_text(rows)


def _standings(tables: Sequence[Table], decimals: int) -> list[SeasonLine]:
    """A person is known by their pass, and on a new device by their name."""
    lines: list[SeasonLine] = []
    known: dict[str, SeasonLine] = {}
    for night, table in enumerate(tables):
        balances, scale = ledger.balances(table), 10 ** (decimals - ledger.decimals(table))
        for key in sorted(balances, key=lambda key: table.players[key].owner not in known):
            balance, owner = balances[key], table.players[key].owner
            alias = f"{balance.is_bot} {plain_name(balance.name)}"
            found = (known.get(owner or alias), known.get(alias))
            line = next((line for line in found if line and night not in line.by_night), None)
            if line is None:
                lines.append(line := SeasonLine(balance.name, balance.is_bot))
            known[alias] = known[owner or alias] = line
            names = dict.fromkeys((*line.other_names, line.name))
            line.name = balance.name
            line.other_names = [n for n in names if plain_name(n) != plain_name(line.name)]
            line.by_night[night] = net = scale * balance.net
            line.net += net
            line.unpaid += 0 if table.settled else net
    _tell_apart(lines)
    return sorted(lines, key=lambda line: -line.net)


def _tell_apart(lines: Sequence[SeasonLine]) -> None:
    taken: set[str] = set()
    for line in lines:
        names = (line.name, *(f"{line.name} ({n})" for n in range(2, len(lines) + 1)))
        line.name = next(name for name in names if name not in taken)
        taken.add(line.name)
