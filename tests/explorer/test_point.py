import random

import pytest

from archie import ArchieError, Rules
from archie.cards.notation import DECK, format_cards
from archie.explorer.board import Ply, offers, played
from archie.explorer.point import Point
from archie.history import one_line

LINE = "heads-up, I'm BTN with As2d3c4hKs: r c / BB draws 3, BTN throws Ks gets 7d / x b c"


def cards(point):
    return "".join(map(str, sorted(point.view.cards)))


def after(point, **ply):
    return point.after(Ply(**ply).step(point.view))


def test_each_point_shows_the_cards_of_its_time():
    assert cards(Point.read(LINE, 3)) == "2d3c4hKsAs"
    assert cards(Point.read(LINE, 4)) == "2d3c4h7dAs"
    assert [move.label for move in played(Point.read(LINE, 0))] == [
        *("Raise to 20", "Call 10", "Draw 3", "Draw 1", "Check", "Bet 10", "Call 10")
    ]


def test_the_same_move_keeps_the_rest_of_the_line_and_another_branches():
    point = Point.read(LINE, 3)
    assert after(point, discard=("Ks",)).line == point.line
    branch = after(point, discard=("Ks", "4h"))
    assert branch.line.endswith("BB draws 3, BTN throws Ks4h")
    assert cards(branch) == "2d3cAs"
    caught = branch.with_random_catch()
    assert len(caught.view.cards) == 5
    assert not {"Ks", "4h"} & set(map(str, caught.view.cards))


def test_another_catch_keeps_the_earlier_cards_and_another_hand_forgets_them():
    point = Point.read(LINE, 5)
    assert point.holding(1, "As2d3c4h5s").line == point.line.replace("7d", "5s")
    other = point.holding(1, "KK942")
    assert "As2d" not in other.line
    assert other.is_my_turn
    assert len(played(other)) == 7
    assert Point.read(other.line, 4).view.cards == other.view.cards


def test_the_others_cards_are_never_used():
    assert "9c" not in Point.read("HU, I'm BTN with As2d3c4hKs, BB has 9c9dKhQh2s: r").line


def test_a_line_moves_to_another_table_for_as_long_as_it_is_legal():
    point = Point.read(LINE)
    bigger = point.at_table(one_line.read("heads-up, 20/40"))
    assert (bigger.view.pot, bigger.view.cards) == (2 * point.view.pot, point.view.cards)
    capped = point.at_table(one_line.read("heads-up", Rules(cap=1, cap_lifts_heads_up=False)))
    assert capped.at == 0


@pytest.mark.parametrize(
    ("at", "ply", "error"),
    [
        (0, {"bet": 55}, "BTN may bet or raise to 20, not 55"),
        (0, {"cards": 1}, "BTN's turn to bet"),
        (3, {"discard": ("9c",)}, "the hand is"),
        (2, {"cards": 6}, "none to five"),
    ],
)
def test_an_illegal_move_is_refused(at, ply, error):
    with pytest.raises(ArchieError, match=error):
        after(Point.read(LINE, at), **ply)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_clicks_leaves_an_address_that_opens_the_same_point(seed):
    rng = random.Random(seed)
    point = Point.read(
        rng.choice(["HU", "7 players", "3 players, NL, stacks 30 55 200", "777 rules"])
    )
    for _ in range(40):
        view, roll = point.view, rng.random()
        must_know = view.drawing and view.seat == view.to_act and view.cards
        if roll < 0.1 or view.to_act is None:
            point = Point(point.history, rng.randint(point.at // 2, point.at))
        elif roll < 0.22:
            point = point.holding(view.to_act, format_cards(rng.sample(DECK, 5)))
        elif point.may_name_cards and len(view.cards) < 5 and (roll < 0.3 or must_know):
            point = point.with_random_catch()
        elif point.is_my_turn and view.drawing:
            point = after(point, discard=tuple(map(str, rng.sample(view.cards, rng.randint(0, 5)))))
        else:
            choices = [offer for offer in offers(view) if offer.tone != "fold" or roll > 0.85]
            point = point.after(rng.choice(choices).ply.step(view))
        opened = Point.read(point.line, point.at)
        assert (opened.at, opened.view.state) == (point.at, point.view.state), point.line
        assert set(opened.view.cards) == set(point.view.cards), point.line
