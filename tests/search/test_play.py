"""There is one strategy, it rests on public play alone, and ranges follow from it."""

import asyncio
import functools
import itertools
import random
import threading

import numpy as np
import pytest
from asking import NO_LIMIT, WSOP, spot

import archie
from archie import CheckOrCall, Discard, Fold, RaiseTo
from archie.cfr.solver import Solver
from archie.history import HandHistory, one_line
from archie.room.thinking import think
from archie.search import openings
from archie.search.once import Once
from archie.search.play import forget

HANDS = np.random.default_rng(1).random((4000, 52)).argsort(axis=1)[:, :5]
SECOND_ROUND, LAST_ROUND = "r c d3 d1", "r c d3 d1 c r c d2 d1 c c d1 p"


def play_at(line, *table, **options):
    return archie.strategy(spot(line, *table, **options).view(None))


def thrown(cards, column):
    return Discard([card for place, card in enumerate(cards) if column >> place & 1])


@pytest.mark.parametrize(
    "line",
    [
        "UTG folds, I'm HJ with AsAd7h4c2s",
        "heads-up, I'm BTN with 9s9d4h3c2s: I raise, BB calls / BB draws 3",
        "heads-up, I'm BTN with 7s4h3c2sKd: r c / 3, I throw Kd get 7d / BB checks",
    ],
)
def test_master_the_analysis_and_the_command_all_give_the_strategys_chances(cli, line):
    hand = one_line.read(line)
    view = hand.replay().view(hand.hero)
    play = archie.strategy(view)
    actions = [thrown(view.cards, n) for n in range(32)] if view.drawing else play.actions
    chances = dict(zip(actions, play.chances([view.cards])[0].tolist(), strict=True))
    assert sum(chances.values()) == pytest.approx(1)
    assert archie.bots.load("master").chances(view) == {a: c for a, c in chances.items() if c}
    assert {move.action: move.chance for move in archie.analyse(view).moves} == chances

    def action(ply):
        if view.drawing:
            return Discard("".join(ply["discard"]))
        return {-1: Fold(), 0: CheckOrCall()}.get(ply["bet"]) or RaiseTo(ply["bet"])

    report = cli("spot", line, "--json").json
    assert {action(move["ply"]): move["chance"] for move in report["moves"]} == chances
    examples = [each for group in report["seats"][0]["groups"] for each in group["examples"]]
    mixes = play.chances([archie.parse_cards(each["cards"]) for each in examples])
    if view.drawing:
        mixes = mixes @ (np.bitwise_count(np.arange(32))[:, None] == np.arange(6))
    assert mixes == pytest.approx(np.array([each["mix"] for each in examples]), abs=1e-5)


@pytest.mark.parametrize(("line", "seats"), [("f r", 6), ("r c d3", 2), (LAST_ROUND, 2)])
def test_suits_and_the_order_of_the_cards_change_nothing(line, seats):
    play, order = play_at(line, seats), [3, 0, 4, 2, 1]
    chances, weights = play.chances(HANDS), play.weights(HANDS, 1)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chances.min() >= 0
    assert len(np.unique(chances, axis=0)) > 2
    for suits in ([1, 0, 2, 3], [2, 3, 1, 0]):
        renamed = HANDS - HANDS % 4 + np.array(suits)[HANDS % 4]
        assert play.chances(renamed) == pytest.approx(chances)
        assert np.array_equal(play.weights(renamed, 1), weights)
    if not play.actions:
        columns = [sum(1 << order[i] for i in range(5) if n >> i & 1) for n in range(32)]
        chances = chances[:, columns]
    assert play.chances(HANDS[:, order]) == pytest.approx(chances)


@pytest.mark.parametrize(
    ("rules", "line"),
    [(WSOP, LAST_ROUND), (NO_LIMIT, "r{} c d3 d1 r{}")],
    ids=["limit", "no limit"],
)
def test_stakes_hidden_cards_the_viewer_and_earlier_questions_change_nothing(hasty, rules, line):
    def answer(times, seed, viewer):
        amounts = ("small_blind", "big_blind", "small_bet", "big_bet")
        stakes = rules.replace(**{name: times * getattr(rules, name) for name in amounts})
        deal = spot(line.format(26 * times, 37 * times), [1000 * times] * 2, stakes, seed)
        play = archie.strategy(deal.view(viewer))
        return np.hstack((play.chances(HANDS), *(play.weights(HANDS, s)[:, None] for s in (0, 1))))

    first = answer(1, 1, None)
    forget()
    play_at("c c d1 d1 r", rules=rules)
    assert np.array_equal(answer(7, 2, 0), first)


