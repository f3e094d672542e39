"""The four things that a player can do."""

import itertools
from dataclasses import dataclass
from typing import TypeAlias

from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import Cards, CardsLike, format_cards, parse_cards
from archie.game.engine.state import CALL, FOLD


@dataclass(frozen=True, slots=True)
class Fold:
    """Give up the hand."""

    def __str__(self) -> str:
        return "fold"


@dataclass(frozen=True, slots=True)
class CheckOrCall:
    """Match the price, or put in all that is left if that is less."""

    def __str__(self) -> str:
        return "check or call"


@dataclass(frozen=True, slots=True)
class RaiseTo:
    """Bet or raise, to a total of `amount` in this round."""

    amount: int

    def __str__(self) -> str:
        return f"raise to {self.amount}"


@dataclass(frozen=True, slots=True, init=False)
class Discard:
    """Throw `cards` and draw as many. With none, stand pat."""

    cards: Cards

    def __init__(self, cards: CardsLike = ()) -> None:
        object.__setattr__(self, "cards", tuple(sorted(parse_cards(cards), reverse=True)))

    def __str__(self) -> str:
        return f"discard {format_cards(self.cards)}" if self.cards else "stand pat"


Action: TypeAlias = Fold | CheckOrCall | RaiseTo | Discard


def discards_from(hand: Cards) -> tuple[Discard, ...]:
    """Every way to draw, from standing pat to throwing all."""
    sizes = range(len(hand) + 1)
    return tuple(Discard(cards) for size in sizes for cards in itertools.combinations(hand, size))


def action_of(move: int, drawing: bool) -> Action:
    """The action that a kernel's move stands for."""
    if drawing:
        return Discard(cards_of(move))
    if move == FOLD:
        return Fold()
    return CheckOrCall() if move == CALL else RaiseTo(move)


def move_of(action: Action) -> int:
    """The kernels' number for an action: the inverse of `action_of`."""
    if isinstance(action, Discard):
        return mask_of(action.cards)
    if isinstance(action, RaiseTo):
        return int(action.amount)
    return FOLD if isinstance(action, Fold) else CALL
