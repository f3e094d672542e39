"""Archie: five-card triple draw, split between the best high and the best low."""

import importlib
from typing import TYPE_CHECKING

from archie import bots
from archie.cards.batch import evaluate_many
from archie.cards.notation import Card, parse_cards
from archie.errors import ArchieError, IllegalMoveError, NotationError, RulesError
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.deal import Deal
from archie.game.events import (
    Called,
    Dealt,
    Discarded,
    Event,
    Folded,
    Mucked,
    Posted,
    Raised,
    Returned,
    Showed,
    Won,
)
from archie.game.referee import Settlement, read_hand, settle
from archie.game.rules import Rules
from archie.game.verdict import verdict
from archie.game.view import View

__version__ = "0.4.0"

# These load on first use, so that a quick command does not wait for them.
_LAZY = {
    "advise": "study.advice",
    "analyse": "search.analysis",
    "equity": "study.equities",
    "parse_range": "study.ranges.parsing",
    "strategy": "search.play",
}

if TYPE_CHECKING:
    from archie.search.analysis import analyse
    from archie.search.play import strategy
    from archie.study.advice import advise
    from archie.study.equities import equity
    from archie.study.ranges.parsing import parse_range
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'archie' has no attribute {name!r}")
        return getattr(importlib.import_module(f"archie.{_LAZY[name]}"), name)


__all__ = [
    "Action",
    "ArchieError",
    "Called",
    "Card",
    "CheckOrCall",
    "Deal",
    "Dealt",
    "Discard",
    "Discarded",
    "Event",
    "Fold",
    "Folded",
    "IllegalMoveError",
    "Mucked",
    "NotationError",
    "Posted",
    "RaiseTo",
    "Raised",
    "Returned",
    "Rules",
    "RulesError",
    "Settlement",
    "Showed",
    "View",
    "Won",
    "advise",
    "analyse",
    "bots",
    "equity",
    "evaluate_many",
    "parse_cards",
    "parse_range",
    "read_hand",
    "settle",
    "strategy",
    "verdict",
]
