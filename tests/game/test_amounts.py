import pytest
from hypothesis import given
from hypothesis import strategies as st

from archie import Deal, IllegalMoveError, Rules, RulesError, verdict
from archie.game.amounts import format_amount, parse_amount


@pytest.mark.parametrize(
    ("chips", "spellings"),
    [
        (25, ["0.25", ".25", "0,25", " $0.25 ", "0,25 €", "０.２５", 0.25, "0.250"]),
        (125_000, ["1,250", "1 250", "1250.", "£1,250.00", 1250, 1250.0]),
        (150, ["1.5", "1,5"]),
    ],
)
def test_amounts_as_people_write_them(chips, spellings):
    assert {parse_amount(text, 2) for text in spellings} == {chips}


@pytest.mark.parametrize("text", ["", ".", "$", "-1", "0.255", "0,250", "1e3", "1,2,3", True, None])
def test_what_is_not_an_amount_is_refused(text):
    with pytest.raises(RulesError, match=r"the buy-in must be an amount from 0\.00"):
        parse_amount(text, 2, "the buy-in")


def test_cents_are_refused_in_a_game_without_them():
    with pytest.raises(RulesError, match="whole number"):
        Rules().parse("2.50")


@given(st.integers(0, 10**12), st.sampled_from([0, 2]))
def test_any_amount_survives_being_written(chips, decimals):
    assert parse_amount(format_amount(chips, decimals), decimals) == chips


def test_a_hand_with_cents_is_told_in_cents():
    rules = Rules.from_dict({"stakes": "0.25/0.50", "betting": "no-limit"})
    deal = Deal(rules, [5000, 5000])
    with pytest.raises(IllegalMoveError, match=r"between 1\.00 and 50\.00, not 0\.75"):
        deal.raise_to(75)
    deal.raise_to(150)
    assert deal.events[-1].words(rules.decimals) == "raises to 1.50"
    deal.fold()
    assert verdict(deal.settlement, rules).summary == "Seat 2 wins 1.00."
