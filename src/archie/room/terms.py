"""Changing the stakes, the rules and the buy-in of a game that is under way."""

from dataclasses import replace

from archie.game.rules import MAX_CHIPS, Rules
from archie.history import telling
from archie.room import buys
from archie.room.settings import TableError, Terms
from archie.room.table import Table

MAX_BOUGHT = MAX_CHIPS // 10
"""All that a table's players have bought. The rest of what a hand can count is left for rebuys."""


def change(table: Table, terms: Terms) -> None:
    """Now, or after the hand in progress."""
    now = table.settings
    if table.ending:
        raise TableError("this is the last hand")
    if now.tournament:
        if terms.rules.decimals != now.rules.decimals:
            raise TableError("a tournament cannot change to cents")
        terms = terms._replace(stack=now.stack, buy_ins=None)
    replace(now, **terms._asdict())
    check_chips(table, terms)
    table.next_terms = terms
    buys.refuse_outside(table, terms)
    if not table.playing:
        take_effect(table)


def check_chips(table: Table, terms: Terms, more: int = 0) -> None:
    """Refuse what would put more chips on the table than a hand under `terms` can count."""
    coming = sum(c.chips for c in table.corrections if c.after_hand is None and not c.giver)
    chips = sum(player.bought for player in table.players.values()) + coming + more
    if chips * 10 ** (terms.rules.decimals - table.settings.rules.decimals) > MAX_BOUGHT:
        raise TableError(f"this table could hold at most {terms.rules.format(MAX_BOUGHT)} in all")


def take_effect(table: Table) -> None:
    """Between hands."""
    if (terms := table.next_terms) is None:
        return
    buys.refuse_outside(table, terms)
    if terms.rules.decimals > table.settings.rules.decimals:
        # In hundredths, a carried pot would divide differently among its claimants.
        if table.orbit.carried:
            return
        _count_in_hundredths(table)
    table.settings, table.next_terms = replace(table.settings, **terms._asdict()), None
    table.note(None, f"changes the game to {describe(table.rules)}")


def describe(rules: Rules) -> str:
    """Such as "10/20 limit, wsop rules, cap: 4"."""
    ante = f" with an ante of {rules.format(rules.ante)}" if rules.ante else ""
    return f"{rules.stakes}{ante}, {telling.house(rules)}"


def _count_in_hundredths(table: Table) -> None:
    for player in table.players.values():
        player.stack *= 100
        player.bought *= 100
        player.cashed *= 100
        player.paid *= 100
    for correction in table.corrections:
        correction.chips *= 100
    for request in table.requests:
        request.stack *= 100
        request.chips = request.chips and 100 * request.chips
