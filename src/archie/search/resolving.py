"""Re-solve a hand that is heads-up in its third or last betting round.

A re-solve rests on public play alone. So both seats get the same one, it serves every decision of
its round, and the range that it assumes of a player is the range that it then has that player play.
The last round is solved again, with finer hands, from the ranges that the third round leaves.
"""

import functools
import threading
from collections.abc import Sequence

import numpy as np

from archie.arrays import Ints
from archie.cards.randomness import keys
from archie.cfr.endgame import solving, tree
from archie.cfr.endgame.solving import NO_SOLUTION, Solved
from archie.cfr.endgame.tree import NO_NODE
from archie.game.engine.state import LAST_ROUND, MAX_SEATS
from archie.game.rules import Rules
from archie.policies.shipped import expert_policy
from archie.search.beliefs import Beliefs
from archie.search.particles import HELD, STRAY, evidence_of, follow, new_filter
from archie.search.profile import Profile, new_desk
from archie.search.reads import Known
from archie.search.trail import Trail, as_spectator

FIRST_ROUND = 2

# By round: the exploitability aimed at, in parts of the pot, and the most visits to nodes.
_TARGET = {FIRST_ROUND: 0.002, LAST_ROUND: 0.0003}
_MOST_WORK = {FIRST_ROUND: 1_700_000, LAST_ROUND: 30_000}
_PARTICLES = 4096
# Seen from the third round, the last stops at this many bets. It is solved in full when it comes.
_LATER_BETS = 3
# Between two ranges that a user gave, nobody is waiting for a move, so the solve goes further.
_STUDY_CARE = 4
# And the players are taken to play the solution, all but exactly.
_GIVEN_STRAY = 1e-6


def believe(
    rules: Rules,
    trail: Trail,
    known: Known,
    *,
    effort: float = 1.0,
    next_move: int | None = None,
) -> tuple[Beliefs, Solved | None]:
    """Beliefs about a hand, and the re-solve of its present round if it has one.

    `next_move` is a raise that the re-solve must have, as well as the usual sizes.
    """
    profile = Profile(expert_policy(rules, int(trail.states["seats"][0])), NO_SOLUTION, known)
    nodes, solved = np.full(len(trail.states), NO_NODE), None
    heads_up = np.bitwise_count(trail.states["live"]) == 2
    for round_ in (FIRST_ROUND, LAST_ROUND):
        steps = np.flatnonzero(heads_up & (trail.states["round"] == round_))
        if not len(steps):
            continue
        root, moves = int(steps[0]), trail.moves[steps[0] : steps[-1] + 1].tolist()
        if next_move is not None and steps[-1] == len(trail.moves):
            moves.append(next_move)
        before = as_spectator(trail, root)
        solved = _resolve(rules, profile, before, nodes[: root + 1], moves, min(effort, 1))
        earlier = len(profile.solution.nodes)
        nodes[steps] = earlier + _line(solved, moves)[: len(steps)]
        joined = solving.then(profile.solution, solved.solution) if earlier else solved.solution
        profile = profile._replace(solution=joined)
    stray = _GIVEN_STRAY if len(known.hands) else STRAY
    return Beliefs(profile, evidence_of(profile, trail, nodes, stray)), solved


def _line(solved: Solved, moves: Sequence[int]) -> Ints:
    """The nodes that these moves pass through, from the root."""
    nodes, line = solved.solution.nodes.view(np.recarray), [0]
    for move in moves:
        line.append(tree.child_after(nodes, line[-1], move))
    return np.array(line)


class _Once:
    """Two threads that want the same re-solve do not both work it out."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.solved: Solved | None = None


@functools.lru_cache(maxsize=32)
def _recent(*key: object) -> _Once:
    return _Once()


def _resolve(
    rules: Rules, profile: Profile, before: Trail, nodes: Ints, moves: Sequence[int], effort: float
) -> Solved:
    """`before` is the hand up to the root, and `moves` are those played since."""
    root = before.states[-1]
    seats = [seat for seat in range(MAX_SEATS) if root["live"] >> seat & 1]
    given = [_given_range(profile.known, before, seat) for seat in seats]
    is_study = all(len(hands) for hands in given)
    endgame = tree.grow(root.tobytes(), moves, tree.MOST_BETS if is_study else _LATER_BETS)
    history = before.states.tobytes()
    once = _recent(rules, history, endgame["move"].tobytes(), profile.known.key, effort)
    with once.lock:
        if once.solved is None:
            first, second = (
                hands if len(hands) else _range(profile, before, nodes, seat, history, effort)
                for seat, hands in zip(seats, given, strict=True)
            )
            round_, care = int(root["round"]), _STUDY_CARE if is_study else 1
            limits = _TARGET[round_] / care, _MOST_WORK[round_] * effort * care
            once.solved = solving.solve(rules, endgame, (first, second), *limits)
        return once.solved


def _given_range(known: Known, before: Trail, seat: int) -> Ints:
    """The range that a user gave for the root itself, or no hands."""
    starts_here = (before.states["round"] >= known.hands_round[seat]).sum() == 1
    return known.hands[known.hands_start[seat] : known.hands_start[seat + starts_here]]


def _range(
    profile: Profile, before: Trail, nodes: Ints, seat: int, seed: bytes, effort: float
) -> Ints:
    """Equally likely hands, as anyone who has watched the play would judge them."""
    scratch = new_filter(max(int(_PARTICLES * effort), 512), before)
    key = int(keys((seed, seat), 1)[0])
    follow(profile, evidence_of(profile, before, nodes), seat, key, scratch, new_desk())
    return scratch.particles[seat, :, HELD].copy()
