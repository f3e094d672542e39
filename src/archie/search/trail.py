"""Retrace a hand from one seat's view: the moves that everyone saw, and where the cards are."""

from typing import NamedTuple

import numpy as np

from archie.cards.masks import cards_of, count, mask_of
from archie.game import events
from archie.game.engine import state, steps
from archie.game.engine.state import CALL, DEALING, DRAWING, FOLD, NOBODY
from archie.game.view import View


class Seen(NamedTuple):
    """What a viewer knows of the cards."""

    seat: int
    hand: int
    discarded: int
    """The viewer's discards that are still in the muck."""
    stub_size: int

    @property
    def blocked(self) -> int:
        """The cards that nobody else can hold."""
        return self.hand | self.discarded


def public_moves(view: View) -> tuple[int, ...]:
    """Each bet so far, and the number of cards of each draw."""
    moves = []
    for event in view.events:
        match event:
            case events.Folded():
                moves.append(FOLD)
            case events.Called():
                moves.append(CALL)
            case events.Raised():
                moves.append(event.to)
            case events.Discarded():
                moves.append(len(event.cards))
    return tuple(moves)


def seen_by(view: View) -> Seen:
    """The hand must be in progress. How many cards are where is public, so stand-ins tell that."""
    table, stand_ins, first = view.opening.table(), np.asarray(state.new_hidden()), 0
    steps.deal_hands(stand_ins, len(view.stacks))
    for move in public_moves(view):
        seat = int(table["to_act"])
        if table["phase"] == DRAWING:
            steps.discard(table, stand_ins, mask_of(cards_of(int(stand_ins["hand"][seat]))[:move]))
        else:
            if move == FOLD:
                steps.muck_hand(stand_ins, seat)
            steps.bet(table, move)
        if table["phase"] == DEALING:
            muck = int(stand_ins["muck"])
            steps.deal_replacements(table, stand_ins)
            # A reshuffle brings back all discards but those of its own draw.
            first = int(table["round"]) if muck & ~stand_ins["muck"] else first
            steps.draw(table, 0)
    return Seen(
        seat=NOBODY if view.seat is None else view.seat,
        hand=mask_of(view.cards),
        discarded=mask_of(card for thrown in view.discards[first:] for card in thrown),
        stub_size=count(int(stand_ins["stub"])),
    )
