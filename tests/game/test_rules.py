import dataclasses

import pytest
from dealing import any_rules
from hypothesis import given, settings

from archie import Rules, RulesError
from archie.game.referee import read_hand
from archie.game.rule_sheet import rule_sheet, title


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("wsop", ("99", "8", "off", "split", "high", "fixed-limit", 5, True)),
        ("pagat", ("99", "8", "off", "split", "high", "fixed-limit", 4, False)),
        ("barge", ("66", "8", "off", "best-high", "high", "fixed-limit", 4, False)),
        ("777", ("777", "7", "7", "split", "high", "fixed-limit", 5, True)),
    ],
)
def test_presets(name, row):
    assert dataclasses.astuple(Rules.preset(name)) == (*row, True, 0, 5, 10, 10, 20, 0, True, 0)


def test_rules_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().cap = 3


@pytest.mark.parametrize(
    ("spellings", "misses", "plays"),
    [
        (["99", "nines", "9s", "a pair of nines or better", "99+", 9], "8c8dAhKsQc", "9c9d4h3s2c"),
        (["TT", "tens", "10s", "1010"], "9c9dAhKsQc", "TcTd4h3s2c"),
        (["pair"], "AcKdQhJs9c", "2c2d5h4s3c"),
        (["two pair", "Two-Pair", "two_pairs"], "AcAdKhQsJc", "3c3d2h2s4c"),
        (["jacks up"], "TcTd9h9sAc", "JcJd2h2s3c"),
        (["777", "trip sevens", "three sevens", 777], "6c6d6hAsKc", "7c7d7h3s2c"),
        (["trips", "three of a kind"], "AcAdKhKsQc", "2c2d2h4s3c"),
        (["straight"], "AcAdAhKsQc", "5c4d3h2sAc"),
        (["six-high straight"], "5c4d3h2sAc", "6c5d4h3s2c"),
        (["a flush"], "AcKdQhJsTc", "7c5c4c3c2c"),
        (["full house"], "AcKcQcJc9c", "2c2d2h3s3c"),
        (["quads"], "AcAdAhKsKc", "2c2d2h2s3c"),
    ],
)
def test_high_qualifiers(spellings, misses, plays):
    (rules,) = {Rules(high_qualifier=spelling) for spelling in spellings}
    assert not read_hand(misses, rules)[0].qualifies
    assert read_hand(plays, rules)[0].qualifies


@pytest.mark.parametrize(
    ("qualifier", "misses", "plays"),
    [
        ("5", "6c4d3h2sAc", "5c4c3c2cAc"),
        ("eight or better", "9c4d3h2sAc", "8c7d6h5s4c"),
        (10, "Jc4d3h2sAc", "Tc9d8h7s6c"),
        ("K", "AcAd4h3s2c", "KcQdJhTs9c"),
    ],
)
def test_low_qualifiers(qualifier, misses, plays):
    rules = Rules(low_qualifier=qualifier)
    assert not read_hand(misses, rules)[1].qualifies
    assert read_hand(plays, rules)[1].qualifies


