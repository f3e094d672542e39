import pytest
from history.samples import written

from archie.history import HistoryError, phh

UNKNOWN = "?" * 10


def showdown(shows, **fields):
    """p1 is all-in for 20. The main pot is 60, and p2 and p3 play for a side pot of 40."""
    deal = ", ".join(f"d dh p{n} {UNKNOWN}" for n in (1, 2, 3))
    pat, checks = "p1 sd, p2 sd, p3 sd", "p2 cc, p3 cc"
    actions = (
        f"{deal}, p3 cbr 20, p1 cc, p2 cc, {pat}, {checks}, {pat}, p2 cbr 20, p3 cc, "
        f"{pat}, {checks}, {shows}"
    )
    return phh.loads(written([20, 200, 200], actions, **fields))[0].replay()


@pytest.mark.parametrize(
    ("shows", "stacks"),
    [
        ("p1 sm 5c4d3h2sAc, p2 sm KcKd9h7s2d, p3 sm", [60, 200, 160]),
        ("p1 sm 5c4d3h2sAc, p2 sm, p3 sm", [60, 160, 200]),
        ("p3 sm, p2 sm", [60, 200, 160]),
        ("p1 sm, p2 sm KcKd9h7s2d, p3 sm 8c7d6h4s3c", [0, 210, 210]),
        ("p1 sm, p2 sm, p3 sm QcJd9h7s2d", [0, 160, 260]),
        ("p1 sm KcJh9d7c2h, p2 sm QcJd9h7s2d, p3 sm", [30, 230, 160]),
    ],
)
def test_a_muck_gives_up_every_pot_that_another_still_contests(shows, stacks):
    hand = showdown(shows)
    assert hand.is_over
    assert hand.stacks == stacks
    assert [pot.amount for pot in hand.settlement.pots] == [60, 40]


def test_a_side_pot_is_not_carried_over_when_the_all_in_player_mucks():
    hand = showdown("p1 sm, p2 sm KcJh9d7c2h, p3 sm QcJd9h7s2d", _nobody_qualifies='"carry-over"')
    assert (hand.stacks, hand.carried_out) == ([0, 180, 180], 60)


def test_a_showdown_with_an_unknown_hand_is_unfinished():
    hand = showdown("p1 sm 5c4d3h2sAc")
    assert not hand.is_over
    assert hand.to_show == [1, 2]


def test_the_winner_may_show_after_everyone_folds():
    actions = f"d dh p1 {UNKNOWN}, d dh p2 {UNKNOWN}, p2 f, p1 sm KcKd9h7s2d"
    assert phh.loads(written([200, 200], actions))[0].replay().stacks == [205, 195]


def first_draw(counts, replacements):
    """Six players see the first draw, with 21 cards in the stub after the burn."""
    deal = [f"d dh p{n} {UNKNOWN}" for n in range(2, 7)]
    actions = ["d dh p1 KcKdKhKs2c", *deal, "p3 cc, p4 cc, p5 cc, p6 cc, p1 cc, p2 cc"]
    actions += ["p1 sd KcKdKhKs2c"] + [f"p{n} sd {'??' * c}" for n, c in enumerate(counts, 2)]
    return phh.loads(written([200] * 6, ", ".join([*actions, replacements])))


def test_a_discard_of_this_draw_comes_back_only_when_nothing_else_is_left():
    assert first_draw([5, 5, 5, 3, 0], "d dh p5 Kc????")
    for counts, cards in [([5, 5, 5, 2, 0], "p5 Kc??"), ([5, 5, 5, 3, 0], "p5 KcKd??")]:
        with pytest.raises(HistoryError, match="appears twice"):
            first_draw(counts, f"d dh {cards}")
    with pytest.raises(HistoryError, match="Kc appears twice"):
        first_draw([5, 5, 5, 5, 5], "d dh p1 Kc????????")


@pytest.mark.parametrize(("taken", "is_possible"), [(3, False), (4, True)])
def test_an_earlier_discard_comes_back_only_after_a_reshuffle(taken, is_possible):
    # 16 cards leave 5, and the next burn 4, of which the last is not dealt.
    deals = ", ".join(f"d dh p{n} {'??' * c}" for n, c in [(1, 5), (2, 5), (3, 5), (4, 1)])
    checks = ", ".join(f"p{n} cc" for n in range(1, 7))
    pats = ", ".join(f"p{n} sd" for n in range(2, 7))
    rest = f"{deals}, {checks}, p1 sd {'??' * taken}, {pats}, d dh p1 Kc{'??' * (taken - 1)}"
    if is_possible:
        assert first_draw([5, 5, 1, 0, 0], rest)
    else:
        with pytest.raises(HistoryError, match="Kc appears twice"):
            first_draw([5, 5, 1, 0, 0], rest)
