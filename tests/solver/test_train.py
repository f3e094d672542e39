import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from asking import chances, is_trained, spot

from archie import ArchieError, CheckOrCall, Discard, Fold, RaiseTo, Rules
from archie.cards.classes import classes_of
from archie.cards.masks import mask_of
from archie.policies.strategy import STEPS
from archie.policies.strategy_file import Strategy
from archie.solver import arena
from archie.solver.train import Recipe, train

RELEASED = Path(__file__).parent / "released"
SMALL = Recipe(rules=Rules(), situations=1500, buckets=48, seed=3)
FLAGS = ["--situations", 1500, "--buckets", 48, "--seed", 3]


@pytest.fixture(scope="module")
def trained():
    return train(SMALL, sweeps=200, threads=2)


def wins(strategy, folder, others=("basic",), hands=60_000):
    strategy.save(folder / "trained.npz")
    match = arena.play(
        [folder / "trained.npz", *others], strategy.origin.rules, hands=hands, seed=5
    )
    return match.players[0].mbb_per_hand - match.players[0].ci95


def same(one, other):
    return np.array_equal(one.tables.chances, other.tables.chances)


def test_even_a_small_strategy_holds_its_own(trained, tmp_path):
    assert wins(trained, tmp_path) > -110


def test_stopping_and_the_number_of_cores_do_not_change_the_strategy(trained, tmp_path):
    settings = {"checkpoint": tmp_path / "s.checkpoint", "threads": 1}
    train(SMALL, sweeps=45, checkpoint_seconds=0, **settings)
    assert same(train(SMALL, sweeps=200, **settings), trained)


def test_a_killed_command_goes_on(cli, trained, tmp_path):
    path, checkpoint = tmp_path / "s.npz", tmp_path / "s.checkpoint"
    script = (
        "import pathlib, sys, time, archie; from archie.solver.train import *\n"
        "recipe = Recipe(rules=archie.Rules(), situations=1500, buckets=48, seed=3)\n"
        "train(recipe, sweeps=200, checkpoint=pathlib.Path(sys.argv[1]), checkpoint_seconds=0.2,"
        " progress=lambda done, _: time.sleep(0.01 if done < 900 else 600))"
    )
    with subprocess.Popen([sys.executable, "-c", script, checkpoint]) as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    other = cli("train", path, "--sweeps", 200, "--buckets", 64)
    assert other.status and "is from other training" in other.err
    ran = cli("train", path, *FLAGS, "--sweeps", 200, "--threads", 1, "--json")
    assert "Going on from" in ran.err and "MB of memory" in ran.err
    assert ran.json["command"] == trained.origin.command
    assert same(Strategy.load(path), trained)
    assert not checkpoint.exists()


@pytest.mark.thorough
def test_a_cluster_learns_though_a_worker_is_killed(cluster, tmp_path):
    killed = []

    def kill_halfway(done, total):
        if 2 * done > total and not killed:
            killed.append(cluster.kill_one())

    strategy = train(SMALL, sweeps=200, scheduler=cluster.address, progress=kill_halfway)
    assert killed
    assert wins(strategy, tmp_path) > -200


def test_house_rules_and_three_players(tmp_path):
    rules = Rules.preset("777", ante=2, limping=False, cap=3, cap_lifts_heads_up=False)
    strategy = train(Recipe(rules=rules, players=3, situations=3000, buckets=64), sweeps=200)
    assert "--rules 777" in strategy.origin.command and "--no-limping" in strategy.origin.command
    assert wins(strategy, tmp_path, ["basic"] * 2) > -60


def test_a_time_budget_stops_training():
    assert 1 <= train(SMALL, seconds=1e-3, sweeps=10**6).origin.iterations < 10


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--betting", "no-limit"], "only fixed-limit"),
        (["--players", 8], "players must be"),
        (["--minutes", 0], "minutes must be"),
        (["--situations", 2_000_000, "--buckets", 2048], "the machine has"),
    ],
)
def test_bad_settings_are_refused(cli, tmp_path, words, cause):
    ran = cli("train", tmp_path / "s.npz", *words)
    assert ran.status and cause in ran.err
    assert not list(tmp_path.iterdir())


def test_a_file_is_not_overwritten(cli, tmp_path):
    (tmp_path / "s.npz").write_text("mine")
    assert "--overwrite" in cli("train", tmp_path / "s.npz").err
    assert (tmp_path / "s.npz").read_text() == "mine"


