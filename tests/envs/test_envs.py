import itertools
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from archie import ArchieError, Deal, Discard, IllegalMoveError, RaiseTo, Rules, envs
from archie.cards.notation import DECK
from archie.envs import BatchEnv, decode, encode
from archie.solver import arena

EXAMPLES = Path(__file__).parents[2] / "examples"
CARRY = Rules(nobody_qualifies="carry-over", high_qualifier="trips")
GAMES = [
    (Rules(), 2, None),
    (Rules.preset("777", limping=False, ante=1), 7, 45),
    (Rules.preset("barge", betting="pot-limit"), 3, None),
    (Rules(betting="no-limit"), 6, 300),
    (CARRY, 3, None),
    (Rules.preset("pagat", small_blind=0, big_blind=0, ante=2), 3, 75),
]


def at_random(mask, dice):
    return ((1 + dice.random(mask.shape)) * mask).argmax(axis=-1)


def cards_in(observation):
    slots = observation[envs.FIELDS["cards"]].reshape(5, 17)
    return [DECK[4 * slot[:13].argmax() + slot[13:].argmax()] for slot in slots if slot.any()]


def test_an_observation_holds_what_the_docs_say():
    deal = Deal(Rules(), [200, 300], hands=["5c4d3h2sAc", "KcKd9h7s2d"], seed=1)
    deal.raise_to(20)
    deal.check_or_call()
    deal.discard("")
    deal.apply(decode(deal.view(1), envs.DISCARD + 0b00111))
    deal.raise_to(10)
    seen, mask = encode(deal.view(1))
    parts = {name: seen[place].tolist() for name, place in envs.FIELDS.items()}
    assert cards_in(seen) == sorted(deal.cards(1))
    assert [str(DECK[card]) for card in np.flatnonzero(parts["discards"])] == ["2d", "7s", "9h"]
    assert (parts["stage"].index(1), parts["seat"].index(1)) == (2, 1)
    assert parts["chips"] == [5, 1, 2, 2]
    assert parts["players"][:12] == [1, 0, 28, 0, 2, 3, -1, -1, 1, 0, 0, 0]
    assert parts["players"][12:] == [1, 1, 17, 1, 3, 0, -1, -1, 0, 1, 0, 0]
    assert np.flatnonzero(mask).tolist() == [envs.FOLD, envs.CHECK_OR_CALL, envs.RAISE]
    assert not encode(deal.view(0))[1].any()


def test_another_seats_cards_and_discards_do_not_change_an_observation():
    def seen(theirs):
        deal = Deal(Rules(), [200, 200], hands=[theirs, "KcKd9h7s2d"])
        deal.check_or_call()
        deal.check_or_call()
        deal.discard(deal.cards(0)[:2])
        deal.discard("")
        return encode(deal.view(1))[0].tolist()

    assert seen("5c4d3h2sAc") == seen("QcQdJh8s3c")


def test_no_limit_sizes():
    view = Deal(Rules(betting="no-limit"), [500] * 3, seed=1).view(2)
    raises = [decode(view, action) for action in range(envs.RAISE, envs.DISCARD)]
    assert raises == [RaiseTo(20), RaiseTo(22), RaiseTo(35), RaiseTo(500)]


@pytest.mark.parametrize(("rules", "players", "stack"), GAMES)
def test_the_mask_is_what_the_deal_allows_and_no_two_actions_are_one_move(rules, players, stack):
    dice = np.random.default_rng(1)
    for seed in range(6):
        deal = Deal(rules, [stack or 1000] * players, seed=seed)
        while not deal.is_over:
            view = deal.view(deal.to_act)
            mask = encode(view)[1]
            moves = {decode(view, action) for action in np.flatnonzero(mask)}
            assert len(moves) == mask.sum()
            assert all(isinstance(move, Discard) == deal.drawing for move in moves)
            assert mask[envs.CHECK_OR_CALL] == deal.can_call
            assert {RaiseTo(size) for size in deal.raise_range or ()} <= moves
            with pytest.raises(IllegalMoveError, match="the mask allows"):
                decode(view, at_random(1 - mask, dice))
            deal.apply(decode(view, at_random(mask, dice)))


