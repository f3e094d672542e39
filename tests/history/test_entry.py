import dataclasses
import random

import pytest
from history.samples import CASINO, face_up, random_deal, random_history, random_rules

from archie.cards.notation import DECK
from archie.history import HandHistory, HistoryError, one_line, phh
from archie.history.entry import (
    TakenBack,
    answers_of,
    as_hero,
    next_question,
    still_fitting,
    write_down,
)
from archie.history.form import LiveHand

(PLAYED,) = phh.loads(CASINO)
TABLE = dataclasses.replace(PLAYED, actions=(), finishing_stacks=None)
ANSWERS = answers_of(PLAYED)


def ask(table, answers):
    return next_question(*write_down(table, answers)[:2])


def choices(question):
    return {choice.label: choice.actions for choice in question.choices}


def answer(question, luck, may_name_cards):
    if question.asks == "discards":
        return [f"{question.prefix} {''.join(luck.sample(question.held, luck.randint(0, 5)))}"]
    if question.asks == "amount" and luck.random() < 0.2:
        return [f"{question.prefix} {luck.choice(question.amounts)}"]
    if question.asks == "cards" or (question.asks == "hand" and may_name_cards):
        free = [card for card in map(str, DECK) if card not in question.ruled_out]
        return [f"{question.prefix} {''.join(luck.sample([*free, '??'], question.count))}"]
    offered = [*question.choices, *question.rare_choices]
    return luck.choice(
        [c for c in offered if "old" not in c.label or luck.random() < 0.2] or offered
    ).actions


def test_any_answers_on_offer_make_a_legal_hand():
    for seed in range(60):
        luck, answers = random.Random(seed), []
        stacks = (30, 200, 200)[: luck.randint(2, 3)]
        table = HandHistory(random_rules(luck), stacks, (), hero=luck.randrange(len(stacks)))
        while question := ask(table, answers):
            answers += answer(question, luck, seed % 3 == 0)
        history, hand, *_ = write_down(table, answers)
        assert phh.loads(phh.dumps(history))[0].replay().stacks == hand.stacks
        assert sum(hand.stacks) + hand.carried_out == sum(stacks)


def test_opponents_cards_are_never_asked_for_before_the_showdown():
    assert not [answer for answer in ANSWERS if answer.startswith("d dh p2")]
    assert write_down(TABLE, ANSWERS).history == PLAYED
    question = ask(TABLE, ANSWERS[:-2])
    assert question.text == "What did Bob show?"
    assert set(question.ruled_out) == {"Kd", "Qs", "7c", "6s", "4c", "3h", "2h"}


def test_a_showdown_that_i_do_not_remember_is_settled_by_who_took_each_half():
    answers = ANSWERS[:-2] + choices(ask(TABLE, ANSWERS[:-2]))["Don’t know"] + ANSWERS[-1:]
    high = ask(TABLE, answers)
    assert (high.text, list(choices(high))) == ("Who took the high?", ["Bob", "Nobody qualified"])
    answers += choices(high)["Bob"]
    low = ask(TABLE, answers)
    assert [choice.label for choice in (*low.choices, *low.rare_choices)] == [
        "Bob",
        "Cy",
        "Bob and Cy",
    ]
    assert write_down(TABLE, answers + choices(low)["Bob"]).hand.stacks == [390, 1570, 520]


def test_one_answer_folds_or_checks_for_several():
    table = HandHistory(PLAYED.rules, (400,) * 6, (), hero=5)
    assert choices(ask(table, ["d dh p6 Kd6s4c3h2h"])) == {
        "Fold": ["p3 f"],
        "Call 20": ["p3 cc"],
        "Raise to 40": ["p3 cbr 40"],
        "Folded to me": ["p3 f", "p4 f", "p5 f"],
    }
    assert choices(ask(TABLE, ANSWERS[:2]))["The rest fold"] == ["p1 f", "p2 f"]
    assert choices(ask(TABLE, ANSWERS[:7]))["Checked around"] == ["p2 cc", "p3 cc"]


