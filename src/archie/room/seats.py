"""Sitting down and leaving."""

import secrets

from archie.room import ending
from archie.room.records import Player
from archie.room.settings import TableError, tidy_text
from archie.room.table import Table

MAX_PLAYERS = 50


def sit(table: Table, newcomer: Player, stack: int, chair: int | None = None) -> str:
    """Seat a player, and return their id. One who has been here keeps their ledger line."""
    name = tidy_text(newcomer.name)
    known = table.id_of(newcomer.owner) if newcomer.owner else table.named(name)
    player = table.players[known] if known else newcomer
    free = [c for c in range(table.settings.chairs) if c not in table.seated]
    if player.chair is not None:
        raise TableError("you already have a seat")
    if table.settings.tournament and table.hand:
        raise TableError("the tournament has started")
    if table.named(name) not in (None, known):
        raise TableError(f"someone here is already called {name}")
    if not free or (chair is not None and chair not in free):
        raise TableError("that seat is not free" if free else "every seat is taken")
    if not known and len(table.players) >= MAX_PLAYERS:
        raise TableError(f"a table's ledger holds at most {MAX_PLAYERS} players")
    table.players[player_id := known or secrets.token_hex(6)] = player
    player.name, player.bot, player.posts = name, newcomer.bot, newcomer.posts
    player.chair = free[0] if chair is None else chair
    player.stack, player.bought = stack, player.bought + stack
    if table.hand or not table.settings.practice:
        table.note(player, f"sits down with {table.amount(stack)}" if stack else "sits down")
    return player_id


def leave(table: Table, player_id: str) -> None:
    """Cash a player out: now, or after the hand that they are in."""
    player = table.players[player_id]
    if player.chair is None:
        return
    player.leaving = True
    if table.in_hand(player_id):
        return
    if not table.playing:
        ending.pay_claims(table)
    table.orbit.vacate(player.chair)
    table.requests = [request for request in table.requests if request.player_id != player_id]
    if not table.settings.tournament:
        table.note(player, f"leaves with {table.amount(player.stack)}")
    elif table.hand:
        table.note(player, "gives up" if player.stack else "leaves")
        player.out_at = player.out_at or (table.number + 1, 0)
    else:
        table.note(player, "withdraws")
        del table.players[player_id]
    player.cashed += player.stack
    player.chair, player.stack, player.rebuying_to = None, 0, None
    player.sitting_out = player.absent = player.leaving = False
    ending.look_for_winner(table)
