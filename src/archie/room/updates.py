"""What each person at a table is sent after every change: the whole table, as they may see it."""

import functools
from collections.abc import Collection, Sequence
from typing import NamedTuple, Required

from pydantic_core import to_json
from typing_extensions import TypedDict

from archie.game.engine.state import LAST_ROUND
from archie.game.rule_sheet import title
from archie.game.rules import Rules
from archie.game.view import View
from archie.room import buys, corrections, ledger, tournament
from archie.room.club import DeviceRequest
from archie.room.commands import Visitor
from archie.room.floor import may_hurry
from archie.room.records import HandRecord, Player
from archie.room.scene import Chair, Own, Scene, line, own_scene, public_scene, turn_up
from archie.room.table import Table
from archie.room.terms import describe

_describe = functools.lru_cache(maxsize=256)(describe)


class TournamentState(TypedDict):
    level: int
    """From 1."""
    seconds_left: float
    running: bool
    next_stakes: str
    rebuy_levels: int
    takes_rebuys: bool
    entry: int
    prizes: list[int]
    """In hundredths, as is the `entry`."""


class TableState(TypedDict):
    """What everyone is told."""

    name: str
    game: str
    stack: int
    buy_ins: tuple[int, int]
    clock: int | None
    bank: int | None
    practice: bool
    club: bool
    blinds: bool
    season: str
    tournament: TournamentState | None
    hand: int
    decision: str
    playing: bool
    paused: bool
    locked: bool
    closed: str | None
    """Why a guest cannot sit down."""
    quick: bool
    approving: bool
    straddles: bool
    muted: bool
    muted_players: list[str]
    ending: bool
    ended: bool
    watching: int
    notices: list[str]
    news: list[tuple[str, str]]
    chat: list[tuple[str, str, float]]
    nets: dict[str, int]
    bought: int
    """By everyone together."""
    paid: int
    """By everyone together, when the night was marked as paid."""
    scene: Scene


class You(TypedDict, total=False):
    """What one person is told. The keys from `name` on are for those who have sat here."""

    host: Required[bool]
    """Whether they run this table."""
    chair: Required[int | None]
    requests: Required[list[tuple[str, str]]]
    """The codes and words of their own, or for the host of all that wait for an answer."""
    name: str
    own: Own | None
    out: bool
    away: bool
    place: str | None
    rebuying: bool
    leaving: bool
    leave_question: str
    straddles: bool
    muted: bool
    showing: bool | None
    """None with no cards that could be shown."""
    alone: bool
    may_hurry: bool
    last_hand: tuple[int, int] | None


class Countdown(TypedDict):
    seconds: float
    """In all, on the clock or in the time bank."""
    banking: bool
    bank: int
    """What follows it."""
    then: str
    """What the table does for the player at the end, such as "stand pat"."""


class Update(TypedDict):
    table: TableState
    you: You
    seconds_left: float | None
    countdown: Countdown | None


class Moment(NamedTuple):
    """What only the dealer knows of a table."""

    online: Collection[str] = ()
    device_requests: Sequence[DeviceRequest] = ()
    notices: Sequence[str] = ()
    seconds_left: float | None = None
    countdown: Countdown | None = None
    uncounted: float | None = None
    """If a tournament's clock is running, the seconds since it was last moved on."""


def common_part(table: Table, now: Moment) -> bytes:
    """An `Update` in JSON, but for `you` and the closing brace. It is written once for all."""
    state, countdown = to_json(_state(table, now)), to_json(now.countdown)
    left = to_json(now.seconds_left)
    return b'{"table":%b,"seconds_left":%b,"countdown":%b' % (state, left, countdown)


def update(table: Table, common: bytes, now: Moment, who: Visitor) -> str:
    return (b'%b,"you":%b}' % (common, to_json(_yours(table, now, who)))).decode()


def _state(table: Table, now: Moment) -> TableState:
    settings, hand, players = table.settings, table.playing, table.players.values()
    moves = len(table.hand.moves) if table.hand else 0
    seated = {player.owner for player in players if player.chair is not None}
    return {
        "name": settings.name,
        "game": _title(hand.rules if hand else table.rules, settings.rules.cap_lifts_heads_up),
        "stack": settings.stack,
        "buy_ins": settings.terms.buy_in_range,
        "clock": settings.clock,
        "bank": settings.bank,
        "practice": settings.practice,
        "club": table.club,
        "blinds": settings.rules.big_blind > 0,
        "season": settings.season,
        "tournament": _tournament(table, now),
        "hand": table.number,
        "decision": table.decision,
        "playing": hand is not None,
        "paused": table.paused,
        "locked": table.locked,
        "closed": table.why_closed,
        "quick": table.quick,
        "approving": table.approving,
        "straddles": table.straddles,
        "muted": table.muted,
        "muted_players": [player.name for player in players if player.muted],
        "ending": table.ending,
        "ended": table.ended,
        "watching": len(set(now.online) - seated),
        "notices": [*now.notices, *_coming(table)],
        "news": [line(note.name, note.words) for note in table.notes if note.moves == moves],
        "chat": list(table.chat),
        "nets": {entry.name: entry.net for entry in ledger.balances(table).values()},
        "bought": sum(player.bought for player in players),
        "paid": sum(max(player.paid, 0) for player in players),
        "scene": _scene(table, now.online),
    }


@functools.lru_cache(maxsize=256)
def _title(rules: Rules, cap_lifts: bool) -> str:
    """A tournament that keeps its cap until two are left is still under the rules chosen."""
    return title(rules.replace(cap_lifts_heads_up=cap_lifts))