def test_with_no_qualifiers_the_worst_hands_play():
    rules = Rules(high_qualifier="none", low_qualifier="none")
    assert read_hand("7c5d4h3s2c", rules)[0].qualifies
    assert read_hand("KcKdKhKsQc", rules)[1].qualifies
    assert read_hand("AcAd4h3s2c", rules)[1].score < read_hand("KcQdJhTs9c", rules)[1].score


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"high_qualifier": "banana"}, "'banana' is not a high qualifier"),
        ({"low_qualifier": "4"}, "5 to K"),
        ({"betting": "spread"}, "fixed-limit, pot-limit, no-limit"),
        ({"cap": 0}, "cap"),
        ({"ante": -1}, "ante"),
        ({"ante": True}, "ante"),
        ({"big_bet": 20.555}, "the big bet must be"),
        ({"big_blind": 10**13}, "the big blind must be"),
        ({"small_blind": 0, "big_blind": 0}, "a big blind or an ante"),
        ({"small_blind": 0, "big_blind": 0, "ante": 1, "big_blind_ante": 1}, "needs a big blind"),
        ({"decimals": 1}, "0, or 2 for cents"),
        ({"stakes": "0/0"}, "such as 20/40"),
        ({"stakes": "2", "betting": "no limit"}, "the blinds, such as 1/2"),
        ("wsop", "expected rules by name"),
        ({"small_blind": 11}, "above the big blind"),
        ({"small_bet": 30}, "above the big bet"),
        ({"limping": "no"}, "true or false"),
        ({"antes": 1}, "did you mean ante"),
        ({"stakes": "high"}, "such as 20/40"),
        ({"preset": "vegas"}, "'vegas' is not a preset"),
    ],
)
def test_bad_rules_name_the_cause(changes, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.from_dict(changes)


def test_a_rules_file_as_notepad_saves_it(tmp_path):
    path = tmp_path / "home.toml"
    lines = ['preset = "Barge"', 'stakes = "20/40"', "Low-Qualifier = 7", 'cap = "none" # wild']
    path.write_text("\r\n".join(lines), encoding="utf-8-sig")
    stakes = {"small_blind": 10, "big_blind": 20, "small_bet": 20, "big_bet": 40}
    assert Rules.load(path) == Rules.preset("barge", low_qualifier="7", cap=None, **stakes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ante = 1\ncap = \n", "line 2"),
        ("ante = 1".encode("utf-16"), "UTF-8"),
        (b"cop=4", "cap"),
        (b"", "no rules"),
        pytest.param(b"ante = " + b"[" * 5000, "nested too deeply", id="nested"),
        pytest.param(b"#" * 200_000, "at most 100,000 bytes", id="long"),
    ],
)
def test_a_bad_rules_file_is_named(tmp_path, content, cause):
    (tmp_path / "home.toml").write_bytes(content)
    with pytest.raises(RulesError, match=f"home.toml.*{cause}"):
        Rules.load(tmp_path / "home.toml")


@settings(max_examples=15)
@given(any_rules())
def test_any_rules_survive_a_dict_and_have_a_true_sheet(rules):
    assert Rules.from_dict(rules.to_dict()) == rules
    for example in rule_sheet(rules).examples:
        for reading in read_hand(example.cards, rules):
            if f" {reading.share} " in f"{example.point} ":
                assert reading.qualifies != example.point.endswith("miss")


def test_a_title_names_the_preset_at_any_stakes():
    assert title(Rules.from_dict({"preset": "barge", "stakes": "4/8"})).startswith("4/8 limit")
    assert "barge" in title(Rules.preset("barge", ante=1))
    assert title(Rules(betting="pot limit")) == "5/10 pot limit Archie (house rules)"


@pytest.mark.parametrize(
    ("fields", "chips", "label"),
    [
        ({"stakes": "$1,000 / $2,000"}, (0, 500, 1000, 1000, 2000), "1,000/2,000 limit"),
        ({"stakes": "1/2", "betting": "no limit"}, (0, 1, 2, 2, 4), "1/2 no limit"),
        ({"stakes": ".25/.5", "betting": "pot-limit"}, (0, 25, 50, 50, 100), "0.25/0.50 pot limit"),
        ({"stakes": "0,25-0,50"}, (0, 10, 25, 25, 50), "0.25/0.50 limit"),
        ({"stakes": "0.50/1", "ante": 1}, (100, 25, 50, 50, 100), "0.50/1.00 limit"),
        ({"stakes": "1/2", "ante": 0.1}, (10, 50, 100, 100, 200), "1.00/2.00 limit"),
        ({"ante": "0.5"}, (50, 500, 1000, 1000, 2000), "10.00/20.00 limit"),
        ({"ante": 5, "small_blind": 0, "big_blind": 0}, (5, 0, 0, 10, 20), "10/20 ante-only limit"),
    ],
)
def test_stakes_as_players_write_them(fields, chips, label):
    rules = Rules.from_dict(fields)
    assert (rules.ante, rules.small_blind, rules.big_blind, rules.small_bet, rules.big_bet) == chips
    assert rules.stakes == label
    assert Rules.from_dict(rules.to_dict()) == Rules(**rules.to_dict()) == rules


def test_new_stakes_keep_the_other_amounts_and_an_ante_only_game():
    rules = Rules(small_blind=0, big_blind=0, ante=1).amended({"stakes": "2.50/5"})
    assert (rules.ante, rules.big_blind, rules.unit, rules.big_bet) == (100, 0, 250, 500)
    assert rules.amended({"stakes": "3/6", "decimals": 0}).to_dict()["ante"] == 1


def test_rules_stored_before_cents_and_dead_antes_are_the_same_rules():
    later = ("decimals", "big_blind_ante", "ante_trimming")
    rules = Rules.preset("barge", ante=2)
    stored = {name: value for name, value in rules.to_dict().items() if name not in later}
    assert Rules.from_dict(stored) == Rules(**stored) == rules
