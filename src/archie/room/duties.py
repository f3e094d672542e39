"""What a table does next by itself, and how long it waits first."""

from typing import Literal, NamedTuple

from archie.room.records import Player
from archie.room.table import Table

BOT_PAUSE = 0.7
SHOWDOWN_PAUSE = 7.0
FOLD_PAUSE = 2.0
SHOWING_PAUSE = 4.0
"""After a person wins unseen among other people, and may care to show."""
ABSENT_CLOCK = 5
"""Seconds for a player who is away, until they act again."""
MAX_UNFILED = 20


class Duty(NamedTuple):
    task: Literal["bot", "leaver", "clock", "bank", "deal"]
    decision: str
    seconds: float


def next_duty(table: Table, is_watched: bool, pace: float) -> Duty | None:
    """None if the table waits for a person. `pace` scales every pause but the clock."""
    if table.paused or table.ended:
        return None
    pace *= _haste(table)
    if (actor := table.actor) is not None:
        return _turn(table, table.players[actor], BOT_PAUSE * pace)
    if not is_watched or not _wants_a_hand(table) or len(table.unfiled) >= MAX_UNFILED:
        return None
    return Duty("deal", table.decision, _time_to_look(table) * pace)


def clock_runs(table: Table, is_watched: bool) -> bool:
    """A tournament's levels rise only while it is being played."""
    is_on = table.hand is not None and not table.paused and not table.ending
    return is_on and is_watched and table.settings.tournament is not None


def _turn(table: Table, player: Player, pause: float) -> Duty | None:
    clock = table.settings.clock
    if player.leaving or player.dealt_away:
        return Duty("leaver", table.decision, pause)
    if player.bot:
        return Duty("bot", table.decision, pause)
    if player.absent:
        return Duty("clock", table.decision, min(clock or ABSENT_CLOCK, ABSENT_CLOCK))
    if clock and table.banking == table.decision:
        return Duty("bank", table.decision, table.bank_of(player))
    return None if clock is None else Duty("clock", table.decision, clock)


def _haste(table: Table) -> float:
    if table.hurried == table.number:
        return 0
    people = (table.players[person] for person in table.people)
    if table.settings.tournament and table.people and all(map(table.is_out, people)):
        return 0.1
    return 0.4 if table.quick else 1


def _time_to_look(table: Table) -> float:
    if (hand := table.hand) is None:
        return FOLD_PAUSE
    view = hand.deal.view(None)
    if hand.showing or any(view.shown):
        return SHOWDOWN_PAUSE
    people = table.people
    may_show = len(people) > 1 and hand.players[view.live.index(True)] in people
    return SHOWING_PAUSE if may_show else FOLD_PAUSE


def _wants_a_hand(table: Table) -> bool:
    people, ready = table.people, table.ready
    in_play = [person for person in people if table.players[person].chair in ready]
    if people and not in_play and not table.settings.tournament:
        return False
    # Someone alone with bots reads the result for as long as they like.
    if len(people) == 1 and table.hand and people[0] in table.hand.players:
        is_done = table.hurried == table.number or table.is_out(table.players[people[0]])
        if not is_done:
            return False
    return len(ready) > 1 or table.orbit.carried > 0
