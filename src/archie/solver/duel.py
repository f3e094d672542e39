"""A heads-up match in fixed seats, for a policy that knows only one of them."""

import numpy as np

from archie.bots.policy import Policy, list_moves
from archie.cards.luck import scramble
from archie.game import engine
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.solver.arena import usual_stack
from archie.solver.arena_deals import Scratch, key_of, new_scratch, roll_for_move
from archie.study.outcomes import Floats
from archie.study.parallel import in_order

_UNIT = 10_000


def duel(rules: Rules, ours: Policy, seat: int, theirs: Policy, deals: int, seed: int) -> Floats:
    """The mbb that `ours` wins in `seat` on each deal."""

    def play(first: int) -> Floats:
        won = np.zeros(min(_UNIT, deals - first))
        scratch = new_scratch(rules, [usual_stack(rules)] * 2)
        _play(ours, seat, theirs, scratch, key_of(seed), first, won)
        return won

    chips: Floats = np.concatenate(list(in_order(play, range(0, deals, _UNIT))))
    return chips * (1000 / rules.big_blind)


@kernel
def _play(
    ours: Policy, seat: int, theirs: Policy, scratch: Scratch, match: int, first: int, won: Floats
) -> None:
    public, hidden, menu = scratch.publics[1], scratch.hiddens[0], scratch.menus[0]
    for deal in range(len(won)):
        scratch.publics[1], key = scratch.publics[0], scramble(match, first + deal)
        engine.begin(public, hidden, key)
        while not engine.is_over(public):
            if public.to_act == seat:
                list_moves(ours, public, hidden.hand[seat], menu)
            else:
                list_moves(theirs, public, hidden.hand[1 - seat], menu)
            engine.step(public, hidden, roll_for_move(public, key, menu))
        # A pot that is carried over is worth half to each.
        won[deal] += public.stack[seat] - scratch.publics[0].stack[seat] + public.carried_out / 2
