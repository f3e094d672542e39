"""The usual figures of a player: how often they enter, raise, show down, scoop and miss."""

import enum
import functools
import json
from importlib import resources
from typing import NamedTuple

from archie.game import events
from archie.game.referee import read_hand
from archie.history.replay import Replay
from archie.stats import Estimate

MASTERS_FILE = "master_figures.json"


class Fact(enum.IntFlag):
    """What one player did in one finished hand. The values are kept on disk."""

    DEALT_IN = 0
    ENTERED = 1
    RAISED = 2
    SHOWED_DOWN = 4
    SCOOPED = 8
    MISSED = 16


class Habit(NamedTuple):
    """How often `fact` holds, in the hands where `among` does."""

    name: str
    meaning: str
    fact: Fact
    among: Fact


HABITS = (
    Habit("Enter", "call or raise before the first draw", Fact.ENTERED, Fact.DEALT_IN),
    Habit("Raise", "raise before the first draw", Fact.RAISED, Fact.DEALT_IN),
    Habit("Showdown", "reach the showdown", Fact.SHOWED_DOWN, Fact.DEALT_IN),
    Habit("Scoop", "of showdowns, take the whole pot", Fact.SCOOPED, Fact.SHOWED_DOWN),
    Habit("Miss", "of showdowns, qualify for nothing", Fact.MISSED, Fact.SHOWED_DOWN),
)


def facts(hand: Replay, seat: int) -> Fact:
    found = Fact.DEALT_IN
    for event in hand.events:
        if isinstance(event, events.Discarded):
            break
        if event.seat == seat and isinstance(event, events.Raised):
            found |= Fact.ENTERED | Fact.RAISED
        elif event.seat == seat and isinstance(event, events.Called) and event.amount:
            found |= Fact.ENTERED
    if hand.reached_showdown(seat):
        found |= Fact.SHOWED_DOWN
        if _scooped(hand, seat):
            found |= Fact.SCOOPED
        cards = hand.cards(seat)
        if len(cards) == 5 and not any(r.qualifies for r in read_hand(cards, hand.rules)):
            found |= Fact.MISSED
    return found


@functools.cache
def masters_habits(players: int) -> dict[str, Estimate]:
    """`master`'s figures by name, at a table of so many of itself, if they have been measured."""
    measured = json.loads(resources.files(__package__).joinpath(MASTERS_FILE).read_text("utf-8"))
    figures = measured["players"].get(str(players), {}).get("figures", {})
    return {name: Estimate(*figure) for name, figure in figures.items()}


def _scooped(hand: Replay, seat: int) -> bool:
    """Whether the seat took every pot that it was in. Others may have taken side pots."""
    takings = hand.takings
    if not takings[seat] or takings[seat] == sum(takings):
        return bool(takings[seat]) and not hand.carried_out
    return takings[seat] >= sum(chips for chips, players in hand.pots if seat in players)
