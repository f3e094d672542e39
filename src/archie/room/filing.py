"""From a table's hands to hand histories, each holding only what its player saw."""

from collections.abc import Callable

from archie.history import HandHistory, HandStore
from archie.review.luck import luck
from archie.room.records import HandRecord
from archie.room.table import Table


def job(table: Table, store: HandStore) -> Callable[[], dict[str, int]]:
    """The slow work of storing the oldest unfiled hand. It returns each player's id for it."""
    hand = table.unfiled[0]
    copies = {
        player_id: (_history(table, hand, seat), owner)
        for seat, player_id in enumerate(hand.players)
        if (owner := table.players[player_id].owner)
    }
    # Taking the luck out needs every card, so it is only for a person alone with bots.
    table_id, deal = table.id, hand.deal.copy() if len(copies) == 1 else None

    def add(history: HandHistory, owner: str) -> int:
        measured = luck(deal, history.hero) if deal and history.hero is not None else None
        return store.add(history, owner=owner, table_id=table_id, luck=measured)

    return lambda: {player_id: add(*copy) for player_id, copy in copies.items()}


def mark_filed(table: Table, ids: dict[str, int]) -> None:
    hand = table.unfiled.pop(0)
    for player_id, hand_id in ids.items():
        table.players[player_id].last_hand = (hand.number, hand_id)


def _history(table: Table, hand: HandRecord, seat: int | None) -> HandHistory:
    name = table.settings.name + " (tournament)" * bool(table.settings.tournament)
    return HandHistory.from_deal(
        hand.deal, seat, hand.names, table=name, number=hand.number, played=hand.started
    )
