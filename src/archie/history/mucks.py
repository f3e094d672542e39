"""Pay a showdown at which some hands were given up unseen."""

import dataclasses
from collections.abc import Sequence

from archie.cards.notation import Cards
from archie.game import referee
from archie.game.engine import state
from archie.game.referee import Settlement
from archie.game.rules import Rules


def settle_with_mucks(
    rules: Rules, public: state.Public, shown: Sequence[Cards | None], mucked: Sequence[int]
) -> Settlement:
    """Judge the pots as the betting left them. `mucked` are the seats that mucked, in order.

    A muck gives up every pot that someone else still contests. So a side pot whose players all
    muck is the last one's: it was theirs already.
    """
    nothing = (0,) * len(shown)
    whole = referee.explain(rules, public, shown, nothing)
    parts = []
    for number, pot in enumerate(whole.pots):
        players = [seat for seat in pot.players if seat not in mucked]
        alone = state.new_public(rules.showdown_rules if number else rules, list(nothing))
        alone.odd_chip_by_position = public.odd_chip_by_position
        alone.carried_in = pot.amount
        alone.live = sum(1 << seat for seat in players or [max(pot.players, key=mucked.index)])
        parts.append(referee.explain(rules, alone, shown, nothing))
    return dataclasses.replace(
        whole,
        pots=tuple(
            dataclasses.replace(part.pots[0], name=pot.name)
            for pot, part in zip(whole.pots, parts, strict=True)
        ),
        payouts=tuple(map(sum, zip(*(part.payouts for part in parts), strict=True))),
        carried_over=parts[0].carried_over,
    )
