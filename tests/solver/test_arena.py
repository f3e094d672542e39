import random
import time
from types import SimpleNamespace

import numpy as np
import pytest

import archie
from archie import ArchieError, CheckOrCall, Discard, Fold, Rules
from archie.history import phh
from archie.kernel import kernel
from archie.policies.playout import MAX_CARRIES
from archie.solver import arena
from archie.solver.arena import advantage, compiled, entrants, luck
from archie.solver.arena.sheet import RESULT, WON, new_sheet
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
    sheet = new_sheet(deals, len(names))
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
    assert not sheet.figures[:, WON].sum(axis=1).any()


def test_a_pot_that_nobody_can_win_is_split_in_the_end():
    class Pat:
        def act(self, view):
            return Discard() if view.drawing else CheckOrCall()

    rules = CARRY.replace(high_qualifier="straight flush", low_qualifier="5")
    match = arena.play([Pat, Pat], rules, hands=4, seed=1, correct_luck=False)
    assert match.hands == 4 * (MAX_CARRIES + 1)
    assert rates(match) == [0, 0]


@pytest.mark.parametrize(
    ("names", "deals"),
    [(["basic", "caller"], 100_000), (["caller"] * 5 + ["random", "basic"], 4000)],
    ids=["heads-up", "with reshuffles"],
)
def test_luck_has_a_mean_of_zero(names, deals):
    figures = sheet_of(names, Rules(), deals).figures
    luck = figures[:, WON] - figures[:, RESULT]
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
    truth = sheet.figures[:, WON, 0].sum() / sheet.hands.sum()
    covered = np.zeros(2)
    for rows in np.arange(matches * deals).reshape(matches, deals):
        totals = tally(sheet.hands[rows], sheet.figures[rows, :2])
        covered += (abs(totals.rate() - truth) <= totals.ci95())[:, 0]
    assert covered / matches == pytest.approx([0.95, 0.95], abs=0.03)


@pytest.mark.parametrize(("deals", "student"), [(2, 12.706), (3, 4.303), (11, 2.228), (999, 1.962)])
def test_the_interval_is_students(deals, student):
    won = np.arange(deals, dtype=float)[:, None, None] ** 2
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


def test_a_compile_is_not_reported_as_a_stuck_bot(monkeypatch, caplog):
    # Defined in a string, it has no source to be cached by.
    scope = {"__name__": f"fresh_{time.time_ns()}"}
    exec("def double(n): return 2 * n", scope)
    double = kernel(scope["double"])

    class Compiling(Folder):
        def act(self, view):
            assert double(2) == 4
            return super().act(view)

    monkeypatch.setattr("archie.bots.custom.LONG_THOUGHT", 0.005)
    monkeypatch.setattr("archie.kernel.compiler.keep", lambda *_: None)
    arena.play([Compiling, Folder], hands=4, seed=1, correct_luck=False)
    assert not [line for line in caplog.messages if "double(2)" in line]


def test_a_bot_sees_each_hand_end_from_its_own_seat():
    class Keeper(Caller):
        def hand_over(self, view):
            assert view.to_act is None
            assert len(view.cards) == 5
            won.append(view.stacks[view.seat] - 1000)

    won = []
    match = arena.play([Keeper, "basic", "basic"], hands=60, seed=1)
    assert len(won) == 60
    assert 100 * np.mean(won) == pytest.approx(match.players[0].raw_mbb_per_hand)

    class Broken(Folder):
        def hand_over(self, view):
            raise KeyError(7)

    with pytest.raises(ArchieError, match=r"(?s)Broken raised.*KeyError.*wins.*deal 1 "):
        arena.play([Broken, "basic"], hands=4)


@pytest.mark.parametrize("rules", [Rules(), CARRY], ids=["split", "carry-over"])
def test_kept_hands_replay_and_add_up_to_the_result_and_its_parts(rules):
    bots, kept = ["basic", "caller", "caller"], []
    match = arena.play(bots, rules, hands=150, seed=1, on_hand=kept.append)
    assert match == arena.play(bots, rules, hands=150, seed=1)
    assert [hand.details["hand"] for hand in kept] == list(range(1, match.hands + 1))
    by_seat, by_round = np.zeros(3), np.zeros(5)
    for hand in phh.loads("".join(phh.dumps_many(kept))):
        assert set(hand.names) == {"basic", "caller", "caller 2"}
        assert "?" not in "".join(hand.actions)
        seat, end = hand.names.index("basic"), hand.replay().view(None)
        won = 100 * (end.stacks[seat] - 1000) / match.hands
        by_seat[seat] += 3 * won
        by_round[4 if end.shown[seat] else len(end.draw_counts[seat])] += won
    basic = match.players[0]
    assert [part.name for part in basic.by_seat] == ["Small blind", "Big blind", "Button"]
    assert [part.mbb_per_hand for part in basic.by_seat] == pytest.approx(by_seat)
    assert [part.mbb_per_hand for part in basic.by_round] == pytest.approx(by_round)
    assert sum(part.share_of_hands for part in basic.by_round) == pytest.approx(1)


def test_with_no_blinds_results_are_in_small_bets():
    rules = Rules(small_blind=0, big_blind=0, ante=5)
    assert rates(arena.play([Folder, "caller"], rules, hands=4, seed=1))[0] in (-500, -250)


def in_python(name):
    """A built-in bot that the arena must ask move by move."""

    class Asked:
        def __init__(self, rules, seed):
            self.act = archie.bots.load(name, rules, seed).act

        def act(self, view):
            raise NotImplementedError

    return Asked


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        (["basic", "expert"], Rules()),
        (["caller", "basic", "random"], CARRY),
        (["basic", *["random"] * 6], Rules()),
    ],
    ids=["heads-up", "carry-over", "with reshuffles"],
)
def test_priced_moves_add_up_to_what_the_chips_say(names, rules, monkeypatch):
    for name, less in (("PLAYOUTS", 32), ("TRIES", 500)):
        monkeypatch.setattr(advantage, name, less)
    counted = arena.play(names, rules, hands=40_000, seed=2, threads=1)
    bots = [in_python(names[0]), *names[1:]]
    priced = arena.play(bots, rules, hands=400, seed=1, price_moves=True)
    for ours, truth in zip(priced.players, counted.players, strict=True):
        assert abs(ours.mbb_per_hand - truth.mbb_per_hand) < 1.5 * np.hypot(ours.ci95, truth.ci95)
    assert priced.players[0].ci95 < priced.players[0].raw_ci95


def test_a_bot_that_plays_as_the_expert_is_priced_at_exactly_nothing():
    class Mimic(archie.bots.CompiledBot):
        is_compiled = False

    match = arena.play([Mimic("expert", Rules()), "expert"], hands=20, seed=1, price_moves=True)
    assert {(player.mbb_per_hand, player.ci95) for player in match.players} == {(0, 0)}
    assert [len(player.gain_by_round) for player in match.players] == [4, 0]


def test_a_slow_bot_is_priced_over_fewer_hands_unasked(monkeypatch):
    class Slow(Folder):
        def act(self, view):
            clock[0] += 2
            return super().act(view)

    clock = [0.0]
    monkeypatch.setattr(entrants, "time", SimpleNamespace(perf_counter=lambda: clock[0]))
    monkeypatch.setattr(advantage, "PLAYOUTS", 32)
    match = arena.play([Slow, "caller"], seed=1)
    assert (match.moves_priced, match.hands) == (True, 100)
    assert match.players[0].mbb_per_hand == pytest.approx(-750, abs=2 * match.players[0].ci95)