def test_a_recorded_hand_gets_the_answer_that_the_table_got():
    deal = spot(SECOND_ROUND)
    history = HandHistory.from_deal(deal, 0)
    master = archie.bots.load("master", seed=1)
    assert master.chances(history.replay().view(0)) == master.chances(deal.view(0))


@pytest.mark.parametrize(("line", "seats"), [("c c r f f", 6), (SECOND_ROUND, 2), (LAST_ROUND, 2)])
def test_a_range_follows_from_the_strategy(line, seats):
    """Hands that never make a move are believed in a little, as slips."""
    deal = spot(line, seats)
    seat, before = deal.to_act, archie.strategy(deal.view(None))
    held = before.weights(HANDS, seat)[:, None] * before.chances(HANDS)
    common = np.flatnonzero(held.sum(axis=0) > 0.1 * held.sum())
    assert len(common)
    for column in common:
        (moved := deal.copy()).apply(before.actions[column])
        after = archie.strategy(moved.view(None))
        weights, expected = after.weights(HANDS, seat), held[:, column]
        assert np.abs(weights / weights.sum() - expected / expected.sum()).sum() / 2 < 0.03
        other = (seat + 1) % seats
        assert np.array_equal(after.weights(HANDS, other), before.weights(HANDS, other))


def test_a_range_follows_from_the_draws_that_the_strategy_makes():
    """Real cards, drawn as the strategy draws, qualify as often as the next range says."""
    dice, before = random.Random(1), play_at("r c d3")
    ones = [1 << place for place in range(5)]
    drawing = before.weights(HANDS, 1)[:, None] * before.chances(HANDS)[:, ones]
    drawn = []
    for cell in dice.choices(range(drawing.size), drawing.ravel(), k=6000):
        hand = HANDS[cell // 5].tolist()
        hand[cell % 5] = dice.choice([card for card in range(52) if card not in hand])
        drawn.append(hand)
    hands = np.random.default_rng(2).random((100_000, 52)).argsort(axis=1)[:, :5]
    weights = play_at(SECOND_ROUND).weights(hands, 1)
    for real, every in zip(*(archie.evaluate_many(x, WSOP) for x in (drawn, hands)), strict=True):
        assert np.average(every > 0, weights=weights) == pytest.approx((real > 0).mean(), abs=0.05)


def test_every_hand_is_as_likely_as_any_other_before_anyone_acts():
    weights = play_at("", 6).weights(HANDS, 4)
    assert weights == pytest.approx(weights[0], rel=1e-5)


def test_a_line_that_the_strategy_never_takes_still_has_a_range_of_likely_hands():
    hands = [archie.parse_cards(hand) for hand in ("7s4h3c2sKd", "KcJd8h4s2d")]
    draw, junk = play_at("c", 6).weights(hands, 2)
    assert draw > 1.5 * junk > 0


@pytest.mark.parametrize("size", [21, 57, 333, 999])
def test_a_bet_of_any_size_is_answered_with_legal_moves(hasty, size):
    deal = spot(f"r{size}", rules=NO_LIMIT)
    play = archie.strategy(deal.view(None))
    assert play.chances(HANDS).sum(axis=1) == pytest.approx(1)
    assert play.actions[:2] == (Fold(), CheckOrCall())
    assert len(set(play.actions)) == len(play.actions) > 2
    for action in play.actions:
        deal.copy().apply(action)


def test_the_bigger_a_raise_the_more_hands_fold():
    folds = [
        play_at(f"r{size}", rules=NO_LIMIT).chances(HANDS)[:, 0].mean() for size in (21, 57, 999)
    ]
    assert all(few + 0.05 < more for few, more in itertools.pairwise(folds))


@pytest.mark.parametrize(
    ("rules", "line"),
    [(WSOP.replace(cap=None), "r r r r r r r"), (NO_LIMIT, "r c p d1 c r")],
    ids=["no cap", "no limit"],
)
def test_the_deepest_stacks_get_an_answer(hasty, rules, line):
    deal = spot(line, [10**9] * 2, rules, hand=(0, "5c4d3h2sAc"))
    analysis = archie.analyse(deal.view(0), effort=0.1)
    assert analysis[Fold()].chance == 0 < analysis.best.value


def test_a_solve_stops_when_its_asker_has_gone_and_the_next_asker_starts_afresh(hasty, monkeypatch):
    def endless(solver, times=1):
        try:
            while True:
                sweep(solver)
                began.set()
        finally:
            stopped.set()

    async def ask_and_leave():
        asker = asyncio.create_task(think(functools.partial(play_at, SECOND_ROUND)))
        assert await asyncio.to_thread(began.wait, 60)
        asker.cancel()
        assert await asyncio.to_thread(stopped.wait, 60)

    sweep, began, stopped = Solver.sweep, threading.Event(), threading.Event()
    undisturbed = play_at(SECOND_ROUND).chances(HANDS)
    forget()
    with monkeypatch.context() as patch:
        patch.setattr(Solver, "sweep", endless)
        asyncio.run(ask_and_leave())
    assert np.array_equal(play_at(SECOND_ROUND).chances(HANDS), undisturbed)


@pytest.mark.parametrize("betting", ["fixed-limit", "no-limit"])
def test_a_first_round_is_solved_once_kept_on_disk_and_remade_if_damaged(
    hasty, betting, monkeypatch, tmp_path, caplog
):
    def after_a_restart(times=1):
        """The chances, and whether they had to be solved."""
        forget()
        caplog.clear()
        monkeypatch.setattr(openings, "_tables", Once(6))
        amounts = {"ante": 3, "small_blind": 5, "big_blind": 10, "small_bet": 10, "big_bet": 20}
        rules = archie.Rules(
            betting=betting, **{name: times * chips for name, chips in amounts.items()}
        )
        chances = play_at("", [900 * times] * 2, rules).chances(HANDS)
        return chances.tolist(), "Solving the first round" in caplog.text

    caplog.set_level("INFO", "archie.search")
    chances, was_solved = after_a_restart()
    assert was_solved
    assert after_a_restart() == after_a_restart(times=4) == (chances, False)
    (kept,) = (tmp_path / "tables").iterdir()
    kept.write_bytes(kept.read_bytes()[:-999])
    assert after_a_restart() == (chances, True)
    assert after_a_restart() == (chances, False)


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ([0, 1, 2, 3, 4], r"shape \(n, 5\)"),
        ([[0, 1, 2, 3]], r"shape \(n, 5\)"),
        ([[0, 1, 2, 3, 4], [5, 6]], "rows that differ"),
        ([[0.0, 1, 2, 3, 4]], "expected integers"),
        ("AsKsQsJsTs", "expected integers"),
        ([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]], "row 1: .* twice"),
        ([[0, 1, 2, 3, 52]], "row 0: .*52"),
        ([[0, 1, 2, 3, -1]], "row 0: .*-1"),
    ],
)
def test_bad_hands_are_refused(hands, cause):
    for play in (play_at(""), play_at("r c")):
        for ask in (play.chances, functools.partial(play.weights, seat=0)):
            with pytest.raises(archie.NotationError, match=cause):
                ask(hands)


def test_no_hands_give_no_rows():
    assert play_at("").chances(HANDS[:0]).shape == (0, 3)
    assert play_at("r c").chances(HANDS[:0]).shape == (0, 32)
    assert play_at("").weights(HANDS[:0], 0).shape == (0,)


@pytest.mark.parametrize("seat", [2, -1, 0.5, None, "BB"])
def test_a_bad_seat_is_refused(seat):
    with pytest.raises(archie.ArchieError, match="the seat"):
        play_at("").weights(HANDS, seat)


def test_only_a_view_of_a_hand_in_play_has_a_strategy():
    with pytest.raises(archie.ArchieError, match="expected a view"):
        archie.strategy(spot(""))
    with pytest.raises(archie.IllegalMoveError, match="the hand is over"):
        play_at("f")
