"""Retrace a hand from one seat's view: the public state at each decision, and the deck's size."""

from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords, Ints
from archie.cards.masks import cards_of, count, mask_of
from archie.game import events
from archie.game.engine import state, steps
from archie.game.engine.state import CALL, DEALING, FOLD, NOBODY, PUBLIC
from archie.game.view import View


class Trail(NamedTuple):
    """A step is a decision. Stage 0 is the deal, and stages 1 to 3 are the draws' replacements."""

    states: AnyRecords
    """The public record before each step so far, and lastly as it is now."""
    moves: Ints
    """By step: the bet, or the number of cards thrown."""
    reshuffled: int
    """The set of stages at which earlier discards went back into the stub."""
    stub_size: int
    viewer: int
    hand: int
    blocked: Ints
    """By stage: the viewer's cards, which nobody else can have been dealt then."""
    discarded: int
    """The viewer's discards that are still in the muck."""


def retrace(view: View) -> Trail:
    """The hand must be in progress. How many cards are where is public, so stand-ins tell that."""
    table, stand_ins = view.opening.table(), np.asarray(state.new_hidden())
    steps.deal_hands(stand_ins, len(view.stacks))
    states, moves, stage, reshuffled = [table.tobytes()], [], 0, 0
    for event in view.events:
        match event:
            case events.Folded():
                moves.append(FOLD)
                steps.muck_hand(stand_ins, event.seat)
                steps.bet(table, FOLD)
            case events.Called() | events.Raised():
                moves.append(event.to if isinstance(event, events.Raised) else CALL)
                steps.bet(table, moves[-1])
            case events.Discarded():
                moves.append(len(event.cards))
                thrown = cards_of(int(stand_ins["hand"][event.seat]))[: len(event.cards)]
                steps.discard(table, stand_ins, mask_of(thrown))
            case _:
                continue
        if table["phase"] == DEALING:
            stage, muck = stage + 1, int(stand_ins["muck"])
            steps.deal_replacements(table, stand_ins)
            reshuffled |= bool(muck & ~stand_ins["muck"]) << stage
            steps.draw(table, 0)
        states.append(table.tobytes())
    out, first = [], 0
    for stage in range(4):
        # A reshuffle brings back all discards but those of its own draw.
        first = stage - 1 if reshuffled >> stage & 1 else first
        out.append(mask_of(card for thrown in view.discards[first:] for card in thrown))
    return Trail(
        states=np.frombuffer(bytearray(b"".join(states)), PUBLIC),
        moves=np.array(moves, np.int64),
        reshuffled=reshuffled,
        stub_size=count(int(stand_ins["stub"])),
        viewer=NOBODY if view.seat is None else view.seat,
        hand=mask_of(view.cards),
        blocked=np.array(out, np.int64) | mask_of(view.cards),
        discarded=out[-1],
    )


def as_spectator(trail: Trail, steps_: int | None = None) -> Trail:
    """The same hand with no card known, cut off after so many steps."""
    kept = len(trail.moves) if steps_ is None else steps_
    return trail._replace(
        states=trail.states[: kept + 1],
        moves=trail.moves[:kept],
        viewer=NOBODY,
        hand=0,
        blocked=np.zeros(4, np.int64),
        discarded=0,
    )
