from pathlib import Path

import pytest

from archie.history import phh
from archie.solver import arena

MY_BOT = Path(__file__).parents[2] / "examples" / "mybot.py"


def test_json_has_a_rate_and_an_interval_for_each_bot(cli):
    report = cli("arena", "basic", "caller", "--hands", 5000, "--seed", 1, "--json").json
    basic, caller = report["players"]
    assert (basic["name"], report["hands"], report["seed"]) == ("basic", 5000, 1)
    assert basic["mbb_per_hand"] == -caller["mbb_per_hand"] > basic["ci95"] > 0


def test_the_table_explains_a_tie_and_an_expert_without_a_strategy(cli):
    ran = cli("arena", "expert", "basic", "--hands", 100, "--betting", "pot-limit")
    assert "play alike" in ran.out
    assert "plays as basic" in ran.err


def test_the_example_bot_plays_the_same_in_processes_as_in_one(cli, monkeypatch):
    monkeypatch.setattr(arena, "_PYTHON_UNIT", 50)
    bots = [f"{MY_BOT}:MyBot", "random"]
    report = cli("arena", *bots, "--hands", 800, "--seed", 1, "--threads", 2, "--json").json
    mine = arena.play(bots, hands=800, seed=1).players[0]
    assert report["players"][0]["mbb_per_hand"] == mine.mbb_per_hand > mine.ci95


@pytest.mark.parametrize("flags", [["--no-limping"], ["--betting", "no-limit", "--stack", 35]])
def test_the_example_bot_is_legal_under_other_rules(cli, flags):
    assert "MyBot" in cli("arena", MY_BOT, MY_BOT, "random", "--hands", 300, *flags).out


def test_a_bots_prints_stay_out_of_the_json(cli, tmp_path):
    source = MY_BOT.read_text().replace("        ranks =", "        print('hm')\n        ranks =")
    (tmp_path / "chatty.py").write_text(source)
    ran = cli("arena", tmp_path / "chatty.py", "basic", "--hands", 4, "--json")
    assert ran.json["hands"] == 4
    assert "hm" in ran.err


def test_a_failing_bot_is_reported_with_the_hand_and_the_seed(cli, tmp_path):
    (tmp_path / "bad.py").write_text("class Bad:\n    def act(self, view):\n        1 / 0\n")
    ran = cli("arena", tmp_path / "bad.py", "caller", "--seed", 8, "--hands", 10)
    assert (ran.status, ran.out) == (1, "")
    for part in ('bad.py", line 3', "ZeroDivisionError", "posts the big blind", "deal 1", "seed 8"):
        assert part in ran.err
    assert "Traceback" not in ran.err


def test_hands_are_saved_whole_or_not_at_all(cli, tmp_path):
    saved = tmp_path / "match.phhs"
    flags = "--hands", 40, "--seed", 1, "--stakes", "0.25/0.50", "--stack", "20", "--save", saved
    ran = cli("arena", MY_BOT, "basic", "--breakdown", *flags)
    for said in ("stacks of 20.00", "Big blind", "at the showdown", "Saved 40 hands"):
        assert said in ran.out
    assert [hand.stacks for hand in phh.load(saved)] == [(2000, 2000)] * 40
    assert "already exists" in cli("arena", "basic", "caller", *flags).err
    assert len(phh.load(saved)) == 40
    assert cli("arena", "basic", "genius", "--save", tmp_path / "other.phhs").status == 1
    assert not (tmp_path / "other.phhs").exists()


def test_a_review_lists_the_first_bots_costliest_mistakes(hasty, cli):
    report = cli("arena", "random", "basic", "--hands", 20, "--review", 4, "--seed", 1, "--json")
    review = report.json["review"]
    costs = [leak["big_bets_per_100"] for leak in review["kinds"]]
    assert (review["name"], review["hands"]) == ("random", 4)
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > 0
