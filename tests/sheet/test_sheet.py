import itertools
import json
import random
import re

import numpy as np
import pytest

import archie.sheet
from archie import ArchieError, Deal, Discard, Fold, RaiseTo, Rules, bots
from archie.cards.classes import class_sizes
from archie.cards.notation import parse_cards
from archie.game.engine.state import public_from, unpacked
from archie.history import one_line
from archie.policies.by_sheet import COLUMNS, column_of
from archie.sheet import first_page, later_rounds, sheet
from archie.sheet.holdings import reading
from archie.sheet.ladders import cut
from archie.solver import arena
from archie.solver.chart import on_the_sheet

SHIPPED = list(itertools.product(["wsop", "barge"], ["tough", "loose"]))
BOLDNESS = {"F": 0, "X": 1, "C": 1, "R": 2}
# In each, a hand is at least as good as the next.
BETTER = [
    ("5c4d3h2sAc", "7c5d3h2sAc", "8c5d3h2sAc", "Kc5d3h2sAc"),
    ("AcAdAh9s4c", "9c9d9hKs4c", "2c2d2hKs9c", "QcQdJhJs4c", "3c3d2h2sKc", "3c3dKhQs9c"),
    ("AcAdKh9s4c", "KcKdQh9s4c", "QcQdKh9s4c", "JcJdKh8s4c", "9c9dKhJs4c", "6c6dKhJs9c"),
    ("2c3d4h5sKc", "3c4d5h7sKc", "2c4d6h7sKc", "2c4d7h8sKc"),
    ("3c4d5h6sKc", "4c5d6h7sKc", "5c6d7h8sKc"),
]


def row_of(hand, rules, table):
    (place,), _ = on_the_sheet(hand, rules, table)
    return sheet(rules, table).rows[place]


@pytest.mark.parametrize(("preset", "table"), SHIPPED)
def test_a_better_hand_never_plays_weaker(preset, table):
    rules = Rules.preset(preset)
    ladders = [[row_of(hand, rules, table) for hand in hands] for hands in BETTER]
    for rows in (sheet(rules, table).rows, *ladders):
        for column in zip(*(row.actions for row in rows), strict=True):
            boldness = [BOLDNESS[action] for action in column]
            assert boldness == sorted(boldness, reverse=True), [row.name for row in rows]


@pytest.mark.parametrize(("preset", "table"), SHIPPED)
def test_it_prints_on_a_page_with_its_price(cli, preset, table):
    text = cli("chart", "--rules", preset, "--table", table).out
    assert len(text.splitlines()) <= 66
    assert max(map(len, text.splitlines())) <= 80
    assert re.search(r"\d+ ± \d+ mbb", text)
    assert ("*" in text) == (table == "loose")


def test_each_column_has_a_line_that_reaches_it():
    for place, column in enumerate(sheet().columns):
        replay = one_line.read(column.line).replay()
        public = replay.view(replay.to_act).state
        assert column_of(unpacked(public_from(public))) == place
        assert COLUMNS[place] == (column.section, column.seat)


@pytest.mark.parametrize(
    ("line", "section", "seat"),
    [
        ("7 players, I'm UTG with {}", "First in", "UTG"),
        ("4 players, I'm CO with {}", "First in", "CO"),
        ("I'm SB with {}: HJ raises", "Early raise", "Any"),
        ("3 players, I'm BB with {}: SB raises", "Late raise", "BB"),
        ("I'm BTN with {}: UTG calls, CO raises", "Raise, calls", "Any"),
        ("I'm SB with {}: BTN calls", "Limpers", "SB"),
        ("I'm BB with {}: CO raises, BTN raises", "Re-raise", "Out"),
        ("I'm SB with {}: SB calls, BB raises", "Re-raise", "In"),
    ],
)
def test_the_bot_plays_the_printed_entry(line, section, seat):
    bot = bots.load("sheet")
    for hand in itertools.chain(*BETTER):
        history = one_line.read(line.format(hand))
        (action,) = bot.chances(history.replay().view(history.hero))
        entry = row_of(hand, Rules(), "tough").actions[COLUMNS.index((section, seat))]
        assert {Fold: 0, RaiseTo: 2}.get(type(action), 1) == BOLDNESS[entry]