@pytest.mark.parametrize(("rules", "players", "stack"), GAMES)
def test_the_batch_shows_what_a_deal_of_the_same_cards_shows(rules, players, stack):
    env, dice = BatchEnv(1, rules, players=players, stack=stack, seed=1), np.random.default_rng(1)
    step, carried = env.reset(), 0
    for hand in range(12):
        dealt = env._state.hiddens[0].copy()
        hands = [[c for c in DECK if mask >> 16 * c.suit + c.rank & 1] for mask in dealt["hand"]]
        deal = Deal(rules, [env.stack] * players, hands=hands[:players], carried_in=carried)
        deal.deck.cards["keys"] = dealt["keys"]
        while not deal.is_over:
            view = deal.view(deal.to_act)
            seen, mask = encode(view)
            assert step.player[0] == (view.seat + hand) % players
            assert (step.observation[0] == seen).all()
            assert (step.action_mask[0] == mask).all()
            action = at_random(mask, dice)
            deal.apply(decode(view, action))
            step = env.step([action])
        won = np.roll(deal.stacks, hand) - env.stack
        carried = deal.carried_out
        assert step.reward[0] == pytest.approx(won / rules.unit)
        assert step.done[0] == (not carried)


@pytest.mark.parametrize("opponents", [[], ["expert", "random"]])
def test_every_episode_sums_to_zero(opponents):
    rules = Rules(nobody_qualifies="carry-over")
    env, dice = BatchEnv(200, rules, players=3, opponents=opponents), np.random.default_rng(1)
    step, owed, episodes = env.reset(seed=1), np.zeros(200), 0
    for _ in range(100):
        step = env.step(at_random(step.action_mask, dice))
        owed += step.reward.sum(axis=1)
        episodes += step.done.sum()
        assert abs(owed[step.done]).max(initial=0) < 1e-3
        assert step.player.any() != bool(opponents)
    assert episodes > 500


def test_a_folder_wins_what_the_arena_says_walks_included():
    class Folder:
        def act(self, view):
            return decode(view, envs.FOLD)

    env = BatchEnv(2000, opponents=["expert"], seed=1)
    step, won = env.reset(), []
    for _ in range(10):
        step = env.step(step.action_mask.argmax(axis=1))
        assert step.done.all()
        won.append(step.reward[:, 0])
    folder = arena.play([Folder, "expert"], hands=2000, seed=1).players[0]
    assert 1000 * np.mean(won) == pytest.approx(folder.mbb_per_hand, abs=2 * folder.ci95)
    assert np.max(won) == 0.5


@pytest.mark.parametrize("bad", [envs.DISCARD, envs.RAISE_MOST, -1, envs.ACTIONS, 2**62])
def test_one_illegal_action_changes_no_table(bad):
    env, twin = BatchEnv(5, seed=1), BatchEnv(5, seed=1)
    env.reset().action_mask[:] = 1
    twin.reset()
    with pytest.raises(IllegalMoveError, match=f"at table 3, action {bad} .* allows 0, 1, 2"):
        env.step([2, 2, 2, bad, 2])
    assert all(map(np.array_equal, env.step([1] * 5), twin.step([1] * 5)))


def test_a_seed_repeats_the_cards_and_a_reset_without_one_moves_on():
    env = BatchEnv(50, seed=4)
    first, second, again = env.reset(), env.reset(), env.reset(seed=4)
    assert (first.observation == again.observation).all()
    assert len({tuple(cards_in(row)) for row in (*first.observation, *second.observation)}) == 100


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: BatchEnv(0), "tables"),
        (lambda: BatchEnv(1, players=8), "players"),
        (lambda: BatchEnv(1, players=3, opponents=["basic"]), "need 2 opponents"),
        (lambda: BatchEnv(1, opponents=["genius"]), "genius"),
        (lambda: BatchEnv(1, opponents=["master"]), "master has no compiled form"),
        (lambda: BatchEnv(1, "wsop"), "Rules.preset"),
        (lambda: ((env := BatchEnv(2)).reset(), env.step([1, [1]])), "expected 2 whole numbers"),
        (lambda: BatchEnv(1).step([1]), "reset"),
        (lambda: ((env := BatchEnv(2)).reset(), env.step([1])), "expected 2 whole numbers"),
        (lambda: ((env := BatchEnv(1)).reset(), env.step([1.5])), "float64"),
        (lambda: encode(Deal(Rules(), [50, 50]).view(None)), "spectator"),
        (lambda: decode(Deal(Rules(), [50, 50]).view(0), 1), "whose turn"),
        (lambda: decode(Deal(Rules(), [50, 50]).view(1), 1.0), "1.0 is not legal"),
    ],
)
def test_misuse_names_its_cause(misuse, cause):
    with pytest.raises(ArchieError, match=cause):
        misuse()


