"""What each person at a table is sent after every change: the whole table, as they may see it."""

import functools
from collections.abc import Collection, Sequence
from typing import Any

from pydantic_core import to_json

from archie.game.sheet import title
from archie.room import ledger
from archie.room.commands import Visitor, may_hurry
from archie.room.records import Player
from archie.room.scene import Json, line, own_scene, public_scene
from archie.room.table import Table

_title = functools.lru_cache(maxsize=256)(title)


def common_part(table: Table, online: Collection[str], notices: Sequence[str]) -> bytes:
    """The JSON that is the same for everyone."""
    hand, settings = table.hand, table.settings
    scene: Any = public_scene(hand.deal, hand.names, table.notes) if hand else {"chairs": []}
    places = zip(hand.lineup.chairs, hand.players, strict=True) if hand else ()
    dealt = dict(zip(places, scene["chairs"], strict=True))
    chairs: list[Json | None] = [None] * settings.chairs
    for chair, player_id in table.seated.items():
        player = table.players[player_id]
        in_hand = dealt.get((chair, player_id))
        shown = {"name": player.name, "stack": player.stack} | (in_hand or {})
        if not table.playing:
            shown["stack"] = player.stack
        status = _status(player, player_id in online, bool(hand and not in_hand))
        if status == "Sitting out" and table.playing and in_hand and in_hand["live"]:
            status = None
        chairs[chair] = shown | {"bot": player.bot, "status": status}
    moves = len(hand.moves) if hand else 0
    return to_json(
        {
            "name": settings.name,
            "game": _title(settings.rules),
            "stack": settings.stack,
            "clock": settings.clock,
            "practice": settings.practice,
            "hand": table.number,
            "decision": table.decision,
            "playing": table.playing is not None,
            "paused": table.paused,
            "locked": table.locked,
            "quick": table.quick,
            "ending": table.ending,
            "ended": table.ended,
            "watching": len(set(online).difference(table.people)),
            "notices": notices,
            "news": [line(note.name, note.words) for note in table.notes if note.moves == moves],
            "nets": {entry.name: entry.net for entry in ledger.lines(table)},
            "scene": scene | {"chairs": chairs, "button": hand and hand.lineup.button},
        }
    )


def update(table: Table, common: bytes, who: Visitor, seconds_left: float | None) -> str:
    you = to_json({"host": who.is_host} | _yours(table, who.browser))
    message = b'{"table":%b,"you":%b,"seconds_left":%b}' % (common, you, to_json(seconds_left))
    return message.decode()


def _yours(table: Table, player_id: str) -> Json:
    player = table.players.get(player_id)
    if player is None:
        return {"chair": None}
    own = None
    seat = table.hand.seat_of(player_id) if table.hand else None
    if table.hand and seat is not None and table.hand.lineup.chairs[seat] == player.chair:
        own = own_scene(table.hand.deal.view(seat), table.hand.lineup.chairs[seat])
    return {
        "name": player.name,
        "chair": player.chair,
        "own": own,
        "out": player.sitting_out or player.absent,
        "away": player.absent,
        "rebuying": player.rebuying,
        "leaving": player.leaving,
        "alone": table.people == [player_id],
        "may_hurry": may_hurry(table, player_id) and table.hurried != table.number,
        "last_hand": player.last_hand,
    }


def _status(player: Player, is_online: bool, is_undealt: bool) -> str | None:
    if player.leaving:
        return "Leaving"
    if player.absent or player.sitting_out:
        return "Away" if player.absent else "Sitting out"
    if not player.bot and not is_online:
        return "Offline"
    if not player.stack:
        return "Out of chips"
    return "Waiting" if is_undealt else None
