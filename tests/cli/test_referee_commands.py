import os
import subprocess
import sys

import pytest

from archie import Rules
from archie.cli import _COMMANDS

LOW, KINGS = "8c5d3h2sAc", "KcKd7h4s2d"


@pytest.mark.parametrize(
    "words",
    [
        [LOW, KINGS, "fold", "--paid", "40,40,5"],
        [LOW, KINGS, "FOLD", "--pot", "85"],
        ["8♣ 5♦ 3♥ 2♠ A♣", "[kc, kd, 7h, 4s, 2d]", "fold", "--paid", "40, 40, 5"],
        ["8c", "5d", "3h", "2s", "Ac", KINGS, "fold", "--paid=40 40 0", "--pot", "5"],
    ],
)
def test_showdown_pays(cli, words):
    assert cli("showdown", *words, "--json").json["payouts"] == [42, 43, 0]


def test_showdown_explains(cli):
    said = cli("showdown", "AcKdJh8s5c", "8c8dKh6s2c", "--pot", 40).out
    assert "Seat 2: pair of eights, does not qualify" in said
    assert "Seat 1 and Seat 2 take 20 each" in said


def test_showdown_counts_cents(cli):
    assert "Seat 1 gets 0.42; Seat 2 gets 0.43." in cli("showdown", LOW, KINGS, "--pot", ".85").out


def test_with_no_pot_showdown_gives_parts(cli):
    hands = ("6c5d4h3s2c", "6d5h4s3c2h", "AcAdAhAs9c")
    assert cli("showdown", *hands, "--json").json["parts"] == [0.25, 0.25, 0.5]
    assert "Seat 1 gets a quarter" in cli("showdown", *hands).out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["showdown", LOW, "1hKd7h4s2d"], "seat 2: '1h' is not a card"),
        (["showdown", "8c5d3h2s", KINGS], "seat 1: a hand has five cards"),
        (["showdown", LOW, "AcKd7h4s2d"], "Ac appears twice"),
        (["showdown", LOW], "2 to 7 seats"),
        (["showdown", LOW, KINGS, "--paid", "40"], "2 seats but 1"),
        (["showdown", LOW, KINGS, "--paid", "1,000"], "whole chips"),
        (["showdown", LOW, KINGS, "--paid", "40,2.505"], "what seat 2 put in must be"),
        (["showdown", LOW, KINGS, "--pot", "lots"], "lots"),
        (["rules", "--rules", "vegas"], "'vegas' is neither a preset"),
        (["rules", "--cap", "0"], "cap must be"),
        (["rules", "--caps", "3"], "--caps"),
        (["rulez"], "rules"),
        (["draw"], "as in: archie draw"),
        (["equity"], "as in: archie equity"),
        (["play", "--players", "9"], "--players must be a whole number from 2 to 7"),
        (["play", "--bot", "shark"], "'shark' is not a bot"),
    ],
)
def test_bad_input_gets_a_short_message(cli, words, cause):
    ran = cli(*words)
    assert ran.status
    assert not ran.out
    assert cause in ran.err
    assert len(ran.err) < 250


def test_every_rule_has_a_flag(cli):
    rules = Rules(
        high_qualifier="two pair",
        low_qualifier="7",
        badugi_qualifier="9",
        nobody_qualifies="carry-over",
        odd_chip="position",
        betting="pot-limit",
        cap=None,
        cap_lifts_heads_up=False,
        limping=False,
        ante=1,
        small_blind=2,
        big_blind=4,
        small_bet=6,
        big_bet=8,
        big_blind_ante=3,
        ante_trimming=False,
        decimals=2,
    ).to_dict()
    assert all(value != Rules().to_dict()[name] for name, value in rules.items())
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in rules.items()]
    assert cli("rules", *flags, "--json").json["rules"] == rules


def test_flags_change_a_file_that_rules_wrote(cli, tmp_path):
    path = tmp_path / "home.toml"
    path.write_text(cli("rules", "--rules", "barge", "--stakes", "4/8", "--toml").out)
    printed = cli("rules", "--rules", path, "--ante", 1, "--json").json
    assert printed["title"] == "4/8 limit Archie (barge rules)"
    assert (printed["rules"]["small_blind"], printed["rules"]["ante"]) == (2, 1)


def test_the_sheet_fits_a_page(cli):
    lines = cli("rules", "--rules", "777").out.splitlines()
    assert len(lines) < 60
    assert any("three sevens or better" in line for line in lines)


@pytest.mark.parametrize("name", [name for group in _COMMANDS.values() for name in group])
def test_every_command_has_help(cli, name):
    assert name in cli("--help").out
    assert f"archie {name}" in cli(name, "--help").out


def test_the_referee_does_not_load_numba():
    code = f"""
import sys
from archie.cli import main
sys.exit(main(["rules"]) or main(["showdown", "{LOW}", "{KINGS}"]) or "numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_not_an_error_to_report(flags):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "archie", "rules", *flags]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode
    assert done.stderr == b""


def test_an_empty_seat_or_a_shared_card_is_named_by_seat(cli):
    assert "seat 2 is empty" in cli("showdown", "8c5d3h2sAc", "", "KcKd7h4s2d").err
    assert "seat 1 and seat 3" in cli("showdown", "8c5d3h2sAc", "fold", "AcKd7h4s2d").err
