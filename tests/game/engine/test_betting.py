import pytest
from dealing import WSOP, act, check_until

from archie import Deal, IllegalMoveError, Rules, RulesError
from archie.game.events import Posted, Raised, Returned, Showed


def third_round(*behind, rules=WSOP):
    """Everyone has put in 10, and has this much left as the first round of big bets starts."""
    return check_until(Deal(rules, [chips + 10 for chips in behind], seed=1), 2)


def raise_while_allowed(deal, most=12):
    amounts = []
    while deal.raise_range and len(amounts) < most:
        amounts.append(deal.raise_range[0])
        deal.raise_to(amounts[-1])
    return amounts


def test_the_order_of_play():
    deal = Deal(WSOP, [200] * 4, seed=1)
    assert deal.stacks == [195, 190, 200, 200]
    turns = []
    while deal.to_act is not None:
        turns.append(deal.to_act)
        act(deal, "pat" if deal.drawing else "c")
    assert turns == [2, 3, 0, 1] + [0, 1, 2, 3] * 6


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_draw():
    deal = Deal(WSOP, [200, 200], seed=1)
    assert (deal.stacks, deal.to_act) == ([190, 195], 1)
    assert (act(deal, "c").to_act, deal.to_call, deal.raise_range) == (0, 0, (20, 20))
    assert (act(deal, "c").to_act, deal.drawing) == (0, True)
    assert act(deal, "pat pat").to_act == 0


def test_two_rounds_of_small_bets_then_two_of_big():
    deal = Deal(WSOP, [200] * 3, seed=1)
    assert [check_until(deal, n).raise_range[0] for n in range(4)] == [20, 10, 20, 20]


def test_check_raising_is_allowed():
    assert act(third_round(100, 100), "c 20").raise_range == (40, 40)


@pytest.mark.parametrize(("preset", "cap"), [("wsop", 5), ("pagat", 4), ("barge", 4)])
def test_the_cap_counts_the_blind(preset, cap):
    deal = Deal(Rules.preset(preset), [900] * 3, seed=1)
    assert raise_while_allowed(deal) == [10 * bets for bets in range(2, cap + 1)]
    assert raise_while_allowed(check_until(deal, 1)) == [10 * bets for bets in range(1, cap + 1)]


def test_the_cap_lifts_only_when_a_round_starts_heads_up():
    deal = act(Deal(WSOP, [900] * 3, seed=1), "f")
    assert raise_while_allowed(deal) == [20, 30, 40, 50]
    assert len(raise_while_allowed(check_until(deal, 1))) == 12
    assert raise_while_allowed(Deal(Rules.preset("pagat"), [900] * 2)) == [20, 30, 40]
    assert len(raise_while_allowed(Deal(Rules(cap=None), [900] * 3))) == 12


def test_antes_are_dead_money():
    deal = Deal(Rules(ante=2), [200, 200, 1], seed=1)
    assert (deal.stacks, deal.pot, deal.to_act, deal.to_call) == ([193, 188, 0], 20, 0, 5)
    assert act(deal, "c c").pots == [(3, (0, 1, 2)), (22, (0, 1))]


def test_without_limping_the_first_player_in_doubles_or_folds():
    deal = Deal(Rules(limping=False, small_bet=15), [200] * 4, seed=1)
    with pytest.raises(IllegalMoveError, match="must raise to 20 or fold"):
        deal.check_or_call()
    assert not act(deal, "f").can_call
    assert (act(deal, "20").can_call, deal.raise_range) == (True, (35, 35))


def test_without_limping_a_short_opening_all_in_is_completed_to_double():
    deal = act(Deal(Rules(limping=False, small_bet=3), [200, 200, 14, 200], seed=1), "14")
    assert (deal.can_call, deal.raise_range) == (True, (20, 20))


def test_a_short_big_blind_does_not_lower_the_price():
    deal = Deal(WSOP, [200, 3, 200], seed=1)
    assert (deal.to_call, deal.raise_range) == (10, (20, 20))


def test_a_dead_small_blind_and_a_player_who_posts():
    deal = Deal(WSOP, [200] * 4, seed=1, dead_small_blind=True, posters=[2])
    assert (deal.stacks, deal.to_act) == ([190, 200, 190, 200], 1)
    assert (act(deal, "c").to_call, deal.raise_range) == (0, (20, 20))


