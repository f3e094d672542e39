"""Kinds of player, each as a way of straying from sound play."""

from typing import NamedTuple

import numpy as np

from archie.cards import ranking
from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import BADUGI, CALL, FOLD, HIGH, LAST_ROUND, LOW, Public
from archie.kernel import inlined, subroutine
from archie.policies.menu import Menu, offer_bets


class Style(NamedTuple):
    """Each habit is the chance of changing the sound move."""

    words: str
    common: float
    """How often a player who is not known is believed to be like this, before any move."""
    chases: float = 0.0
    """Calls instead of folding."""
    gives_up: float = 0.0
    """Folds a weak hand instead of calling."""
    slows: float = 0.0
    """Only calls with a hand that would raise."""
    honest: float = 0.0
    """Does not bet or raise a weak hand."""
    pushes: float = 0.0
    """Bets or raises instead of checking or calling."""
    bluffs: float = 0.0
    """Raises instead of folding."""


STYLES = {
    "sound": Style("plays soundly", 0.65),
    "straightforward": Style("plays by rules of thumb", 0.2),
    "loose": Style("limps, chases and seldom raises", 0.05, chases=0.85, slows=0.6, honest=0.6),
    "tight": Style("plays few hands and gives up easily", 0.02, gives_up=0.7, honest=0.7),
    "never-bluffs": Style("bets only good hands", 0.07, honest=1.0),
    "aggressive": Style("bets and raises too much", 0.01, pushes=0.45, bluffs=0.3),
}
SOUND, BY_THUMB = 0, 1
"""One follows the table and one plays as `basic`, so that no belief rests on either alone."""
KINDS_OF_PLAYER = len(STYLES)

_HABITS = np.array([style[2:] for style in STYLES.values()])
_CHASES, _GIVES_UP, _SLOWS, _HONEST, _PUSHES, _BLUFFS = range(6)
# A hand is weak below this part of an even share of the pot, and below more if it is raising.
# A last bet with a hand that qualifies is mostly for value, however thin.
_WEAK, _WEAK_TO_RAISE, _WEAK_TO_BET_LAST = 0.85, 1.05, 0.15
# Before the first draw, those who have not yet acted hold any cards, which flatters a hand.
_WEAK_TO_OPEN = 1.1
# Nobody is tight enough to give up for less than this part of the pot.
_TOO_CHEAP = 0.07


@subroutine
def restyle_bets(style: int, public: Public, hand: int, equity: float, menu: Menu) -> None:
    """Change a menu of sound bets into this style's. `equity` is a rough share of the pot."""
    habits, owed = _HABITS[style], betting.to_call(public)
    missed = public.round == LAST_ROUND and not qualifies(public, hand)
    rivals = count(public.live) if public.round else 2
    bar = _WEAK_TO_RAISE if owed and public.round else _WEAK
    if public.round == LAST_ROUND and not owed:
        bar = _WEAK_TO_BET_LAST
    elif public.round == 0 and not public.opened:
        bar = _WEAK_TO_OPEN
    weak = missed or equity * rivals < bar
    # Before the first draw a weak raise is no bluff, but a tight player still does not make it.
    shy = habits[_HONEST if public.round else _GIVES_UP] if weak else 0.0
    meek = 1 - (1 - shy) * (1 - habits[_SLOWS])
    timid = habits[_GIVES_UP] if weak and owed > _TOO_CHEAP * betting.pot(public) else 0.0
    fold = call = raise_ = 0.0
    for index in range(menu.length):
        chance = menu.chance[index]
        if menu.move[index] == FOLD:
            fold, menu.chance[index] = chance, 0.0
        elif menu.move[index] == CALL:
            call, menu.chance[index] = call + chance, 0.0
        else:
            call, menu.chance[index] = call + meek * chance, (1 - meek) * chance
    if missed and owed:
        # A bluff that is not made cannot call either.
        fold, call = fold + call * habits[_HONEST], call * (1 - habits[_HONEST])
    # Nobody plays on with rubbish against a bet of many pots. Belief that they do would pay shoves.
    tempted = fold * min(2 * (betting.pot(public) - owed) / max(owed, 1), 1.0) ** 2
    chased, bluffed = 0.0 if missed else habits[_CHASES] * tempted, habits[_BLUFFS] * tempted
    raise_ = habits[_PUSHES] * call + bluffed
    fold, call = (
        fold - bluffed - chased + timid * call,
        call * (1 - habits[_PUSHES] - timid) + chased,
    )
    offer_bets(menu, public, fold, call, raise_)


@inlined
def never_snows(style: int) -> bool:
    """To snow is to stand pat with nothing."""
    return bool(_HABITS[style, _HONEST] > 0.5)


@subroutine
def qualifies(public: Public, hand: int) -> bool:
    least = public.least_score
    if ranking.high_score(hand) >= least[HIGH] or ranking.low_score(hand) >= least[LOW]:
        return True
    return bool(
        least[BADUGI] < ranking.BADUGI_CEILING and ranking.badugi_score(hand) >= least[BADUGI]
    )
