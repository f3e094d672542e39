"""The built-in bots, behind the same face as any other."""

import random
from typing import Protocol

from archie.bots.basic import reads
from archie.bots.menu import new_menu
from archie.bots.policy import BASIC, CALLER, RANDOM, Policy, list_moves
from archie.cards.masks import mask_of
from archie.errors import ArchieError, IllegalMoveError
from archie.game.actions import Action, action_of
from archie.game.rules import Rules
from archie.game.state import public_from
from archie.game.view import View

LEVELS = ("random", "caller", "basic", "expert")


class Bot(Protocol):
    def act(self, view: View) -> Action:
        """Choose a legal action for `view.seat`, whose turn it is."""


class BuiltInBot:
    """With no seed, its choices cannot be predicted."""

    def __init__(self, name: str, rules: Rules, seed: int | None = None) -> None:
        self.name = name
        self.rules = rules
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def policy(self, seats: int) -> Policy:
        """The compiled form of this bot, for a hand dealt to `seats` players."""
        if self.name == "random":
            return Policy(RANDOM)
        return Policy(CALLER if self.name == "caller" else BASIC, reads(self.rules))

    @property
    def notice(self) -> str | None:
        """What a table should tell its players when this bot is not what its name says."""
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


def load(name: str, rules: Rules, seed: int | None = None) -> BuiltInBot:
    """A built-in bot by name: `random`, `caller`, `basic` or `expert`."""
    level = name.strip().lower()
    if level not in LEVELS:
        raise ArchieError(f"{name!r} is not a bot: choose {', '.join(LEVELS)}")
    return BuiltInBot(level, rules, seed)
