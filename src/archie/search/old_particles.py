"""One opponent's range, as a particle filter on real cards.

Deal it many hands, weigh each by how likely a policy is to have bet and drawn as that opponent did,
keep the likely ones, and deal them their next cards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints
from archie.cards.masks import FULL_DECK, count, lowest
from archie.cards.randomness import pick_cards, scramble, uniform
from archie.game.engine.state import CALL, DRAWING, FOLD, MAX_SEATS, Public
from archie.kernel import inlined, subroutine
from archie.policies.menu import Menu
from archie.policies.policy import Policy, list_moves
from archie.search.old_trail import CALLED, FOLDED, RAISED, Trail

# A particle is five cards, those of them that are thrown but not replaced, and earlier discards.
HELD, THROWN, GONE = range(3)
_LEAST_PARTICLES = 256
# Where the play is rare, deal this many hands a particle, and then more until a few dozen fit.
_TRIES, _LEAST_FITS, _MOST_TRIES = 6, 48, 50_000
_SLIGHT = 0.05
_ROOM = 12
_TINY = 1e-250
_DEUCES = 0x0001_0001_0001_0001


class Filter(NamedTuple):
    particles: Ints
    """By seat, particle and part."""
    tried: Ints
    weight: NDArray[np.float64]
    cursor: Ints
    """By seat: the particle in the latest deal."""
    steps: Ints


def new_filter(particles: int, trail: Trail) -> Filter:
    size = max(particles, _LEAST_PARTICLES)
    return Filter(
        particles=np.empty((MAX_SEATS, size, 3), np.int64),
        tried=np.empty((_ROOM * size, 3), np.int64),
        weight=np.empty(_ROOM * size),
        cursor=np.zeros(MAX_SEATS, np.int64),
        steps=np.empty(len(trail.did), np.int64),
    )


@subroutine
def follow(
    policy: Policy,
    trail: Trail,
    public: Public,
    seat: int,
    floor: float,
    key: int,
    scratch: Filter,
    menu: Menu,
) -> None:
    """Fill a seat's particles with hands that fit its play, from the deal up to `public`."""
    scratch.particles[seat] = 0
    for stage in range(public.round + 1):
        if stage == 0 or public.drew[stage - 1, seat]:
            luck = scramble(key, stage)
            steps = scratch.steps[: _decisions(trail, seat, stage, scratch.steps)]
            fits = _try_hands(policy, trail, seat, stage, steps, floor, luck, scratch, menu)
            _resample(scratch, seat, fits, ~luck)


@subroutine
def _try_hands(
    policy: Policy,
    trail: Trail,
    seat: int,
    stage: int,
    steps: Ints,
    floor: float,
    key: int,
    scratch: Filter,
    menu: Menu,
) -> int:
    """Deal a stage's cards and weigh the play that followed, until enough hands fit it."""
    parents = scratch.particles[seat]
    stored, tried, total, top = 0, 0, 0.0, 0.0
    while stored + len(parents) <= len(scratch.weight) and total < len(parents):
        usable = total >= _LEAST_FITS * top or tried >= _MOST_TRIES
        if usable and tried >= _TRIES * len(parents):
            break
        for parent in parents:
            luck, child = scramble(key, tried), scratch.tried[stored]
            kept = parent[HELD] ^ parent[THROWN]
            child[GONE] = parent[THROWN] | (0 if trail.reshuffled >> stage & 1 else parent[GONE])
            pile = FULL_DECK & ~(trail.blocked[stage] | kept | child[GONE])
            child[HELD] = kept | pick_cards(pile, 5 - count(kept), luck)
            weight = _weigh(policy, trail, steps, floor, _SLIGHT * top, ~luck, menu, child)
            scratch.weight[stored] = weight
            stored, tried = stored + (weight > 0), tried + 1
            total, top = total + weight, max(top, weight)
    return stored


@subroutine
def _weigh(
    policy: Policy,
    trail: Trail,
    steps: Ints,
    floor: float,
    slight: float,
    key: int,
    menu: Menu,
    particle: Ints,
) -> float:
    """The chance that a hand makes these decisions. Also sets what it throws after them."""
    weight, hand = 1.0, particle[HELD]
    particle[THROWN] = 0
    for step in steps:
        public, luck = trail.before[step], scramble(key, step)
        list_moves(policy, public, hand, menu)
        fit, move = _fit(menu, public.phase == DRAWING, trail.did[step], floor, luck)
        weight *= fit
        # Russian roulette saves time on unlikely hands, and changes no average.
        if weight < slight:
            if uniform(luck, 0) * slight >= weight:
                return 0.0
            weight = slight
        if public.phase == DRAWING:
            particle[THROWN] = resized(hand, move, trail.did[step])
    return max(weight, _TINY)


@subroutine
def _decisions(trail: Trail, seat: int, stage: int, steps: Ints) -> int:
    """List a seat's decisions with the cards of one stage, and return how many there are.

    Standing pat brings no new cards, so the decisions after it join those before it.
    """
    number, dealt = 0, 0
    for step in range(len(trail.did)):
        public = trail.before[step]
        if public.to_act == seat:
            if dealt == stage:
                steps[number] = step
                number += 1
            if public.phase == DRAWING and trail.did[step]:
                dealt = public.round + 1
    return number


@inlined
def _fit(menu: Menu, drawing: bool, did: int, floor: float, key: int) -> tuple[float, int]:
    """The chance of what was seen, and a move that could be behind it."""
    total, behind = 0.0, 0
    for index in range(menu.length):
        move = menu.move[index]
        size = CALLED if move == CALL else FOLDED if move == FOLD else RAISED
        chance = menu.chance[index]
        for _ in range(abs((count(move) if drawing else size) - did)):
            chance *= floor
        total += chance
        if index == 0 or uniform(key, index) * total < chance:
            behind = move
    return total, behind


@subroutine
def resized(hand: int, thrown: int, number: int) -> int:
    """Make a discard `number` cards: take back low ones, or throw high unpaired ones too."""
    while count(thrown) != number:
        fewer = count(thrown) > number
        choices = thrown if fewer else hand ^ thrown
        chosen, best = 0, -100
        while choices:
            card = lowest(choices)
            choices ^= card
            rank = count(card - 1) & 15
            worth = 13 * count(hand & _DEUCES << rank) - (rank + 1) % 13
            if (worth if fewer else -worth) > best:
                chosen, best = card, worth if fewer else -worth
        thrown ^= chosen
    return thrown


@subroutine
def _resample(scratch: Filter, seat: int, tried: int, key: int) -> None:
    """Keep hands in proportion to their weights, at even steps, and in a random order."""
    particles = scratch.particles[seat]
    total = 0.0
    for index in range(tried):
        total += scratch.weight[index]
    chosen, reached = 0, scratch.weight[0]
    for index in range(len(particles)):
        mark = (index + uniform(key, 0)) / len(particles) * total
        while reached <= mark and chosen < tried - 1:
            chosen += 1
            reached += scratch.weight[chosen]
        place = int(uniform(key, index + 1) * (index + 1))
        for part in range(3):
            particles[index, part] = particles[place, part]
            particles[place, part] = scratch.tried[chosen, part]
