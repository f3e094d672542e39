"""Two typed ranges, heads-up, as a point that the search re-solves like any other."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from archie.errors import ArchieError, whole
from archie.explorer.board import played
from archie.explorer.marks import Mark, TypedRange, reads_of
from archie.explorer.point import Point
from archie.explorer.ranges import Ranges, ranges_at
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import Rules
from archie.history import HandHistory, one_line
from archie.history.one_line.table import USUAL_STACK
from archie.parallel import Progress
from archie.search.solving import MOST_POTS

# A decision is listed if play gets there this often: in the first betting round, and after it.
_OFTEN, _OFTEN_LATER = 0.005, 0.1
_MOST_DECISIONS = 24


class Duel(NamedTuple):
    """Seat 0 holds the first range, and acts first."""

    point: Point
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class SolvedDecision:
    after: list[str]
    """The moves that lead to it, such as ["Check", "Bet 20"]."""
    reach: float
    """How often play gets there."""
    ranges: Ranges


def duel(ranges: Sequence[str], pot: int, stacks: Sequence[int], draws: int, rules: Rules) -> Duel:
    """The start of the betting round with `draws` after it. Amounts are chips.

    `stacks` are what the players have behind: one for both, one each, or with none the usual.
    """
    if draws not in (0, 1):
        raise ArchieError(f"a solve starts with 0 or 1 draws to come, not {draws}")
    if len(ranges) != 2 or len(stacks) > 2:
        raise ArchieError("a solve is heads-up: give two ranges, and at most two stacks")
    ante, round_ = whole("the pot, in chips,", pot, 2) // 2, LAST_ROUND - draws
    usual = USUAL_STACK * rules.unit
    usual = usual if rules.betting == "fixed-limit" else min(usual, MOST_POTS * pot)
    behind = [whole("a stack", chips, 1) for chips in stacks] or [usual]
    # The pot is anted, and checked and stood on up to the round. The ranges override that play.
    least_bet = rules.small_bet if rules.betting == "fixed-limit" else rules.unit
    rules = rules.replace(
        ante=ante,
        small_blind=0,
        big_blind=0,
        big_blind_ante=0,
        small_bet=least_bet,
        big_bet=max(rules.big_bet, least_bet),
    )
    chips = (ante + behind[0], ante + behind[-1])
    table = one_line.write(HandHistory(rules, chips, (), carried_in=pot % 2))
    point = Point.read(table + ": " + " / ".join(["x x / pat pat"] * round_))
    marks = tuple(
        Mark(seat, "sound", range=TypedRange(text, round_)) for seat, text in enumerate(ranges)
    )
    reads_of(marks, point.view)
    return Duel(point, marks)


def decisions(start: Duel, progress: Progress | None = None) -> list[SolvedDecision]:
    """Both strategies wherever play often goes, in the order of a tree, from the first decision."""
    found: dict[tuple[int, ...], SolvedDecision] = {}
    waiting: list[tuple[bool, float, tuple[int, ...], Point]] = [(False, -1.0, (), start.point)]
    while waiting and len(found) < _MOST_DECISIONS:
        _, unlikely, path, point = heapq.heappop(waiting)
        ranges = ranges_at(point.view, start.marks)
        after = [move.label for move in played(point)[start.point.at :]]
        found[path] = SolvedDecision(after, -unlikely, ranges)
        doing = ranges.seats[0].doing
        assert doing is not None
        for index, (offer, chance) in enumerate(zip(ranges.offers, doing.mix, strict=True)):
            child, reach = point.after(offer.ply.step(point.view)), -unlikely * chance
            is_later = child.view.stage != start.point.view.stage
            if child.view.to_act is not None and reach >= (_OFTEN_LATER if is_later else _OFTEN):
                heapq.heappush(waiting, (is_later, -reach, (*path, index), child))
        if progress:
            progress(len(found), min(len(found) + len(waiting), _MOST_DECISIONS))
    return [found[path] for path in sorted(found)]
