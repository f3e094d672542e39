"""Play real deals to the end of the hand by a solve's strategy, after one move or another."""

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards.randomness import uniform
from archie.game.engine import betting, pots, simulation
from archie.game.engine.state import CALL, CARRY_OVER, DRAWING, HIDDEN, PUBLIC, Hidden, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.basic import reads
from archie.policies.menu import Menu, choose, new_menu, signal_for
from archie.policies.policy import TRAINED, Policy, moves_at
from archie.policies.situation import NOWHERE, stage_of
from archie.search.play import Play

AS_USUAL = -3
"""In place of a first move: the solve's own."""

CHIPS, SHARE, FOLDS = range(3)
"""What a play-out measures for the seat to act: the chips that it gains; its share of the pots that
it can win, if nobody bets or folds; or whether everyone folds to its move."""


def play_out(
    play: Play, state: bytes, deals: AnyRecords, moves: Ints, measure: int = CHIPS
) -> Floats:
    """By move, batch and deal. `state` is `play`'s table.

    Every move meets the same luck, so a difference between two is known far better than either.
    """
    solution, situation = play.solved
    policy = Policy(TRAINED, reads(play.opening.rules), solution.tables)
    publics, results = (
        np.frombuffer(bytearray(2 * state), PUBLIC),
        np.empty((len(moves), deals.size)),
    )
    room = np.zeros(1, HIDDEN), new_menu()
    _play_outs(policy, situation, publics, deals.ravel(), moves, measure, *room, results)
    return results.reshape(len(moves), *deals.shape)


@kernel
def _play_outs(
    policy: Policy,
    situation: int,
    publics: AnyRecords,
    deals: AnyRecords,
    moves: Ints,
    measure: int,
    spare: AnyRecords,
    menu: Menu,
    results: Floats,
) -> None:
    now, public, me = publics[0], publics[1], publics[0].to_act
    for index in range(len(deals)):
        for row, move in enumerate(moves):
            publics[1], spare[0] = now, deals[index]
            _play_out(policy, situation, public, spare[0], move, measure, menu)
            # A pot that is carried over is played for again by everyone, folded or not.
            won = public.stack[me] - now.stack[me] + public.carried_out / public.seats
            if measure == SHARE:
                won = (won + public.paid[me] - now.paid[me]) / _at_stake(public, me)
            elif measure == FOLDS:
                won = 1.0 if public.live == 1 << me else 0.0
            results[row, index] = won


@inlined
def _play_out(
    policy: Policy,
    situation: int,
    public: Public,
    hidden: Hidden,
    move: int,
    measure: int,
    menu: Menu,
) -> None:
    """Where the solve's graph ends, the rules of thumb play on."""
    me, known = public.to_act, policy.tables.situations
    carries = public.nobody_qualifies == CARRY_OVER
    while not simulation.is_over(public) and (carries or betting.is_live(public, me)):
        seat, drawing = public.to_act, public.phase == DRAWING
        if situation != NOWHERE and known.stage[situation] != stage_of(public):
            situation = NOWHERE
        if measure == FOLDS and move == AS_USUAL and (drawing or seat == me):
            return
        if measure == SHARE and not drawing:
            move = CALL
        elif move == AS_USUAL:
            menu.place.situation, menu.place.rivals = situation, 0
            moves_at(policy, menu.place, public, hidden.hand[seat], menu)
            # Like decisions in two lines of play get the same roll.
            turn = 0 if drawing else 1 + public.raises[public.round, seat]
            roll = uniform(hidden.keys[0, 0], 32 * turn + 8 * public.round + seat)
            move = menu.move[choose(menu, roll)]
        if situation != NOWHERE:
            ahead = known.child[situation, signal_for(public, move)]
            situation = situation + ahead if ahead > 0 else NOWHERE
        simulation.step(public, hidden, move)
        move = AS_USUAL


@subroutine
def _at_stake(public: Public, me: int) -> int:
    chips = public.carried_in
    for seat in range(public.seats):
        chips += public.paid[seat] - max(pots.staked(public, seat) - pots.staked(public, me), 0)
    return chips
