import random
import re

import pytest
from history.narrating import story
from history.texts import cases, outcome
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from archie import Rules
from archie.cards.notation import DECK, format_cards
from archie.history import HandHistory, HistoryError
from archie.history.one_line import hero_cards, read, reading, write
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


def told(line):
    """The line as it is read, with ranks for cards and without the usual table."""
    written = re.sub(r"(?<=[2-9TJQKA])[cdhs]", "", write(read(line)))
    return written.removeprefix("6 players").removeprefix(", ").removeprefix(": ")


LIMPED = "UTG calls, CO calls, BTN calls, BB to act"
OPENED = "I'm BTN with 2346K: BTN raises, BB calls / BB draws 3, BTN throws K"
BIG = "I'm BB with KK742: BTN raises, BB calls / BB throws 742"


@pytest.mark.parametrize(
    ("line", "written"),
    [
        (
            "I'm BB. UTG raises, CO and BTN call",
            "I'm BB: UTG raises, CO calls, BTN calls, BB to act",
        ),
        ("I'm BB. UTG, the cutoff and the button all limped", f"I'm BB: {LIMPED}"),
        (
            "I'm CO. UTG raises, CO and BTN both call",
            "I'm CO: UTG raises, CO calls, BTN calls, SB to act",
        ),
        ("I'm CO. I raise, the blinds call", "I'm CO: CO raises, SB calls, BB calls"),
        ("Hero is BB with Ks Kd 7h 4c 2s. BTN raises, Hero calls. Hero discards 3 cards", BIG),
        ("I open the button with jacks, BB calls", "I'm BTN with JJK98: BTN raises, BB calls"),
        ("I open the button with three jacks", "I'm BTN with JJJK9: BTN raises, SB to act"),
        ("I'm UTG with two 9s", "I'm UTG with 99JK8"),
        (
            "two limpers, a raise, I am in the big blind",
            "I'm BB: UTG calls, HJ calls, CO raises, BB to act",
        ),
        ("I'm UTG with a 2346", "I'm UTG with 2346J"),
        ("i'm utg with a 2 3 4 6", "I'm UTG with A2346"),
        ("I'm BB, a raise from the button, I call", "I'm BB: BTN raises, BB calls"),
        (
            "Three-handed, the small blind raised and the big blind made it three bets",
            "3 players: SB raises, BB raises",
        ),
        ("No limit 1/2. UTG raises 4 to 6", "no limit, 1/2: UTG raises to 6"),
        ("NL 0.25/0.50: BTN raises 2.5x", "no limit, 0.25/0.50: BTN raises to 1.25"),
        ("NL 1k/2k, BTN raises to 6.2k", "no limit, 1000/2000: BTN raises to 6200"),
        ("NL 300/600, BTN made it 1,800", "no limit, 300/600: BTN raises to 1800"),
        (
            "HU, I'm BTN. r c / 1 1 / He bet. Call?",
            "heads-up, I'm BTN: BTN raises, BB calls / BB draws 1, BTN draws 1 / BB bets",
        ),
        ("I open BTN with KKQ73", "I'm BTN with KKQ73: BTN raises, SB to act"),
        ("Button opens, I defend the BB with 2357K", "I'm BB with 2357K: BTN raises, BB calls"),
        ("I'm dealt 9,9,A,K,2 on the button", "I'm BTN with 99AK2: BTN to act"),
        ("Heads up, I raise with 86432", "heads-up, I'm BTN with 86432: BTN raises, BB to act"),
        ("I'm first in on the button with 999K2", "I'm BTN with 999K2: BTN to act"),
        ("I have 999K2 in the cutoff, 2 limp", "I'm CO with 999K2: UTG calls, HJ calls"),
        ("I'm UTG with trip fives", "I'm UTG with 555JK"),
        ("I'm UTG with kings up", "I'm UTG with KKJJ9"),
        ("I'm UTG with a pair of kings", "I'm UTG with KKJ98"),
        ("I'm UTG with a wheel", "I'm UTG with 5432A"),
        ("I'm UTG with a pat straight 9-K", "I'm UTG with 9TJQK"),
        ("I'm UTG with a pat 8-6", "I'm UTG with 86324"),
        ("I'm UTG with 2345 and a king", "I'm UTG with 2345K"),
        ("I'm UTG with 10 10 4 3 2", "I'm UTG with TT432"),
        ("I'm UTG with A, 2, 3, 4, K", "I'm UTG with A234K"),
        (
            "Two limpers and I have QQ on the button",
            "I'm BTN with QQJK8: UTG calls, HJ calls, BTN to act",
        ),
        ("I open BTN with 2346K, BB calls, 3 1, I brick with a Q", f"{OPENED} gets Q"),
        ("I open BTN with 2346K, BB calls, 3 1, I pair the 6", f"{OPENED} gets 6"),
        ("I open BTN with 2346K, BB calls, 3 1, I didn't improve", f"{OPENED} gets J"),
        ("I open BTN with 2346K, BB calls, 3 1, I miss. I have 2346Q", f"{OPENED} gets Q"),
        (
            "I open BTN with 2346K, BB calls, I draw 1, he draws 3. I ended with 76432",
            f"{OPENED} gets 7",
        ),
        ("I open BTN with 2346K, BB calls. Draws were 3/1, I make a seven", f"{OPENED} gets 7"),
        ("I open BTN with 2346K, BB calls. 3-1. I throw the king. Should I snow?", OPENED),
        (
            "I'm BB with KK742. BTN raises, I call. I take 3 and miss, he takes 1",
            f"{BIG} gets J98, BTN draws 1",
        ),
        (
            "I'm BB with KK742. BTN r, I c, 3 1, catch a 4 and a king",
            f"{BIG} gets 4KJ, BTN draws 1",
        ),
        ("I'm BB with KK742. BTN r, I c, 3 1, catch two jacks", f"{BIG} gets JJ9, BTN draws 1"),
        ("I'm BB with KK742. BTN r, I c / I draw 3 get Q, 9, 2, 2", f"{BIG} gets Q92, BTN draws 2"),
        (
            "HU, I'm BB. r c. We're both pat!",
            "heads-up, I'm BB: BTN raises, BB calls / BB stands pat, BTN stands pat",
        ),
        (
            "I'm BB. He raises, I call. He goes 1-1-1, I go 3-3-3",
            "I'm BB: BTN raises, BB calls"
            + " / BB draws 3, BTN draws 1 / BB checks, BTN checks" * 2
            + " / BB draws 3, BTN draws 1",
        ),
        ("I'm CO, first in I raise", "I'm CO: CO raises, BTN to act"),
        (
            "I'm BB. UTG raises, there are three callers",
            "I'm BB: UTG raises, HJ calls, CO calls, BTN calls, BB to act",
        ),
        (
            "UTG raises, two callers / BB draws 1, UTG 1, CO 2",
            "UTG raises, CO calls, BB calls / BB draws 1, UTG draws 1, CO draws 2",
        ),
        ("I'm BTN, 4-way limped pot", "I'm BTN: UTG calls, HJ calls, BTN calls, BB checks"),
        (
            "Last night, $20-$40. Villain raises CO, I made the call on the button. What now?",
            "20/40, I'm BTN: CO raises, BTN calls, SB to act",
        ),
        ("I'm CO, I raise, no callers, I win", "I'm CO: CO raises, BTN folds, SB folds, BB folds"),
        ("NL 1/2, UTG r 6, HJ raises 12 more", "no limit, 1/2: UTG raises to 6, HJ raises to 18"),
        ("CO raises, I'm BB facing a raise", "I'm BB: CO raises, BB to act"),
        ("I'm UTG with two 4s and three 9s", "I'm UTG with 44999"),
        ("At 20/40 I have A234K UTG", "20/40, I'm UTG with A234K"),
        ("HU r c 3 1 bet", "heads-up: BTN raises, BB calls / BB draws 3, BTN draws 1 / BB bets"),
        ("Eff 20bb, I'm UTG", "stacks 200, I'm UTG"),
        ("I'm UTG, short with 3 big bets", "stacks 1000 1000 60 1000 1000 1000, I'm UTG"),
        (
            "HU, I'm BTN, r c / 1 1 / x x / 1 1. After the second draw he bets into me",
            "heads-up, I'm BTN: BTN raises, BB calls / BB draws 1, BTN draws 1"
            " / BB checks, BTN checks / BB draws 1, BTN draws 1 / BB bets",
        ),
    ],
    ids=lambda line: line[:40],
)
def test_a_line_is_read_as_a_player_writes_it(line, written):
    assert told(line) == written


