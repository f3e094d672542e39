"""Spots with an answer that any strong player knows, put to the hint and to the review."""

import re

import pytest

import archie
from archie.cards.classes import suit_class
from archie.cards.masks import mask_of
from archie.explorer.point import Point
from archie.explorer.ranges import ranges_at
from archie.history import HandHistory, one_line
from archie.review import judge, review_hand
from archie.review.coach import hint
from archie.solver.chart import chart
from archie.values.kinds import hand_groups

DEEP = 1000
THOROUGH = pytest.mark.thorough
NO_LIMIT_TRIPS = {"seats": 2, "hands": [None, "9s9d9cKh2d"], "betting": "no-limit"}


def played(line, seats, seed=1, hands=None, **rules):
    """`f`, `c`, `r` or `r960` bet; `p` stands pat; `d3` or named cards draw."""
    stacks = [DEEP] * seats if isinstance(seats, int) else seats
    deal = archie.Deal(archie.Rules.from_dict(rules), stacks, hands=hands, seed=seed)
    for word in line.split():
        if deal.drawing:
            counted = deal.cards(deal.to_act)[-int(word[1]) :] if word[0] == "d" else word
            deal.discard("" if word == "p" else counted)
        elif word[0] == "r":
            deal.raise_to(int(word[1:] or deal.raise_range[0]))
        else:
            deal.fold() if word == "f" else deal.check_or_call()
    return deal


def advised(deal):
    return hint(deal.view(deal.to_act))


def judged(deal, action):
    """As a review would, from the history and not from the deal."""
    seat = deal.to_act
    deal.apply(action)
    view, recorded, _ = HandHistory.from_deal(deal, seat).decisions()[-1]
    return judge(view, recorded)


def options(line):
    """By the first word of each move: its likeliest form."""
    return {x.label.split()[0]: x for x in reversed(judge(Point.read(line).view).options)}


def raising(line):
    return sum(x.frequency for x in judge(Point.read(line).view).options if x.bet > 0)


@pytest.mark.parametrize("hand", ["A2346", "Ah2c3s4d5h", "KKK77"])
def test_a_monster_is_raised_first_in(hand):
    raised = options(f"I'm UTG with {hand}")["Raise"]
    assert raised.frequency > 0.5
    assert not raised.mistake


def test_trips_that_are_played_straightforwardly_make_no_mistake():
    hand = one_line.read(
        "I'm BB with KsKdKh9c4d: BTN raises, BB raises, BTN calls / "
        "BB throws 9c4d gets Jd2s, BTN draws 3 / BB bets, BTN calls / "
        "BB throws Jd2s gets Td6c, BTN draws 3"
    )
    review = review_hand(hand, threads=1)
    assert (len(review.decisions), review.mistakes) == (4, ())


@pytest.mark.parametrize(
    "line",
    [
        "heads-up, no limit, I'm BTN with AdQcTh3c2d: I raise to 23, BB raises to 69",
        pytest.param(
            "3 players, no limit, I'm BTN with 9s9hKd5c2s: I raise to 30, BB raises to 100",
            marks=THOROUGH,
        ),
        pytest.param(
            "heads-up, pot limit, I'm BTN with 9s9hKd5c2s: I raise to 30, BB raises to 90",
            marks=THOROUGH,
        ),
    ],
)
def test_a_weak_hand_folds_or_calls_a_three_bet(line):
    moves = options(line)
    assert raising(line) < 0.2
    assert not (moves["Fold"].mistake and moves["Call"].mistake)


def test_the_names_of_the_suits_change_no_grade():
    one, other = (options(f"I'm BTN with {x}: 3 limpers") for x in ("2s3h4d7cKs", "2c3d4h7sKc"))
    assert one == other
    assert [x.frequency > 0 for x in one.values() if x.grade == "best"] == [True]


