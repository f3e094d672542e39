"""Random play in the PettingZoo environment. It needs the `pettingzoo` extra."""

from archie.envs.aec import ArchieEnv

env = ArchieEnv(players=3, render_mode="ansi")
env.reset(seed=1)
for agent in env.agent_iter():
    seen, reward, terminated, truncated, info = env.last()
    if terminated or truncated:
        print(f"{agent} won {reward:+} big blinds")
        env.step(None)
    else:
        env.step(env.action_space(agent).sample(seen["action_mask"]))
print(env.render())
