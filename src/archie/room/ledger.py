"""Who is up, who is down, and who pays whom."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from archie.game.amounts import format_amount
from archie.room import tournament
from archie.room.records import Player
from archie.room.table import Table

MAX_SEARCHED = 14
"""Up to this many players with a balance, the payments are the fewest possible."""


@dataclass(frozen=True, slots=True)
class Balance:
    name: str
    is_bot: bool
    bought: int
    chips: int
    """At the table and cashed out, with a share of any carried pot. In a tournament, the prize."""
    net: int
    unpaid: int
    """What has been won or lost since the night was marked as paid."""
    place: int | None = None
    """In a tournament, once it is known."""


@dataclass(frozen=True, slots=True)
class Payment:
    payer: str
    payee: str
    amount: int


def balances(table: Table) -> dict[str, Balance]:
    """Everyone's result up to the last finished hand, by id. The nets sum to zero."""
    if table.settings.tournament:
        return _in_tournament(table, table.settings.tournament)
    claims, found = table.claims(), {}
    for key, player in table.players.items():
        chips, bought = player.stack + player.cashed + claims.get(key, 0), player.bought
        found[key] = _balance(player, bought, chips)
    return found


def lines(table: Table) -> list[Balance]:
    """Winners first."""
    return sorted(balances(table).values(), key=lambda line: (line.place or 0, -line.net))


def mark_paid(table: Table, on: bool) -> None:
    for key, balance in balances(table).items():
        table.players[key].paid = balance.net if on else 0
    table.settled = on
    table.note(None, "marks the night as paid" if on else "marks the night as not paid")


def is_paid(table: Table) -> bool:
    return table.settled and not any(line.unpaid for line in balances(table).values())


def decimals(table: Table) -> int:
    """Those of the ledger's amounts. A tournament's are entries and prizes, not chips."""
    return 2 if table.settings.tournament else table.settings.rules.decimals


def prizes(table: Table, event: tournament.Tournament) -> list[int]:
    entries = sum(player.bought for player in table.players.values()) // table.settings.stack
    return event.prizes(len(table.players), entries)


def payments(nets: Mapping[str, int]) -> list[Payment]:
    """Square everyone. A group whose nets cancel needs one payment fewer than it has members."""
    nets = {name: net for name, net in nets.items() if net}
    groups = _cancelling_groups(nets) if len(nets) <= MAX_SEARCHED else [nets]
    return [payment for group in groups for payment in _square(group)]


def as_csv(ledger: Sequence[Balance], decimals: int = 0) -> str:
    owed = payments({line.name: line.unpaid for line in ledger})
    has_places = any(line.place for line in ledger)
    rows: list[Sequence[object]] = [
        ("player", "bought_in", "chips", "net", "pays", *["place"] * has_places)
    ]
    for line in ledger:
        amounts = (cell(chips, decimals) for chips in (line.bought, line.chips, line.net))
        pays = debts(line.name, owed, decimals)
        rows.append((text_cell(line.name), *amounts, pays, *[line.place] * has_places))
    return csv_text(rows)


def cell(chips: int, decimals: int) -> str:
    """An amount that a spreadsheet reads as a number."""
    return format_amount(chips, decimals).replace(",", "")


def text_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return "'" * text.startswith(("=", "+", "-", "@")) + text


def debts(name: str, owed: Sequence[Payment], decimals: int) -> str:
    return "; ".join(f"{cell(p.amount, decimals)} to {p.payee}" for p in owed if p.payer == name)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _in_tournament(table: Table, event: tournament.Tournament) -> dict[str, Balance]:
    """Until it is over, everyone is even."""
    places, is_over = tournament.places(table.players), table.ended
    won = tournament.winnings(places, prizes(table, event)) if is_over and table.hand else {}
    found = {}
    for key, player in table.players.items():
        paid = player.bought // table.settings.stack * event.entry
        prize = won.get(key, paid)
        place = places[key] if won or table.is_out(player) else None
        found[key] = _balance(player, paid, prize, place)
    return found


def _balance(player: Player, bought: int, chips: int, place: int | None = None) -> Balance:
    net = chips - bought
    return Balance(player.name, bool(player.bot), bought, chips, net, net - player.paid, place)


def _cancelling_groups(nets: Mapping[str, int]) -> list[dict[str, int]]:
    """Split the players into as many groups that sum to zero as there can be."""
    names = list(nets)
    bits = [1 << place for place in range(len(names))]
    totals = [0]
    for name in names:
        totals += [total + nets[name] for total in totals]
    most = [0] * len(totals)
    for subset in range(1, len(totals)):
        most[subset] = max(most[subset ^ bit] for bit in bits if subset & bit) + (
            not totals[subset]
        )
    groups: list[dict[str, int]] = []
    subset = len(totals) - 1
    while subset:
        if not totals[subset]:
            groups.append({})
        _, bit = max((most[subset ^ bit], bit) for bit in bits if subset & bit)
        name = names[bits.index(bit)]
        groups[-1][name] = nets[name]
        subset ^= bit
    return groups


def _square(group: Mapping[str, int]) -> list[Payment]:
    """The biggest loser pays the biggest winner, until nobody is either."""
    nets, paid = dict(group), []
    while any(nets.values()):
        payer, payee = min(nets, key=nets.__getitem__), max(nets, key=nets.__getitem__)
        amount = min(-nets[payer], nets[payee])
        nets[payer] += amount
        nets[payee] -= amount
        paid.append(Payment(payer, payee, amount))
    return paid
