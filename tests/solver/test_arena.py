import random
import time

import numpy as np
import pytest

import archie
from archie import ArchieError, CheckOrCall, Discard, Fold, Rules
from archie.solver import arena
from archie.solver.arena import compiled, luck
from archie.solver.arena.totals import Totals, tally

CARRY = Rules(nobody_qualifies="carry-over")


class Caller:
    """The built-in `caller`, which rolls no dice, as a Python bot."""

    def __init__(self, rules):
        self.inner = archie.bots.load("caller", rules)

    def act(self, view):
        return self.inner.act(view)


class Folder:
    def act(self, view):
        if view.drawing:
            return Discard()
        return Fold() if view.round == 0 else CheckOrCall()


def rates(match):
    return [player.mbb_per_hand for player in match.players]


def sheet_of(names, rules, deals, samples=4):
    policies = tuple(archie.bots.load(name, rules).policy(len(names)) for name in names)
    sheet = compiled.new_sheet(deals, len(names))
    scratch = compiled.new_scratch(rules, [1000] * len(names))
    odds = luck.odds(rules, samples)
    compiled.play_deals((policies * 7)[:7], odds, scratch, 11, 0, sheet)
    return sheet


def test_a_bot_that_always_folds_loses_its_blinds():
    match = arena.play([Folder, "caller"], hands=100, seed=1)
    assert rates(match) == [-750, 750]
    assert (match.hands, match.deals, match.players[0].ci95) == (100, 50, 0)


@pytest.mark.parametrize("seats", [2, 3, 7])
def test_duplicate_deals_cancel_all_luck_between_equals(seats):
    match = arena.play(["basic"] * seats, hands=2000, seed=1, correct_luck=seats == 3)
    assert {(player.mbb_per_hand, player.ci95) for player in match.players} == {(0, 0)}


def test_a_seed_gives_one_result_on_any_number_of_cores():
    def play(**options):
        return arena.play(["basic", "random", "caller"], hands=70_000, correct_luck=True, **options)

    alone = play(seed=5, threads=1)
    assert alone == play(seed=5, threads=3)
    assert rates(alone) != rates(play(seed=6))
    assert alone.players[0].mbb_per_hand > 10 * alone.players[0].ci95 > 0


def test_an_unseeded_match_tells_the_seed_that_repeats_it():
    first = arena.play(["basic", "caller"], hands=100)
    assert first == arena.play(["basic", "caller"], hands=100, seed=first.seed)


def test_every_order_of_seats_is_equally_likely():
    order, seen = np.zeros(3, np.int64), []
    for deal in range(3000):
        compiled.seat_players(1, deal, order)
        seen.append(tuple(order))
    orders, counts = np.unique(seen, axis=0, return_counts=True)
    assert len(orders) == 6
    assert abs(counts - 500).max() < 80


@pytest.mark.parametrize("rules", [Rules(), CARRY, Rules(betting="no-limit", ante=2)])
def test_python_bots_get_the_same_deals_and_luck_as_compiled_ones(rules, monkeypatch):
    monkeypatch.setattr(arena, "_COMPILED_SAMPLES", arena._PYTHON_SAMPLES)
    options = {"hands": 240, "seed": 2, "correct_luck": True}
    compiled = arena.play(["caller", "random", "random"], rules, **options)
    in_python = arena.play([Caller, "random", "random"], rules, **options)
    assert (compiled.hands > 240) == (rules == CARRY)
    assert (in_python.hands, rates(in_python)) == (compiled.hands, rates(compiled))


def test_carried_pots_are_played_out_and_no_chip_is_lost():
    sheet = sheet_of(["caller", "random", "random"], CARRY, 2000)
    assert (sheet.hands > 3).mean() > 0.1
    assert not sheet.won.sum(axis=1).any()


def test_a_pot_that_nobody_can_win_is_split_in_the_end():
    class Pat:
        def act(self, view):
            return Discard() if view.drawing else CheckOrCall()

    rules = CARRY.replace(high_qualifier="straight flush", low_qualifier="5")
    match = arena.play([Pat, Pat], rules, hands=4, seed=1, correct_luck=False)
    assert match.hands == 4 * (compiled.MAX_CARRIES + 1)
    assert rates(match) == [0, 0]


@pytest.mark.parametrize(
    ("names", "deals"),
    [(["basic", "caller"], 100_000), (["caller"] * 5 + ["random", "basic"], 4000)],
    ids=["heads-up", "with reshuffles"],
)
def test_luck_has_a_mean_of_zero(names, deals):
    luck = sheet_of(names, Rules(), deals).luck
    assert luck.std(axis=0).min() > 5
    assert abs(luck.mean(axis=0) / luck.std(axis=0) * deals**0.5).max() < 3.3
    assert abs(luck.sum(axis=1)).max() < 1e-6


