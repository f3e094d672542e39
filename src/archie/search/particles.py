"""One player's range, as a particle filter on real cards.

Deal the player many hands, each with a style. Weigh each by how likely it is to have bet and drawn
as the player did, keep the likely ones, and deal them their next cards.
"""

from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards import ranking
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble, uniform
from archie.cfr.endgame.tree import NO_NODE
from archie.game.engine import betting
from archie.game.engine.state import CALL, DRAWING, FOLD, LOW, MAX_SEATS, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.menu import Menu
from archie.policies.place import PLACE, Place
from archie.policies.policy import Policy, locate, rough_equity
from archie.search.profile import Desk, Profile, play_at, resized
from archie.search.styles import KINDS_OF_PLAYER
from archie.search.trail import Trail

HELD, THROWN, GONE, STYLE = range(4)
"""A particle is five cards, those of them that are thrown but not replaced, earlier discards, and
the player's style."""

STRAY = 0.005
"""How likely any player is to be one step off: to raise for a call, or draw one card more."""

# Players differ this many times more often over which good hands to slow-play, which to raise
# before the first draw, and which made lows to keep. The table alone would read them too narrowly.
_TASTE = 20
# Where a re-solve has several sizes, the chance of one for another.
_OTHER_SIZE = 0.05
# Where the play is rare, deal this many hands a particle, and then more until a few dozen fit.
_TRIES, _LEAST_FITS, _MOST_TRIES = 4, 40, 30_000
_SLIGHT = 0.05
_ROOM = 12
_TINY = 1e-250


class Evidence(NamedTuple):
    """The play so far, and how it is read."""

    trail: Trail
    nodes: Ints
    """For each of the trail's states: its node in the profile's solution, or `NO_NODE`."""
    places: AnyRecords
    """The same, in the table."""
    stray: float


class ParticleFilter(NamedTuple):
    particles: Ints
    """By seat, particle and part."""
    tried: Ints
    weight: Floats
    steps: Ints


def evidence_of(profile: Profile, trail: Trail, nodes: Ints, stray: float = STRAY) -> Evidence:
    evidence = Evidence(trail, nodes, np.zeros(len(nodes), PLACE), stray)
    for public, place in zip(trail.states, evidence.places, strict=True):
        locate(profile.table, public, place)
    return evidence


def new_filter(particles: int, trail: Trail) -> ParticleFilter:
    return ParticleFilter(
        particles=np.zeros((MAX_SEATS, particles, 4), np.int64),
        tried=np.empty((_ROOM * particles, 4), np.int64),
        weight=np.empty(_ROOM * particles),
        steps=np.empty(len(trail.moves), np.int64),
    )


@kernel
def follow(
    profile: Profile, evidence: Evidence, seat: int, key: int, scratch: ParticleFilter, desk: Desk
) -> int:
    """Fill a seat's particles with hands that fit its play. Returns the decisions weighed."""
    now: Public = evidence.trail.states[-1]
    first, work = _first_stage(profile, now, seat), 0
    scratch.particles[seat] = 0
    for stage in range(first, now.round + 1):
        if stage == first or now.drew[stage - 1, seat]:
            luck = scramble(key, stage)
            steps = scratch.steps[: _decisions(evidence.trail, seat, first, stage, scratch.steps)]
            fits, tried = _try_hands(profile, evidence, seat, stage, steps, luck, scratch, desk)
            _resample(scratch, seat, fits, ~luck)
            work += tried * (1 + len(steps))
    return work


@inlined
def _first_stage(profile: Profile, now: Public, seat: int) -> int:
    given: int = profile.known.hands_round[seat]
    return given if given <= now.round else 0


@subroutine
def _decisions(trail: Trail, seat: int, first: int, stage: int, steps: Ints) -> int:
    """List a seat's decisions with the cards of one stage, and return how many there are.

    Standing pat brings no new cards, so the decisions after it join those before it.
    """
    number, dealt = 0, first
    for step in range(len(trail.moves)):
        public: Public = trail.states[step]
        if public.to_act == seat and public.round >= first:
            if dealt == stage:
                steps[number] = step
                number += 1
            if public.phase == DRAWING and trail.moves[step]:
                dealt = public.round + 1
    return number


@subroutine
def _try_hands(
    profile: Profile,
    evidence: Evidence,
    seat: int,
    stage: int,
    steps: Ints,
    key: int,
    scratch: ParticleFilter,
    desk: Desk,
) -> tuple[int, int]:
    """Deal a stage's cards and weigh the play that followed, until enough hands fit it."""
    parents = scratch.particles[seat]
    stored, tried, total, top = 0, 0, 0.0, 0.0
    while stored + len(parents) <= len(scratch.weight):
        usable = total >= _LEAST_FITS * top or tried >= _MOST_TRIES
        if stored and (total >= len(parents) * top or (usable and tried >= _TRIES * len(parents))):
            break
        for parent in parents:
            luck, child = scramble(key, tried), scratch.tried[stored]
            weight = _deal(profile, evidence.trail, seat, stage, parent, luck, child)
            weight = _weigh(profile, evidence, steps, weight, _SLIGHT * top, ~luck, desk, child)
            scratch.weight[stored] = weight
            stored, tried = stored + (weight > 0), tried + 1
            total, top = total + weight, max(top, weight)
    return stored, tried


