import dataclasses
import json
import statistics

import planted
import pytest

import archie
from archie.history import HandHistory, HandStore, HistoryError, phh
from archie.history.notation import step_of
from archie.review import judge, review_hand, review_stored
from archie.review.coach import hint
from archie.review.judging import grade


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
    assert call.value == pytest.approx(7 * judged.equity - 1, abs=0.06)
    assert 2.5 < call.value < 6
    assert call.value - 0.2 < judged.played.cost < 8
    assert judged.played.error < 0.15


def test_breaking_a_full_house_is_a_blunder():
    review = review_hand(planted.history(planted.broken_full_house()))
    (mistake,) = [found for found in review.mistakes if found.kind == "Breaking a pat hand"]
    judged = review.decisions[mistake.decision].judgement
    assert judged.expert[0].label == "Stand pat"
    assert judged.played.discard == ("9h", "9d", "9c")
    assert 1 < mistake.cost < 5
    assert len(judged.options) == 32


def test_the_price_of_breaking_it_matches_real_hands_played_both_ways():
    expert, gaps = archie.bots.load("expert", planted.RULES, 1), []

    def result(seed, thrown):
        """Ann's stack, if Bob raises and calls as he did in the planted hand."""
        deal = archie.Deal(planted.RULES, [400, 400], hands=["9c9d9hQsQd", None], seed=seed)
        bob = archie.bots.load("expert", planted.RULES, seed)
        for action in (archie.RaiseTo(20), archie.RaiseTo(30), archie.CheckOrCall()):
            if deal.to_act == 1 and bob.act(deal.view(1)) != action:
                return None
            deal.apply(action)
        deal.discard(thrown)
        while deal.to_act is not None:
            deal.apply(expert.act(deal.view(deal.to_act)))
        return deal.stacks[0]

    for seed in range(1200):
        if (pat := result(seed, "")) is not None:
            gaps.append((pat - result(seed, "9c9d9h")) / 20)
    view, action, _ = planted.history(planted.broken_full_house()).decisions()[1]
    judged = judge(view, action)
    pat = next(option for option in judged.options if option.discard == ())
    error = statistics.stdev(gaps) / len(gaps) ** 0.5
    assert error < 0.25
    assert pat.value - judged.played.value == pytest.approx(statistics.mean(gaps), abs=3 * error)


def test_a_call_that_cannot_win_a_chip_costs_exactly_the_call():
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
    assert review_hand(planted.history(one)) == review_hand(face_up(other), 0)


def test_later_play_does_not_change_an_earlier_decision():
    history = planted.history(planted.broken_full_house())
    cut = history.decisions()[1].step + 1
    unfinished = dataclasses.replace(history, actions=history.actions[:cut], finishing_stacks=None)
    assert review_hand(unfinished).decisions == review_hand(history).decisions[:2]


@pytest.mark.parametrize(
    ("cost", "error", "frequency", "expected"),
    [
        (2.0, 0.7, 0, "close"),
        (0.05, 0.001, 0, "close"),
        (0.15, 0.04, 0, "inaccuracy"),
        (0.5, 0.04, 0.1, "mistake"),
        (1.0, 0.0, 0, "blunder"),
        (0.4, 0.01, 0.5, "expert"),
        (-0.5, 0.04, 0, "better"),
    ],
)
def test_only_a_cost_outside_the_noise_is_a_mistake(cost, error, frequency, expected):
    assert grade(cost, error, frequency) == expected


def test_a_pat_bettor_is_read_as_made_and_a_three_card_draw_as_not():
    (pat,) = last_decision(planted.folded_wheel()).ranges
    assert sum(holding.chance for holding in pat.holdings) == pytest.approx(1)
    assert sum(h.chance for h in pat.holdings if h.kind.startswith("made")) > 0.6
    deal = archie.Deal(planted.RULES, [400, 400], seed=3)
    deal.raise_to(20)
    deal.check_or_call()
    deal.discard(deal.cards(0)[:3])
    (drawer,) = judge(deal.view(1)).ranges
    assert {holding.kind for holding in drawer.holdings} == {"made high", "drawing"}
    assert [holding.kind for holding in drawer.highs] == ["a pair"]


@pytest.mark.parametrize(
    ("seats", "changes"),
    [
        (7, {"nobody_qualifies": "carry-over", "limping": False}),
        (3, {"betting": "no-limit", "ante": 2}),
        (2, {"preset": "777", "betting": "pot-limit"}),
    ],
)
def test_any_rules_and_table_can_be_reviewed_and_the_fallback_is_declared(seats, changes):
    rules = archie.Rules.from_dict(changes)
    deal = archie.Deal(rules, [35, *[300] * (seats - 1)], seed=4)
    bots = [archie.bots.load("random" if seat else "caller", rules, 0) for seat in range(seats)]
    while deal.to_act is not None:
        deal.apply(bots[deal.to_act].act(deal.view(deal.to_act)))
    review = review_hand(HandHistory.from_deal(deal, 0))
    assert review.decisions
    assert review.notice == archie.bots.load("expert", rules).notice
    for decision in review.decisions:
        assert 0 <= decision.judgement.equity <= 1
        assert sum(option.frequency for option in decision.judgement.options) == pytest.approx(1)
    if rules.betting != "fixed-limit":
        assert "basic" in review.notice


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


def test_the_player_must_be_named_and_have_known_cards():
    deal = planted.folded_wheel()
    with pytest.raises(HistoryError, match=r"p1 \(Ann\), p2 \(Bob\)"):
        review_hand(face_up(deal))
    with pytest.raises(HistoryError, match="Bob's cards are not known"):
        review_hand(planted.history(deal), 1)
    assert review_hand(dataclasses.replace(planted.history(deal), hero=None)).name == "Ann"


def test_the_coach_names_the_experts_move():
    view = planted.history(planted.broken_full_house()).decisions()[1].view
    advice = json.loads(json.dumps(hint(view)))
    assert advice["text"].startswith("Stand pat")
    assert advice["options"][0]["discard"] == []
    assert f"{advice['equity']:.0%}" in advice["detail"]


def test_the_coach_prices_a_call_only_when_no_betting_follows():
    deal = archie.Deal(archie.Rules(), [400, 400, 400], seed=1)
    early = deal.view(2)
    assert "all 3 players" in hint(early)["detail"]
    assert "call needs" not in hint(early)["detail"]
    while deal.round < 3:
        deal.discard([]) if deal.drawing else deal.check_or_call()
    deal.raise_to(20)
    # 20 into a pot of 90, once the player behind has called too.
    assert hint(deal.view(deal.to_act))["detail"].endswith("A call needs 22%.")

    short = archie.Deal(archie.Rules(betting="no-limit"), [30, 400], seed=1)
    short.raise_to(400)
    assert hint(short.view(0))["detail"].endswith("A call needs 33%.")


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
