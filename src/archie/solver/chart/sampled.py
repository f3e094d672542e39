"""What a Python bot does in a chart's spots. It is too slow to be asked about every hand."""

import dataclasses

import numpy as np

from archie.arrays import Floats, Ints
from archie.bots import Bot, custom
from archie.cards.classes import CLASSES, class_sizes, classes_of, examples
from archie.cards.masks import cards_of, mask_of
from archie.errors import ArchieError, IllegalMoveError
from archie.game import events
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.engine.state import CALLED, FOLDED, RAISED
from archie.game.view import View
from archie.sheet.lines import Line
from archie.solver.chart.spots import ClassMoves

HANDS = 400
"""Of each group."""

_CODES: dict[type, int] = {Fold: FOLDED, CheckOrCall: CALLED, RaiseTo: RAISED}


class ShownHands:
    """The same hands are shown to the bot in every spot."""

    def __init__(self, group_of_class: Ints) -> None:
        random, dealt = np.random.default_rng(0), class_sizes() / class_sizes().sum()
        picked, weights = [], []
        for group, part in enumerate(np.bincount(group_of_class, dealt)):
            members = np.flatnonzero(group_of_class == group)
            picked += random.choice(members, HANDS, p=dealt[members] / part).tolist()
            weights += [part / HANDS] * HANDS
        self.deals: Floats = np.bincount(picked, weights, CLASSES).astype(np.float64)
        """By class: the part of all deals that its samples stand for."""
        self._classes = np.array(picked, np.int32)
        self._chance = (1 / np.bincount(picked)[picked]).astype(np.float32)
        self._hands = [cards_of(mask) for mask in examples()[picked].tolist()]

    def choices(self, bot: Bot, name: str, spot: Line) -> ClassMoves:
        log = list(spot.view.events)
        own = next(n for n, e in enumerate(log) if type(e) is events.Dealt and e.seat == spot.seat)
        moves, legal = [], set[Action]()
        for hand in self._hands:
            log[own] = events.Dealt(spot.seat, hand)
            view = dataclasses.replace(spot.view, cards=hand, events=tuple(log))
            action = custom.ask(bot, name, view)
            try:
                moves.append(_move(spot, view, action, legal))
            except ArchieError as error:
                raise custom.illegal(name, view, action, error) from None
        made = classes_of(np.array(moves)) if spot.view.drawing else np.array(moves, np.int32)
        return ClassMoves(self._classes, made, self._chance)


def _move(spot: Line, view: View, action: Action, legal: set[Action]) -> int:
    """A bet's code, or the mask of the cards kept. The engine judges each bet once."""
    if view.drawing and isinstance(action, Discard):
        if not set(action.cards) <= set(view.cards):
            raise IllegalMoveError("it can only throw cards that it holds")
        return mask_of(view.cards) ^ mask_of(action.cards)
    if type(action) not in _CODES or action not in legal:
        spot.deal.copy().apply(action)
        legal.add(action)
    return _CODES[type(action)]
