"""Archie as a PettingZoo turn-based (AEC) environment."""

import random
from typing import Any, SupportsIndex

import numpy as np

from archie.cards.masks import mask_of
from archie.envs import encoding
from archie.envs.encoding import ACTIONS
from archie.errors import ArchieError, IllegalMoveError, whole
from archie.game.actions import action_of
from archie.game.deal import Deal
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules, rules_or_default
from archie.game.view import View
from archie.policies.playout import MAX_CARRIES

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ImportError(f"{error}: install Archie with its `pettingzoo` extra") from None


class ArchieEnv(AECEnv):  # type: ignore[misc]
    """An episode is a hand, with any hands that its pot is carried into.

    The button starts at a random player. Rewards are in big blinds, and `deal` is the hand in play.
    """

    metadata = {  # noqa: RUF012
        "name": "archie_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        players: int = 2,
        stack: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ArchieError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.rules = rules_or_default(rules)
        self.players = whole("players", players, 2, MAX_SEATS)
        self.stack = 100 * self.rules.unit if stack is None else whole("the stack", stack, 1)
        self.possible_agents = [f"player_{player}" for player in range(self.players)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents
        }
        self.agent_selection = self.possible_agents[0]
        self._random = random.Random()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode. With no seed, the cards go on from the last one."""
        if seed is not None:
            self._random = random.Random(int(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        first = self._random.randrange(self.players)
        self._seated = self.agents[first:] + self.agents[:first]
        self._carries = 0
        self._deal(0)

    def view(self, agent: str) -> View:
        """What an agent may know, as a bot's `act` takes it."""
        return self.deal.view(self._seated.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's `observation` and `action_mask`."""
        # Without building a view, which would take most of a step.
        deal, seat = self.deal, self._seated.index(agent)
        hand, discards = mask_of(deal.cards(seat)), self._discards[seat]
        observation, mask = encoding.encode_seat(deal.table, deal.seats, seat, hand, discards)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action raises `IllegalMoveError` and changes nothing."""
        if not self.agents:
            raise IllegalMoveError("call reset() before step()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._take(self._seated.index(agent), action)
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.render_mode == "human":
            self.render()
        if (seat := self.deal.to_act) is None:
            self._settle()
        else:
            self.agent_selection = self._seated[seat]

    def render(self) -> str | None:
        """The table, with every hand face up."""
        if self.render_mode == "human":
            print(self.deal, end="\n\n")
        return repr(self.deal) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _take(self, seat: int, action: object) -> None:
        move = encoding.legal_move(self.deal.table, mask_of(self.deal.cards(seat)), action)
        if self.deal.drawing:
            self._discards[seat] |= move
        self.deal.apply(action_of(move, self.deal.drawing))

    def _settle(self) -> None:
        for agent, chips in zip(self._seated, self.deal.stacks, strict=True):
            self.rewards[agent] = (chips - self.stack) / self.rules.unit
        self._accumulate_rewards()
        if self.deal.carried_out:
            self._carries += 1
            self._seated.append(self._seated.pop(0))
            self._deal(self.deal.carried_out)
        else:
            self.terminations = dict.fromkeys(self.agents, True)

    def _deal(self, carried: int) -> None:
        is_last = self._carries == MAX_CARRIES
        rules = self.rules.replace(nobody_qualifies="split") if is_last else self.rules
        seed = self._random.getrandbits(128)
        self.deal = Deal(rules, [self.stack] * self.players, seed=seed, carried_in=carried)
        self._discards = [0] * self.players
        self.agent_selection = self._seated[self.deal.to_act or 0]

    def _new_space(self) -> spaces.Dict:
        least, most = encoding.observation_bounds(self.rules, self.players, self.stack)
        observation = spaces.Box(least, most, dtype=np.float32)
        mask = spaces.Box(0, 1, (ACTIONS,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})


raw_env = ArchieEnv
"""PettingZoo's name for an environment with no wrappers."""


def env(rules: Rules | None = None, **options: Any) -> AECEnv:
    """`ArchieEnv`, in PettingZoo's wrapper that checks the order of calls.

    An illegal action still raises. Ending the hand with a fixed penalty, as PettingZoo's own games
    do, would often cost less than folding.
    """
    return OrderEnforcingWrapper(ArchieEnv(rules, **options))