def test_the_stakes_change_no_grade():
    def grades(stakes):
        moves = options(f"{stakes}, I'm CO with KK448: UTG raises").values()
        return [(x.frequency, x.grade, round(x.cost, 6), round(x.error, 6)) for x in moves]

    assert grades("10/20") == grades("40/80") == grades("0.50/1")


LIMPED_AND_RAISED = "UTG calls, HJ calls, CO raises"


@pytest.mark.parametrize("hand", ["AhAdKh8c3s", "8h8d8cJc7s", "8d7d6s4h3d"])
def test_a_good_hand_plays_on_in_a_raised_pot_and_its_rows_move_is_no_loss(hand):
    view = Point.read(f"{LIMPED_AND_RAISED}, I'm BB with {hand}").view
    moves, group = {x.bet: x for x in judge(view).options}, hand_groups(view.rules)
    name = group.names[group.of_class[suit_class(mask_of(view.cards))]]
    (row,) = (x.doing.mix for x in ranges_at(view).seats[0].groups if x.name == name)
    assert moves[-1].frequency == 0
    assert moves[sorted(moves)[row.index(max(row))]].cost < 0.3


def test_hands_that_always_fold_are_not_in_the_range_that_called():
    def nothing(line):
        (held,) = (x for x in ranges_at(Point.read(line).view).seats if x.seat == 1)
        return next(group for group in held.groups if group.name == "nothing")

    assert nothing(f"{LIMPED_AND_RAISED}, BB to act").doing.mix[0] > 0.99
    assert nothing(f"{LIMPED_AND_RAISED}, BB calls").share.value < 0.02


@pytest.mark.parametrize(
    ("hand", "table", "head", "line"),
    [
        ("3456K", "vs-cutoff", "Button", "CO raises, I'm BTN"),
        ("AA963", "vs-button", "Big blind", "BTN raises, I'm BB"),
        ("9sThJdQcKs", "open", "Hijack", "I'm HJ"),
    ],
)
def test_the_charts_move_is_never_a_loss(hand, table, head, line):
    (mix,) = (x.hand for x in chart(only=[table], hand=hand).table(table).columns if x.head == head)
    moves = options(f"{line} with {hand}")
    assert mix
    assert not any(moves[name.title()].mistake for name in mix)


def test_all_in_a_pair_draws_against_a_pat_hand():
    line = "I'm BB with KK742, BB stack 20: BTN raises, I call / I draw 3 get QJ3, BTN stands pat"
    assert options(line)["Stand"].frequency == 0


def test_the_deepest_stacks_with_no_cap_get_the_usual_answer():
    usual = options("I'm UTG with A234K")["Raise"]
    deep = options("cap=none, stacks 1000000000, I'm UTG with A234K")["Raise"]
    assert deep.frequency == usual.frequency
    assert deep.value == pytest.approx(usual.value, abs=usual.value_error)


@pytest.mark.parametrize(("line", "seats"), [("r c d3", 2), ("f f f r f c d3", 6)])
@pytest.mark.parametrize(
    ("hand", "thrown"),
    [("AdKdQdJdTd", "Ad"), ("9h8h7h6h5h", "9h"), ("AsAdAhKsKd", "Ad"), ("AsAdAh4c4d", "Ad")],
)
def test_a_monster_is_never_broken(line, seats, hand, thrown):
    deal = played(line, seats, hands=[*[None] * (seats - 1), hand])
    assert (advised(deal)["text"], advised(deal)["options"][0]["frequency"]) == ("Stand pat", 1)
    assert advised(deal)["equity"] > 0.85
    assert judged(deal, archie.Discard(thrown)).kind == "Breaking a pat hand"


@pytest.mark.parametrize(
    "line",
    [
        "c c f f c c d3 d3 d2 d1 c c c c d3 d2 d2 d1 c c c c",
        pytest.param(
            "c c r f c c c c d3 d3 d2 d1 d1 c c c c r f c c c d3 d3 d1 d1 c c c r c c c",
            marks=THOROUGH,
        ),
    ],
)
def test_a_full_house_stands_at_the_last_draw_of_a_loose_pot(line):
    deal = played(line, 6)
    hands = [archie.parse_cards(hand) for hand in ("KcKdKhQsQd", "AsAdAh4c4d", "9c9d9h2s2d")]
    while deal.drawing:
        assert archie.strategy(deal.view(None)).chances(hands)[:, 0].min() > 0.99
        deal.discard(deal.cards(deal.to_act)[:1])
    assert deal.round == 3


