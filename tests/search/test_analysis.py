import numpy as np
import pytest
from textbook import always

import archie
from archie import CheckOrCall, Discard, Fold, RaiseTo
from archie.search.reads import Read

RULES = archie.Rules()


def last_bet(theirs=None, rules=RULES, bet=20):
    """Nines face a bet from a player who drew one card three times."""
    deal = archie.Deal(rules, [1000, 1000], hands=[theirs, "9c9dKhQsJs"], seed=1)
    deal.raise_to(20)
    while deal.round < 3:
        if deal.drawing:
            deal.discard(deal.cards(0)[:1] if deal.to_act == 0 else ())
        else:
            deal.check_or_call()
    deal.raise_to(bet)
    return deal.view(1)


def test_every_move_is_priced_and_the_chances_are_masters():
    view = last_bet()
    analysis = archie.analyse(view)
    assert {move.action for move in analysis.moves} == {Fold(), CheckOrCall(), RaiseTo(40)}
    assert (analysis[Fold()].value, analysis.best.behind) == (0, 0)
    usual = sum(move.chance * move.value for move in analysis.moves)
    for move in analysis.moves:
        assert move.behind == pytest.approx(0 if move.chance else max(usual - move.value, 0))
    chances = {move.action: move.chance for move in analysis.moves if move.chance}
    assert chances == pytest.approx(archie.bots.load("master", RULES).chances(view))
    assert sum(group.chance for group in analysis.opponents[0].groups) == pytest.approx(1)
    assert analysis.exploitability < 0.002 * view.pot


def test_the_answer_rests_on_the_view_alone():
    assert archie.analyse(last_bet("AcAdAhAs2c")) == archie.analyse(last_bet("7c5d4h3s2c"))


def test_a_price_does_not_depend_on_which_move_was_played():
    view = last_bet()
    assert archie.analyse(view, also=Fold()) == archie.analyse(view, also=RaiseTo(40))


def test_a_lock_and_a_style_change_what_a_call_is_worth():
    view = last_bet()
    honest, usual, wild = (
        archie.analyse(view, reads={0: read})[CheckOrCall()].value
        for read in ("never-bluffs", "sound", Read(locks=[always((0, 0, 1))]))
    )
    assert honest + 2 < usual < wild - 2


def test_marking_a_player_as_sound_changes_nothing():
    assert archie.analyse(last_bet(), reads={0: "sound"}) == archie.analyse(last_bet())


def test_the_seed_and_the_effort_change_no_chance_and_no_range():
    usual, other = archie.analyse(last_bet()), archie.analyse(last_bet(), seed=5, effort=4)
    assert other.opponents == usual.opponents
    assert other.equity.ci95 < 0.7 * usual.equity.ci95
    for move in usual.moves:
        again = other[move.action]
        assert again.chance == move.chance
        assert again.value == pytest.approx(move.value, abs=2 * np.hypot(move.ci95, again.ci95))


def test_a_call_that_ends_the_hand_is_worth_its_share_of_the_pot_less_its_price():
    view = last_bet()
    analysis = archie.analyse(view, effort=4)
    call, pot = analysis[CheckOrCall()], view.pot + view.to_call
    error = np.hypot(call.ci95, pot * analysis.equity.ci95)
    assert call.value == pytest.approx(pot * analysis.equity.value - view.to_call, abs=2 * error)


def test_the_size_of_a_bet_is_read():
    rules = RULES.replace(betting="no-limit")
    assert archie.analyse(last_bet(rules=rules, bet=960))[Fold()].chance == 1
    assert archie.analyse(last_bet(rules=rules, bet=10), also=RaiseTo(77))[RaiseTo(77)].ci95 > 0


def test_all_32_keeps_are_priced_closely_enough_to_grade():
    deal = archie.Deal(RULES, [200, 200], hands=["5c4d3h2sKc", None], seed=1)
    deal.raise_to(20)
    deal.check_or_call()
    analysis = archie.analyse(deal.view(0))
    assert len(analysis.moves) == 32
    assert (analysis.best.action, analysis.best.chance) == (Discard("Kc"), 1)
    assert all(move.is_loss and move.behind > 2 * move.behind_ci95 for move in analysis.moves[1:])


def test_a_fold_is_worth_nothing_where_a_pot_can_be_carried_over(hasty):
    deal = archie.Deal(RULES.replace(nobody_qualifies="carry-over"), [200] * 4, seed=3)
    assert archie.analyse(deal.view(deal.to_act))[Fold()].value == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"also": RaiseTo(45)}, "raise to 45"),
        ({"also": Discard()}, "bet, not draw"),
        ({"effort": 0}, "effort must be"),
        ({"reads": {0: "psychic"}}, "not a style"),
        ({"reads": {5: "loose"}}, "seat of a read"),
    ],
)
def test_bad_requests_are_refused(options, message):
    with pytest.raises(archie.ArchieError, match=message):
        archie.analyse(last_bet(), **options)


def test_only_the_seat_to_act_can_be_analysed():
    with pytest.raises(archie.IllegalMoveError, match="whose turn"):
        archie.analyse(archie.Deal(RULES, [200, 200]).view(0))
