"""How a game ends: a tournament's places and winner, and a carried pot that nobody can play for."""

from collections.abc import Collection

from archie.room import tournament
from archie.room.records import Player
from archie.room.table import Table


def end(table: Table) -> None:
    """End the game: now, or after the hand in progress."""
    table.ending, table.paused = True, False
    table.requests, table.next_terms = [], None
    if not table.playing:
        pay_claims(table)


def abandon(table: Table) -> None:
    """End the game at once. A hand in progress counts as never dealt."""
    table.hand = None if table.playing else table.hand
    end(table)


def pay_claims(table: Table) -> None:
    """Between hands, pay the parts of a carried pot that their claimants cannot play for."""
    if not table.orbit.carried:
        return
    paid = table.orbit.pay_claims(() if table.ending else table.ready)
    why = "missing the next hand" if table.orbit.carried else "which cannot be played for"
    for chair, chips in paid.items():
        player = table.players[table.claimants[chair]]
        table.note(player, f"takes {table.amount(chips)} of the carried pot, {why}")
        player.receive(chips)


def run_clock(table: Table, seconds: float) -> None:
    """Move a tournament's clock on."""
    took_rebuys = table.takes_rebuys
    table.seconds_played += seconds
    if took_rebuys and not table.takes_rebuys:
        table.requests = []
        announce_places(table, [table.players[key] for key in table.seated.values()])
        look_for_winner(table)


def announce_places(table: Table, players: Collection[Player]) -> None:
    if table.settings.tournament:
        places = tournament.places(table.players)
        for player_id, player in table.players.items():
            if player in players and table.is_out(player):
                table.note(player, f"finishes {tournament.ordinal(places[player_id])}")


def look_for_winner(table: Table) -> None:
    if not table.settings.tournament or not table.hand or table.playing or table.ending:
        return
    left = [player for player in table.players.values() if not table.is_out(player)]
    if len(left) < 2:
        end(table)
        for winner in left:
            table.note(winner, "wins the tournament")
