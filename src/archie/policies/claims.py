"""Read an opponent from its draws, bets and calls. `reads` explains claims."""

import math

from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, FIXED_LIMIT, LAST_ROUND, Public
from archie.kernel import inlined, subroutine
from archie.policies.place import Place
from archie.policies.reads import CHECKED, MOST_DRAWN, read_of

OPENING = (0.7, 0.7, 0.45, 0.32, 0.25, 0.2, 0.17)
"""The part of all deals to open with, by the number of opponents."""
_OPENING_CLAIM = tuple(-math.log2(part) for part in OPENING)

# A bet claims this much, and more for each raise, each further opponent and a bigger size.
_BET = 0.4
_RAISE = 1.0
_FIRST_ROUND_RAISE = 1.2
_CROWD = 0.15
_LAST_ROUND = 0.3
# It also takes more to bet into a player who stood pat, and less into one who drew many.
_INTO_PAT = 1.2
_INTO_ONE = 0.3
_INTO_THREE = -0.4
# A call claims this much less than the bet did.
_CALL = 1.4
# What is left of a claim after one more draw.
_MEMORY = 0.7
# Opponents are taken to bluff a little more than a bet can carry, so that no bluff is free money.
_BLUFFS = 1.25
_MOST_BLUFFS = 0.22
# Where sizes are free, a bluff costs far more to let through. Few risk one at many times the pot.
_FREE_SIZE_BLUFFS = 0.9
_MOST_FREE_SIZE_BLUFFS = 0.3
_OVERBET = 15.0
_FREE_SIZE_RAISE = 0.8
_FREE_SIZE_CALL = 1.0


@subroutine
def read_opponent(public: Public, seat: int, place: Place) -> None:
    """Enter a seat's read in `place`."""
    stage, before, since = public.round, 0.0, _claim(public, seat, public.round)
    for earlier in range(stage):
        before = _remembered(before, _claim(public, seat, earlier))
    if public.betting != FIXED_LIMIT and stage:
        # The sizes of earlier bets are not kept, but their sum is.
        put_in = public.paid[seat] - public.wager[seat] - public.ante
        before = max(before, 0.6 * math.log2(max(put_in / betting.bet_size(public), 1)))
    has_drawn = public.phase == DRAWING and public.drew[stage, seat] >= 0
    if has_drawn:
        stage, before, since = stage + 1, _remembered(before, since), 0.0
    drew = drew_before = 0
    for draw in range(stage):
        drew, drew_before = public.drew[draw, seat], drew if drew else drew_before
    place.read[seat] = read_of(stage, drew, drew_before, before, since)
    place.bluffing[seat] = 0.0 if has_drawn else _bluffing(public, seat)


@inlined
def calling_claim(public: Public, raise_to: int, callers: int) -> float:
    """What `callers` would claim by calling a raise from the seat to act."""
    chips = 0
    for seat in range(public.seats):
        if callers >> seat & 1:
            chips = max(chips, min(raise_to, public.wager[seat] + public.stack[seat]))
    bets = public.bets[public.round] + 1
    discount = _CALL if public.betting == FIXED_LIMIT else _FREE_SIZE_CALL
    return max(_bet_claim(public, public.to_act, public.round, bets, chips) - discount, 0.0)


@inlined
def fewest_drawn(public: Public, seat: int, draw: int) -> int:
    """The fewest cards that any of a seat's live opponents took."""
    fewest = MOST_DRAWN
    for other in range(public.seats):
        if other != seat and betting.is_live(public, other):
            fewest = min(fewest, public.drew[draw, other])
    return fewest


@inlined
def _remembered(before: float, claim: float) -> float:
    """One claim for two rounds. A check takes back most of what came before."""
    return _MEMORY * before / 2 if claim == CHECKED else max(_MEMORY * before, claim)


@inlined
def _claim(public: Public, seat: int, betting_round: int) -> float:
    """The most that a seat has claimed in a betting round."""
    bets, chips = public.bets[betting_round], 0
    if betting_round == public.round and public.phase != DRAWING:
        if public.acted_at[seat] < 0:
            return 0.0
        chips = public.wager[seat]
        bets = 0 if chips == 0 else max(bets - (chips < public.full_wager), 1)
    raised = public.raises[betting_round, seat] > 0
    if betting_round == 0 and not raised and bets <= 1:
        return 0.0
    if not raised and bets == 0:
        return CHECKED if public.stack[seat] else 0.0
    leads = public.aggressor[betting_round] == seat or (raised and 0 < chips < public.price)
    # Whoever has called three bets will call the rest.
    bets = max(bets, 1) if leads or raised else min(bets, 3)
    claim = _bet_claim(public, seat, betting_round, bets, chips)
    return max(claim - (0.0 if leads else 0.7 * _CALL if raised else _CALL), 0.0)


@subroutine
def _bet_claim(public: Public, seat: int, betting_round: int, bets: int, chips: int) -> float:
    """What it claims to make a round's bet number `bets`. `chips` is 0 where it is not known."""
    if betting_round == 0:
        raises = max(bets - (public.big_blind > 0), 1)
        opens = raises == 1 and public.aggressor[0] == seat and seat > public.big_blind_seat
        behind = public.seats - seat + public.big_blind_seat if opens else public.seats // 2
        size = chips / (3 * betting.bet_size(public) * raises)
        oversize = 0.7 * math.log2(size) if size > 1 else 0.0
        return _OPENING_CLAIM[behind] + _FIRST_ROUND_RAISE * (raises - 1) + oversize
    into = (_INTO_PAT, _INTO_ONE, 0.0, _INTO_THREE)[fewest_drawn(public, seat, betting_round - 1)]
    size = math.log2(1 + chips / _pot_before(public)) if chips else 0.3
    per_raise = _RAISE if public.betting == FIXED_LIMIT else _FREE_SIZE_RAISE
    claim = _BET + per_raise * (bets - 1) + size + _CROWD * (count(public.live) - 2)
    return claim + into + _LAST_ROUND * (betting_round == LAST_ROUND)


@inlined
def _bluffing(public: Public, seat: int) -> float:
    """The part of a bettor's range that is bluffs: bigger bets can carry more of them."""
    if public.round == 0 or public.aggressor[public.round] != seat:
        return 0.0
    chips = public.wager[seat] if public.phase != DRAWING else betting.bet_size(public)
    pot, crowd = _pot_before(public), 0.15 * (count(public.live) - 2)
    balanced = chips / (pot + 2 * chips)
    if public.betting != FIXED_LIMIT:
        usual = min(_FREE_SIZE_BLUFFS * balanced, _MOST_FREE_SIZE_BLUFFS)
        return float(usual / (1 + crowd + chips / pot / _OVERBET))
    # Fewer bluff with a raise, or into a crowd.
    daunted = 0.4 * max(public.bets[public.round] - 1, 0) + crowd
    return float(_BLUFFS * min(balanced, _MOST_BLUFFS) / (1 + daunted))


@inlined
def _pot_before(public: Public) -> int:
    """The pot as this round began."""
    pot = betting.pot(public)
    for seat in range(public.seats):
        pot -= public.wager[seat]
    return max(pot, 1)