def test_a_strategy_file_is_checked(trained, tmp_path):
    path = tmp_path / "s.npz"
    trained.save(path)
    assert Strategy.load(path).origin == trained.origin
    arrays, whole = dict(np.load(path)), path.read_bytes()
    about = str(arrays["about"])
    spoilt = [
        ("do not fit together", {"child": arrays["child"] * 1000}),
        ("do not fit together", {"chances": arrays["chances"][:-1]}),
        ("do not fit together", {"keep": arrays["keep"] + 32}),
        ("do not fit together", {"stage": arrays["stage"].astype(float)}),
        ("do not add up", {"chances": arrays["chances"] // 2}),
        ("format 9", {"about": about.replace('"format": 2', '"format": 9')}),
        ("prices do not fit", {"prices": arrays["prices"][:-1]}),
        ("prices do not fit", {"prices": arrays["prices"][..., :-1]}),
        ("prices do not fit", {"prices": arrays["prices"].ravel()}),
        ("prices do not fit", {"prices": arrays["prices"].astype(str)}),
        ("prices do not fit", {"prices": arrays["prices"] * np.nan}),
        ("prices do not fit", {"priced": arrays["priced"][::-1]}),
        ("prices do not fit", {"priced": arrays["priced"] + 10**6}),
        ("prices do not fit", {"priced": arrays["priced"] - 1}),
        ("prices do not fit", {"priced": arrays["priced"].astype(float)}),
        ("prices do not fit", {"priced": 0}),
        ("not an Archie strategy", {"about": "[1]"}),
        ("not an Archie strategy", {"about": about.replace('"players": 2', '"players": [2]')}),
        ("not an Archie strategy", {"about": about.replace('"99"', '"nonsense"')}),
        ("not an Archie strategy", {"about": about.replace('"rules": {', '"rules": 7, "x": {')}),
    ]
    for cause, change in spoilt:
        np.savez(path, **arrays | change)
        with pytest.raises(ArchieError, match=cause):
            Strategy.load(path)
    for lost in ("priced", "prices"):
        np.savez(path, **{name: array for name, array in arrays.items() if name != lost})
        with pytest.raises(ArchieError, match="prices do not fit"):
            Strategy.load(path)
    for damaged in (whole[:5000], whole[:5000] + bytes(500) + whole[5500:], b""):
        path.write_bytes(damaged)
        with pytest.raises(ArchieError, match="not an Archie strategy"):
            Strategy.load(path)


def test_even_the_fewest_buckets_never_break_a_monster(trained, tmp_path):
    trained.save(tmp_path / "s.npz")
    for hand in ("AdKdQdJdTd", "9h8h7h6h5h", "AsAdAhKsKd", "5c4d3h2sAc"):
        for line in ("r c d3", "r c p p c c p", "c c d1 p r r c d1 p c c d1"):
            assert chances(spot(line, hand=(1, hand)), tmp_path / "s.npz") == {Discard(): 1.0}


def test_a_strategy_from_0_2_0_plays_as_it_was_written(tmp_path):
    stored = np.load(RELEASED / "strategy.npz")
    deal = spot("", hand=(1, "9c9d7h4s2d"))
    bucket = stored["bucket"][0, classes_of(np.array([mask_of(deal.cards(1))]))[0]]
    written = stored["chances"][bucket:96:32] / 32
    mix = chances(deal, RELEASED / "strategy.npz")
    assert [mix.get(move, 0) for move in (Fold(), CheckOrCall(), RaiseTo(20))] == list(written)
    assert wins(Strategy.load(RELEASED / "strategy.npz"), tmp_path, ["caller"], 20_000) > 0
    assert same(Strategy.load(tmp_path / "trained.npz"), Strategy.load(RELEASED / "strategy.npz"))


def resumed(cli, folder, sweeps):
    shutil.copy(RELEASED / "strategy.checkpoint", folder / "s.checkpoint")
    flags = ("--buckets", 32, "--seed", 3, "--sweeps", sweeps, "--minutes", 9)
    ran = cli("train", folder / "s.npz", *flags, "--json")
    assert "Going on from" in ran.err and ran.json["iterations"] == sweeps
    return Strategy.load(folder / "s.npz")


def test_a_checkpoint_from_0_2_0_yields_its_strategy(cli, tmp_path):
    then = Strategy.load(RELEASED / "strategy.npz")
    now = resumed(cli, tmp_path, then.origin.iterations).tables
    assert np.array_equal(now.situations.stage, then.tables.situations.stage)
    assert np.abs(now.chances.astype(int) - then.tables.chances).mean() < 2 / 32 * STEPS


def test_a_checkpoint_from_0_2_0_is_trained_on(cli, tmp_path):
    then = wins(Strategy.load(RELEASED / "strategy.npz"), tmp_path)
    assert wins(resumed(cli, tmp_path, 200), tmp_path) > then + 50


def test_a_damaged_checkpoint_is_refused_and_kept(cli, tmp_path):
    shutil.copy(RELEASED / "strategy.npz", tmp_path / "s.checkpoint")
    assert "not an Archie checkpoint" in cli("train", tmp_path / "s.npz", "--sweeps", 1).err
    assert (tmp_path / "s.checkpoint").exists()


def test_an_ante_only_game_is_trained_and_played(tmp_path):
    rules = Rules(ante=5, small_blind=0, big_blind=0)
    strategy = train(Recipe(rules=rules, situations=1500, buckets=48, seed=3), sweeps=100)
    assert wins(strategy, tmp_path, ["caller"], 20_000) > 100
    assert is_trained(spot("r c d3 d2 c", rules=rules), tmp_path / "trained.npz")
