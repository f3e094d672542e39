import dataclasses
import random

from history.samples import CASINO, random_rules

from archie.cards.notation import DECK, format_cards
from archie.history import HandHistory, phh
from archie.history.entry import next_question, write_down


def answer(question, luck):
    if question.asks == "discards":
        thrown = luck.sample(question.held, luck.randint(0, 5))
        return [f"{question.prefix} {format_cards(thrown)}"]
    if question.asks == "amount" and luck.random() < 0.2:
        return [f"{question.prefix} {luck.randint(*question.amounts)}"]
    if question.asks == "cards" and (question.may_forget or luck.random() < 0.7):
        seen = [card for card in DECK if card not in question.ruled_out]
        return [f"{question.prefix} {format_cards(luck.sample(seen, question.count))}"]
    return luck.choice(question.choices[luck.random() < 0.8 :] or question.choices).answers


def test_any_answers_on_offer_make_a_legal_hand():
    for seed in range(60):
        luck, answers = random.Random(seed), []
        stacks = (30, 200, 200)[: luck.randint(2, 3)]
        table = HandHistory(random_rules(luck), stacks, (), hero=luck.randrange(len(stacks)))
        while question := next_question(*write_down(table, answers)):
            answers += answer(question, luck)
        history, hand = write_down(table, answers)
        assert phh.loads(phh.dumps(history))[0].replay().stacks == hand.stacks
        assert sum(hand.stacks) + hand.carried_out == sum(stacks)


def test_opponents_cards_are_never_asked_for_before_the_showdown():
    (casino,) = phh.loads(CASINO)
    table = dataclasses.replace(casino, actions=(), finishing_stacks=None)
    answers = [a for a in casino.actions if not (a.startswith("d dh") and "?" in a)]
    assert write_down(table, answers)[0] == casino
    question = next_question(*write_down(table, answers[:-2]))
    assert question.text == "What did Bob show?"
    assert set(map(str, question.ruled_out)) == {"Kd", "Qs", "7c", "6s", "4c", "3h", "2h"}


def test_one_answer_folds_the_table_to_the_hero():
    table = HandHistory(phh.loads(CASINO)[0].rules, (400,) * 6, (), hero=5)
    question = next_question(*write_down(table, ["d dh p6 Kd6s4c3h2h"]))
    assert {choice.label: choice.answers for choice in question.choices} == {
        "Fold": ("p3 f",),
        "Call 20": ("p3 cc",),
        "Raise to 40": ("p3 cbr 40",),
        "Folded to me": ("p3 f", "p4 f", "p5 f"),
    }
