"""The table and the hero's seat, from wherever in a line they are said."""

import dataclasses
import re
from collections.abc import Sequence

from archie.errors import ArchieError
from archie.game.amounts import decimals_for
from archie.history.notation import HistoryError
from archie.history.one_line.grammar import BETS, HERO, Clause, Who
from archie.history.one_line.story import NO_SEAT
from archie.history.one_line.table import chips_in, seat_at, seat_names, table_of
from archie.history.one_line.words import LineError
from archie.history.record import HandHistory


def table_in(start: HandHistory, heard: Sequence[Clause]) -> HandHistory:
    """The table and the hero's seat, wherever in the line they are said."""
    settings = [clause for clause in heard if clause.setting]
    amounts = [
        f"{c.size.number:f}" for c in heard if c.size and c.size.unit in ("to", "by", "more")
    ]
    amounts += [
        each
        for c in heard
        if c.verb == "stack"
        for each in re.findall(r"\d*\.\d+\b(?! ?b)", c.word)
    ]
    clause = settings[-1] if settings else Clause("", 0, 0)
    try:
        said = [each.setting for each in settings if each.setting]
        table = table_of(said, start, bool(decimals_for(*amounts)))
        table.start()
        hero = None
        for place, clause in enumerate(heard):
            for who in clause.who:
                if who.kind == "hero" and who.position:
                    seat = (
                        _next_seat(table, heard[:place])
                        if who.position == "next"
                        else seat_at(table, who.position)
                    )
                    if hero not in (None, seat):
                        raise HistoryError("the line puts you in two seats")
                    hero = seat
        is_watching = any(each.lastgroup == "watching" for each in said)
        hero = hero if hero is not None or is_watching else _implied_hero(table, heard)
        table = dataclasses.replace(table, hero=hero)
        for place, clause in enumerate(heard):
            if clause.verb in _TABLE:
                table = _changed(table, clause, heard[:place])
                table.start()
    except ArchieError as error:
        raise TableError(error, clause.start, clause.end) from None
    return table


class TableError(LineError):
    """The table cannot be set, so nothing that is said from here on counts."""


_TABLE = ("stack", "post", "straddle")


def sets_the_table(clause: Clause) -> bool:
    is_seat = clause.target or any(who.kind == "hero" and who.position for who in clause.who)
    return bool(is_seat) or clause.verb in ("set", *_TABLE)


def _next_seat(table: HandHistory, before: Sequence[Clause]) -> int:
    bets = [clause for clause in before if clause.verb in BETS]
    if not bets or not bets[-1].who or not bets[-1].who[-1].position:
        raise HistoryError(NO_SEAT)
    return (seat_at(table, bets[-1].who[-1].position) + 1) % len(table.stacks)


def _implied_hero(table: HandHistory, clauses: Sequence[Clause]) -> int | None:
    """From "I raise the button", from the only seat with cards, or from the order of play."""
    names, named = seat_names(table), set[str]()
    for clause in clauses:
        if clause.who == (HERO,) and clause.target and clause.target not in named:
            return seat_at(table, clause.target)
        named.update(who.position for who in clause.who)
    is_told = any(who.kind == "hero" for clause in clauses for who in clause.who)
    is_known = is_told or table.hero is not None
    holders = {
        seat_at(table, who.position)
        for clause in clauses
        for who in clause.who
        if clause.verb == "hold"
        and who.kind == "seat"
        and (not is_known or "ha" not in clause.word)
    }
    if len(holders) == 1:
        return holders.pop()
    if table.hero is not None:
        return table.hero
    bets = [clause.who[-1] if clause.who else Who("") for clause in clauses if clause.verb in BETS]
    if HERO in bets and (mine := bets.index(HERO)) and bets[mine - 1].position == "SB":
        return seat_at(table, "BB")
    if len(names) == 2 and is_told and bets and bets[0].kind:
        return int(bets[0].kind == "hero")
    return None


def _changed(table: HandHistory, clause: Clause, before: Sequence[Clause]) -> HandHistory:
    who = clause.who[0] if clause.who else None
    if len(clause.who) > 1 or (who and not who.position and who.kind != "hero"):
        raise HistoryError("give this one position, as in 'BB stack 45'")
    seat = seat_at(table, who.position) if who and who.kind != "hero" else table.hero
    if seat is None and (who or clause.verb != "straddle"):
        raise HistoryError(NO_SEAT)
    if clause.verb == "straddle":
        usual = table.opening.may_straddle
        if who and usual not in (None, seat):
            raise HistoryError(f"only {seat_names(table)[usual or 0]} may straddle in a line")
        return dataclasses.replace(table, straddle=table.straddle or True)
    if clause.verb == "post":
        return dataclasses.replace(table, posters=tuple(sorted({*table.posters, seat or 0})))
    if not re.match("stack|start|cover", clause.word) and any(
        (c.verb in BETS and (c.who == clause.who or (c.verb == "raise" and not c.who)))
        or c.verb == "draw"
        for c in before
    ):
        raise HistoryError("give the stack that the hand began with, as in 'BB stack 45'")
    stacks = [
        chips_in(table.rules, clause.word) if s == seat else n for s, n in enumerate(table.stacks)
    ]
    return dataclasses.replace(table, stacks=tuple(stacks))