def _coming(table: Table) -> list[str]:
    """Changes that nobody should miss."""
    notices = []
    if table.playing and table.changed_at == table.number:
        rules = table.playing.rules
        is_lifted = table.settings.tournament and rules.cap_lifts_heads_up and rules.cap
        lifted = " With two left, there is no cap." if is_lifted else ""
        notices.append(f"New from this hand: {_describe(rules)}.{lifted}")
    if table.next_terms:
        notices.append(f"The game is about to change to {_describe(table.next_terms.rules)}.")
    for correction in table.corrections:
        if correction.after_hand is None:
            notices.append(f"After this hand, the host {corrections.words(table, correction)}.")
    if table.ending and table.playing:
        notices.append("This is the last hand.")
    return notices


def _tournament(table: Table, now: Moment) -> TournamentState | None:
    if (event := table.settings.tournament) is None:
        return None
    level = table.level
    left = 60 * event.minutes * (level + 1) - table.seconds_played - (now.uncounted or 0)
    return {
        "level": level + 1,
        "seconds_left": round(max(left, 0), 2),
        "running": now.uncounted is not None,
        "next_stakes": tournament.rules_at(table.settings.rules, level + 1).stakes,
        "rebuy_levels": event.rebuy_levels,
        "takes_rebuys": table.takes_rebuys,
        "entry": event.entry,
        "prizes": [prize for prize in ledger.prizes(table, event) if prize],
    }


def _on_felt(table: Table) -> HandRecord | None:
    """The hand to draw. One that was played before the table took to cents is cleared away."""
    hand = table.hand
    return hand if hand and hand.rules.decimals == table.settings.rules.decimals else None


def _scene(table: Table, online: Collection[str]) -> Scene:
    scene: Scene = {"chairs": [], "decimals": table.settings.rules.decimals}
    dealt: dict[tuple[int, str], Chair | None] = {}
    if hand := _on_felt(table):
        scene = public_scene(hand.deal, hand.names, table.notes)
        scene["button"] = hand.lineup.button
        for seat in hand.showing if hand.deal.is_over else ():
            turn_up(scene, hand.deal.view(seat))
        places = zip(hand.lineup.chairs, hand.players, strict=True)
        dealt = dict(zip(places, scene["chairs"], strict=True))
    chairs: list[Chair | None] = [None] * table.settings.chairs
    is_playing = table.playing is not None
    for place, player_id in table.seated.items():
        player = table.players[player_id]
        chair = dealt.get((place, player_id)) or {"name": player.name, "stack": player.stack}
        if not is_playing:
            chair["stack"] = player.stack
        chair["bot"], chair["status"] = player.bot, _status(table, player_id, chair, online)
        chairs[place] = chair
    scene["chairs"] = chairs
    return scene


def _status(table: Table, player_id: str, chair: Chair, online: Collection[str]) -> str | None:
    player = table.players[player_id]
    if place := _place(table, player_id):
        return place
    if player.leaving:
        return "Leaving"
    if player.absent:
        return "Away"
    if player.sitting_out and not (table.playing and chair.get("live")):
        return "Sitting out"
    if not player.bot and player.owner not in online:
        return "Offline"
    if not player.stack:
        return "Out of chips"
    return "Waiting" if table.playing and "live" not in chair else None


def _place(table: Table, player_id: str) -> str | None:
    if not table.settings.tournament or not table.hand:
        return None
    if not (table.ended or table.is_out(table.players[player_id])):
        return None
    return f"{tournament.ordinal(tournament.places(table.players)[player_id])} place"


def _yours(table: Table, now: Moment, who: Visitor) -> You:
    player_id, runs_it = table.id_of(who.player), table.is_run_by(who.player)
    mine = [request for request in table.requests if runs_it or request.player_id == player_id]
    requests = [(request.code, buys.words(table, request)) for request in mine] + [
        (request.code, request.words if who.is_host else f"You have asked to be {request.name}.")
        for request in now.device_requests
        if who.is_host or request.asker == who.player
    ]
    if player_id is None:
        return {"host": runs_it, "chair": None, "requests": requests}
    player, hand = table.players[player_id], _on_felt(table)
    seat = hand.seat_of(player_id) if hand else None
    own = showing = view = None
    if hand and seat is not None and hand.lineup.chairs[seat] == player.chair:
        view = hand.deal.view(seat)
        own = own_scene(view, hand.lineup.chairs[seat])
        showing = None if view.shown[seat] else seat in hand.showing
    is_alone = table.people == [player_id]
    return {
        "host": runs_it,
        "chair": player.chair,
        "requests": requests,
        "name": player.name,
        "own": own,
        "out": player.is_away,
        "away": player.absent,
        "place": _place(table, player_id),
        "rebuying": bool(player.rebuying_to) or any(r.player_id == player_id for r in mine),
        "leaving": player.leaving,
        "leave_question": _leave_question(table, player, view),
        "straddles": player.straddles,
        "muted": player.muted,
        "showing": showing,
        "alone": is_alone,
        "may_hurry": is_alone and may_hurry(table, player_id) and table.hurried != table.number,
        "last_hand": player.last_hand,
    }


def _leave_question(table: Table, player: Player, view: View | None) -> str:
    """What leaving now would do, as far as that is certain."""
    going = "give up" if table.settings.tournament and player.stack else "cash out"
    if view is None or (seat := view.seat) is None or view.to_act is None or not view.live[seat]:
        return f"{going.capitalize()}?"
    owes = view.stacks[seat] and view.wagers[seat] < max(view.wagers)
    bettors = [other for other, chips in enumerate(view.stacks) if chips and view.live[other]]
    if not owes and (seat not in bettors or len(bettors) < 2):
        return f"{going.capitalize()} after this hand?"
    if owes or view.round < LAST_ROUND or seat == view.to_act:
        return f"Fold and {going}?"
    return f"Fold if your turn comes, and {going}?"
