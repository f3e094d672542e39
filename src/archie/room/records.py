"""What a table keeps of its players and hands. These fields are the stored format."""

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
    """The person who plays this seat, and whose hands these are. None for a bot."""
    chair: int | None = None
    stack: int = 0
    """As it was before the hand in progress."""
    bought: int = 0
    cashed: int = 0
    paid: int = 0
    """Their result when the night was marked as paid, in the ledger's unit."""
    posts: bool = True
    """Whether to post a big blind on coming in, and not wait for it."""
    sitting_out: bool = False
    absent: bool = False
    """Let the clock run out or was marked as away, and has not acted since."""
    dealt_away: bool = False
    """Was away when a tournament dealt them in, so the table folds for them."""
    rebuying_to: int | None = None
    """The stack to top up to, once the hand in progress is over."""
    rebuying_most: int | None = None
    """The chips that the host has approved for that."""
    leaving: bool = False
    last_hand: tuple[int, int] | None = None
    """The number of their last hand here, and its id in the hand store."""
    straddles: bool = False
    """Whenever they may."""
    muted: bool = False
    bank_spent: float = 0
    out_at: tuple[int, int] | None = None
    """In a tournament, the hand that took their last chip and the stack that they began it with."""
    counts_as: str | None = None
    """Their line of the season, where an upgrade found it shared between devices."""

    @property
    def is_away(self) -> bool:
        return self.sitting_out or self.absent

    @property
    def holding(self) -> int:
        """Their stack, or once they have left what they cashed out."""
        return self.cashed if self.chair is None else self.stack

    def receive(self, chips: int) -> None:
        if self.chair is None:
            self.cashed += chips
        else:
            self.stack += chips


@dataclass(slots=True)
class Request:
    """A buy that waits for the host's leave."""

    player_id: str
    stack: int
    """The stack to buy up to."""
    chips: int | None = None
    """The most that it may take to get there, which is what the host is asked for."""
    code: str = ""


@dataclass(slots=True)
class Correction:
    """Chips that go from one player to another, by id. With only one, their buy-in changes too."""

    chips: int
    giver: str | None
    taker: str | None
    after_hand: int | None = None
    """None until it has been made."""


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
    showing: list[int] = field(default_factory=list)
    """The seats that turn up their cards once the hand is over."""

    @functools.cached_property
    def deal(self) -> Deal:
        stacks = dict(zip(self.lineup.chairs, self.stacks, strict=True))
        deal = self.lineup.deal(self.rules, stacks, int(self.seed, 16))
        for move in self.moves:
            if isinstance(move, int):
                deal.allow_recorded_raise()
            deal.apply(action_of(move))
        return deal

    def play(self, action: Action) -> None:
        self.deal.apply(action)
        self.moves.append(move_of(action))

    def is_live(self, player_id: str) -> bool:
        """Whether this player is still playing for the pot."""
        seat = self.seat_of(player_id)
        return seat is not None and not self.deal.is_over and self.deal.view(seat).live[seat]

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
