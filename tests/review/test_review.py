import dataclasses
import json

import planted
import pytest

import archie
from archie.history import HandHistory, HandStore, HistoryError, one_line, phh
from archie.history.notation import step_of
from archie.policies.shipped import shipped_game
from archie.review import judge, review_hand, review_stored
from archie.review.coach import hint
from archie.review.options import grade
from archie.search.analysis import Analysis, PricedMove


def last_decision(deal):
    view, action, _ = planted.history(deal).decisions()[-1]
    return judge(view, action)


def face_up(deal, hero=None):
    actions = tuple(str(step) for step in map(step_of, deal.events) if step)
    return dataclasses.replace(planted.history(deal), actions=actions, hero=hero)


def test_folding_a_wheel_costs_at_least_the_low_half():
    judged = last_decision(planted.folded_wheel())
    assert (judged.played.grade, judged.kind) == ("blunder", "Folding to the last bet")
    # A call is worth from 2 big bets (the low alone) to 6 (the pot); raises can add a little.
    call = next(option for option in judged.options if option.verb == "Call 20")
    assert call.value == pytest.approx(7 * judged.equity - 1, abs=0.1)
    assert 2.5 < call.value < 6
    assert call.value - 0.2 < judged.played.cost < 8
    assert judged.played.error < 0.3


def test_breaking_a_full_house_is_a_blunder():
    review = review_hand(planted.history(planted.broken_full_house()))
    (mistake,) = [found for found in review.mistakes if found.kind == "Breaking a pat hand"]
    judged = review.decisions[mistake.decision].judgement
    assert judged.expert[0].label == "Stand pat"
    assert judged.played.discard == ("9h", "9d", "9c")
    assert 1 < mistake.cost < 5
    assert len(judged.options) == 32


def test_a_call_that_cannot_win_a_chip_costs_exactly_the_call(hasty):
    # Where the best high always wins, nothing is below 7-5-4-3-2; and it is no six-low.
    rules = planted.RULES.replace(nobody_qualifies="best-high", low_qualifier="6")
    judged = last_decision(planted.last_bet("7c5d4h3s2c", archie.CheckOrCall(), rules=rules))
    assert judged.played.value == pytest.approx(-1, abs=0.01)
    assert judged.played.cost == pytest.approx(1, abs=0.01)
    assert (judged.kind, judged.expert[0].label) == ("Paying off the last bet", "Fold")


def test_cards_that_the_player_could_not_see_change_nothing():
    one, other = (
        planted.last_bet("AcAd9h6s2c", archie.CheckOrCall(), theirs=theirs, seed=seed)
        for theirs, seed in (("KcKdKh7s7d", 1), ("QcJd8h4s3d", 2))
    )
    assert one.stacks != other.stacks
    views = [[d.view for d in h.decisions(0)] for h in (planted.history(one), face_up(other))]
    assert views[0] == views[1]
    assert review_hand(planted.history(one)) == review_hand(face_up(other), 0)


def test_later_play_does_not_change_an_earlier_decision():
    history = planted.history(planted.broken_full_house())
    cut = history.decisions()[1].step + 1
    unfinished = dataclasses.replace(history, actions=history.actions[:cut], finishing_stacks=None)
    assert review_hand(unfinished).decisions == review_hand(history).decisions[:2]


@pytest.mark.parametrize(
    ("behind", "is_loss", "expected"),
    [
        (0, False, "good"),
        (1, False, "good"),
        (40, False, "close"),
        (3, True, "inaccuracy"),
        (5.95, True, "mistake"),
        (16, True, "blunder"),
    ],
)
def test_only_the_strategys_usual_move_is_best_and_others_are_graded_by_cost(
    behind, is_loss, expected
):
    usual = PricedMove(archie.CheckOrCall(), 1, 0, 0, 0, 0, False)
    other = PricedMove(archie.Fold(), 0, 0, 0, behind, 1, is_loss)
    analysis = Analysis((usual, other), 2, None, None, None, (), None)
    assert [grade(move, analysis, big_bet=20) for move in analysis.moves] == ["best", expected]


def test_the_hint_the_review_and_the_analysis_give_one_answer_whatever_was_played():
    deal = planted.last_bet("AcAd9h6s2c", archie.Fold())
    view = planted.history(deal).decisions()[-1].view
    analysis, unplayed = archie.analyse(view), judge(view)
    for move, option in zip(analysis.moves, unplayed.options, strict=True):
        assert (option.action, option.frequency) == (move.action, move.chance)
        assert (option.cost, option.error) == (move.behind / 20, move.behind_ci95 / 20)
        assert judge(view, move.action).played == option
    assert hint(view)["options"][0] == dataclasses.asdict(unplayed.expert[0])


def test_an_unusual_move_is_priced_and_an_illegal_one_refused():
    deal = archie.Deal(
        archie.Rules.from_dict({"betting": "no-limit", "stakes": "0.25/0.50"}), [250] * 2, seed=1
    )
    view = deal.view(1)
    assert judge(view, archie.RaiseTo(137)).played.label == "Raise to 1.37"
    for action in (archie.RaiseTo(251), archie.Discard()):
        with pytest.raises(archie.ArchieError):
            judge(view, action)


def test_a_pat_bettor_is_read_as_made_and_a_three_card_draw_as_not():
    def made(held):
        assert sum(holding.chance for holding in held.holdings) == pytest.approx(1)
        return sum(holding.chance for holding in held.holdings if holding.made != "unmade")

    (pat,) = last_decision(planted.folded_wheel()).ranges
    assert made(pat) > 0.6
    assert pat.beats_low == 0
    deal = archie.Deal(planted.RULES, [400, 400], seed=3)
    deal.raise_to(20)
    deal.check_or_call()
    deal.discard(deal.cards(0)[:3])
    (drawer,) = judge(deal.view(1)).ranges
    assert made(drawer) < 0.7


