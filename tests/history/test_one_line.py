import random

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from archie import Rules
from archie.cards.notation import DECK, format_cards
from archie.history import HandHistory, HistoryError
from archie.history.one_line import hero_cards, read, write
from tests.dealing import any_deal, random_action

USUAL = (
    "6 players, I'm BTN with As2d3c4hKs: BTN raises, BB calls / BB draws 3, BTN throws Ks gets 7d"
    " / BB checks, BTN bets, BB raises"
)


@pytest.mark.parametrize(
    "line",
    [
        USUAL,
        USUAL.upper(),
        USUAL.lower(),
        "BTN As2d3c4hKs r BB c 3 1 gets 7d x b r",
        "6max. Hero (BTN) [As 2d 3c 4h Ks] opens, SB folds, BB defends. Draws 3-1, hero catches 7d."
        " BB check raises",
        "Folds to me on the button with A♠ 2♦ 3♣ 4♥ K♠, I raise to 20, the big blind calls 10.\n"
        "First draw: he takes three, I keep As2d3c4h and get the 7d.\n"
        "He checks, I bet 10, he raises",
        "I raise from the button with As-2d-3c-4h-Ks; BB call; d3 d1, I have As2d3c4h7d; BB x/r",
        "ＢＴＮ（me） As2d3c4hKs: f f f r f c | 3, 1 (Ks) got 7d | xbr",
        "six-handed 10/20 limit, 100bb deep. I’m OTB w/ As2d3c4hKs. "
        "I open, BB flats. BB 3, I discard the king and catch 7d. I bet, he r",
    ],
)
def test_one_hand_reads_the_same_however_it_is_told(line):
    assert write(read(line)) == USUAL


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("", "6 players"),
        ("I'm CO", "6 players, I'm CO: CO to act"),
        ("UTG limps, HJ limps, BTN to act", "6 players: UTG calls, HJ calls, BTN to act"),
        ("I'm BB, CO raises", "6 players, I'm BB: CO raises, BB to act"),
        ("CO raises, BTN calls /", "6 players: CO raises, BTN calls / CO to draw"),
        ("2 limpers, I'm on the button", "6 players, I'm BTN: UTG calls, HJ calls, BTN to act"),
        (
            "I opened the cutoff, folds to the BB who calls. He breaks and draws 1",
            "6 players, I'm CO: CO raises, BB calls / BB draws 1",
        ),
        ("HU SB raise BB 3bet SB call", "heads-up: BTN raises, BB raises, BTN calls"),
        ("3 handed: BTN opens, blinds fold", "3 players: BTN raises, SB folds, BB folds"),
        (
            "3 players, BTN raises, both call, all draw 1, checks around",
            "3 players: BTN raises, SB calls, BB calls / SB draws 1, BB draws 1, BTN draws 1"
            " / SB checks, BB checks, BTN checks",
        ),
        (
            "HU NL $0.25/$0.50, stacks 40 62.50: BTN raises 3bb, BB pots, BTN shoves",
            "heads-up, no limit, 0.25/0.50, stacks 40.00 62.50: "
            "BTN raises to 1.50, BB raises to 4.50, BTN raises to 62.50",
        ),
        (
            "barge 20/40, ante 2, 7 players, BB stack 1,250, cap 3, UTG+1 raises",
            "7 players, barge rules, 20/40, ante 2, cap=3, stacks 2000 1250 2000 2000 2000 2000"
            " 2000: MP raises",
        ),
        (
            "HU, I'm BTN. r c. He goes 3-1-pat, I go 1-1-1. x b c / x b c / he leads. I have 75432",
            "heads-up, I'm BTN: BTN raises, BB calls / BB draws 3, BTN draws 1 / BB checks,"
            " BTN bets, BB calls / BB draws 1, BTN draws 1 / BB checks, BTN bets, BB calls / BB"
            " stands pat, BTN draws 1, BTN has 7s5h4d3c2s / BB bets",
        ),
    ],
)
def test_what_is_left_out_is_understood(line, written):
    assert write(read(line)) == written
    assert read(written) == read(line)


