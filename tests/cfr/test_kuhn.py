"""The solver knows no rules, so it can be proved on Kuhn poker, whose value is known."""

import numpy as np
import pytest
from archie.cfr.rows import new_space

from archie.cfr.graph import FIXED, ILLEGAL, NODE, RESPONDS, SHOWDOWN, TRAITS, new_graph
from archie.cfr.model import Model
from archie.cfr.sweep import Sweep, climb, descend
from archie.game.engine.state import CALLED, RAISED
from archie.values.outcomes import contests_for

JACK, QUEEN, KING = range(3)
# "p" is a check or a fold, and "b" a bet or a call.
LINES = ["", "p", "b", "pb", "pp", "bp", "bb", "pbp", "pbb"]
HIGHER = np.sign(np.subtract.outer(range(3), range(3)))
OTHER_CARD = np.abs(HIGHER)
FIRST_PLAYER_WINS = {"pp": HIGHER, "bb": 2 * HIGHER, "pbb": 2 * HIGHER}
FIRST_PLAYER_WINS |= {"bp": OTHER_CARD, "pbp": -OTHER_CARD}


def kuhn():
    nodes = np.zeros(len(LINES), NODE)
    nodes["players"], nodes["width"], nodes["parents"], nodes["child"] = 2, 3, 1, ILLEGAL
    payoffs = np.zeros((len(LINES), 2, 3, 3), np.float32)
    for index, line in enumerate(LINES):
        nodes["actor"][index], nodes["payoff"][index] = len(line) % 2, index
        if line in FIRST_PLAYER_WINS:
            nodes["child"][index, CALLED] = SHOWDOWN
            # Ranges are independent, and only two deals in three give different cards.
            payoffs[index] = 1.5 * FIRST_PLAYER_WINS[line], -1.5 * FIRST_PLAYER_WINS[line].T
        else:
            for signal, letter in ((CALLED, "p"), (RAISED, "b")):
                nodes["child"][index, signal] = LINES.index(line + letter) - index
    graph = new_graph(nodes)
    graph.ranges[:6] = 1 / 3
    nodes["reach"][0] = nodes["others_reach"][0] = nodes["pot"][0] = 1
    no_draws, no_traits = np.zeros((1, 1), np.int64), np.zeros((4, TRAITS, 3), np.float32)
    return graph, Model(
        widths=np.full(4, 3),
        dealt=graph.ranges[:3],
        row=np.zeros((1, 1, 1), np.uint32),
        first_row=no_draws,
        odds=np.zeros((1, 1), np.float32),
        span=no_draws,
        sound_plan=no_draws,
        offered=np.zeros((1, 1, 1, 1), np.float32),
        ends=no_traits,
        contests=contests_for(np.array([[1, 2, 3], [0] * 3, [0] * 3, [0] * 3])),
        payoffs=payoffs,
        trait=no_traits,
        share_by_trait=no_traits,
    )


def run(graph, model, sweeps, forfeit=0.0):
    space = new_space(model)
    for number in range(sweeps):
        descend(graph, len(graph.nodes), model, space, Sweep(number, forfeit=forfeit))
        climb(graph, len(graph.nodes), model, space, Sweep(number, forfeit=forfeit))
    return graph.values[:6].reshape(2, 3).mean(axis=1)


@pytest.fixture(scope="module")
def average():
    graph, model = kuhn()
    run(graph, model, 50_000)
    return graph.average


def values_against(average, responder):
    graph, model = kuhn()
    graph.regret[:] = average
    graph.nodes["role"] = np.where(graph.nodes["actor"] == responder, RESPONDS, FIXED)
    return run(graph, model, 1)


def test_the_first_player_loses_an_eighteenth(average):
    assert values_against(average, None) == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)


@pytest.mark.parametrize(("player", "value"), [(0, -1 / 18), (1, 1 / 18)])
def test_a_best_response_gains_almost_nothing(average, player, value):
    assert value - 1e-5 < values_against(average, player)[player] < value + 2e-3


def test_it_bluffs_and_calls_as_theory_says(average):
    graph, _ = kuhn()

    def bets(line):
        block = graph.block(average, LINES.index(line))
        return block[RAISED] / block.sum(axis=0)

    assert bets("p") == pytest.approx([1 / 3, 0, 1], abs=0.01)
    assert bets("b") == pytest.approx([0, 1 / 3, 1], abs=0.01)
    assert bets("")[KING] == pytest.approx(3 * bets("")[JACK], abs=0.02)
    assert bets("pb")[QUEEN] == pytest.approx(bets("")[JACK] + 1 / 3, abs=0.02)


@pytest.mark.parametrize(("forfeit", "tell"), [(0.0, 1), (0.16, 0)])
def test_a_forfeit_removes_a_tell_that_the_graph_forgets(forfeit, tell):
    """The first player nods or shrugs, and both lead to one game. It starts by nodding on kings."""
    game, model = kuhn()
    nodes = np.concatenate((game.nodes[:1], game.nodes))
    nodes["child"][0, [CALLED, RAISED]], nodes["parents"][1] = 1, 2
    nodes["traits"][0, :2, :3] = 1 / 3
    graph = new_graph(nodes)
    graph.ranges[:6] = 1 / 3
    graph.block(graph.regret, 0)[[CALLED, CALLED, RAISED], [JACK, QUEEN, KING]] = 0.1
    trait = np.tile(np.eye(TRAITS, 3, dtype=np.float32), (4, 1, 1))
    run(graph, model._replace(trait=trait), 2000, forfeit)
    play = graph.block(graph.average, 0)
    assert np.ptp(play[RAISED] / play.sum(axis=0)) == pytest.approx(tell, abs=0.02)
