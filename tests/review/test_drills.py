import collections
import contextlib
import sqlite3
from pathlib import Path

import planted
import pytest

import archie
from archie.game.referee import read_hand
from archie.history import HandStore, Mistake, StorageError, phh
from archie.review import judge, sheet_drill
from archie.review.drills import Drills
from archie.review.progress import Losses, Progress, Score
from archie.review.questions import new_question
from archie.review.words import is_pat_hand
from archie.sheet import sheet

DAY = 24 * 3600


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def hands(tmp_path):
    with HandStore(tmp_path) as store:
        yield store


@pytest.fixture
def drills(tmp_path, clock, hands):
    with contextlib.closing(Progress(tmp_path, clock)) as progress:
        yield Drills(progress, hands)


def answer_showdown(drills, question, *, rightly=True, rules=planted.RULES):
    readings = {shown.seat: read_hand(shown.cards, rules) for shown in question.showdown.hands}
    winners = {}
    for share, name in enumerate(rules.shares):
        scores = {seat: r[share].score for seat, r in readings.items() if r[share].qualifies}
        winners[name] = [seat for seat in scores if scores[seat] == max(scores.values())]
    return drills.answer(question.id, question.attempt, winners if rightly else {"high": [9]})


@pytest.mark.parametrize("kind", ["open", "keep", "pat", "value", "call"])
def test_a_question_is_of_its_kind_with_a_right_and_a_clearly_wrong_answer(hasty, kind):
    history = new_question(kind, planted.RULES, seed=1)
    view = history.replay().view(history.hero)
    assert view.to_act == history.hero
    options = judge(view).options
    if kind in ("keep", "pat"):
        assert (view.drawing, is_pat_hand(view)) == (True, kind == "pat")
    elif kind == "open":
        assert (view.round, view.pot, view.drawing) == (0, 15, False)
    else:
        assert (view.round, view.to_call > 0) == (3, kind == "call")
    side = {
        "open": lambda option: option.bet == -1,
        "keep": lambda option: option in options[:3],
        "pat": lambda option: option.discard == (),
        "value": lambda option: option.bet > 0,
        "call": lambda option: option.bet == -1,
    }[kind]
    wrong = [option for option in options if side(option) != side(options[0])]
    assert wrong
    assert all(option.mistake for option in wrong)


@pytest.mark.parametrize("preset", ["wsop", "barge", "777"])
def test_showdowns_are_marked_as_the_cards_read(drills, preset):
    for seed in range(8):
        question = drills.ask("showdown", preset, seed=seed)
        assert answer_showdown(drills, question, rules=archie.Rules.preset(preset)).correct
    assert drills.scores()["showdown"] == Score(8, 8, 0)


def test_a_missed_drill_comes_back_at_growing_gaps_until_learnt(drills, clock):
    missed = drills.ask("showdown")
    assert drills.ask("showdown") == missed
    assert not answer_showdown(drills, missed, rightly=False).correct
    for _ in range(3):
        other = drills.ask("showdown")
        assert other.id != missed.id
        answer_showdown(drills, other)
    for wait in (DAY, 4 * DAY, 1000 * DAY):
        again = drills.ask("showdown")
        assert again.showdown == missed.showdown
        answer_showdown(drills, again)
        clock.now += wait - 1
        assert drills.ask("showdown").id != missed.id
        clock.now += 1
    assert drills.ask("showdown").id != missed.id
    assert drills.scores()["showdown"] == Score(7, 6, 0)


def test_a_double_click_counts_once_and_progress_outlives_the_process(drills, tmp_path, clock):
    question = drills.ask("showdown")
    for _ in range(2):
        answer_showdown(drills, question, rightly=False)
    with contextlib.closing(Progress(tmp_path, lambda: clock.now + 3600)) as later:
        assert later.scores() == {"showdown": Score(1, 0, 1)}
        assert later.missed(None).id == question.id


def test_my_mistakes_are_drilled_until_i_get_them_or_delete_the_hand(drills, hands):
    assert drills.ask("mine") is None
    hand_id = hands.add(planted.history(planted.folded_wheel()))
    hands.record_review(hand_id, [Mistake("Folding to the last bet", 5, 9)])
    question = drills.ask("mine")
    assert (question.hand_id, question.spot.to_call) == (hand_id, 20)
    with pytest.raises(archie.ArchieError, match="time to bet, not draw"):
        drills.answer(question.id, 0, archie.Discard())
    assert not drills.answer(question.id, 0, archie.Fold()).correct
    assert drills.ask("mine").attempt == 1
    assert drills.answer(question.id, 1, archie.RaiseTo(40)).correct
    assert drills.ask("mine") is None
    assert drills.scores()["mine"] == Score(2, 1, 1)
    hands.delete(hand_id)
    assert drills.ask("mine") is None
    assert drills.scores()["mine"].learning == 0


