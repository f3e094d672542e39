"""A player and a hand, as a table keeps them. These fields are the stored format."""

import datetime
import functools
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.deal import Deal
from archie.game.orbit import Lineup
from archie.game.rules import Rules

Move: TypeAlias = Literal["fold", "call"] | int | list[str]
"""A fold, a check or call, the total of a raise, or the cards thrown."""


@dataclass(slots=True)
class Player:
    """Anyone who has sat at the table. They stay in the ledger after they leave."""

    name: str
    bot: str | None = None
    owner: str | None = None
    """Under whom this person's hands are stored."""
    chair: int | None = None
    stack: int = 0
    """As it was before the hand in progress."""
    bought: int = 0
    cashed: int = 0
    posts: bool = True
    """Whether to post a big blind on coming in, and not wait for it."""
    sitting_out: bool = False
    absent: bool = False
    """Let the clock run out or was marked as away, and has not acted since."""
    rebuying: bool = False
    leaving: bool = False
    last_hand: tuple[int, int] | None = None
    """The number of their last hand here, and its id in the hand store."""

    @property
    def is_ready(self) -> bool:
        return self.stack > 0 and not (self.sitting_out or self.absent)


class Note(NamedTuple):
    """Something that a player did besides playing the hand, such as a rebuy."""

    name: str
    words: str
    moves: int
    """How many moves the hand had had by then."""


@dataclass
class HandRecord:
    """Enough to deal a hand again, card for card. The seed is secret."""

    number: int
    started: datetime.datetime
    rules: Rules
    lineup: Lineup
    players: list[str]
    """Their ids, by seat, as are `names` and `stacks`."""
    names: list[str]
    stacks: list[int]
    seed: str = field(repr=False)
    moves: list[Move] = field(default_factory=list, repr=False)

    @functools.cached_property
    def deal(self) -> Deal:
        stacks = dict(zip(self.lineup.chairs, self.stacks, strict=True))
        deal = self.lineup.deal(self.rules, stacks, int(self.seed, 16))
        for move in self.moves:
            deal.apply(action_of(move))
        return deal

    def play(self, action: Action) -> None:
        self.deal.apply(action)
        self.moves.append(move_of(action))

    def seat_of(self, player_id: str) -> int | None:
        return self.players.index(player_id) if player_id in self.players else None


def action_of(move: Move) -> Action:
    if isinstance(move, list):
        return Discard(move)
    if isinstance(move, int):
        return RaiseTo(move)
    return Fold() if move == "fold" else CheckOrCall()


def move_of(action: Action) -> Move:
    if isinstance(action, Discard):
        return [str(card) for card in action.cards]
    if isinstance(action, RaiseTo):
        return int(action.amount)
    return "fold" if isinstance(action, Fold) else "call"