@inlined
def _deal(
    profile: Profile, trail: Trail, seat: int, stage: int, parent: Ints, key: int, child: Ints
) -> float:
    """Give a particle its cards for a stage, and if it is new, a style. Returns its weight."""
    known, weight = profile.known, 1.0
    kept, child[STYLE] = parent[HELD] ^ parent[THROWN], parent[STYLE]
    child[GONE] = parent[THROWN] | (0 if trail.reshuffled >> stage & 1 else parent[GONE])
    if not parent[HELD]:
        child[STYLE], weight = _pick_style(known.styles[seat], uniform(key, 20))
        given = known.hands[known.hands_start[seat] : known.hands_start[seat + 1]]
        if len(given) and known.hands_round[seat] == stage:
            kept = given[int(uniform(key, 21) * len(given))]
            weight *= kept & trail.blocked[stage] == 0
    pile = FULL_DECK & ~(trail.blocked[stage] | kept | child[GONE])
    child[HELD] = kept | pick_cards(pile, 5 - count(kept), key)
    return weight


@inlined
def _pick_style(chances: Floats, roll: float) -> tuple[int, float]:
    """Rare styles are tried more than their share, and weigh less: one may explain everything."""
    total = 0.0
    for chance in chances:
        total += np.sqrt(chance)
    roll *= total
    for style in range(KINDS_OF_PLAYER):
        roll -= np.sqrt(chances[style])
        if roll < 0:
            return style, np.sqrt(chances[style])
    return 0, 0.0


@inlined
def _weigh(
    profile: Profile,
    evidence: Evidence,
    steps: Ints,
    weight: float,
    slight: float,
    key: int,
    desk: Desk,
    particle: Ints,
) -> float:
    """Scale `weight` by the chance that a hand makes these decisions. Also sets what it throws."""
    hand, particle[THROWN] = particle[HELD], 0
    if not weight:
        return 0.0
    for step in steps:
        public: Public = evidence.trail.states[step]
        place, node, luck = evidence.places[step], evidence.nodes[step], scramble(key, step)
        seen = evidence.trail.moves[step]
        play_at(profile, node, place, public, hand, particle[STYLE], desk)
        if public.phase == DRAWING:
            is_taste = not seen and ranking.low_score(hand) >= public.least_score[LOW]
            stray = evidence.stray * (_TASTE if is_taste else 1.0)
            fit, particle[THROWN] = _fit_draw(desk.menu, hand, seen, stray, luck)
        else:
            meant, strayed = _fit_bet(desk.menu, public, seen, evidence.stray, node != NO_NODE)
            fit = meant + strayed * _fit_size(profile.table, place, public, hand, seen)
        weight *= fit
        # Russian roulette saves time on unlikely hands, and changes no average.
        if weight < slight:
            if uniform(luck, 0) * slight >= weight:
                return 0.0
            weight = slight
    return max(weight, _TINY)


@inlined
def _fit_draw(menu: Menu, hand: int, cards: int, stray: float, key: int) -> tuple[float, int]:
    """The chance of drawing so many cards, and a discard that could be behind it."""
    total, thrown = 0.0, 0
    for index in range(menu.length):
        chance = menu.chance[index] * stray ** abs(count(menu.move[index]) - cards)
        total += chance
        if index == 0 or uniform(key, 1 + index) * total < chance:
            thrown = menu.move[index]
    return total, resized(hand, thrown, cards)


@inlined
def _fit_bet(
    menu: Menu, public: Public, seen: int, stray: float, is_solved: bool
) -> tuple[float, float]:
    """The chance of meaning this very bet, and of making it instead of another."""
    meant = strayed = 0.0
    for index in range(menu.length):
        move, chance = menu.move[index], menu.chance[index]
        if move == seen:
            meant += chance
        elif min(move, seen) > CALL:
            strayed += chance * (_OTHER_SIZE if is_solved else 1.0)
        elif min(move, seen) == FOLD:
            strayed += chance * stray * (stray if max(move, seen) > CALL else 1.0)
        else:
            is_taste = not is_solved and (seen == CALL or public.round == 0)
            strayed += chance * stray * (_TASTE if is_taste else 1.0)
    return meant, strayed


@inlined
def _fit_size(table: Policy, place: Place, public: Public, hand: int, move: int) -> float:
    """Someone who strays into betting more than the pot mostly has a strong hand."""
    pots = (move - public.price) / (betting.pot(public) + betting.to_call(public))
    if pots <= 1 or move == betting.raise_range(public)[0]:
        return 1.0
    return max(float(rough_equity(table, place, public, hand) ** np.log2(pots)), 0.02)


@subroutine
def _resample(scratch: ParticleFilter, seat: int, tried: int, key: int) -> None:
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
        for part in range(particles.shape[1]):
            particles[index, part] = particles[place, part]
            particles[place, part] = scratch.tried[chosen, part]
