"""A season: a group's nights, summed by player."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from archie.history import LOCAL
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
    """The part of it that has not been marked as paid."""


@dataclass(frozen=True, slots=True)
class Night:
    id: str | None
    """The table's, which only the host is told."""
    name: str
    played: float
    """When its first hand was dealt."""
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
    """Whether nights are left out that the reader did not play in. The payments count them too."""
    left_out: list[str]
    """A sentence for each stored table that cannot be read, and may belong here."""


@dataclass(frozen=True, slots=True)
class _Game:
    table: Table
    played: float
    ended: bool
    lines: dict[str, str]
    """Each player's line of the season, by their id at the table."""


def season(
    name: str,
    who: Visitor,
    stored: Sequence[Listed],
    damaged: Sequence[DamagedTableError] = (),
    *,
    is_member: bool = False,
) -> Season:
    """Sum the games of this season in which a hand was dealt.

    Until the host names a season, it may mix several groups, so each has its own payments. A guest
    then sees only the nights that they played, and a member those of the club too.
    """
    games = list(_games(name, stored))
    is_named = plain_name(name) != plain_name(USUAL_SEASON)
    sees_all = who.is_host or (is_named and any(g.table.id_of(who.player) for g in games))
    seen = [
        game
        for game in games
        if sees_all or game.table.id_of(who.player) or (is_member and game.table.club)
    ]
    seen_ids = {game.table.id for game in seen}
    groups = [games] if is_named else _groups(games)
    groups = [group for group in groups if any(game.table.id in seen_ids for game in group)]
    counted = sorted((game for group in groups for game in group), key=lambda game: game.played)
    decimals = max((ledger.decimals(game.table) for game in counted), default=0)
    names = _told_apart(_lines(counted, decimals))
    standings = _lines(seen, decimals)
    for key, line in standings.items():
        line.name = names[key]
    owed = (
        {names[key]: line.unpaid for key, line in _lines(group, decimals).items()}
        for group in groups
    )
    known = {line.name for line in standings.values()}
    reader = {names[g.lines[own]] for g in seen if (own := g.table.id_of(who.player))}
    return Season(
        name=name,
        decimals=decimals,
        nights=[_night(game, who) for game in seen],
        standings=sorted(standings.values(), key=lambda line: -line.net),
        payments=[
            payment
            for nets in owed
            for payment in ledger.payments(nets)
            if (parties := {payment.payer, payment.payee}) <= known or parties & reader
        ],
        partial=len(seen) < len(counted),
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


def _games(name: str, stored: Sequence[Listed]) -> Iterator[_Game]:
    """Oldest first. A person has one line, and a bot one for its name."""
    nights = [
        (table.began.timestamp(), table, ended)
        for table, _, ended in stored
        if table.began and table.hand and plain_name(table.settings.season) == plain_name(name)
    ]
    line_of = {
        p.owner: p.counts_as for _, t, _ in nights for p in t.players.values() if p.counts_as
    }
    for played, table, ended in sorted(nights, key=lambda night: night[0]):
        lines: dict[str, str] = {}
        for key, player in table.players.items():
            person = player.owner or f"bot {plain_name(player.name)}"
            line = player.counts_as or line_of.get(person, person)
            # Two who sat at one table are two people, whatever an upgrade took them for.
            lines[key] = key if line in lines.values() else line
        yield _Game(table, played, ended, lines)


def _groups(games: Sequence[_Game]) -> list[list[_Game]]:
    """Nights are one group's if they share a person other than the host."""
    groups: list[tuple[set[str], list[_Game]]] = []
    for game in games:
        players = game.table.players
        people = {game.lines[key] for key in players if players[key].owner not in (None, LOCAL)}
        joined = [group for group in groups if group[0] & people]
        groups = [group for group in groups if not group[0] & people]
        nights = [night for _, earlier in joined for night in earlier]
        groups.append((people.union(*(others for others, _ in joined)), [*nights, game]))
    return [nights for _, nights in groups]


def _lines(games: Sequence[_Game], decimals: int) -> dict[str, SeasonLine]:
    lines: dict[str, SeasonLine] = {}
    for night, game in enumerate(games):
        scale = 10 ** (decimals - ledger.decimals(game.table))
        for key, balance in ledger.balances(game.table).items():
            line = lines.setdefault(game.lines[key], SeasonLine(balance.name, balance.is_bot))
            names = dict.fromkeys((*line.other_names, line.name))
            line.name = balance.name
            line.other_names = [n for n in names if plain_name(n) != plain_name(line.name)]
            line.by_night[night] = scale * balance.net
            line.net += scale * balance.net
            line.unpaid += scale * balance.unpaid
    return lines


def _told_apart(lines: dict[str, SeasonLine]) -> dict[str, str]:
    names: dict[str, str] = {}
    for key, line in lines.items():
        numbered = (line.name, *(f"{line.name} ({n})" for n in range(2, len(lines) + 1)))
        names[key] = next(name for name in numbered if name not in names.values())
    return names


def _night(game: _Game, who: Visitor) -> Night:
    table = game.table
    link = table.id if who.is_host else None
    return Night(link, table.settings.name, game.played, game.ended, ledger.is_paid(table))
