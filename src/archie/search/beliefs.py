"""Whole deals that fit what one seat, or a spectator, has seen.

Each live player whose cards are not known has a particle filter of its own. Their hands are then
matched into deals in which no card is held twice. Folded hands and burns are random cards.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np

from archie.arrays import AnyRecords, Ints, record_type
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import keys, pick_cards, scramble
from archie.errors import ArchieError
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, HIDDEN, MAX_SEATS, NOBODY, Hidden, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.policy import Policy
from archie.search.particles import GONE, HELD, STYLE, THROWN, Evidence, follow, new_filter
from archie.search.profile import Profile, new_desk, resized
from archie.search.trail import Trail

PARTICLES = 256
"""For each player, in each batch."""

_BURN_IN = 8


class World(Protocol):
    """One way that the hand could really be."""

    hidden: Hidden
    style: Ints  # By seat.
    particle: Ints  # By seat.


_FIELDS: dict[str, Any] = {"hidden": (HIDDEN, ())}
WORLD = record_type(World, style=(np.int64, MAX_SEATS), particle=(np.int64, MAX_SEATS), **_FIELDS)


class Beliefs(NamedTuple):
    profile: Profile
    evidence: Evidence
    own_table: Policy | None = None
    """What the seat to act plays from, where that is not the table that the others do."""

    def sample(self, size: int, seed: object) -> tuple[AnyRecords, int]:
        """A batch of worlds, each with fresh luck, and the work that it took.

        Batches share no particles, so the spread between them measures all of the sampling noise.
        """
        trail, desk = self.evidence.trail, new_desk()
        scratch, worlds = new_filter(PARTICLES, trail), np.zeros(size, WORLD)
        *by_seat, key = keys(("worlds", seed), MAX_SEATS + 1).tolist()
        work = 0
        for seat in self.unseen:
            work += follow(self.profile, self.evidence, seat, by_seat[seat], scratch, desk)
        _match(trail, scratch.particles, key, worlds)
        return worlds, work + size

    @property
    def unseen(self) -> list[int]:
        """The live seats whose cards are not known."""
        trail = self.evidence.trail
        live = int(trail.states["live"][-1])
        return [seat for seat in range(MAX_SEATS) if live >> seat & 1 and seat != trail.viewer]


def require_possible(profile: Profile, trail: Trail) -> None:
    """Refuse a given range that the viewer's cards rule out."""
    known = profile.known
    for seat, hands in enumerate(np.split(known.hands, known.hands_start[1:-1])):
        blocked = trail.blocked[known.hands_round[seat]]
        if seat != trail.viewer and len(hands) and (hands & blocked).all():
            raise ArchieError(f"every hand in seat {seat + 1}'s range has one of your cards")


@kernel
def _match(trail: Trail, particles: Ints, key: int, worlds: AnyRecords) -> None:
    if trail.viewer != NOBODY:
        worlds[0].hidden.hand[trail.viewer] = trail.hand
    for sweep in range(_BURN_IN):
        _swap_hands(trail, particles, scramble(key, 8 + sweep), worlds[0])
    _deal_at_random(trail, key, worlds[0].hidden)
    for index in range(len(worlds)):
        worlds[index] = worlds[max(index - 1, 0)]
        # Once every particle has been used, a jump pairs them up differently.
        jump = scramble(key, -index) if index % particles.shape[1] == 0 else 0
        _swap_hands(trail, particles, jump, worlds[index])
        _finish(trail, particles, scramble(key, 32 + index), worlds[index])


@subroutine
def _deal_at_random(trail: Trail, key: int, deal: Hidden) -> None:
    """Give cards to any seat that no particle fits."""
    now: Public = trail.states[-1]
    pile = FULL_DECK & ~(_in_hands(deal) | trail.discarded)
    for seat in range(now.seats):
        if _is_unseen(trail, seat) and not deal.hand[seat] | deal.thrown[seat]:
            hand = pick_cards(pile, 5, scramble(key, seat))
            pile ^= hand
            declared = now.drew[now.round, seat] if now.phase == DRAWING else 0
            deal.thrown[seat] = resized(hand, 0, max(declared, 0))
            deal.hand[seat] = hand ^ deal.thrown[seat]


@subroutine
def _swap_hands(trail: Trail, particles: Ints, jump: int, world: World) -> None:
    """A Gibbs sweep: give each unseen seat in turn its next particle that clashes with nobody."""
    deal, size = world.hidden, particles.shape[1]
    for seat in range(MAX_SEATS):
        if _is_unseen(trail, seat):
            taken = _in_hands(deal) ^ deal.hand[seat] ^ deal.thrown[seat]
            index = (world.particle[seat] + (jump >> 8 * seat & 255)) % size
            for _ in range(size):
                index = index + 1 if index + 1 < size else 0
                if not particles[seat, index, HELD] & taken:
                    deal.thrown[seat] = particles[seat, index, THROWN]
                    deal.hand[seat] = particles[seat, index, HELD] ^ deal.thrown[seat]
                    world.particle[seat], world.style[seat] = index, particles[seat, index, STYLE]
                    break


@subroutine
def _finish(trail: Trail, particles: Ints, key: int, world: World) -> None:
    """Divide the other cards between stub and muck, the likely discards going to the muck."""
    deal = world.hidden
    rest = FULL_DECK ^ _in_hands(deal)
    mucked = count(rest) - trail.stub_size
    muck = 0
    for seat in range(MAX_SEATS):
        if _is_unseen(trail, seat):
            muck |= particles[seat, world.particle[seat], GONE] & rest
    mine = trail.discarded & rest
    muck |= mine
    muck ^= pick_cards(muck ^ mine, min(max(count(muck) - mucked, 0), count(muck ^ mine)), key)
    deal.muck = muck | pick_cards(rest ^ muck, max(mucked - count(muck), 0), key)
    deal.stub = rest ^ deal.muck
    for stage in range(trail.states[-1].round + 1, 4):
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
def _is_unseen(trail: Trail, seat: int) -> bool:
    return seat != trail.viewer and betting.is_live(trail.states[-1], seat)
