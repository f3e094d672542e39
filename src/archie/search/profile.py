"""How everyone is taken to play: a re-solve where there is one, else the table, in a style."""

from typing import Any, NamedTuple, Protocol, cast

import numpy as np

from archie.arrays import Float32s, record_type
from archie.cards.classes import suit_class
from archie.cards.masks import count, lowest
from archie.cfr.endgame.drawing import WORK
from archie.cfr.endgame.solving import Solution, solved_moves
from archie.cfr.endgame.tree import NO_NODE
from archie.game.engine.state import DRAWING, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.menu import MENU, Menu, offer, offer_bets
from archie.policies.place import Place
from archie.policies.policy import Policy, list_moves, locate, moves_at, rough_equity
from archie.policies.situation import NOWHERE
from archie.search.reads import Known, lock_on
from archie.search.styles import BY_THUMB, SOUND, never_snows, qualifies, restyle_bets

_DEUCES = 0x0001_0001_0001_0001


class Profile(NamedTuple):
    table: Policy
    solution: Solution
    known: Known


class Desk(Protocol):
    """One thread's room to work in."""

    menu: Menu
    features: Float32s


_FIELDS: dict[str, Any] = {"menu": (MENU, ()), "features": (np.float32, WORK)}
DESK = record_type(Desk, **_FIELDS)


def new_desk() -> Desk:
    return cast("Desk", np.zeros(1, DESK)[0])


def listed(menu: Menu) -> dict[int, float]:
    """A menu's moves and their chances."""
    entries = zip(menu.move[: menu.length].tolist(), menu.chance.tolist(), strict=False)
    return {move: chance for move, chance in entries if chance > 0}


@kernel(inline=True)
def list_play(
    profile: Profile, node: int, public: Public, hand: int, style: int, desk: Desk
) -> None:
    """Fill `desk.menu` with the moves of the seat to act. `node` is in the solution, if any."""
    if node == NO_NODE and style == SOUND and not len(profile.known.lock_spot):
        list_moves(profile.table, public, hand, desk.menu)
        return
    if node == NO_NODE or (style != SOUND and public.phase != DRAWING):
        locate(profile.table, public, desk.menu.place)
    play_at(profile, node, desk.menu.place, public, hand, style, desk)


@inlined
def play_at(
    profile: Profile, node: int, place: Place, public: Public, hand: int, style: int, desk: Desk
) -> None:
    """`list_play`, for a spot that the table has located."""
    menu = desk.menu
    if node == NO_NODE:
        situation = place.situation
        place.situation = NOWHERE if style == BY_THUMB else situation
        moves_at(profile.table, place, public, hand, menu)
        place.situation = situation
    else:
        solved_moves(profile.solution, node, hand, desk.features, menu)
    if style not in (SOUND, BY_THUMB) and public.phase != DRAWING:
        restyle_bets(style, public, hand, rough_equity(profile.table, place, public, hand), menu)
    elif never_snows(style):
        for index in range(menu.length):
            if not menu.move[index] and not qualifies(public, hand):
                menu.move[index] = resized(hand, 0, 1)
    if len(profile.known.lock_spot):
        _obey_lock(profile.known, public, hand, menu)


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
            worth = _worth(hand, card) if fewer else -_worth(hand, card)
            if worth > best:
                chosen, best = card, worth
        thrown ^= chosen
    return thrown


@inlined
def _worth(hand: int, card: int) -> int:
    """Cards of a set are worth most, and then the lowest, with the ace low."""
    rank = count(card - 1) & 15
    return 13 * count(hand & _DEUCES << rank) - (rank + 1) % 13


@subroutine
def _obey_lock(known: Known, public: Public, hand: int, menu: Menu) -> None:
    lock = lock_on(known, public, suit_class(hand))
    if lock < 0:
        return
    likeliest = 0
    for index in range(menu.length):
        if menu.chance[index] > menu.chance[likeliest]:
            likeliest = index
    usual, mix, menu.length = menu.move[likeliest], known.lock_mix[lock], 0
    if public.phase == DRAWING:
        for cards in range(len(mix)):
            offer(menu, resized(hand, usual, cards), mix[cards])
    else:
        offer_bets(menu, public, mix[0], mix[1], mix[2])
