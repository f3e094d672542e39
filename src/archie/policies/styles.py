"""Kinds of player, each as a way of straying from sound play."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from archie.arrays import record_type
from archie.game.engine import betting
from archie.game.engine.state import LAST_ROUND, Public
from archie.kernel import inlined


class Style(NamedTuple):
    """Each habit is the chance of changing the sound move."""

    words: str
    chases: float = 0.0
    """Calls instead of folding."""
    gives_up: float = 0.0
    """Folds a weak hand instead of calling."""
    slows: float = 0.0
    """Only calls with a hand that would raise."""
    honest: float = 0.0
    """Does not bet or raise a weak hand, or stand pat with nothing."""
    pushes: float = 0.0
    """Bets or raises instead of checking or calling."""
    bluffs: float = 0.0
    """Raises instead of folding."""


STYLES = {
    "sound": Style("plays soundly"),
    "straightforward": Style("seldom bluffs", honest=0.7),
    "loose": Style("limps, chases and seldom raises", chases=0.85, slows=0.6, honest=0.6),
    "tight": Style("plays few hands and gives up easily", gives_up=0.7, honest=0.7),
    "never-bluffs": Style("bets only good hands", honest=1.0),
    "aggressive": Style("bets and raises too much", pushes=0.45, bluffs=0.3),
}
SOUND = 0

_HABITS = np.array([style[1:] for style in STYLES.values()])
# A hand is weak below this part of an even share of the pot, and below more if it is raising.
# A last bet with a hand that qualifies is mostly for value, however thin. Before the first draw,
# those who have not yet acted hold any cards, which flatters a hand.
_WEAK, _WEAK_TO_RAISE, _WEAK_TO_BET_LAST, _WEAK_TO_OPEN = 0.85, 1.05, 0.15, 1.1
# Nobody is tight enough to give up for less than this part of the pot.
_TOO_CHEAP = 0.07


class Habits(Protocol):
    """A style in one spot. The chances are as in `Style`."""

    weak: float  # The part of an even share below which a hand is weak.
    chases: float
    gives_up: float
    slows: float
    honest: float
    pushes: float
    bluffs: float


HABITS = record_type(Habits, **dict.fromkeys(Habits.__annotations__, (np.float32, ())))


@inlined
def set_habits(style: int, public: Public, habits: Habits) -> None:
    usual, owed, pot = _HABITS[style], betting.to_call(public), betting.pot(public)
    habits.weak = _WEAK_TO_RAISE if owed and public.round else _WEAK
    if public.round == LAST_ROUND and not owed:
        habits.weak = _WEAK_TO_BET_LAST
    elif public.round == 0 and not public.opened:
        habits.weak = _WEAK_TO_OPEN
    # Nobody plays on with rubbish against a bet of many pots.
    tempted = min(2 * (pot - owed) / max(owed, 1), 1.0) ** 2
    habits.chases, habits.bluffs = usual[0] * tempted, usual[5] * tempted
    habits.gives_up = usual[1] * (owed > _TOO_CHEAP * pot)
    habits.slows, habits.pushes = usual[2], usual[4]
    # Before the first draw a weak raise is no bluff, but a tight player still does not make it.
    habits.honest = usual[3] if public.round or not public.price else usual[1]


@inlined
def strayed(
    habits: Habits, fold: Any, call: Any, raise_: Any, weak: Any, missed: Any
) -> tuple[Any, Any, Any]:
    """The chances to fold, call and raise, in place of the sound ones.

    `weak` and `missed`, a last hand with nothing, run from 0 to 1. All are numbers, or all lanes.
    """
    weak = weak + missed - weak * missed
    bold = raise_ * (1 - habits.honest * weak) * (1 - habits.slows)
    # A bluff that is not made cannot call either.
    call, fold = call + (raise_ - bold) * (1 - missed), fold + (raise_ - bold) * missed
    chased, bluffed = fold * habits.chases * (1 - missed), fold * habits.bluffs
    timid, pushed = call * habits.gives_up * weak, call * habits.pushes
    return fold - chased - bluffed + timid, call + chased - timid - pushed, bold + bluffed + pushed
