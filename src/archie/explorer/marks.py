"""What if: all that a user says of a player, in a form that an address can hold."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from archie.arrays import Flags
from archie.cards.classes import CLASSES
from archie.errors import ArchieError, whole
from archie.explorer.typed_ranges import hands_in_range
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import Rules
from archie.game.view import View
from archie.search.opponents import Table, styles_at
from archie.search.reads import Lock, Read, Reads
from archie.search.solving import MOST_POTS
from archie.values.kinds import MADE, final_groups, hand_groups

EVERY_HAND = "every hand"


@dataclass(frozen=True)
class GroupLock:
    """Fixes what a group of hands does, all through one betting round or draw."""

    hands: str
    """The name of a group, one of `MADE`, or `EVERY_HAND`."""
    round: int
    drawing: bool
    facing_bet: bool
    mix: tuple[float, ...]
    """The chances to fold, call and raise, or to draw none to five cards."""


@dataclass(frozen=True)
class TypedRange:
    text: str
    round: int
    """The betting round at whose start the player holds it."""


@dataclass(frozen=True)
class Mark:
    seat: int
    style: str | None = None
    locks: tuple[GroupLock, ...] = ()
    range: TypedRange | None = None


def reads_of(marks: Sequence[Mark], view: View) -> Reads:
    seats = [whole("a marked seat", mark.seat, 0, len(view.stacks) - 1) for mark in marks]
    if len(set(seats)) < len(seats):
        raise ArchieError("a seat may be marked only once")
    behind = sorted(stack for stack, live in zip(view.stacks, view.live, strict=True) if live)
    is_free = view.rules.betting != "fixed-limit" and any(mark.range for mark in marks)
    if is_free and len(behind) > 1 and behind[-2] > MOST_POTS * view.pot:
        raise ArchieError(
            f"in {view.rules.betting.replace('-', ' ')}, typed ranges are solved with stacks of up "
            f"to {MOST_POTS} pots: here {view.rules.format(MOST_POTS * view.pot)}"
        )
    return {mark.seat: _read(mark, view.rules) for mark in marks}


def at_table(table: Table, marks: Sequence[Mark], view: View) -> tuple[Mark, ...]:
    """`marks`, with the table's style for every opponent who has no other."""
    styles, marked = styles_at(table, view), {mark.seat for mark in marks}
    everyone = [*marks, *(Mark(seat) for seat in styles if seat not in marked)]
    return tuple(dataclasses.replace(x, style=x.style or styles.get(x.seat)) for x in everyone)


def typed_only(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """The typed ranges, played soundly, and nothing else that is marked."""
    return tuple(Mark(mark.seat, "sound", range=mark.range) for mark in marks if mark.range)


def _read(mark: Mark, rules: Rules) -> Read:
    locks = [
        Lock(_hands(lock, rules), lock.round, lock.drawing, lock.facing_bet, lock.mix)
        for lock in mark.locks
    ]
    if mark.range is None:
        return Read(mark.style, locks)
    round_ = whole("a range's round", mark.range.round, 0, LAST_ROUND)
    hands = hands_in_range(mark.range.text, rules.showdown_rules, LAST_ROUND - round_)
    return Read(mark.style, locks, hands, round_)


def _hands(lock: GroupLock, rules: Rules) -> Flags:
    groups = (final_groups if lock.round == LAST_ROUND else hand_groups)(rules)
    chosen = [lock.hands in (*each, EVERY_HAND) for each in zip(*groups[:2], strict=True)]
    if not any(chosen):
        names = ", ".join([EVERY_HAND, *MADE, *groups.names])
        raise ArchieError(f"{lock.hands[:40]!r} is not a group of hands here: choose {names}")
    flags: Flags = np.array(chosen)[groups.of_class[:CLASSES]]
    return flags
