"""Every built-in bot as one compiled function from what it knows to its moves and their chances."""

from typing import NamedTuple

from archie.cards.classes import picked
from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, FOLD, Public
from archie.kernel import inlined, kernel
from archie.policies.basic import basic_equity, basic_moves
from archie.policies.menu import Menu, call_instead_of_folding, offer, offer_bets
from archie.policies.place import Place
from archie.policies.reads import NO_READS, Reads
from archie.policies.shares import size_up
from archie.policies.situation import NOWHERE
from archie.policies.strategy import NO_TABLES, Tables, situation_in, strategy_moves

RANDOM, CALLER, BASIC, TRAINED = range(4)

# Huge pots and crowded ones are rare, so a trained situation there stands for many unlike lines. At
# these odds, the expert does not fold what the rules of thumb put at this many times the price.
_LONG_ODDS, _LONG_ODDS_IN_A_CROWD, _CLEAR_CALL = 10, 5, 1.8


class Policy(NamedTuple):
    """All policies have one Numba type, so a kernel can index a tuple of them by seat."""

    level: int
    reads: Reads = NO_READS
    tables: Tables = NO_TABLES


@kernel(inline=True)
def list_moves(policy: Policy, public: Public, hand: int, menu: Menu) -> None:
    """Fill `menu` with legal moves for the seat to act, which holds `hand`."""
    locate(policy, public, menu.place)
    moves_at(policy, menu.place, public, hand, menu)


@kernel(inline=True)
def locate(policy: Policy, public: Public, place: Place) -> None:
    """Make `place` stand for this spot. It keeps the work that is the same for every hand."""
    place.situation = situation_in(policy.tables, public) if policy.level == TRAINED else NOWHERE
    place.rivals = 0


@kernel(inline=True)
def moves_at(policy: Policy, place: Place, public: Public, hand: int, menu: Menu) -> None:
    """`list_moves`, for a spot that `locate` has put in `place`."""
    menu.length = 0
    drawing = public.phase == DRAWING
    if policy.level == RANDOM and drawing:
        for pattern in range(32):
            offer(menu, picked(hand, pattern), 1 / 32)
    elif policy.level == RANDOM:
        offer_bets(menu, public, 0.2, 0.5, 0.3)
    elif policy.level == CALLER and not drawing:
        offer_bets(menu, public, 0.0, 1.0, 0.0)
    elif place.situation == NOWHERE:
        _size_up_once(policy, place, public)
        basic_moves(policy.reads, place, public, hand, menu)
    else:
        strategy_moves(policy.tables, place.situation, public, hand, menu)
        if menu.move[0] == FOLD and _has_long_odds(public):
            worth = rough_equity(policy, place, public, hand) * place.pot
            if worth > _CLEAR_CALL * betting.to_call(public):
                call_instead_of_folding(menu)


@kernel(inline=True)
def rough_equity(policy: Policy, place: Place, public: Public, hand: int) -> float:
    """The share of the pot that the rules of thumb expect for the seat to act. Not for `RANDOM`."""
    _size_up_once(policy, place, public)
    return basic_equity(policy.reads, place, public, hand)


@inlined
def _size_up_once(policy: Policy, place: Place, public: Public) -> None:
    if not place.rivals:
        size_up(policy.reads.beats, policy.reads.contest_weight, public, place)


@inlined
def _has_long_odds(public: Public) -> bool:
    odds = _LONG_ODDS if count(public.live) == 2 else _LONG_ODDS_IN_A_CROWD
    return public.round > 0 and betting.pot(public) >= odds * betting.to_call(public)
