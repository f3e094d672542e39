"""Play sampled worlds to the end of the hand, after one move or another."""

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards.masks import count
from archie.cards.randomness import uniform
from archie.cfr.endgame.tree import DRAWS, NO_NODE, child_after
from archie.game.engine import betting, pots, simulation
from archie.game.engine.state import CALL, CARRY_OVER, DRAWING, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.menu import choose
from archie.policies.policy import Policy, list_moves
from archie.search.beliefs import WORLD, Beliefs, World
from archie.search.profile import Desk, Profile, list_play, new_desk
from archie.search.styles import BY_THUMB

AS_USUAL = -2
"""In place of a first move: the profile's own."""


def play_out(
    beliefs: Beliefs,
    worlds: AnyRecords,
    moves: Ints,
    *,
    call_down: bool = False,
    by_thumb: bool = False,
) -> tuple[Floats, int]:
    """By move and world: the chips that the seat to act gains from here on; and the work done.

    Every move meets the same luck, so a difference between two is known far better than either.
    With `call_down` nobody bets or folds, and the result is a share of the pots that it can win.
    With `by_thumb` that seat goes on by the rules of thumb.
    """
    evidence, results = beliefs.evidence, np.empty((len(moves), len(worlds)))
    publics, spare = evidence.trail.states[[-1, -1]], np.zeros(1, WORLD)
    node = int(evidence.nodes[-1])
    if by_thumb:
        worlds = worlds.view(f"V{worlds.itemsize}").copy().view(WORLD)
        worlds["style"][:, publics["to_act"][0]] = BY_THUMB
    work = _play_outs(
        beliefs.profile,
        beliefs.own_table,
        node,
        publics,
        worlds,
        spare,
        moves,
        call_down,
        new_desk(),
        results,
    )
    return results, work


@kernel
def _play_outs(
    profile: Profile,
    own_table: Policy | None,
    node: int,
    publics: AnyRecords,
    worlds: AnyRecords,
    spare: AnyRecords,
    moves: Ints,
    call_down: bool,
    desk: Desk,
    results: Floats,
) -> int:
    now, public, me, work = publics[0], publics[1], publics[0].to_act, 0
    for index in range(len(worlds)):
        for row, move in enumerate(moves):
            publics[1], spare[0] = now, worlds[index]
            _play_out(profile, own_table, node, public, spare[0], move, call_down, desk)
            work += public.turns - now.turns
            # A pot that is carried over is played for again by everyone, folded or not.
            won = public.stack[me] - now.stack[me] + public.carried_out / public.seats
            if call_down:
                won = (won + public.paid[me] - now.paid[me]) / _at_stake(public, me)
            results[row, index] = won
    return work


@inlined
def _play_out(
    profile: Profile,
    own_table: Policy | None,
    node: int,
    public: Public,
    world: World,
    move: int,
    call_down: bool,
    desk: Desk,
) -> None:
    me, hidden = public.to_act, world.hidden
    carries = public.nobody_qualifies == CARRY_OVER
    while not simulation.is_over(public) and (carries or betting.is_live(public, me)):
        seat, drawing = public.to_act, public.phase == DRAWING
        if call_down and not drawing:
            move = CALL
        elif move == AS_USUAL:
            if own_table is not None and seat == me and node == NO_NODE:
                list_moves(own_table, public, hidden.hand[seat], desk.menu)
            else:
                list_play(profile, node, public, hidden.hand[seat], world.style[seat], desk)
            # Like decisions in two lines of play get the same roll.
            turn = 0 if drawing else 1 + public.raises[public.round, seat]
            roll = uniform(hidden.keys[0, 0], 32 * turn + 8 * public.round + seat)
            move = desk.menu.move[choose(desk.menu, roll)]
        node = _follow(profile.solution.nodes, node, move)
        simulation.step(public, hidden, move)
        move = AS_USUAL


@inlined
def _follow(nodes: AnyRecords, node: int, move: int) -> int:
    """Once play leaves the re-solve's tree, the table takes over."""
    if node == NO_NODE:
        return NO_NODE
    return child_after(nodes, node, count(move) if nodes[node].role == DRAWS else move)


@subroutine
def _at_stake(public: Public, me: int) -> int:
    chips = public.carried_in
    for seat in range(public.seats):
        chips += public.paid[seat] - max(pots.staked(public, seat) - pots.staked(public, me), 0)
    return chips