def test_a_short_all_in_does_not_reopen_the_betting():
    deal = act(third_round(20, 190, 25, 190), "20 c 25")
    assert deal.raise_range == (40, 40), "a player who has not acted may complete"
    assert (act(deal, "c").to_act, deal.to_call, deal.raise_range) == (1, 5, None)


def test_half_a_bet_reopens_the_betting():
    deal = act(third_round(20, 190, 30, 190), "20 c 30 c")
    assert (deal.to_act, deal.raise_range) == (1, (50, 50))
    assert act(third_round(15, 190, 190), "15").raise_range == (35, 35)


def test_short_all_ins_add_up():
    deal = act(third_round(190, 25, 190, 31), "20 25 c 31")
    assert (deal.to_act, deal.raise_range) == (0, (51, 51))
    assert act(deal, "c").raise_range is None, "the caller of 25 faces only 6"


def test_only_a_player_who_faces_half_a_bet_may_raise_again():
    deal = act(third_round(190, 29, 190, 30), "20 29 c 30")
    assert (deal.to_act, deal.raise_range) == (0, (50, 50))
    assert (act(deal, "c").to_act, deal.to_call, deal.raise_range) == (2, 1, None)


def test_a_recorded_raise_stands_only_where_any_full_wager_reopened_the_betting():
    deal = act(third_round(190, 29, 190, 30), "20 29 c 30 c")
    deal.allow_recorded_raise()
    assert act(deal, "50").to_call == 20
    deal = act(third_round(190, 29, 190), "20 29 c")
    deal.allow_recorded_raise()
    assert deal.raise_range is None


def test_a_straddle_acts_last_and_does_not_count_toward_the_cap():
    deal = Deal(WSOP, [900] * 4, straddle=True)
    assert (deal.stacks, deal.to_act, deal.to_call) == ([895, 890, 880, 900], 3, 20)
    assert deal.events[2] == Posted(2, "straddle", 20)
    assert (act(deal, "c c c").to_act, deal.to_call) == (2, 0)
    assert raise_while_allowed(deal) == [30, 40, 50, 60]
    assert Deal(WSOP, [900] * 3, straddle=True).to_act == 0
    assert Deal(WSOP, [900] * 3, straddle=True, dead_small_blind=True).stacks == [890, 880, 900]


@pytest.mark.parametrize("rules", [Rules(betting="no-limit"), Rules(limping=False)])
def test_a_first_raise_that_doubles_the_big_blind_doubles_a_straddle(rules):
    assert Deal(rules, [900] * 4, straddle=True).raise_range[0] == 40


def test_other_straddles_are_given_by_seat():
    deal = Deal(WSOP, [900] * 5, straddle=[0, 0, 20, 40, 0])
    assert (deal.to_act, deal.to_call, deal.pot) == (4, 40, 75)
    deal = Deal(WSOP, [900] * 5, straddle=[0, 0, 0, 0, 25])
    assert (deal.to_act, deal.to_call, deal.events[2]) == (0, 20, Posted(4, "straddle", 25))
    for chips in ([0, 20, 0, 0], [0, 0, 10, 0], [0, 0, 40, 20], [0, 0, 20]):
        with pytest.raises(RulesError, match="a straddle needs"):
            Deal(WSOP, [900] * 4, straddle=chips)


ANTE_ONLY = Rules(small_blind=0, big_blind=0, ante=5, limping=False)


@pytest.mark.parametrize(
    ("rules", "stacks"), [(WSOP, [99, 99]), (WSOP, [99, 99, 19]), (ANTE_ONLY, [99] * 3)]
)
def test_a_straddle_needs_blinds_a_third_seat_and_the_chips(rules, stacks):
    with pytest.raises(RulesError, match="a straddle needs"):
        Deal(rules, stacks, straddle=True)


@pytest.mark.parametrize("seats", [2, 3])
def test_with_no_blinds_the_first_round_starts_left_of_the_button_and_may_be_checked(seats):
    deal = Deal(ANTE_ONLY, [900] * seats)
    assert (deal.to_act, deal.to_call, deal.pot) == (0, 0, 5 * seats)
    assert act(deal, "c " * seats).drawing