def test_no_card_is_taken_for_a_word():
    for card, caught in zip(DECK, (*DECK[5:], *DECK[:5]), strict=True):
        rest = [other for other in DECK if other not in (card, caught)][:4]
        line = (
            f"heads-up, I'm BTN with {format_cards([card, *rest])}: BTN raises, BB calls"
            f" / BB draws 3, BTN throws {card} gets {caught} / BB checks"
        )
        assert write(read(line)) == write(read(line.lower())) == line


def test_ranks_alone_make_no_flush_and_take_no_card_that_is_named():
    history = read("I'm BTN with A234K, I raise, BB calls, 3 1, I catch a 7. BB has ??, BB bets")
    assert sorted(card.rank for card in hero_cards(history)) == [0, 1, 2, 5, 12]
    assert len({card.suit for card in hero_cards(history)}) == 4
    assert "As" not in format_cards(hero_cards(read("I'm BTN with A234K, BB has AsAhAd9c9d")))


def test_a_hand_that_is_remembered_only_as_it_ended_invents_no_draw():
    history = read("HU, I'm BB. r c / 2 1 / x x / 1 1 / I have 8s6d4c3h2s, x x / I throw 8s, pat")
    assert history.actions[0] == "d dh p1 ??????????"
    assert format_cards(hero_cards(history)) == "6d4c3h2s"


def test_the_rules_that_are_given_hold_unless_the_line_changes_them():
    barge = Rules.preset("barge", ante=1)
    assert read("CO raises", barge).rules == barge
    assert read("no limit, wsop", barge).rules == Rules(ante=1, betting="no-limit")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("CO raises, BTN checks", r"'BTN checks' \(after 'CO raises'\): BTN cannot check, with 20"),
        ("BTN raises, UTG calls", "'UTG calls'.* UTG has folded, as the line passes over"),
        ("UTG raises, BTN 3-bets / 1 1", "'1'.* UTG has yet to act, with 10 to call"),
        ("CO raises to 50", "'CO raises to 50': CO may make it 20, not 50"),
        ("NL, CO raises", "'CO raises': say how much"),
        ("HU r c 3 1 2", "'2'.* only 2 players are in this draw"),
        ("HU r c / BTN draws 1", "'BTN draws 1'.* it is BB's turn to draw"),
        ("HU r c / BB bets", "'BB bets'.* it is BB's turn to draw"),
        ("HU r c / 1 1 / BB calls", "BB has no bet to call"),
        ("HU r c / draws 7", "'draws 7'.* five cards at most"),
        ("HU r f c", "the hand is over"),
        ("3 players, CO raises", "a table of 3 has no CO"),
        ("9 handed", "2 to 7 players"),
        ("CO rasies", "'CO rasies': 'rasies' is not a position, a move or a card"),
        ("I raise", "say where you sit"),
        ("I'm BTN with AsAs234", "As appears twice"),
        ("HU, I'm BB with 2s3s5s9sAd. r c / I draw 1", "say which of 2s 3s 5s 9s Ad to throw"),
        ("HU, I'm BB with 2s3s5s9sAd. r c / I throw Kd", "'I throw Kd'.* BB holds 2s 3s"),
        ("HU r c, BB goes 3-1-pat, BTN 1-1-1, BB bets", "give the betting after each draw"),
        ("r " * 3000, "at most 4,000 characters"),
    ],
)
def test_an_illegal_line_gets_an_error_that_names_the_move(line, error):
    with pytest.raises(HistoryError, match=error):
        read(line)


@given(any_deal(), st.integers(0, 2**32))
@settings(max_examples=60, phases=[Phase.generate])
def test_any_hand_round_trips_from_any_point(deal, seed):
    rng = random.Random(seed)
    for _ in range(rng.choice((0, 2, 5, 12, 30, 999))):
        if deal.to_act is not None:
            deal.apply(random_action(deal, rng))
    history = HandHistory.from_deal(deal, rng.choice([None, *range(deal.seats)]))
    note(write(history))
    back = read(write(history))
    assert back.start().opening == history.start().opening
    assert back.actions == history.actions
    assert back.hero == history.hero


@given(
    st.lists(
        st.sampled_from(
            [*USUAL.split(), *["I", "he", "pat", "1", "all", "shows", "-", "x/r", "keep"]]
        )
    )
)
@settings(max_examples=200)
def test_any_jumble_of_words_is_read_or_refused(words):
    try:
        history = read(" ".join(words))
    except HistoryError:
        return
    assert read(write(history)) == history
