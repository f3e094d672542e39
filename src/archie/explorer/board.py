"""What the page shows of a point before any thinking: the moves so far, and those on offer."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from archie.cards.masks import mask_of
from archie.cards.notation import Card, format_cards, parse_cards
from archie.errors import IllegalMoveError
from archie.explorer.point import MOVES, Point
from archie.game.engine.state import CALL, FOLD
from archie.game.view import View
from archie.history import notation, one_line
from archie.history.notation import Notated
from archie.review import words

Tone = Literal["fold", "call", "raise", "draw"]


@dataclass(frozen=True)
class Ply:
    """One bet or draw. A draw is of so many unknown `cards`, or of the named `discard`."""

    bet: int | None = None
    """-1 folds, 0 checks or calls, and more is the chips raised to."""
    cards: int | None = None
    discard: tuple[str, ...] | None = None

    def step(self, view: View) -> Notated:
        seat = view.to_act
        if seat is None:
            raise IllegalMoveError("the betting is over")
        if self.bet is not None and self.bet >= FOLD:
            verb = {FOLD: notation.FOLD, CALL: notation.CALL}.get(self.bet, notation.RAISE)
            return Notated(verb, seat, amount=max(self.bet, 0))
        if self.discard is not None:
            return Notated(notation.DRAW, seat, parse_cards(self.discard))
        if self.cards is None or not 0 <= self.cards <= 5:
            raise IllegalMoveError("a move is a bet, a discard, or a draw of none to five cards")
        return Notated(notation.DRAW, seat, (None,) * self.cards)


@dataclass(frozen=True)
class Offer:
    label: str
    tone: Tone
    ply: Ply


@dataclass(frozen=True)
class Played:
    seat: int
    label: str
    """Such as "Call 20" or "Draw 1"."""
    tone: Tone
    stage: str
    round: int
    key: str
    """The same for the same move in another line."""
    caught: str = ""
    """After the hero's draw: the new cards, or all five if only those are known."""


def offers(view: View, bets: Sequence[int] = ()) -> list[Offer]:
    """The numbers of cards to draw; or these bets, which by default are the usual ones."""
    if view.to_act is None:
        return []
    if view.drawing:
        return [Offer(words.verb(view, (1 << n) - 1), "draw", Ply(cards=n)) for n in range(6)]
    return [
        Offer(words.verb(view, bet), tone(view, bet), Ply(bet))
        for bet in bets or words.usual_bets(view)
    ]


def tone(view: View, move: int) -> Tone:
    if view.drawing:
        return "draw"
    return "fold" if move == FOLD else "call" if move == CALL else "raise"


def played(point: Point) -> list[Played]:
    """Every move of the line, those after the point too."""
    hand, moves = point.history.start(), []
    for step in point.history.walk(hand):
        if step.verb in MOVES:
            view = hand.view(None)
            move = FOLD if step.verb == notation.FOLD else step.amount or (1 << len(step.cards)) - 1
            key = f"{step.verb} {move} {mask_of(filter(None, step.cards))}"
            label = words.verb(view, move)
            moves.append(Played(step.seat, label, tone(view, move), view.stage, view.round, key))
        elif named := format_cards(filter(None, _new_cards(step)), " "):
            hero = point.history.hero
            draws = [at for at, x in enumerate(moves) if (x.seat, x.tone) == (hero, "draw")]
            for at in draws[-1:]:
                moves[at] = dataclasses.replace(moves[at], caught=named)
    return moves


def _new_cards(step: Notated) -> Sequence[Card | None]:
    said = one_line.said_to_hold(step)
    return said[1] if said else step.cards if step.verb == notation.DEAL else ()