@pytest.mark.parametrize(
    ("line", "table"),
    [
        pytest.param(
            "c c c c c r20 c c c c c Qs9h Qc QdJhTs 6h5c Jc8d8c KhJsTc c r1 f c c c",
            {"seats": [81, 21, 112, 148, 115, 52], "seed": 408},
            id="one chip into 124",
            marks=THOROUGH,
        ),
        pytest.param(
            "r c c r c c c c c QdJs3c Qs Ts KhTh8s JdTd8h 2h c c c c c r c c",
            {"seats": 6, "seed": 830},
            id="kings up at 21 to 1",
            marks=THOROUGH,
        ),
        pytest.param(
            "c c c c c c KdTh8d Qc9h Tc8c2h KsJc Jh7d 9c c c c c c r",
            {"seats": [158, 78, 83, 111, 52, 100], "seed": 1050},
            id="trips among short stacks",
            marks=THOROUGH,
        ),
        pytest.param(
            "r f c f c c Jh8c 7h Qd p c c c r f r", {"seats": 6, "seed": 489}, id="a made seven"
        ),
        pytest.param(
            "r c c c Qc2c 8h7d Jd6c Qh c c r c c c QsJs p 6s5d Td8s c r",
            {"seats": 4, "seed": 110, "ante": 2},
            id="trips with an ante",
            marks=THOROUGH,
        ),
        pytest.param(
            "c c c c 8d3s KhTs 5s Kc8s r r c c",
            {"seats": 4, "seed": 468, "ante": 2},
            id="an eight that can break to a wheel draw",
            marks=THOROUGH,
        ),
    ],
)
def test_a_good_price_is_not_folded(line, table):
    deal = played(line, **table)
    assert "Fold" not in advised(deal)["text"]
    folded = judged(deal, archie.Fold())
    assert (folded.kind, folded.played.value) == ("Folding too much", 0)


def test_a_move_does_not_pay_for_the_tables_later_blunder():
    """Against a range of highs the table breaks this eight, which made a call look hopeless."""
    deal = played("f f f r f c p d1 r r", 6, hands=[None, "8c6d4h2sAc", *[None] * 4])
    assert advised(deal)["equity"] > 0.37
    call = judged(deal, archie.CheckOrCall()).played
    assert call.frequency > 0.5
    assert call.value + call.value_error > 0.6


def test_rubbish_does_not_move_in_for_fifty_pots():
    deal = played("r23", 2, hands=["AcKhJd5h2d", None], betting="no-limit")
    assert judged(deal, archie.RaiseTo(DEEP)).played.mistake


@THOROUGH
@pytest.mark.parametrize(
    ("line", "seed"),
    [
        pytest.param("f c r23 c d3 8d6s5s c", 5_000_056, id="aces"),
        pytest.param("c c c d1 JsJd d4 c r30 c c d1 5s d4 c", 5_000_023, id="sixes up, three-way"),
        pytest.param("f c r23 c d3 JsTd5c c r30 c d3 Qc c", 5_000_008, id="kings, re-solved"),
    ],
)
def test_a_middling_hand_does_not_move_in_on_a_small_pot(line, seed):
    deal = played(line, 3, seed=seed, betting="no-limit")
    assert all(option["bet"] <= deal.pot for option in advised(deal)["options"])


