"""What the opponents hold, judged from one seat's view and a policy that they are taken to follow.

Each live opponent has a particle filter of its own. Their hands are then matched into whole deals,
in which no card is held twice. Folded hands and burns are taken as random cards.
"""

import numpy as np
from numpy.typing import NDArray

from archie.cards.masks import FULL_DECK, count, mask_of
from archie.cards.randomness import keys, pick_cards, scramble
from archie.errors import ArchieError, IllegalMoveError
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, HIDDEN, MAX_SEATS, Hidden, Public
from archie.game.view import View
from archie.kernel import inlined, kernel, subroutine
from archie.policies.menu import Menu, new_menu
from archie.policies.policy import Policy
from archie.search.old_particles import GONE, HELD, THROWN, Filter, follow, new_filter, resized
from archie.search.old_trail import Trail, records, retrace

FLOOR = 0.004
"""How likely a player is to be one step off the policy: to raise for a call, or draw one more."""

_NO_FLOOR = 1e-9
_BURN_IN = 8


def sample_deals(
    view: View,
    policy: Policy,
    *,
    samples: int = 4096,
    batches: int = 16,
    seed: object = 0,
    floor: float = FLOOR,
) -> NDArray[np.void]:
    """`Hidden` records that fit the view, each with fresh luck, by batch and then by sample.

    Batches share no particles, so the spread between them measures all of the sampling noise.
    With a `floor` of 0, a hand that the policy would play otherwise counts only if no hand fits.
    """
    if view.seat is None or view.seat != view.to_act:
        raise IllegalMoveError("looking ahead needs the view of the seat whose turn it is")
    if len(view.cards) != 5:
        raise ArchieError(f"seat {view.seat}'s five cards are not all known")
    if not 1 <= batches <= samples:
        raise ArchieError(f"{samples} samples cannot be split into {batches} batches")
    deals = np.zeros((batches, samples // batches), HIDDEN)
    trail = retrace(view)
    scratch = new_filter(deals.shape[1], trail)
    known = (policy, trail, records(view)[0], mask_of(view.cards), max(floor, _NO_FLOOR))
    for batch, key in zip(deals, keys(("deals", seed), batches).tolist(), strict=True):
        _sample(*known, key, scratch, new_menu(), batch)
    return deals


@kernel
def _sample(
    policy: Policy,
    trail: Trail,
    public: Public,
    mine: int,
    floor: float,
    key: int,
    scratch: Filter,
    menu: Menu,
    deals: NDArray[np.void],
) -> None:
    for seat in range(public.seats):
        if _is_opponent(public, seat):
            follow(policy, trail, public, seat, floor, scramble(key, seat), scratch, menu)
    _deal_at_random(public, trail, mine, scramble(key, 32), deals[0])
    for _ in range(_BURN_IN):
        _swap_hands(public, scratch, deals[0])
    for index in range(len(deals)):
        deals[index] = deals[max(index - 1, 0)]
        _swap_hands(public, scratch, deals[index])
        _finish(public, trail, scratch, scramble(key, 33 + index), deals[index])


@subroutine
def _deal_at_random(public: Public, trail: Trail, mine: int, key: int, deal: Hidden) -> None:
    """A legal deal to start from. It stays only for a seat that no particle fits."""
    deal.hand[public.to_act] = mine
    pile = FULL_DECK & ~(mine | trail.discarded)
    for seat in range(public.seats):
        if _is_opponent(public, seat):
            hand = pick_cards(pile, 5, scramble(key, seat))
            pile ^= hand
            declared = public.drew[public.round, seat] if public.phase == DRAWING else 0
            deal.thrown[seat] = resized(hand, 0, max(declared, 0))
            deal.hand[seat] = hand ^ deal.thrown[seat]


@subroutine
def _swap_hands(public: Public, scratch: Filter, deal: Hidden) -> None:
    """A Gibbs sweep: give each opponent in turn its next particle that clashes with nobody."""
    size = scratch.particles.shape[1]
    for seat in range(public.seats):
        if _is_opponent(public, seat):
            taken = _in_hands(deal) ^ deal.hand[seat] ^ deal.thrown[seat]
            index = scratch.cursor[seat]
            for _ in range(size):
                index = index + 1 if index + 1 < size else 0
                if not scratch.particles[seat, index, HELD] & taken:
                    deal.thrown[seat] = scratch.particles[seat, index, THROWN]
                    deal.hand[seat] = scratch.particles[seat, index, HELD] ^ deal.thrown[seat]
                    scratch.cursor[seat] = index
                    break


@subroutine
def _finish(public: Public, trail: Trail, scratch: Filter, key: int, deal: Hidden) -> None:
    """Divide the other cards between stub and muck, the likely discards going to the muck."""
    rest = FULL_DECK ^ _in_hands(deal)
    mucked = count(rest) - trail.stub_size
    muck = trail.discarded & rest
    for seat in range(public.seats):
        if _is_opponent(public, seat):
            muck |= scratch.particles[seat, scratch.cursor[seat], GONE] & rest
    muck ^= pick_cards(muck, max(count(muck) - mucked, 0), key)
    deal.muck = muck | pick_cards(rest ^ muck, mucked - count(muck), key)
    deal.stub = rest ^ deal.muck
    for stage in range(public.round + 1, 4):
        for column in range(MAX_SEATS + 1):
            deal.keys[stage, column] = scramble(~key, 8 * stage + column)
    deal.keys[0, 0] = scramble(~key, 0)


@inlined
def _in_hands(deal: Hidden) -> int:
    cards = 0
    for seat in range(MAX_SEATS):
        cards |= deal.hand[seat] | deal.thrown[seat]
    return cards


@inlined
def _is_opponent(public: Public, seat: int) -> bool:
    return seat != public.to_act and betting.is_live(public, seat)
