"""Games that start in a late round with given ranges, so that their answers are known on paper."""

import numpy as np
from dealing import WSOP, check_until

import archie
from archie.cards.classes import CLASSES
from archie.cards.masks import mask_of
from archie.search.reads import Lock, Read

# No two share a rank, so none makes another less likely.
NUTS, AIR, CATCHER = "AcAdAhAs2c", "KdJd7h4h3c", "QsQh9s8s6h"


def always(mix, facing_bet=False):
    """A lock on every hand in the last round: the chances to fold, call and raise."""
    return Lock(np.ones(CLASSES, bool), 3, False, facing_bet, mix)


def game(ranges, pot, behind=1000, round_=3, rules=WSOP, marks=None):
    """The first decision. `pot` is anted evenly, or is what each seat anted.

    `behind` is one stack or each seat's, and `marks` are a `Read`'s other fields, by seat.
    """
    seats = len(ranges)
    antes = [pot // seats] * seats if isinstance(pot, int) else pot
    rules = rules.replace(ante=max(antes), small_blind=0, big_blind=0)
    deal = archie.Deal(rules, np.add(antes, behind).tolist(), seed=1)
    reads = {
        seat: Read(
            hands=np.array([mask_of(archie.parse_cards(hand)) for hand in hands]),
            round=round_,
            **(marks or {}).get(seat, {}),
        )
        for seat, hands in enumerate(ranges)
    }
    return archie.strategy(check_until(deal, round_).view(None), reads)


def moves(play, line, hand):
    """By move, once the bets and draw counts of `line` have been made."""
    for move in line:
        play = play.after(move)
    return play.moves(archie.parse_cards(hand))


def values(play):
    """By seat: the chips that it takes from the pot, net of further bets."""
    return play.solved.solution.values * play.opening.rules.cost_unit


def exploitability(play):
    return play.solved.solution.exploitability * play.opening.rules.cost_unit
