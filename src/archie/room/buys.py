"""Buying chips, with the host's leave where that is needed."""

import secrets

from archie.game.amounts import format_amount
from archie.room.records import Player, Request
from archie.room.settings import TableError, Terms
from archie.room.table import Table


def top_up(table: Table, player_id: str, stack: int, most: int | None = None) -> None:
    """Make a player's chips up to `stack`, by at `most` so many: now, or after their hand."""
    player = table.players[player_id]
    _check(table, player)
    if table.in_hand(player_id):
        player.rebuying_to, player.rebuying_most = stack, most
        return
    player.rebuying_to = None
    if (chips := min(stack - player.stack, most or stack)) > 0:
        table.note(player, f"buys {table.amount(chips)} more")
        player.stack += chips
        player.bought += chips
        player.out_at = None


def restock_bots(table: Table) -> None:
    for player_id in table.seated.values():
        player = table.players[player_id]
        if player.bot and not player.stack and not player.leaving and table.takes_rebuys:
            top_up(table, player_id, table.settings.stack)


def ask(table: Table, player_id: str, stack: int) -> None:
    """Ask the host for a top-up. It replaces the player's last request."""
    player, hand = table.players[player_id], table.playing
    _check(table, player)
    seat = hand.seat_of(player_id) if hand else None
    behind = player.stack if hand is None or seat is None else hand.deal.stacks[seat]
    if behind >= stack:
        raise TableError(f"you already have {table.amount(behind)}")
    codes = {str(number) for number in range(100, 1000)} - {r.code for r in table.requests}
    others = [request for request in table.requests if request.player_id != player_id]
    table.requests = [*others, Request(player_id, stack, stack - behind, secrets.choice([*codes]))]


def answer(table: Table, code: str, yes: bool) -> None:
    request = next((request for request in table.requests if request.code == code), None)
    if request is None:
        raise TableError("that request is no longer waiting")
    if yes:
        top_up(table, request.player_id, request.stack, request.chips)
    else:
        table.note(None, f"refuses chips for {table.players[request.player_id].name}")
    table.requests.remove(request)


def words(table: Table, request: Request) -> str:
    """What the host is asked, with the sum that would change hands."""
    player, most = table.players[request.player_id], request.chips or request.stack
    if event := table.settings.tournament:
        return f"{player.name} asks to rebuy for {format_amount(event.entry, 2)}."
    if table.in_hand(request.player_id):
        return f"{player.name} asks to buy up to {table.amount(most)} more after this hand."
    chips = table.amount(max(min(request.stack - player.stack, most), 0))
    return f"{player.name} asks to buy {f'{chips} more' if player.bought else f'in for {chips}'}."


def refuse_outside(table: Table, terms: Terms) -> None:
    """Refuse the buys that are waiting, and that these new terms would not allow."""
    scale = 10 ** (terms.rules.decimals - table.settings.rules.decimals)
    least, most = terms.buy_in_range

    def is_refused(player: Player, stack: int | None) -> bool:
        if stack is None or least <= scale * stack <= most:
            return False
        table.note(player, f"is refused a buy to {table.amount(stack)}: the buy-in has changed")
        return True

    table.requests = [
        r for r in table.requests if not is_refused(table.players[r.player_id], r.stack)
    ]
    for player in table.players.values():
        if is_refused(player, player.rebuying_to):
            player.rebuying_to = None


def _check(table: Table, player: Player) -> None:
    if table.settings.tournament and not (table.takes_rebuys and player.out_at):
        raise TableError(
            "a rebuy is for a player with no chips left"
            if table.takes_rebuys
            else "this tournament takes no more rebuys"
        )