@pytest.mark.parametrize(
    ("hand", "thrown"),
    [
        ("5c4d3h2sAc", ""),
        ("KcKdKh9s9c", ""),
        ("7c7d7hKs9c", "Ks9c"),
        ("QcQdJhJs9c", "9c"),
        ("3c4d5h6sKc", "Kc"),
        ("AcAdKh9sJc", "Kh9sJc"),
        ("3c4c5h6c5c", "5h"),
    ],
)
def test_the_bot_keeps_what_any_player_would(hand, thrown):
    history = one_line.read(f"I'm BB with {hand}: BTN raises, BB calls")
    view = history.replay().view(history.hero)
    assert bots.load("sheet").chances(view) == {Discard(parse_cards(thrown)): 1}


def test_off_the_sheet_the_bot_is_the_expert():
    ours, expert, dice = bots.load("sheet"), bots.load("expert", seed=1), random.Random(1)
    compared = 0
    for seats in (2, 6) * 10:
        deal = Deal(Rules(), [400] * seats, seed=dice.getrandbits(32))
        while deal.to_act is not None:
            view = deal.view(deal.to_act)
            if seats == 2 or view.round:
                assert ours.chances(view) == expert.chances(view)
                compared += 1
            deal.apply(expert.act(view))
    assert compared > 100
    assert "no sheet" in bots.load("sheet", Rules(betting="no-limit")).notice


@pytest.mark.parametrize("preset", ["wsop", "barge"])
def test_it_gives_up_little_among_experts(preset):
    match = arena.play(["sheet", *["expert"] * 5], Rules.preset(preset), hands=500_000, seed=2)
    assert match.players[0].mbb_per_hand + match.players[0].ci95 > -15


def test_the_shipped_sheet_is_what_the_fit_gives_today():
    """If not, run `python -m benchmarks.strategy --write`."""
    fitted, shipped = first_page.fit(Rules()), sheet()
    # Rounding differs between processors, and may settle a close entry the other way.
    same = reading(fitted, Rules()).moves == reading(shipped, Rules()).moves
    assert np.average(same.mean(axis=0), weights=class_sizes()) > 0.99


def test_a_cut_is_the_cheapest_that_keeps_the_order():
    costs = np.random.default_rng(1).random((20, 3, 5))
    signals, total = cut(costs)
    orders = list(itertools.combinations_with_replacement((2, 1, 0), 5))
    best = [min(orders, key=lambda order: each[order, range(5)].sum()) for each in costs]
    assert signals.tolist() == [list(order) for order in best]
    assert total == pytest.approx(np.take_along_axis(costs, signals[:, None], axis=1).sum())


def test_other_rules_are_fitted_once_and_kept_on_disk(monkeypatch, tmp_path):
    fits, rules = [], Rules(high_qualifier="JJ")
    monkeypatch.setattr("archie.sheet.folder_for", lambda _: tmp_path)
    monkeypatch.setattr(first_page, "fit", lambda *given: fits.append(given) or sheet())
    for _ in range(2):
        assert sheet(rules) == sheet()
        archie.sheet._page.cache_clear()
    assert fits == [(rules, None)]
    with pytest.raises(ArchieError, match="fixed limit"):
        sheet(Rules(betting="pot-limit"))


@pytest.mark.parametrize(("preset", "table"), SHIPPED)
def test_each_later_threshold_opens_the_buttons_decision(cli, preset, table):
    page = later_rounds(Rules.preset(preset), table)
    assert len(page.thresholds) == 7 * (3 * 3 + 2)
    for each in page.thresholds:
        view = one_line.read(each.line).replay().view(5)
        assert (view.to_act, view.drawing) == (5, "Stand pat" in each.part)
        assert (view.to_call > 0) == each.play.startswith("Bet into")
        assert sum(view.live) == 2 + each.against.startswith("Two")
    printed = cli("chart", "later", "--rules", preset, "--table", table, "--json").out
    assert json.loads(printed)["later"]["thresholds"][0]["hands"] == page.thresholds[0].hands
