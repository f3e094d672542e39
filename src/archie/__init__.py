"""Archie: five-card triple draw, split between the best high and the best low."""

from archie import bots
from archie.cards.batch import evaluate_many
from archie.cards.notation import Card, parse_cards
from archie.errors import ArchieError, IllegalMoveError, NotationError, RulesError
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.deal import Deal
from archie.game.referee import settle
from archie.game.rules import Rules
from archie.game.view import View

__all__ = [
    "Action",
    "ArchieError",
    "Card",
    "CheckOrCall",
    "Deal",
    "Discard",
    "Fold",
    "IllegalMoveError",
    "NotationError",
    "RaiseTo",
    "Rules",
    "RulesError",
    "View",
    "bots",
    "evaluate_many",
    "parse_cards",
    "settle",
]
