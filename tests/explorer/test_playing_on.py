import pytest

from archie.cards.notation import format_cards
from archie.explorer.board import Ply
from archie.explorer.marks import GroupLock, Mark, TypedRange
from archie.explorer.playing_on import PlayOn
from archie.explorer.point import Point
from archie.game.referee import read_hand


def call_down(game):
    deal = game.deal
    while not deal.is_over:
        if deal.to_act != game.seat:
            game.move(None)
        else:
            game.move(Ply(discard=(str(deal.cards(game.seat)[0]),)) if deal.drawing else Ply(0))
        held = [
            card
            for seat in range(deal.seats)
            if deal.view(None).live[seat]
            for card in deal.cards(seat)
        ]
        assert len(set(held)) == len(held)


@pytest.mark.parametrize(
    ("line", "table"),
    [
        ("CO raises, BTN calls, BB calls / 3 1", "tough"),
        ("heads-up, I'm BB with As2d3c4hKs: BTN raises, BB calls / BB throws Ks", "loose"),
        ("I'm BB with As2d3c4hKs: CO raises, BB calls / BB throws Ks, CO draws 1", "tough"),
    ],
)
def test_any_point_plays_on_to_a_legal_hand(hasty, line, table):
    check_playing_on(Point.read(line), [], table)


def test_a_hand_plays_on_after_a_reshuffle(hasty):
    """Seven players go through the deck twice. Given ranges spare all solves but the last."""
    line = "7 players, I'm SB: all call / all draw 5 / checks around / all draw 4"
    point = Point.read(f"{line} / I bet, BB calls / 4 4, I have 75432")
    assert sum(map(sum, point.view.draw_counts)) > 2 * (52 - 7 * 5)
    marks = [Mark(seat, range=TypedRange("any", 3)) for seat in range(7)]
    check_playing_on(point, marks, "tough")


def check_playing_on(point, marks, table):
    game = PlayOn(point, marks, table, seed=1)
    assert set(point.view.cards) <= set(game.deal.cards(game.seat))
    call_down(game)
    assert sum(game.deal.stacks) == sum(point.history.stacks)
    assert Point.read(game.point.line).hand.stacks == game.deal.stacks


def test_opponents_are_dealt_from_their_ranges():
    point = Point.read("I'm BB with KsKd9c4h2s: UTG raises, BB calls / BB draws 3, UTG stands pat")
    dealt = [PlayOn(point, seed=seed).deal.cards(2) for seed in range(20)]
    assert len(set(dealt)) > 10
    assert (
        sum(any(way.qualifies for way in read_hand(each, point.view.rules)) for each in dealt) > 15
    )


def test_master_plays_a_typed_range_and_a_lock_is_obeyed():
    point = Point.read("heads-up, I'm BB: r c / 1 1 / x x / 1 1 / x x / 1 1, I have KsKd9c4h2s / b")
    wheel = TypedRange("As2d3c4d5s", 3)
    game = PlayOn(point, [Mark(1, "sound", range=wheel)], seed=1)
    assert format_cards(game.deal.cards(1)) == "As5s4d3c2d"
    game.move(None)
    assert game.deal.view(None).live[1]
    folds = GroupLock("every hand", 3, drawing=False, facing_bet=True, mix=(1, 0, 0))
    game = PlayOn(point, [Mark(1, "sound", (folds,), wheel)], seed=1)
    game.move(None)
    assert game.net == 60
