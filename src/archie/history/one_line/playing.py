"""Play a line's clauses. What has two readings is tried both ways, and stands if one is legal."""

import dataclasses
import re
from collections.abc import Sequence

from archie.cards.notation import ACE
from archie.errors import ArchieError
from archie.history.notation import CALL, FOLD, RAISE, SHOW, HistoryError
from archie.history.one_line.betting import bets, check_then, limped, pass_to
from archie.history.one_line.cards import Remembered, Told
from archie.history.one_line.drawing import (
    check_through,
    draws,
    enter,
    hear_cards,
    require_street,
    show,
    to_draw,
)
from archie.history.one_line.grammar import BETS, DRAWS, Clause
from archie.history.one_line.moves import Moves
from archie.history.one_line.story import Story
from archie.history.one_line.words import LineError
from archie.history.record import HandHistory

_MOST_READINGS = 32


def only_reading(
    table: HandHistory, line: str, clauses: Sequence[Clause], fill: bool, is_whole: bool
) -> Story:
    found: list[tuple[tuple[int, ...], Story]] = []
    errors: list[LineError] = []
    untried: list[tuple[int, ...]] = [()]
    while untried:
        choices = untried.pop()
        story = Story(table, line, clauses, fill, choices)
        try:
            _play(story, is_whole)
            found.append((choices, story))
        except LineError as error:
            errors.append(error)
        untried += [(*choices, *[0] * n, 1) for n in range(len(story.doubts) - len(choices))]
        if len(found) + len(errors) > _MOST_READINGS:
            raise story.doubts[0]
    whole = [each for each in found if not unfinished(each[1].moves)] or found
    if not whole:
        raise max(errors, key=lambda error: error.start)
    first, story = whole[0]
    if story.unsure:
        raise story.unsure
    for choices, other in whole[1:]:
        if other.moves.steps != story.moves.steps:
            pairs = zip((*first, *[0] * len(choices)), (*choices, *[0] * len(first)), strict=True)
            raise story.doubts[next(place for place, (a, b) in enumerate(pairs) if a != b)]
    return story


def unfinished(moves: Moves) -> str:
    """A draw may end the line half told, but only in order and with nothing caught."""
    seat = moves.hand.to_act or 0
    if any(each >= seat or draw.after for each, draw in moves.draws.items()):
        return f"say how many cards {moves.names[seat]} draws"
    return ""


def _play(story: Story, is_whole: bool) -> None:
    moves = story.moves
    try:
        for place, clause in enumerate(story.clauses):
            story.place, moves.span = place, (clause.start, clause.end)
            _obey(story, _with_any_ace(story, clause))
        moves.make_draw()
        if is_whole and any(moves.planned.values()) and not moves.hand.is_over:
            if story.next_of(BETS, max(i for i, c in enumerate(story.clauses) if c.counts[1:])):
                raise HistoryError("some draws are left over: give the betting after each draw")
            check_through(story, 3)
        # Cards speak, and so do those that only "I have ..." gave.
        hero, is_showdown = story.hero or 0, any(step.verb == SHOW for step in moves.steps)
        is_due = is_showdown and story.hero in moves.hand.to_show
        if is_due and len(moves.hand.cards(hero)) < len(moves.cards(hero)) == 5:
            moves.show(hero, None)
    except ArchieError as error:
        cause = re.sub(r"\bp([1-7])\b", lambda p: moves.names[int(p[1]) - 1], str(error))
        raise LineError(cause, *moves.span) from None


def _with_any_ace(story: Story, clause: Clause) -> Clause:
    told = clause.told
    if told and told.may_have_an_ace and story.is_second(f"the {told}", f"A{told}"):
        story.unsure = story.doubts[-1]
        return dataclasses.replace(clause, told=Told((Remembered(ACE), *told.cards)))
    return clause


def _obey(story: Story, clause: Clause) -> None:
    moves, verb = story.moves, clause.verb
    if verb in (*BETS, "check_then", "pass", "limped", "left", "to_act"):
        moves.make_draw()
        require_street(story, moves.hand.round)
    if verb in BETS or (verb == "muck" and moves.is_betting and moves.hand.to_call):
        bets(story, clause)
    elif verb in DRAWS:
        draws(story, clause)
    elif verb in ("get", "hold"):
        hear_cards(story, clause)
    elif verb in ("show", "muck", "scoop", "win"):
        show(story, clause)
    elif verb == "check_then":
        check_then(story, clause)
    elif verb == "pass":
        pass_to(story, clause)
    elif verb in ("to_act", "to_draw"):
        story.is_placed = not story.next_of(BETS)
        if verb == "to_act":
            moves.reach_bet(story.one(clause))
        else:
            to_draw(story, story.one(clause))
    elif verb == "limped":
        limped(story, clause.counts[0])
    elif verb == "left":
        moves.end_betting()
        if len(moves.live) != clause.counts[0]:
            raise HistoryError(f"{len(moves.live)} players are left in the hand")
    elif verb == "only":
        story.only = [story.seat(who) for who in clause.who]
    elif verb == "seat":
        story.seat(clause.who[0])
    elif verb == "street":
        enter(story, clause.counts[0])
    elif verb == "break":
        story.pause = clause.word if story.pause not in ("/", "|") else story.pause
        is_last = clause.end == len(story.line) and clause.word in "/|"
        if is_last and moves.steps[-1].verb in (FOLD, CALL, RAISE):
            moves.end_betting()