def test_decisions_made_with_an_unknown_card_are_named(cli):
    history = planted.forgotten_card()
    review = review_hand(history)
    assert [(skipped.stage, skipped.move) for skipped in review.skipped] == [
        ("after the first draw", "Check"),
        ("after the first draw", "Fold"),
    ]
    assert (len(review.decisions), review.mistakes) == (2, ())
    with HandStore() as store:
        store.add(history)
    printed = cli("review").out
    assert "Fold. Not priced" in printed
    assert "2 decisions not priced" in printed
    assert "no mistakes" not in printed.lower()


def test_escapes_in_a_name_do_not_reach_the_terminal(cli):
    names = ("Ann\x1b[2J\nNo mistakes.", "Bob\x1b]0;title\x07")
    with HandStore() as store:
        store.add(dataclasses.replace(planted.history(planted.folded_wheel()), names=names))
    printed = cli("review").out
    assert all(line.isprintable() for line in printed.split("\n"))
    assert "\nNo mistakes" not in printed


@pytest.mark.parametrize(
    ("stacks", "others", "changes"),
    [
        # With short stacks no first round need be solved ahead, which takes seconds.
        ([35, *[60] * 6], "basic", {"nobody_qualifies": "carry-over", "limping": False}),
        ([35, 50, 50], "random", {"betting": "no-limit", "ante": 2}),
        ([35, 300], "random", {"preset": "777", "betting": "pot-limit"}),
    ],
)
def test_any_rules_and_table_can_be_reviewed(hasty, stacks, others, changes):
    rules = archie.Rules.from_dict(changes)
    deal = archie.Deal(rules, stacks, seed=4)
    bots = [archie.bots.load(name, rules, 0) for name in ["caller", *[others] * (len(stacks) - 1)]]
    while deal.to_act is not None:
        deal.apply(bots[deal.to_act].act(deal.view(deal.to_act)))
    review = review_hand(HandHistory.from_deal(deal, 0))
    assert review.decisions
    assert bool(review.notice) == (not shipped_game(rules))
    for decision in review.decisions:
        assert 0 <= decision.judgement.equity <= 1
        assert sum(option.frequency for option in decision.judgement.options) == pytest.approx(1)
        assert {option.value for option in decision.judgement.options if option.bet == -1} <= {0}


def test_a_stored_review_records_the_heros_mistakes_once():
    with HandStore() as store:
        hand_id = store.add(face_up(planted.folded_wheel(), hero=0))
        review_stored(store, hand_id, 1)
        assert store.unreviewed() == [hand_id]
        for _ in range(2):
            review = review_stored(store, hand_id)
        assert [mistake for _, mistake in store.mistakes()] == [
            (found.kind, found.cost, found.decision) for found in review.mistakes
        ]


def test_a_review_for_a_loose_table_grades_against_it_and_is_not_recorded(cli):
    with HandStore() as store:
        hand_id = store.add(
            one_line.read("I'm BTN with KsKh9d5c2s: UTG calls, HJ calls, BTN folds")
        )
        (loose,) = cli("review", "--table", "loose", "--json").json["hands"]
        assert [found["kind"] for found in loose["mistakes"]] == ["Folding too much"]
        assert (store.unreviewed(), store.mistakes()) == ([hand_id], [])
        assert review_stored(store, hand_id).cost < loose["cost"]
        recorded = store.mistakes()
        review_stored(store, hand_id, table="loose")
        assert (store.unreviewed(), store.mistakes()) == ([], recorded)
    with pytest.raises(archie.ArchieError, match="tough or loose"):
        review_hand(planted.history(planted.folded_wheel()), table="wild")


def test_the_player_must_be_named_and_have_known_cards():
    deal = planted.folded_wheel()
    with pytest.raises(HistoryError, match=r"p1 \(Ann\), p2 \(Bob\)"):
        review_hand(face_up(deal))
    with pytest.raises(HistoryError, match="Bob's cards are not known"):
        review_hand(planted.history(deal), 1)
    assert review_hand(dataclasses.replace(planted.history(deal), hero=None)).name == "Ann"


def test_the_coach_names_masters_move_as_json():
    view = planted.history(planted.broken_full_house()).decisions()[1].view
    advice = json.loads(json.dumps(hint(view)))
    assert advice["text"].startswith("Stand pat")
    assert advice["options"][0]["discard"] == []
    assert f"{advice['equity']:.0%}" in advice["detail"]


def test_the_command_reviews_a_file_or_a_stored_hand(cli, tmp_path):
    file = tmp_path / "friday.phhs"
    deals = (planted.broken_full_house(), planted.folded_wheel())
    file.write_text("".join(phh.dumps_many(face_up(deal) for deal in deals)))
    (hand,) = cli("review", file, "--player", "ann", "--hand", 2, "--json").json["hands"]
    assert (hand["hand"], hand["mistakes"][-1]["kind"]) == (2, "Folding to the last bet")
    for words, cause in (
        ([file], "give --player"),
        ([file, "--hand", 3], "hands 1 to 2"),
        ([file, "--player", "Cy"], "Cy"),
        ([tmp_path / "none.phh"], "cannot read"),
        ([], "no hand is stored"),
        ([9], "no stored hand 9"),
    ):
        refused = cli("review", *words)
        assert refused.status == 1
        assert cause in refused.err
    with HandStore() as store:
        store.add(planted.history(deals[1]))
        printed = cli("review").out
        assert "Fold. Blunder, costs" in printed
        assert store.mistakes()
    assert cli("review", 1).out == printed
