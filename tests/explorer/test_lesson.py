"""The lesson's words are true of what the search and the equity counter find."""

import pytest

from archie.explorer.lesson import CHAPTERS, figures
from archie.explorer.point import Point
from archie.explorer.verdicts import my_moves


@pytest.mark.parametrize("number", range(len(CHAPTERS)))
def test_the_trap_is_a_loss_and_the_figures_rise(number):
    chapter = CHAPTERS[number]
    moves = my_moves(Point.read(chapter.line).view).moves
    trap = next(move for move in moves if move.ply == chapter.trap)
    assert trap.grade in ("inaccuracy", "mistake", "blunder")
    assert (
        moves[0].verb
        in [
            ["Fold"],
            ["Raise to 30", "Call 20"],
            ["Fold"],
            ["Fold"],
            ["Draw 1"],
            ["Stand pat"],
            ["Raise to 40", "Call 30"],
        ][number]
    )
    shares = [row.equity.value for row in figures(number)]
    assert shares == sorted(shares)


def test_a_low_straight_draw_scoops_far_more_than_a_plain_low_draw():
    plain, _, straight = figures(len(CHAPTERS) - 1)
    assert straight.scoop > 3 * plain.scoop