@pytest.mark.parametrize(
    ("words", "most_of_a_suit"),
    [("A23 suited", 3), ("A234 suited and a king", 4), ("A2346 suited", 5), ("86 low suited", 5)],
)
def test_only_the_cards_before_the_word_are_suited(words, most_of_a_suit):
    suits = [card.suit for card in hero_cards(read(f"I'm CO with {words}"))]
    assert (len(suits), max(map(suits.count, suits))) == (5, most_of_a_suit)


CHECKED_DOWN = "HU, I'm BTN with QQQ42. r c / 1 0 / x x / 1 0 / x x / 1 0 / x x /"


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("CO raises, BB calls / 6 1", "five cards at most"),
        ("I'm CO with a four flush", "give a draw as its cards"),
        ("I'm BTN, CO raises, I call with a 7 draw, 1 1", "give a draw as its cards"),
        ("I'm CO with K and 2345 suited", "say which cards are suited"),
        ("HU, I'm BTN with KK345. r c / 1 2", "say which of"),
        ("20/40, BTN straddles, SB calls", "only UTG may straddle"),
        (f"{CHECKED_DOWN} BB shows a pair, BTN shows trip kings", "is not trip kings"),
        (f"{CHECKED_DOWN} BB shows trip queens", "another hand holds"),
        (f"{CHECKED_DOWN} BB shows a monster", "'a' is not a position"),
        ("I'm BTN with A234K, raise", "write 'UTG raise' or 'BTN raise'"),
        ("HU, I'm BB with KK732, r c, I discard 3", "'throws the 3' or 'throws 3 cards'"),
        ("hu, i'm bb with kk742, r c, 3 1, i get a 7", "'the 7' or 'A7'"),
        ("I'm UTG with 76", "'76 low' for a made low, or '76xxx'"),
        ("I'm UTG with 9s", "'99' for pairs"),
        ("I'm UTG with a 2 3 4", "'A234' for an ace too, or '234'"),
        ("I'm UTG with trips", "say which cards"),
        ("I'm BB, BTN 3-bets", "'3-bets' does not fit"),
        ("HU, r c / 1 1 / on the river BB bets", "not the street"),
        ("I'm CO, I raise, he calls", "more than one player"),
        ("CO raises, BB calls?", "question mark"),
        ("I'm BB. What do I do if CO raises?", "'What' is not"),
        ("HU r c, BB draws 3, BB draws 3", "say how many cards BTN draws"),
        ("CO raises, BTN", "say what BTN does"),
    ],
    ids=lambda line: line[-30:],
)
def test_what_is_untrue_or_has_two_readings_is_refused(line, error):
    with pytest.raises(HistoryError, match=error):
        read(line)


