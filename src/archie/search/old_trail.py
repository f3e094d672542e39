"""Retrace a hand from one seat's view: the public state at each decision, and the deck's size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints
from archie.cards.masks import cards_of, count, mask_of
from archie.game import events
from archie.game.engine import state, steps
from archie.game.engine.state import CALL, DEALING, FOLD, PUBLIC
from archie.game.view import View

# How bold a bet is. Draws are measured in cards.
FOLDED, CALLED, RAISED = range(3)


class Trail(NamedTuple):
    """Stage 0 is the deal, and stages 1 to 3 are the draws' replacements."""

    before: NDArray[np.void]
    """The public record before each decision so far."""
    did: Ints
    """For each decision, `FOLDED`, `CALLED`, `RAISED` or the number of cards thrown."""
    blocked: Ints
    """By stage: the viewer's cards, which nobody else can have been dealt then."""
    reshuffled: int
    """The set of stages at which earlier discards went back into the stub."""
    discarded: int
    """The viewer's discards that are still in the muck."""
    stub_size: int


def retrace(view: View) -> Trail:
    """The hand must be in progress. How many cards are where is public, so stand-ins tell that."""
    table, stand_ins = view.opening.table(), np.asarray(state.new_hidden())
    steps.deal_hands(stand_ins, len(view.stacks))
    before, did, stage, reshuffled = [], [], 0, 0
    for event in view.events:
        if not isinstance(event, events.Folded | events.Called | events.Raised | events.Discarded):
            continue
        before.append(table.tobytes())
        match event:
            case events.Folded():
                did.append(FOLDED)
                steps.muck_hand(stand_ins, event.seat)
                steps.bet(table, FOLD)
            case events.Called():
                did.append(CALLED)
                steps.bet(table, CALL)
            case events.Raised():
                did.append(RAISED)
                steps.bet(table, event.to)
            case events.Discarded():
                did.append(len(event.cards))
                thrown = cards_of(int(stand_ins["hand"][event.seat]))[: len(event.cards)]
                steps.discard(table, stand_ins, mask_of(thrown))
        if table["phase"] == DEALING:
            stage, muck = stage + 1, int(stand_ins["muck"])
            steps.deal_replacements(table, stand_ins)
            reshuffled |= bool(muck & ~stand_ins["muck"]) << stage
            steps.draw(table, 0)
    out, first = [], 0
    for stage in range(4):
        # A reshuffle brings back all discards but those of its own draw.
        first = stage - 1 if reshuffled >> stage & 1 else first
        out.append(mask_of(card for thrown in view.discards[first:] for card in thrown))
    return Trail(
        np.frombuffer(bytearray(b"".join(before)), PUBLIC),
        np.array(did, np.int64),
        np.array(out, np.int64) | mask_of(view.cards),
        reshuffled,
        out[-1],
        count(int(stand_ins["stub"])),
    )


def records(view: View) -> NDArray[np.void]:
    """The view's public record as an array of one, which kernels can copy from."""
    return np.frombuffer(bytearray(view.state), PUBLIC)
