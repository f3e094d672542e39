"""Moves and mistakes in a player's words."""

from collections.abc import Sequence

from archie.cards import ranking
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import format_cards
from archie.errors import IllegalMoveError
from archie.game.actions import Action, Discard, action_of
from archie.game.engine.state import CALL, FOLD, LAST_ROUND
from archie.game.referee import read_hand
from archie.game.view import View

_FIVE_CARD_HIGHS = (ranking.STRAIGHT, ranking.FLUSH, ranking.FULL_HOUSE, ranking.STRAIGHT_FLUSH)


def action_from(bet: int | None, discard: Sequence[str] | None) -> Action:
    """The action that an option's `bet` or `discard` names."""
    if discard is not None and bet is None:
        return Discard(discard)
    if bet is not None and discard is None:
        return action_of(bet, drawing=False)
    raise IllegalMoveError("a move is either a bet or a discard")


def draw(cards: int) -> str:
    return f"Draw {cards}" if cards else "Stand pat"


def verb(view: View, move: int) -> str:
    """Such as "Call 20" or "Draw 2"."""
    if view.drawing:
        return draw(move.bit_count())
    if move == FOLD:
        return "Fold"
    if move == CALL:
        return f"Call {view.rules.format(view.to_call)}" if view.to_call else "Check"
    return f"{'Raise to' if any(view.wagers) else 'Bet'} {view.rules.format(move)}"


def kept(view: View, move: int) -> list[str]:
    """The cards that a draw keeps, highest first. Empty for a bet, or for standing pat."""
    keep = mask_of(view.cards) ^ move if view.drawing and move else 0
    return [str(card) for card in cards_of(keep)]


def label(view: View, move: int) -> str:
    """Such as "Call 20" or "Draw 2, throwing Kd Qs"."""
    thrown = f", throwing {format_cards(cards_of(move), ' ')}" if kept(view, move) else ""
    return verb(view, move) + thrown


def qualifies(view: View) -> bool:
    """Whether the hand can win any share as it stands."""
    return any(reading.qualifies for reading in read_hand(view.cards, view.rules))


def has_five_card_high(view: View) -> bool:
    """Whether the hand is a qualifying straight, flush or full house."""
    high = read_hand(view.cards, view.rules)[0]
    return high.qualifies and ranking.unpack(high.score)[0] in _FIVE_CARD_HIGHS


def is_pat_hand(view: View) -> bool:
    """Whether all five cards play: a qualifying low, straight, flush or full house."""
    unpaired = len({card.rank for card in view.cards}) == 5
    return (unpaired and read_hand(view.cards, view.rules)[1].qualifies) or has_five_card_high(view)


def mistake_kind(view: View, played: int, sound: Sequence[int]) -> str:
    """The habit behind playing one move when others were right. `sound` has the best first."""
    right = sound[0]
    if view.drawing:
        if not played:
            return "Standing pat instead of drawing"
        if not right and is_pat_hand(view):
            return "Breaking a pat hand"
        return "Keeping the wrong cards" if any(sound) else "Drawing instead of standing pat"
    if played == FOLD:
        return "Folding to the last bet" if view.round == LAST_ROUND else "Folding too much"
    if right == FOLD and view.round == 0:
        return "Playing too many hands"
    if played != CALL:
        return "Betting the wrong amount" if right > CALL else "Betting or raising too much"
    if right == FOLD:
        return "Paying off the last bet" if view.round == LAST_ROUND else "Chasing with too little"
    return "Missing a raise" if any(view.wagers) else "Missing a bet"


def usual_bets(view: View) -> list[int]:
    """Those that a player is offered, from the least."""
    raises = [size.amount for size in view.bet_sizes]
    return [FOLD] * (view.to_call > 0) + [CALL] * view.can_call + raises
