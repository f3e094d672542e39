"""A spot with nobody's cards known: every range, and what the player to act does with each hand."""

from dataclasses import dataclass, field

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards.masks import count
from archie.cards.randomness import fresh_seed
from archie.cfr.endgame.solving import Solved
from archie.errors import IllegalMoveError
from archie.game.engine.state import CALL, DRAWING, FOLD, Public
from archie.game.view import View
from archie.kernel import kernel
from archie.search.beliefs import PARTICLES, Beliefs, require_possible
from archie.search.holdings import BelievedRange, hands_in, holdings
from archie.search.profile import Desk, Profile, list_play, new_desk
from archie.search.reads import Reads, known_from
from archie.search.resolving import believe
from archie.search.rollouts import AS_USUAL, play_out
from archie.search.styles import SOUND
from archie.search.thinking import usual_moves
from archie.search.trail import as_spectator, retrace

_BATCHES = 32


@dataclass(frozen=True)
class Survey:
    """Arrays are by batch and sample, and batches are independent. Values are in chips."""

    ranges: tuple[BelievedRange, ...]
    """Of every live seat."""
    moves: tuple[int, ...]
    """The bets on offer, or the numbers of cards to draw."""
    solved: Solved | None
    hands: Ints = field(repr=False)
    """Those of the player to act."""
    chances: Floats = field(repr=False)
    """First by move: how often the hand makes it, before `master`'s look at its exact cards."""
    value: Floats = field(repr=False)
    """What the hand brought back in one play of the world, played that way. Average it."""
    value_by_move: Floats = field(repr=False)
    """The same, first by bet. Empty on a draw, where the value depends on which cards go."""


def survey(view: View, *, effort: float = 1.0, reads: Reads | None = None) -> Survey:
    """Any cards in `view` are ignored."""
    if view.to_act is None:
        raise IllegalMoveError("the hand is over")
    trail, known = as_spectator(retrace(view)), known_from(reads, len(view.stacks))
    beliefs, solved = believe(view.rules, trail, known, effort=effort)
    batches = range(max(round(_BATCHES * effort), 4))
    worlds = np.array([beliefs.sample(PARTICLES, (view.state, batch))[0] for batch in batches])
    ranges = tuple(holdings(view, worlds, seat) for seat in beliefs.unseen)
    if known.styles[view.to_act, SOUND]:
        # What the hands do is advice, unless the player is marked as one who plays otherwise.
        worlds["style"][..., view.to_act] = SOUND
    moves = list(range(6)) if view.drawing else usual_moves(view)
    tried = np.array([AS_USUAL] + ([] if view.drawing else moves))
    values = play_out(beliefs, worlds.ravel(), tried)[0].reshape(-1, *worlds.shape)
    if FOLD in moves:
        values -= values[1 + moves.index(FOLD)]
    return Survey(
        ranges=ranges,
        moves=tuple(moves),
        solved=solved,
        hands=hands_in(worlds, view.to_act),
        chances=_chances(beliefs, worlds.ravel(), np.array(moves)).reshape(-1, *worlds.shape),
        value=values[0],
        value_by_move=values[1:],
    )


def likely_cards(view: View, *, reads: Reads | None = None, seed: object = None) -> AnyRecords:
    """One `Hidden` record that fits the view, with each unseen hand dealt from its range."""
    trail = retrace(view)
    beliefs, _ = believe(view.rules, trail, known_from(reads, len(view.stacks)))
    require_possible(beliefs.profile, trail)
    return beliefs.sample(1, fresh_seed() if seed is None else seed)[0]["hidden"][0]


def _chances(beliefs: Beliefs, worlds: AnyRecords, moves: Ints) -> Floats:
    chances, evidence = np.zeros((len(moves), len(worlds))), beliefs.evidence
    node, public = int(evidence.nodes[-1]), evidence.trail.states[-1]
    _list_chances(beliefs.profile, node, public, worlds, moves, new_desk(), chances)
    return chances


@kernel
def _list_chances(
    profile: Profile,
    node: int,
    public: Public,
    worlds: AnyRecords,
    moves: Ints,
    desk: Desk,
    chances: Floats,
) -> None:
    """A raise of another size counts as the nearest that is listed."""
    for index in range(len(worlds)):
        hand, style = worlds[index].hidden.hand[public.to_act], worlds[index].style[public.to_act]
        list_play(profile, node, public, hand, style, desk)
        for entry in range(desk.menu.length):
            move = desk.menu.move[entry]
            move = count(move) if public.phase == DRAWING else move
            nearest = len(moves) - 1
            for row in range(len(moves)):
                alike = (moves[row] > CALL) == (move > CALL)
                if alike and abs(moves[row] - move) < abs(moves[nearest] - move):
                    nearest = row
            chances[nearest, index] += desk.menu.chance[entry]
