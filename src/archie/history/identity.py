"""What makes two histories the same hand. The digests are kept on disk, so they must not change.

Two copies of a hand have the same play, and no mark on which they disagree. One may lack marks that
the other has, as when a file was cut short.
"""

import dataclasses
import functools
import hashlib
import json
from typing import TypeAlias

from archie.game import events
from archie.game.rules import Rules
from archie.history.fields import HOUSE_RULES
from archie.history.notation import PartlyShowed
from archie.history.record import HandHistory
from archie.history.replay import Replay

Marks: TypeAlias = dict[str, str]

_PAID_IN = (events.Called, events.Posted)
_SHOWN = (events.Showed, PartlyShowed)
_WHERE = ("venue", "event", "table", "hand")
_WHEN = ("year", "month", "day", "time")


def play(hand: Replay) -> bytes:
    """A digest of the stacks, cards and moves, however they were written."""
    # In hundredths, since a copy may need cents only for its rake.
    cents = 100 // 10**hand.rules.decimals
    moves, shown = [cents * chips for chips in (*hand.starting_stacks, hand.carried_in)], []
    for event in hand.events:
        # A match statement would take twice as long.
        if isinstance(event, events.Private):
            moves += event.seat, len(event.cards), _mask(event.cards)
        elif isinstance(event, _PAID_IN):
            moves += event.seat, cents * event.amount
        elif isinstance(event, events.Raised):
            moves += event.seat, -cents * event.to
        elif isinstance(event, events.Folded):
            moves += event.seat, -1
        elif isinstance(event, _SHOWN):
            shown.append((event.seat, _mask(event.cards)))
    return _digest(f"{moves}{sorted(shown)}".encode())


def marks(history: HandHistory) -> Marks:
    """What tells like hands apart. Usual rules are no mark, as a file may leave them out."""
    details = history.details
    found = {name: str(details[name]) for name in (*_WHERE, *_WHEN) if name in details}
    if any(history.names):
        found["players"] = str(history.names)
    return found | _unusual_rules(history.rules)


def is_labelled(marks: Marks) -> bool:
    """Whether a like hand with the same marks must be this one."""
    return "hand" in marks or "time" in marks


def agree(ours: Marks, theirs: Marks) -> bool:
    """A hand's number stands in for its time."""
    ignored = _WHEN if "hand" in ours and "hand" in theirs else ()
    return all(theirs.get(name, mark) == mark for name, mark in ours.items() if name not in ignored)


def fingerprint(play: bytes, marks: Marks, copy: int = 0) -> bytes:
    """`copy` counts the earlier hands that nothing tells from this one."""
    named = {name: mark for name, mark in marks.items() if "hand" not in marks or name not in _WHEN}
    return _digest(play + json.dumps([named, copy], sort_keys=True).encode())


def merged(stored: HandHistory, copy: HandHistory) -> HandHistory:
    """The stored hand with whatever its copy adds or corrects."""
    keeps_hero = copy.hero is None or (copy.is_hero_guessed and stored.hero is not None)
    had, has = (_unusual_rules(history.rules).keys() for history in (stored, copy))
    told = copy if has > had or (has == had and copy.finishing_stacks) else stored
    return dataclasses.replace(
        told,
        actions=stored.actions if _says_the_same(stored, told) else told.actions,
        names=stored.names if any(stored.names) else copy.names,
        hero=stored.hero if keeps_hero else copy.hero,
        details={**copy.details, **stored.details},
        bookkeeping={},
    )


def _says_the_same(stored: HandHistory, copy: HandHistory) -> bool:
    """Comments are worth keeping, and at a showdown may be what settles it."""
    return stored is copy or (
        (stored.rules, stored.finishing_stacks) == (copy.rules, copy.finishing_stacks)
        and "".join(stored.actions).count("#") >= "".join(copy.actions).count("#")
    )


@functools.lru_cache(maxsize=256)
def _unusual_rules(rules: Rules) -> Marks:
    ours, usual = rules.to_dict(), Rules().to_dict()
    return {f"_{name}": str(ours[name]) for name in HOUSE_RULES if ours[name] != usual[name]}


def _mask(cards: events.MaybeCards) -> int:
    mask = 0
    for card in cards:
        if card is not None:
            mask |= 1 << card
    return mask


def _digest(text: bytes) -> bytes:
    return hashlib.blake2b(text, digest_size=16).digest()
