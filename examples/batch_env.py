"""Random play against the basic bot, at a thousand tables at once."""

import numpy as np

from archie.envs import BatchEnv

env = BatchEnv(1000, opponents=["basic"], seed=1)
dice = np.random.default_rng(1)
step = env.reset()
hands = won = 0
for _ in range(200):
    # Your network goes here: it turns step.observation into a score for each action.
    scores = dice.random(step.action_mask.shape)
    step = env.step(np.where(step.action_mask, scores, -np.inf).argmax(axis=1))
    hands += step.done.sum()
    won += step.reward[:, 0].sum()
print(f"{hands:,} hands, {1000 * won / hands:+,.0f} mbb a hand")