def test_correcting_luck_narrows_the_interval_and_changes_no_play():
    plain, corrected = (
        arena.play(["basic", "caller"], hands=40_000, seed=1, correct_luck=on).players[0]
        for on in (False, True)
    )
    assert (corrected.raw_mbb_per_hand, corrected.raw_ci95) == (plain.mbb_per_hand, plain.ci95)
    assert corrected.ci95 < 0.85 * plain.ci95


@pytest.mark.parametrize("rules", [Rules(), CARRY], ids=["split", "carry-over"])
def test_intervals_cover_the_truth_95_times_in_100(rules):
    matches, deals = 500, 200
    sheet = sheet_of(["random", "caller"], rules, matches * deals)
    truth = sheet.won[:, 0].sum() / sheet.hands.sum()
    covered = np.zeros(2)
    for rows in np.arange(matches * deals).reshape(matches, deals):
        totals = tally(sheet.hands[rows], sheet.won[rows], (sheet.won - sheet.luck)[rows])
        covered += (abs(totals.rate() - truth) <= totals.ci95())[:, 0]
    assert covered / matches == pytest.approx([0.95, 0.95], abs=0.03)


@pytest.mark.parametrize(("deals", "student"), [(2, 12.706), (3, 4.303), (11, 2.228), (999, 1.962)])
def test_the_interval_is_students(deals, student):
    won = np.arange(deals, dtype=float)[:, None] ** 2
    ones = np.ones(deals, np.int64)
    totals = Totals.merged(tally(ones[:1], won[:1]), tally(ones[1:], won[1:]))
    error = won.std(ddof=1) / deals**0.5
    assert totals.ci95().item() == pytest.approx(student * error, rel=0.005)


def test_a_python_bot_with_its_own_dice_repeats_and_leaves_the_callers_dice_alone():
    class Moody:
        def act(self, view):
            if view.drawing:
                return Discard(view.cards[: np.random.randint(4)])
            return Fold() if random.random() < 0.2 else CheckOrCall()

    before = random.getstate()
    first, second = (arena.play([bot, "basic"], hands=200, seed=1) for bot in (Moody, Moody()))
    assert first == second
    assert random.getstate() == before


def test_a_python_bot_cannot_remember_the_other_seats_cards():
    class Memory(Folder):
        def __init__(self):
            self.seen = set()
            memories.append(self.seen)

        def act(self, view):
            self.seen.add(frozenset(view.cards))
            return super().act(view)

    memories = []
    arena.play([Memory, "caller"], hands=40, seed=1)
    assert [len(seen) for seen in memories] == [20, 20]


def test_anything_with_a_policy_plays_compiled():
    class Wrapped:
        def policy(self, seats):
            return archie.bots.load("basic", Rules()).policy(seats)

    entrants = [Wrapped(), Wrapped().policy(3), archie.bots.load("basic", Rules())]
    match = arena.play(entrants, hands=300, seed=1)
    assert (rates(match), match.luck_corrected) == ([0, 0, 0], False)


def test_fixed_limit_stacks_cover_every_capped_round():
    assert arena.usual_stack(Rules()) == 1000
    assert arena.usual_stack(Rules(cap=50, ante=3)) > 3 + 50 * (10 + 10 + 20 + 20)


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        (["basic"], {}, "2 to 7 bots, not 1"),
        ("basic", {}, "2 to 7 bots, not 1"),
        (["basic"] * 8, {}, "2 to 7 bots, not 8"),
        (["basic", "genius"], {}, "genius"),
        (["basic", 3], {}, "3 is not a bot"),
        (["basic", "caller"], {"hands": 0}, "hands"),
        (["basic", "caller"], {"stack": -5}, "stack"),
    ],
)
def test_bad_input_names_its_cause(bots, options, cause):
    with pytest.raises(ArchieError, match=cause):
        arena.play(bots, **options)


def test_a_stuck_bot_is_reported_with_its_line_and_plays_on(monkeypatch, caplog):
    class Stuck(Folder):
        def act(self, view):
            deadline = time.monotonic() + 10
            while not caplog.records and time.monotonic() < deadline:
                time.sleep(0.005)
            return super().act(view)

    monkeypatch.setattr("archie.bots.custom.LONG_THOUGHT", 0.02)
    assert arena.play([Stuck, Folder], hands=4, seed=1, correct_luck=False).hands == 4
    assert caplog.messages[0].startswith("Stuck has thought for longer than")
    assert "test_arena.py" in caplog.messages[0]
    assert "Its legal actions were" in caplog.messages[0]
