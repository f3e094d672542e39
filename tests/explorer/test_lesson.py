"""The lesson's words are true of what the referee, the search and the equity counter find."""

import itertools
import re

import pytest

from archie.cards.notation import parse_cards
from archie.errors import ArchieError
from archie.explorer.lesson import STEPS, grade, mark

HANDS = [step for step in STEPS.values() if step.hand]
EXERCISES = [step for step in STEPS.values() if step.exercise]

# Worked out from the rules, and not by the referee.
ANSWERS = {
    "high": [["Jh Th 7h 5h 2h"]],
    "low": [["7h 6d 4c 3s Ah"]],
    "halves": [["8h 6s 5d 3c 2h", "9s 9d 9c Qh 7s"]],
    "high-qualifier": [["9h 9c 6d 4s 2c", "3s 3d 2h 2s 7c"]],
    "low-qualifier": [["8h 7c 6d 4s 2c", "6s 5h 4c 3d 2s"]],
    "scoop": [["Ts Td 7c 6h 2d"]],
    "top-card": [["7h 6c 5d 4s 2c"]],
    "next-card": [["7h 5c 4d 3s 2c"]],
    "wheel": [["5h 4c 3d 2s Ad"]],
    "draw": [["Kd", "4h"], ["Kd", "4c"]],
    "outs": [["Ah", "5d", "8h"]],
    "pat": [[]],
}

# Patterns for the words of poker, whether the lesson uses them today or not.
JARGON = re.split(
    r",\s+",
    """hand, pot, high, low, pair(ed)?, trips, straight, flush, full house, quads, showdown,
    qualif\\w+, made, scoop\\w*, rough, smooth, wheel, dr[ae]w\\w*, (stand |stood )?pat, outs,
    br[eo]a?k\\w*, button, BTN, blind, SB, BB, UTG, hijack, HJ, cutoff, CO, bet(ting)?, big bet,
    call\\w*, rais\\w+, rerais\\w+, fold\\w*, check\\w*, bluff\\w*, deuce, trey, limp\\w*, kicker,
    nuts, equity, range, position, board, Omaha, street, stack, ante, all-in, heads-up, odds""",
)


def said(step):
    """What the learner reads before answering, and then after."""
    after = [step.why]
    if step.exercise:
        after += mark(step.id, []).notes
    if step.hand:
        after += [*step.hand.errors.values(), step.hand.moral]
        after += [matchup.words for matchup in step.hand.matchups]
    return " ".join([step.part, step.title, *step.text, step.question]), " ".join(after)


def test_every_poker_word_is_explained_where_it_first_appears():
    screens = [screen for step in STEPS.values() for screen in said(step)]
    unexplained = []
    for word in JARGON:
        first = next((s for s in screens if re.search(rf"\b{word}(s|es)?\b", s, re.I)), None)
        if first and not re.search(rf"\*{word}\*", first):
            unexplained.append((word, first))
    assert not unexplained


@pytest.mark.parametrize("step", EXERCISES, ids=lambda step: step.id)
def test_only_the_right_taps_are_marked_right(step):
    choices, exercise = step.exercise.choices, step.exercise
    parse_cards(" ".join([*choices, exercise.held, exercise.deck]))  # No card is there twice.
    places = range(len(choices))
    right = []
    for size in range(len(choices) + 1):
        for picks in itertools.combinations(places, size):
            marking = mark(step.id, picks)
            assert [choices[place] for place in marking.wanted] in ANSWERS[step.id]
            if marking.right:
                right.append([choices[place] for place in picks])
    assert right == ANSWERS[step.id]


def test_the_marking_says_what_each_hand_is_and_wins():
    assert mark("halves", [0]).notes == [
        "wins nothing: two pair, kings and jacks",
        "wins half: 8-6-5-3-2 low",
        "wins half: three nines",
    ]
    lucky = mark("draw", [0, 1, 2])
    assert lucky.drawn == ["5c", "As", "6h", "4c", "2d"]
    assert "by luck" in lucky.notes[0]


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: mark("low", [3]), "a choice"),
        (lambda: mark("low", [-1]), "a choice"),
        (lambda: mark("1", []), "no exercise"),
        (lambda: grade("low"), "no hand"),
        (lambda: grade("8"), "no hand"),
    ],
)
def test_what_is_not_in_the_lesson_is_refused(ask, error):
    with pytest.raises(ArchieError, match=error):
        ask()


@pytest.mark.parametrize("step", HANDS, ids=lambda step: step.id)
def test_the_taught_move_is_the_strategys_the_trap_is_one_and_every_loss_has_a_reason(step):
    losses = {option.label: option.mistake for option in grade(step.id).options}
    assert grade(step.id).options[0].label == step.hand.taught
    assert losses[step.hand.trap]
    assert {label.split()[0] for label in losses if losses[label]} <= set(step.hand.errors)


def test_the_figures_bear_out_the_words():
    figures = {step.id: grade(step.id).figures for step in HANDS}
    assert all(row.equity < 1 / 4 for row in figures["1"]), "far less than a third"
    assert all(row.equity > 1 / 2 and row.scoop > 1 / 3 for row in figures["2"])
    assert all(row.equity < 1 / 6 and row.scoop < 0.02 for row in figures["3"]), "rarely over half"
    assert [row.equity for row in figures["4"]] == [0, pytest.approx(0.5, abs=0.05)]
    standing, drawing = figures["5"]
    assert standing.equity == 0
    assert drawing.scoop > 1 / 4
    drawing, standing = figures["6"]
    assert drawing.equity < standing.equity == pytest.approx(0.5, abs=0.01)
    plain, straight = figures["7"]
    assert straight.scoop > 3 * plain.scoop