def test_the_batch_example_runs(capsys):
    runpy.run_path(EXAMPLES / "batch_env.py")
    assert ", -" in capsys.readouterr().out


def test_the_learning_example_improves_and_plays_in_the_arena(tmp_path, monkeypatch):
    example = runpy.run_path(EXAMPLES / "learn.py")
    monkeypatch.chdir(tmp_path)
    rates = []
    for updates in (1, 150):
        # Each look at the clock takes a second.
        example["train"].__globals__["time"] = SimpleNamespace(monotonic=itertools.count().__next__)
        np.savez(example["WEIGHTS"], *example["train"](updates))
        rates.append(arena.play([example["Learner"], "caller"], hands=400, seed=1).players[0])
    assert rates[1].mbb_per_hand - rates[1].ci95 > rates[0].mbb_per_hand + rates[0].ci95


class TestPettingZoo:
    @pytest.fixture
    def make(self):
        return pytest.importorskip("archie.envs.aec", exc_type=ImportError).ArchieEnv

    # PettingZoo excuses only its own card games, by name, for observations that hold a mask.
    @pytest.mark.filterwarnings("ignore:The old environment creation API")
    @pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
    @pytest.mark.parametrize(("rules", "players", "stack"), GAMES)
    def test_its_own_tests_pass(self, make, rules, players, stack, capsys):
        from pettingzoo.test import api_test, render_test, seed_test

        def new(render_mode=None):
            return make(rules, players=players, stack=stack, render_mode=render_mode)

        api_test(new(), num_cycles=100)
        seed_test(new, num_cycles=100)
        render_test(new)
        assert "Passed API test" in capsys.readouterr().out

    def test_the_wrapped_env_checks_the_order_of_calls(self, make):
        from archie.envs import aec

        env = aec.env(players=3)
        with pytest.raises(AssertionError, match="reset"):
            env.step(1)
        env.reset(seed=1)
        assert isinstance(env.unwrapped, aec.raw_env)
        assert env.view(env.agent_selection).to_call == 10

    def test_a_truncated_episode_is_stepped_out_with_none(self, make):
        env = make(players=3)
        env.reset(seed=1)
        env.truncations = dict.fromkeys(env.agents, True)
        for _ in env.agent_iter(3):
            env.step(None)
        assert not env.agents

    @pytest.mark.parametrize(("rules", "players", "stack"), GAMES)
    def test_each_number_stays_within_its_own_bounds(self, make, rules, players, stack):
        env, dice = make(rules, players=players, stack=stack), np.random.default_rng(1)
        space = env.observation_space("player_0")["observation"]
        assert (space.low.min(), space.high[envs.FIELDS["cards"]].max()) == (-1, 1)
        for seed in range(8):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                seen, _, done, _, _ = env.last()
                assert seen["observation"] in space
                eager = seen["action_mask"] * np.r_[0.6, 0.8, np.ones(envs.ACTIONS - 2)]
                env.step(None if done else at_random(eager, dice))

    def test_every_agent_observes_just_what_its_view_holds(self, make):
        env, dice = make(players=3), np.random.default_rng(1)
        for seed in range(10):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                for agent in env.possible_agents:
                    seen = env.observe(agent).values()
                    assert all(map(np.array_equal, seen, encode(env.view(agent))))
                seen, _, done, _, _ = env.last()
                env.step(None if done else at_random(seen["action_mask"], dice))

    def test_rewards_sum_to_zero_when_pots_are_carried(self, make):
        env, hands = make(CARRY, players=3), set()
        for seed in range(5):
            env.reset(seed=seed)
            total = 0
            for _ in env.agent_iter():
                seen, reward, done, _, _ = env.last()
                total += reward
                hands.add(env.deal.seed)
                env.step(None if done else int(seen["action_mask"][1:].argmax()) + 1)
            assert total == pytest.approx(0)
        assert len(hands) > 10

    @pytest.mark.parametrize("bad", [envs.DISCARD, 99, None, "fold"])
    def test_an_illegal_action_changes_nothing(self, make, bad):
        env = make()
        env.reset(seed=1)
        before = env.agent_selection, env.deal.events
        with pytest.raises(IllegalMoveError):
            env.step(bad)
        assert (env.agent_selection, env.deal.events) == before

    def test_the_example_runs(self, make, capsys):
        runpy.run_path(EXAMPLES / "pettingzoo_env.py")
        assert capsys.readouterr().out.count("big blinds") == 3
