"""Learn to beat `caller` from nothing, with an actor-critic network in plain NumPy.

python examples/learn.py                           # train for five minutes, or give the seconds
archie arena examples/learn.py:Learner caller      # measure what it has learnt
"""

import sys
import time

import numpy as np

from archie import Action, View, envs

WEIGHTS = "learner.npz"
TABLES, HIDDEN, STEP_SIZE, CURIOSITY = 1024, 128, 0.002, 0.03

# The network scores six bets, throwing each of five cards, and last the spot itself.
# A discard's score is the sum of its cards' scores.
SCORES = np.zeros((12, envs.ACTIONS), np.float32)
SCORES[:6, :6] = np.eye(6)
SCORES[6:11, envs.DISCARD :] = np.arange(32) >> np.arange(5)[:, None] & 1


def think(weights, observation, mask):
    """The inputs, the hidden layer, each action's chance, and the big blinds that it expects."""
    inputs = np.minimum(observation, 10)
    inputs[:, envs.FIELDS["chips"].start :] *= 0.2
    hidden = np.maximum(inputs @ weights[0], 0)
    outputs = hidden @ weights[1]
    scores = np.where(mask, outputs @ SCORES, -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]


def train(seconds, seed=1):
    env, dice = envs.BatchEnv(TABLES, opponents=["caller"], seed=seed), np.random.default_rng(seed)
    shapes = (envs.observation_size(2), HIDDEN), (HIDDEN, len(SCORES))
    weights = [0.1 * dice.standard_normal(shape, np.float32) for shape in shapes]
    speeds, sizes = [0 * layer for layer in weights], [0 * layer + 1 for layer in weights]
    step, start, results = env.reset(), time.monotonic(), []
    now = think(weights, step.observation, step.action_mask)
    while (left := 1 - (time.monotonic() - start) / seconds) > 0:
        inputs, hidden, chances, value = now
        totals = chances.cumsum(axis=1)
        actions = (totals > totals[:, -1:] * dice.random((TABLES, 1))).argmax(axis=1)
        step = env.step(actions)
        now = think(weights, step.observation, step.action_mask)

        # An action that turned out better than expected becomes likelier.
        surprise = step.reward[:, 0] + now[-1] * ~step.done - value
        lift = surprise - CURIOSITY * left * np.log(chances[range(TABLES), actions])
        toward = np.eye(envs.ACTIONS, dtype=np.float32)[actions] - chances
        outputs = lift[:, None] * toward @ SCORES.T
        outputs[:, -1] = 0.25 * surprise
        slopes = inputs.T @ (outputs @ weights[1].T * (hidden > 0)), hidden.T @ outputs
        for layer, slope, speed, size in zip(weights, slopes, speeds, sizes, strict=True):  # Adam.
            speed += 0.1 * (slope - speed)
            size += 0.01 * (slope**2 - size)
            layer += STEP_SIZE * left * speed / (np.sqrt(size) + 1e-6)

        results.append((step.reward[:, 0].sum(), step.done.sum()))
        if len(results) == 2000:
            won, hands = np.sum(results, axis=0)
            print(f"{1 - left:.0%}: {1000 * won / hands:+,.0f} mbb a hand")
            results.clear()
    return weights


class Learner:
    """Plays heads-up, with the weights that training saved."""

    def __init__(self):
        with np.load(WEIGHTS) as saved:
            self.weights = list(saved.values())

    def act(self, view: View) -> Action:
        observation, mask = envs.encode(view)
        *_, chances, _ = think(self.weights, observation[None], mask[None])
        return envs.decode(view, chances.argmax())


if __name__ == "__main__":
    np.savez(WEIGHTS, *train(float(sys.argv[1]) if sys.argv[1:] else 300))