def test_mixed_drills_take_turns_and_include_my_mistakes(drills, hands):
    hand_id = hands.add(planted.history(planted.folded_wheel()))
    hands.record_review(hand_id, [Mistake("Folding to the last bet", 5, 9)])
    first = drills.ask(seed=1)
    drills.answer(first.id, 0, archie.Discard())
    assert (first.kind, drills.ask().kind) == ("keep", "mine")


def test_drills_from_0_2_0_keep_their_progress_and_are_graded_anew(tmp_path, clock):
    for name in ("drills", "hands"):
        with contextlib.closing(sqlite3.connect(tmp_path / f"{name}.sqlite3")) as connection:
            connection.executescript((Path(__file__).parent / f"released/{name}.sql").read_text())
    with HandStore(tmp_path) as hands, contextlib.closing(Progress(tmp_path, clock)) as progress:
        drills = Drills(progress, hands)
        missed = Score(1, 0, 1)
        assert progress.scores() == {"call": missed, "showdown": missed, "mine": Score(1, 0, 2)}
        assert drills.ask("pat").spot.cards == ["As", "8d", "5h", "4h", "3c"]
        # The later hand's "mistake" was to raise with a full house, so it is never asked.
        mine = drills.ask("mine")
        assert (mine.hand_id, mine.attempt, drills.scores()["mine"]) == (1, 1, missed)
        clock.now += DAY
        call = drills.ask("call")
        assert (call.attempt, call.spot.pot) == (1, 255)
        # Jacks up, at nearly 13 to 1 against a pat hand that is often a low. 0.2.0 folded it.
        assert not drills.answer(call.id, 1, archie.Fold()).correct
        assert drills.answer(call.id, 2, archie.CheckOrCall()).correct
        assert answer_showdown(drills, drills.ask("showdown")).correct
        assert drills.scores()["call"] == Score(3, 1, 1)
        assert drills.scores()["showdown"] == Score(2, 1, 1)


def test_bad_requests_and_newer_files_are_refused(drills, tmp_path):
    with pytest.raises(archie.ArchieError, match="not a drill"):
        drills.ask("bluff")
    with pytest.raises(archie.ArchieError, match="drill is over"):
        drills.answer(10**30, 0, archie.Fold())
    with pytest.raises(archie.ArchieError, match="winners"):
        drills.answer(drills.ask("showdown").id, 0, archie.Fold())
    with contextlib.closing(sqlite3.connect(tmp_path / "drills.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer Archie"):
        Progress(tmp_path)


def sheet_answer(drills, progress, question, *, rightly):
    (history,) = phh.loads(progress.get(question.id).phh)
    view = history.replay().view(history.hero)
    (right,) = archie.bots.load("sheet").chances(view)
    if view.drawing:
        wrong = archie.Discard(set(view.cards) - set(right.cards))
    else:
        wrong = next(action for action in view.legal_actions if action != right)
    return drills.answer(question.id, question.attempt, right if rightly else wrong)


def test_the_sheet_drill_marks_as_the_sheet_bot_plays(tmp_path, hands, clock):
    with contextlib.closing(Progress(tmp_path, clock)) as progress:
        drills = Drills(progress, hands)
        for seed in range(20):
            marked = sheet_answer(
                drills, progress, drills.ask("sheet", seed=seed), rightly=seed % 2
            )
            assert marked.correct == bool(seed % 2)
        assert sum(row.answers for row in progress.sheet_rows().values()) == 20
        assert sum(row.big_bets for row in progress.sheet_rows().values()) > 0
        assert (
            "loose" in Drills(Progress(tmp_path / "new"), hands).ask("sheet", table="loose").prompt
        )


def test_the_sheet_drill_asks_most_about_the_rows_that_cost_most():
    page, asked = sheet(), collections.Counter()
    lost = {row.name: Losses(5, 0.0) for row in page.rows} | {"AA": Losses(5, 8.0)}
    for seed in range(20):
        history = sheet_drill.new_question(page, archie.Rules(), lost, seed)
        asked[sheet_drill.row_of(page, history.replay().view(history.hero))] += 1
    assert asked.most_common(1)[0][0] == "AA"
    assert asked["AA"] >= 6