def test_the_rake_comes_off_the_pot_and_the_high_keeps_the_odd_chip():
    assert write_down(TABLE, ANSWERS, rake=5).history.replay().takings == [0, 83, 82]
    for rake in (100, 999):
        with pytest.raises(HistoryError, match="too much for a pot of 170"):
            write_down(TABLE, ANSWERS, rake=rake)


def taken_back(table, answers):
    return list(map(TakenBack, answers, write_down(table, answers).turns))


def test_later_answers_are_kept_as_far_as_they_fit():
    later = taken_back(TABLE, ANSWERS)
    kept, _ = still_fitting(TABLE, ["d dh p3 Ks6s4c3h2h"], later)
    assert len(kept) == ANSWERS.index("p3 sd Kd")
    smaller = dataclasses.replace(TABLE, rules=TABLE.rules.amended({"stakes": "0.50/1"}))
    kept, left = still_fitting(smaller, [], later)
    assert (len(kept), kept[1], left) == (len(ANSWERS), "p3 cbr 1.00", [])


BET = (
    "HU, I'm BTN with 7c6s4c3h2h: r c / 1 0 / {} / 1 0 / x b c / 1 0 / x x / BB shows kings, I show"
)


def corrected(was, change, now):
    """The hand that was `was` in its second round, once that round starts with `change`."""
    form = LiveHand.of(one_line.read(BET.format(was)))
    start = form.answers.index("p2 sd") + 1
    later = taken_back(form.table(), form.answers)[start:]
    kept, left = still_fitting(form.table(), [*form.answers[:start], *change], later)
    return kept, left, LiveHand.of(one_line.read(BET.format(now))).answers


def test_the_draws_and_the_showdown_come_back_after_a_bet_becomes_a_check():
    kept, left, meant = corrected("x b c", ["p1 cc", "p2 cc"], "x x")
    assert (kept, left) == (meant, [])


def test_a_bet_does_not_become_a_raise_unasked():
    kept, left, meant = corrected("x b c", ["p1 cbr 10"], "b c")
    assert kept[-1] == "p1 cbr 10"
    assert (
        still_fitting(LiveHand.of(one_line.read("HU, I'm BTN")).table(), [*kept, "p2 cc"], left)[0]
        == meant
    )


@pytest.mark.parametrize(
    ("words", "error"), [("a monster", "not a hand"), ("quad sevens", "holds 7c")]
)
def test_words_at_a_showdown_must_name_a_hand_that_can_be(words, error):
    form = LiveHand.of(PLAYED).model_copy(
        update={"answers": [*ANSWERS[:-2], f"p2 sm {'?' * 10} # {words}"]}
    )
    with pytest.raises(HistoryError, match=error):
        form.write_down()


def test_a_line_starts_from_the_form():
    stacks, names = [None, "45", *[None] * 5], ["Ann", *[""] * 6]
    form = LiveHand(rules={}, stakes="20/40", stacks=stacks, names=names, hero=5, straddle=True)
    table = form.with_play(form.reading("I have QQ and raise").checked()).table()
    assert (table.stacks[:2], table.names[0], table.hero) == ((2000, 45), "Ann", 5)
    assert (len(table.stacks), table.straddle, table.rules.big_bet) == (7, True, 40)
    with pytest.raises(HistoryError, match="where you sit"):
        form.with_play(form.reading("3 players, BTN raises").checked())


def test_any_stored_hand_goes_through_the_form_unchanged():
    raked = CASINO.replace("1485, 605", "inf, 602.5").replace("1480", "inf")
    histories = [random_history(seed, stop=seed if seed % 4 == 0 else None) for seed in range(40)]
    for history in [*histories, face_up(random_deal(3)).with_hero(1), *phh.loads(raked)]:
        form = LiveHand.model_validate_json(LiveHand.of(history).model_dump_json())
        again = form.write_down(history).history
        assert (again.opening, again.details) == (history.opening, history.details)
        assert (again.actions, again.hero) == (history.actions, history.hero)
        assert again.replay().rake == history.replay().rake


def test_the_name_you_follows_the_hero():
    history = LiveHand(rules={}, stacks=[None] * 3, hero=2, names=["Ann", "", ""]).table()
    assert as_hero(history, 1).names == ("Ann", "You", "Button")
    assert as_hero(as_hero(history, 0), 2).names == history.names
