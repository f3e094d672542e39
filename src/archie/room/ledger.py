"""Who is up, who is down, and who pays whom."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from archie.room.table import Table

MAX_SEARCHED = 14
"""Up to this many players with a balance, the payments are the fewest possible."""


@dataclass(frozen=True, slots=True)
class Balance:
    name: str
    is_bot: bool
    bought: int
    chips: int
    """At the table and cashed out, with a share of any carried pot."""
    net: int


@dataclass(frozen=True, slots=True)
class Payment:
    payer: str
    payee: str
    amount: int


def lines(table: Table) -> list[Balance]:
    """Everyone's result up to the last finished hand, winners first. The nets sum to zero."""
    claims, found = table.claims(), []
    for player_id, player in table.players.items():
        chips = player.stack + player.cashed + claims.get(player_id, 0)
        line = Balance(player.name, bool(player.bot), player.bought, chips, chips - player.bought)
        found.append(line)
    return sorted(found, key=lambda line: -line.net)


def payments(ledger: Sequence[Balance]) -> list[Payment]:
    """Square everyone. A group whose nets cancel needs one payment fewer than it has members."""
    nets = {line.name: line.net for line in ledger if line.net}
    groups = _cancelling_groups(nets) if len(nets) <= MAX_SEARCHED else [nets]
    return [payment for group in groups for payment in _square(group)]


def as_csv(ledger: Sequence[Balance]) -> str:
    owed, text = payments(ledger), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("player", "bought_in", "chips", "net", "pays"))
    for line in ledger:
        pays = "; ".join(f"{p.amount} to {p.payee}" for p in owed if p.payer == line.name)
        # A spreadsheet would run a name that starts like a formula.
        name = "'" * line.name.startswith(("=", "+", "-", "@")) + line.name
        writer.writerow((name, line.bought, line.chips, line.net, pays))
    return text.getvalue()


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