@pytest.mark.parametrize("name", ["texts.txt", "more_texts.txt"])
def test_nine_in_ten_texts_are_read_and_none_wrongly(name):
    outcomes = {text: outcome(text, meant) for text, meant in cases(name)}
    assert [text for text in outcomes if outcomes[text] == "misread"] == []
    assert list(outcomes.values()).count("read") >= 0.9 * len(outcomes)


def test_a_real_hand_told_in_any_style_is_read_as_it_was_played_or_refused():
    outcomes = []
    for seed in range(300):
        history, text = story(seed)
        outcomes.append(outcome(text, write(history)))
        assert outcomes[-1] != "misread", text
    assert outcomes.count("read") > 260


def test_a_refusal_keeps_what_was_read_and_offers_what_may_follow():
    found = reading("I'm BB with QQ, CO raises, BTN clals, I call")
    assert found.parts == ("I'm BB with QQ, CO raises, BTN ", "clals", ", I call")
    assert found.history == read("I'm BB with QQ, CO raises")
    assert found.notes == ["Side cards are filled in: Jd Kc 8s."]
    lines = {offer.label: offer.line for offer in found.offers}
    assert lines["BTN calls"] == "I'm BB with QQ, CO raises, BTN calls"


def test_any_hand_can_be_tapped_through_by_its_offers():
    for seed in range(12):
        pick, line = random.Random(seed), ("", "NL 1/2, 3 players", "HU, stacks 45")[seed % 3]
        while (found := reading(line, fill=False)).offers:
            assert not found.problem
            offer = pick.choice([o for o in found.offers if "fold" not in o.label or seed > 8])
            free = offer.among or [str(card) for card in DECK if str(card) not in offer.ruled_out]
            line = offer.line + "".join(pick.sample(free, offer.count))
        assert found.history.replay().is_over, line


def test_a_hand_that_is_told_only_as_it_ended_speaks_at_the_showdown():
    line = "HU, I'm BTN. r c / 1 1 / x x / 1 1 / x x / 1 1, I have 76432 / x x, he shows a straight"
    assert read(line).replay().takings == [20, 20]


def test_no_pot_is_paid_on_a_side_card_that_was_filled_in():
    line = "HU, I'm BTN with QQ. r c / 1 0 / x x / 1 0 / x x / 1 0 / x x / he shows queens, I show"
    assert not read(line).replay().is_over
    assert len(hero_cards(reading("I'm BTN with QQ", fill=False).history)) == 2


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
        ("NL, CO raises", "'CO raises'.* say how much"),
        ("HU r c 3 1 2", "'2'.* only 2 players are in this draw"),
        ("HU r c / BTN draws 1", "say how many cards BB draws"),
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
