import collections
import dataclasses

import numpy as np
import pytest

from archie import Rules
from archie.cards.classes import classes_of
from archie.explorer.board import Ply
from archie.explorer.ranges import ranges_at
from archie.explorer.solving import duel
from archie.explorer.typed_ranges import hands_in_range
from archie.explorer.verdicts import my_moves
from archie.search.solving import MOST_POTS
from archie.values.kinds import hand_groups

NUTS, AIR, CATCHER = "AsAhAdAcKs", "QsJh9d4c2h", "KhKd7c7d3s"


def group(strategy, name):
    return next(each for each in strategy["groups"] if each["name"] == name)


def test_nuts_or_nothing_against_a_bluff_catcher(cli):
    """On paper, with a bet b into p: bluff b/(p+b) of the air, and call p/(p+b) of the time."""
    solved = cli("solve", f"{NUTS}, {AIR}", CATCHER, "--pot", 100, "--draws", 0, "--json").json
    assert solved["values"] == pytest.approx([175 / 3, 125 / 3], abs=0.05)
    assert solved["exploitability"] < 0.05
    by_line = {tuple(each["after"]): each for each in solved["strategies"]}
    assert group(by_line[()], "nothing")["doing"]["mix"][1] == pytest.approx(1 / 6, abs=0.01)
    assert by_line["Bet 20",]["doing"]["mix"][1] == pytest.approx(5 / 6, abs=0.01)


@pytest.mark.parametrize(
    ("first", "second", "flags", "value"),
    [
        (f"{NUTS}:0.25, {AIR}", CATCHER, [], 0.2 * (100 + 20 * 100 / 120)),
        (f"{NUTS}, {AIR}", CATCHER, ["--stacks", 10], 0.5 * (100 + 10 * 100 / 110)),
        (f"{NUTS}, {AIR}", CATCHER, ["--stacks", 100, "--betting", "no-limit"], 75),
        (
            f"{NUTS}, {AIR}",
            CATCHER,
            ["--stacks", 2000, "--betting", "no-limit"],
            50 * (1 + 20 / 21),
        ),
        ("7s5h4d3c2s", "KhKdKc7d3s", [], 50),
        (AIR, "KhJd8c7d3s", [], 50),
        (AIR, "KhJd8c7d3s", ["--rules", "barge"], 0),
    ],
)
def test_games_that_are_known_on_paper(cli, first, second, flags, value):
    solved = cli("solve", first, second, "--pot", 100, *flags, "--json").json
    assert solved["values"] == pytest.approx([value, 100 - value], abs=0.1)


def test_a_draw_cannot_catch_the_other_players_cards(cli):
    """With the aces gone, 12 of the 42 unseen cards make a low, for half the pot."""
    words = ("2h3h4c6sKd", "AsAhAdAcKs", "--pot", 1000, "--draws", 1, "--stacks", 1, "--json")
    assert cli("solve", *words).json["values"][0] == pytest.approx(500 * 12 / 42, abs=4)


def test_values_add_up_to_an_odd_pot_and_to_one_with_cents(cli):
    assert sum(cli("solve", NUTS, AIR, "--pot", 75, "--json").json["values"]) == pytest.approx(75)
    cents = cli("solve", NUTS, AIR, "--pot", "2.50", "--stakes", "0.25/0.50", "--json").json
    assert cents["values"] == pytest.approx([2.5, 0], abs=0.01)


def test_the_odd_chip_goes_to_the_high(cli):
    assert cli("solve", "7c5d4h3s2c", "KhKd9c9d3d", "--pot", 101, "--json").json["values"] == [
        50,
        51,
    ]


def test_the_deepest_stacks_that_are_solved_take_nearly_the_whole_pot(cli):
    flags = ("--betting", "no-limit", "--stacks", 100 * MOST_POTS, "--json")
    assert cli("solve", f"{NUTS}, {AIR}", CATCHER, *flags).json["values"][0] == pytest.approx(
        99.75, abs=0.5
    )


def test_only_lines_that_are_reached_are_listed(cli):
    lines = cli("solve", AIR, NUTS, "--json").json["strategies"]
    assert min(each["reach"] for each in lines) >= 0.005


def test_a_marked_player_is_solved_again():
    point, (first, second) = duel([f"{NUTS}, {AIR}", CATCHER], 100, [], 0, Rules())
    marks = (dataclasses.replace(first, style="never-bluffs"), second)
    assert ranges_at(point.view, marks).resolved.values == pytest.approx([50, 50], abs=0.05)
    bet = point.after(Ply(20).step(point.view))
    assert ranges_at(bet.view, marks).seats[0].doing.mix[0] > 0.99


def test_named_suits_are_kept_against_the_heros_own_cards():
    point, marks = duel([f"{NUTS}, {AIR}", CATCHER], 100, [], 0, Rules())
    mine = my_moves(point.after(Ply(20).step(point.view)).holding(1, CATCHER).view, marks)
    assert mine.advice.play.startswith("Toss-up")
    assert mine.opponents[0].beats.high.value == pytest.approx(6 / 7, abs=0.01)
    assert mine.equity.value == pytest.approx(1 / 7, abs=0.02)


def test_a_draw_is_solved_and_the_text_says_what_is_left_out(cli):
    ran = cli("solve", "2346", "KKK", "--pot", 100, "--draws", 1)
    assert "Draw 1" in ran.out
    assert "share a bucket" in " ".join(ran.out.split())
    assert "/explorer?line=" in ran.out


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["2346", "99+"], "fewer than five cards"),
        ([NUTS, NUTS], "cannot be dealt together"),
        ([NUTS, AIR, "--draws", 2], "0 or 1 draws"),
        ([NUTS, AIR, "--pot", 0], "the pot"),
        ([NUTS, AIR, "--stacks", 1, 2, 3], "at most two stacks"),
        ([NUTS, AIR, "--betting", "no-limit", "--stacks", 10**9], "up to 200 pots: here 20,000"),
    ],
)
def test_bad_solves_are_refused(cli, words, error):
    ran = cli("solve", *words)
    assert ran.status == 1
    assert error in ran.err


def test_small_ranges_keep_their_weights_exactly():
    hands = hands_in_range(f"{NUTS}:0.3, {AIR}:0.7", Rules(), 0)
    assert sorted(collections.Counter(hands.tolist()).values()) == [3, 7]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A238", {"four to an eight"}),
        ("KK", {"pair of queens or kings"}),
        ("777", {"trips"}),
        ("made 7", {"made seven", "low straight or flush"}),
    ],
)
def test_a_keep_is_filled_so_that_it_stays_that_draw(text, names):
    groups = hand_groups(Rules())
    found = np.array(groups.names)[groups.of_class[classes_of(hands_in_range(text, Rules(), 1))]]
    assert np.isin(found, list(names)).mean() > 0.98