def test_with_no_blinds_the_first_bet_is_a_small_bet():
    assert raise_while_allowed(Deal(ANTE_ONLY, [900] * 3)) == [10, 20, 30, 40, 50]
    deal = Deal(ANTE_ONLY.replace(betting="no-limit"), [900] * 3)
    assert deal.raise_range == (10, 895)
    assert act(deal, "10").events[-1] == Raised(0, 10, is_bet=True, all_in=False)


@pytest.mark.parametrize(("trimming", "won"), [(True, 3), (False, 9)])
def test_a_winner_who_is_all_in_for_part_of_the_ante(trimming, won):
    rules = Rules(ante=4, ante_trimming=trimming)
    deal = Deal(rules, [200, 200, 1], hands=["KcKd9h7s2d", "QcQd9d7c2h", "5c4d3h2sAc"])
    assert check_until(deal).stacks[2] == won


def test_a_big_blind_ante_is_dead_money_in_the_main_pot():
    deal = Deal(Rules(big_blind_ante=10), [200, 200, 4])
    assert (deal.stacks, deal.events[0]) == ([195, 180, 4], Posted(1, "ante", 10))
    assert act(deal, "c c c").pots == [(22, (0, 1, 2)), (12, (0, 1))]


def test_a_player_who_checked_may_not_raise_a_short_bet():
    assert act(third_round(190, 9, 190), "c 9 c").raise_range is None
    assert act(third_round(190, 9, 190), "c 9 20").raise_range == (40, 40)


def test_only_a_full_all_in_counts_toward_the_cap():
    rules = Rules(cap=2)
    assert act(third_round(190, 30, 190, rules=rules), "20 30").raise_range is None
    assert act(third_round(190, 29, 190, rules=rules), "20 29").raise_range == (40, 40)


def test_a_legal_all_in_is_offered():
    deal = act(third_round(190, 27, 190), "20")
    assert (deal.to_call, deal.raise_range) == (20, (27, 27))


def test_nobody_raises_when_no_opponent_could_call():
    assert act(third_round(20, 190), "20").raise_range is None
    assert act(third_round(20, 190, 15), "20").raise_range is None


def test_a_blind_all_in_leaves_a_call_or_fold_and_three_draws():
    deal = Deal(WSOP, [10, 200], seed=1)
    assert (deal.to_act, deal.to_call, deal.raise_range) == (1, 5, None)
    assert act(deal, "c" + " pat" * 6).is_over
    assert deal.draw_counts(0) == deal.draw_counts(1) == (0, 0, 0)


def test_an_uncalled_bet_goes_back():
    deal = Deal(WSOP, [200, 17], hands=["5c4d3h2sAc", "KcKd9h7s2d"])
    act(check_until(deal, 2), "20 c")
    assert (deal.events[-1], deal.pot) == (Returned(0, 13), 34)
    assert check_until(deal).stacks == [217, 0]


def test_the_last_aggressor_of_the_last_round_shows_first():
    def order(deal):
        return [event.seat for event in check_until(deal).events if isinstance(event, Showed)]

    assert order(act(check_until(third_round(99, 99, 99), 3), "20 40")) == [1, 2, 0]
    assert order(act(third_round(99, 99, 99), "c 20")) == [0, 1, 2]


def test_pot_limit_raises():
    deal = Deal(Rules(betting="pot-limit"), [1000] * 3, seed=1)
    assert deal.raise_range == (20, 35)
    assert act(deal, "35").raise_range == (60, 115)
    assert check_until(deal, 1).raise_range == (10, 105)


def test_no_limit_raises_have_no_cap_and_a_growing_minimum():
    deal = Deal(Rules(betting="no-limit", cap=2), [1000] * 3, seed=1)
    assert (deal.raise_range, act(deal, "50").raise_range) == ((20, 1000), (90, 1000))
    assert raise_while_allowed(deal, 6) == [90, 130, 170, 210, 250, 290]


def test_big_bet_all_ins_reopen_only_at_a_full_raise():
    rules = Rules(betting="no-limit")
    deal = act(third_round(500, 199, 500, rules=rules), "100 199")
    assert (deal.raise_range, act(deal, "c").raise_range) == ((299, 500), None)
    deal = act(third_round(500, 150, 200, 500, rules=rules), "100 150 200 c")
    assert deal.raise_range == (300, 500)
