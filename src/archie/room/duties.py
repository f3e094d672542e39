"""What a table does next by itself, and how long it waits first."""

from typing import Literal, NamedTuple

from archie.room.table import Table

BOT_PAUSE = 0.7
SHOWDOWN_PAUSE = 7.0
FOLD_PAUSE = 2.0
ABSENT_CLOCK = 5
"""Seconds for a player who is away, until they act again."""
MAX_UNFILED = 20


class Duty(NamedTuple):
    task: Literal["bot", "leaver", "clock", "deal"]
    decision: str
    seconds: float


def next_duty(table: Table, is_watched: bool, pace: float) -> Duty | None:
    """None if the table waits for a person. `pace` scales every pause but the clock."""
    if table.paused or table.ended:
        return None
    is_hurried = table.hurried == table.number
    pace *= 0 if is_hurried else 0.4 if table.quick else 1
    if (actor := table.actor) is not None:
        player, clock = table.players[actor], table.settings.clock
        if player.leaving or player.bot:
            return Duty("leaver" if player.leaving else "bot", table.decision, BOT_PAUSE * pace)
        if player.absent:
            clock = min(clock or ABSENT_CLOCK, ABSENT_CLOCK)
        return None if clock is None else Duty("clock", table.decision, clock)
    if not is_watched or not _wants_a_hand(table) or len(table.unfiled) >= MAX_UNFILED:
        return None
    was_shown = table.hand is not None and any(table.hand.deal.view(None).shown)
    return Duty("deal", table.decision, (SHOWDOWN_PAUSE if was_shown else FOLD_PAUSE) * pace)


def _wants_a_hand(table: Table) -> bool:
    people = table.people
    if people and not any(table.players[person].is_ready for person in people):
        return False
    # Someone alone with bots reads the result for as long as they like.
    is_reading = len(people) == 1 and table.hand is not None and people[0] in table.hand.players
    if is_reading and table.hurried != table.number:
        return False
    return len(table.ready) > 1 or table.orbit.carried > 0
