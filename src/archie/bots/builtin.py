"""What every built-in bot has in common: it lists its chances, and then rolls the dice."""

import random
from abc import ABC, abstractmethod
from typing import Protocol

from archie.errors import ArchieError, IllegalMoveError
from archie.game.actions import Action, action_of
from archie.game.rules import Rules
from archie.game.view import View
from archie.policies.policy import Policy
from archie.policies.strategy_file import Strategy


class Bot(Protocol):
    def act(self, view: View) -> Action:
        """Choose a legal action for `view.seat`, whose turn it is."""


class BuiltInBot(ABC):
    """It needs no memory between calls. With no seed, its choices cannot be predicted."""

    is_compiled = False
    """Whether it has a `policy`, with which whole hands run as machine code."""

    def __init__(self, name: str, rules: Rules, seed: int | None = None) -> None:
        self.name = name
        self.rules = rules
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    @property
    def notice(self) -> str | None:
        """What a table should tell its players when this bot is not what its name says."""
        return None

    def strategy(self, seats: int) -> Strategy | None:
        """The trained strategy that it plays in a hand dealt to `seats` players, if any."""
        return None

    def policy(self, seats: int) -> Policy:
        """The compiled form of this bot, for a hand dealt to `seats` players."""
        raise ArchieError(f"{self.name} has no compiled form, which this needs: use expert")

    def chances(self, view: View) -> dict[Action, float]:
        """Each action that it might take, and how often."""
        if view.seat is None or view.seat != view.to_act:
            raise IllegalMoveError("a bot needs the view of the seat whose turn it is")
        return {action_of(move, view.drawing): chance for move, chance in self._moves(view).items()}

    def act(self, view: View) -> Action:
        """One of `chances`, at random."""
        chances = self.chances(view)
        return self._random.choices(list(chances), list(chances.values()))[0]

    @abstractmethod
    def _moves(self, view: View) -> dict[int, float]: ...

    def __repr__(self) -> str:
        return f"<{self.name} bot>"