@pytest.mark.parametrize(("mine", "raises"), [("6h4d3c2hAh", False), ("5h4d3c2hAh", True)])
@pytest.mark.parametrize("bets", [6, 40])
def test_only_the_nuts_go_on_with_a_raising_war(mine, raises, bets):
    """The wheel may stop too, since the hands that are left split with it."""
    deal = played("r c p p c r c p d3 c c p d2" + " r" * bets, 2, hands=[mine, None])
    raised = judged(deal, archie.RaiseTo(deal.raise_range[0])).played
    assert (raised.frequency > 0, raised.mistake) == (raises, not raises)


def test_a_flush_draw_does_not_stand_pat_behind_a_pat_hand():
    deal = played("f f r f c f p", 6, hands=[*[None] * 4, "KhTh9h6c2h", None])
    assert advised(deal)["text"] == "Draw 1, throwing 6c"


@THOROUGH
def test_a_beaten_eight_is_broken():
    deal = played("c f c c r c c c f 9c Qd7c JsTh5s Qc4d r c f c p p 2h c r f c", 6, seed=672)
    assert advised(deal)["text"] == "Draw 1, throwing 8h"
    assert judged(deal, archie.Discard()).kind == "Standing pat instead of drawing"


def test_the_size_of_a_bet_is_read():
    small, huge = (
        advised(played(f"r c d3 p c c d3 p c c d1 p r{bet}", **NO_LIMIT_TRIPS)) for bet in (10, 960)
    )
    assert "Fold" not in small["text"]
    assert huge["options"][0]["label"] == "Fold"
    assert huge["equity"] < small["equity"]


def test_after_a_loose_call_rubbish_is_drawn_to():
    deal = played("r f f f f c", 6, hands=[None, "Kd Qc 9h 7s 3c", *[None] * 4])
    assert "Stand pat" not in advised(deal)["text"]


def test_a_made_seven_does_not_fold_a_huge_pot():
    capped = "r r r r c p p c r r r r r c p p c r r r r r c p p c r"
    deal = played(capped, 2, hands=["7c5d4h3s2c", None])
    assert "Fold" not in advised(deal)["text"]
    deal.fold()
    history = HandHistory.from_deal(deal, 0)
    assert review_hand(history).mistakes[-1].kind == "Folding to the last bet"


@pytest.mark.parametrize(
    "deal",
    [
        played("r c d3 p c c d3 p c c d1 p r960", **NO_LIMIT_TRIPS),
        played("r c d3 p c c d3 p c c d1 p r10", **NO_LIMIT_TRIPS),
        *(
            played("r c p d2 c c p d2 c c p d1 c r", 2, hands=[mine, None])
            for mine in ("KdQc9h7s3c", "9d9cKh7s3c", "AdAcKh7s3c", "AdAcKhKs3c", "8d6c4h3s2c")
        ),
    ],
)
def test_a_hint_agrees_with_the_figures_that_it_quotes(deal):
    advice = advised(deal)
    move, detail = advice["options"][0], advice["detail"]
    assert not any(option["mistake"] for option in advice["options"])
    assert f"you win about {advice['equity']:.0%}" in detail
    if needed := re.search(r"A call needs (\d+)%", detail):
        spare = round(100 * advice["equity"]) - int(needed[1])
        assert spare <= 0 if move["label"] == "Fold" else spare >= 0
    if move["bet"] > 0 and advice["equity"] < 0.25:
        assert "bluff" in detail


def test_pot_odds_are_quoted_only_where_a_call_ends_the_betting(hasty):
    rubbish = ["KdQc9h7s3c", None, None]
    assert "call needs" not in advised(played("r", 3, hands=rubbish))["detail"]
    last_round = "c c c p p p c c c p p p c c c p p p"
    assert "call needs" not in advised(played(f"{last_round} c c r", 3, hands=rubbish))["detail"]
    # 20 into a pot of 90, with the call.
    closing = played(f"{last_round} c r c", 3, hands=rubbish)
    assert "A call needs 22%." in advised(closing)["detail"]
    # Only 60 of the chips can be won, and 20 are to call.
    short = played("r400", [30, 400], hands=["AcAdAh2s3c", None], betting="no-limit")
    assert "A call needs 33%." in advised(short)["detail"]
