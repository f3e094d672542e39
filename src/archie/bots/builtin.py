"""The built-in bots, behind the same face as any other."""

import random
from pathlib import Path
from typing import Protocol

from archie.cards.masks import mask_of
from archie.errors import ArchieError, IllegalMoveError
from archie.game.actions import Action, action_of
from archie.game.engine.state import public_from
from archie.game.rules import Rules
from archie.game.view import View
from archie.policies.basic import reads
from archie.policies.menu import new_menu
from archie.policies.policy import BASIC, CALLER, RANDOM, TRAINED, Policy, list_moves
from archie.policies.shipped import shipped, shipped_game
from archie.policies.strategy_file import Strategy, same_game

LEVELS = ("random", "caller", "basic", "expert")


class Bot(Protocol):
    def act(self, view: View) -> Action:
        """Choose a legal action for `view.seat`, whose turn it is."""


class BuiltInBot:
    """With no seed, its choices cannot be predicted."""

    def __init__(
        self, name: str, rules: Rules, seed: int | None = None, strategy: Strategy | None = None
    ) -> None:
        self.name = name
        self.rules = rules
        self._strategy = strategy
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def strategy(self, seats: int) -> Strategy | None:
        """The trained strategy that it plays in a hand dealt to `seats` players, if any."""
        return shipped(self.rules, seats) if self.name == "expert" else self._strategy

    def policy(self, seats: int) -> Policy:
        """The compiled form of this bot, for a hand dealt to `seats` players."""
        if self.name == "random":
            return Policy(RANDOM)
        if strategy := self.strategy(seats):
            return Policy(TRAINED, reads(self.rules), strategy.tables)
        return Policy(CALLER if self.name == "caller" else BASIC, reads(self.rules))

    @property
    def notice(self) -> str | None:
        """What a table should tell its players when this bot is not what its name says."""
        if self.name == "expert" and shipped_game(self.rules) is None:
            return "The expert has no trained strategy for these rules, so it plays as basic."
        return None

    def chances(self, view: View) -> dict[Action, float]:
        """Each action that it might take, and how often."""
        if view.seat is None or view.seat != view.to_act:
            raise IllegalMoveError("a bot needs the view of the seat whose turn it is")
        menu = new_menu()
        public = public_from(view.state)
        list_moves(self.policy(len(view.stacks)), public, mask_of(view.cards), menu)
        moves = menu.move[: menu.length].tolist()
        actions = [action_of(move, view.drawing) for move in moves]
        return dict(zip(actions, menu.chance.tolist(), strict=False))

    def act(self, view: View) -> Action:
        chances = self.chances(view)
        return self._random.choices(list(chances), list(chances.values()))[0]

    def __repr__(self) -> str:
        return f"<{self.name} bot>"


def load(name: str | Path, rules: Rules, seed: int | None = None) -> BuiltInBot:
    """`random`, `caller`, `basic` or `expert`, or a `.npz` strategy from `archie train`."""
    level = str(name).strip().lower()
    if level in LEVELS:
        return BuiltInBot(level, rules, seed)
    if not level.endswith(".npz"):
        raise ArchieError(
            f"'{name}' is not a bot: choose {', '.join(LEVELS)} or a .npz strategy. "
            "The arena and the tables also take your own, as mybot.py:MyBot"
        )
    strategy = Strategy.load(Path(name))
    if not same_game(rules, strategy.origin.rules):
        raise ArchieError(f"{name} was trained for other rules, by: {strategy.origin.command}")
    return BuiltInBot(Path(name).name, rules, seed, strategy)
