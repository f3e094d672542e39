"""Where a `Deal` gets its cards."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from archie.cards import randomness
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import Cards
from archie.game.engine import state, steps


class Deck:
    """The cards of one hand. A seed fixes them, but for the `hands` that seats start with.

    `before_draw` is shown the `Public` and `Hidden` records just before each draw is dealt.
    To deal other cards, override `shuffle`, or `deal_hands` and `deal_replacements`.
    """

    cards: state.Boxed
    """Where the cards lie, as a `Hidden` record."""

    def __init__(
        self,
        seed: int | None = None,
        hands: Sequence[Cards] = (),
        before_draw: Callable[[state.Boxed, state.Boxed], object] | None = None,
    ) -> None:
        self.seed = randomness.fresh_seed() if seed is None else seed
        self.hands, self.before_draw = hands, before_draw

    def shuffle(self) -> state.Boxed:
        """All the cards, with a random key for each seat's deal and draws."""
        cards = np.zeros((), state.HIDDEN)
        keys = cards["keys"]
        keys[:] = randomness.keys(self.seed, keys.size).reshape(keys.shape)
        return cards

    def deal_hands(self, seats: int) -> list[Cards]:
        """Shuffle, and give each seat's first five cards. Each call deals the same."""
        self.cards = self.shuffle()
        hands = self.cards["hand"]
        if self.hands:
            hands[:seats] = list(map(mask_of, self.hands))
        steps.deal_hands(self.cards, seats)
        named = self.hands or [()] * seats
        return [cards or cards_of(hand) for cards, hand in zip(named, hands.tolist(), strict=False)]

    def deal_replacements(self, table: state.Boxed) -> list[Cards]:
        """What each seat catches in the draw that all have declared."""
        if self.before_draw:
            self.before_draw(table, self.cards)
        hands = self.cards["hand"]
        kept = hands.tolist()
        steps.deal_replacements(table, self.cards)
        return caught(kept, hands.tolist())

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), cards=copied(self.cards))
        return twin


def caught(kept: Sequence[int], hands: Sequence[int]) -> list[Cards]:
    """By seat, from the masks before and after a draw's replacements."""
    return [cards_of(new ^ old) if new != old else () for old, new in zip(kept, hands, strict=True)]


def copied(record: state.Boxed) -> state.Boxed:
    """NumPy's own `copy` goes field by field, and takes ten times as long."""
    return np.ndarray((), record.dtype, bytearray(record.tobytes()))
