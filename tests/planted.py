"""Heads-up hands in which seat 0, the hero, makes one known blunder."""

import archie
from archie.history import HandHistory

RULES = archie.Rules()
NAMES = ["Ann", "Bob"]


def _to_the_last_round(mine, theirs, rules, seed):
    """Bob bets every round and both stand pat. Ann is then first to act."""
    deal = archie.Deal(rules, [400, 400], hands=[mine, theirs], seed=seed)
    deal.raise_to(20)
    for stage in range(3):
        if stage:
            deal.check_or_call()
            deal.raise_to(deal.raise_range[0])
        deal.check_or_call()
        deal.discard("")
        deal.discard("")
    return deal


def last_bet(mine, answer, theirs="KcKdKh7s7d", rules=RULES, seed=1):
    """Ann checks, and faces a last bet of 20 that makes the pot 120."""
    deal = _to_the_last_round(mine, theirs, rules, seed)
    deal.check_or_call()
    deal.raise_to(20)
    deal.apply(answer)
    return deal


def folded_wheel(**changes):
    return last_bet("5c4d3h2sAc", archie.Fold(), **changes)


def broken_full_house(theirs="6c4d3h2sKc", seed=1):
    deal = archie.Deal(RULES, [400, 400], hands=["9c9d9hQsQd", theirs], seed=seed)
    deal.raise_to(20)
    deal.raise_to(30)
    deal.check_or_call()
    deal.discard("9c9d9h")
    deal.discard(deal.cards(1)[-1:])
    while deal.to_act is not None:
        deal.discard("") if deal.drawing else deal.check_or_call()
    return deal


def forgotten_card():
    """Ann draws one to four aces, does not recall the card, and folds."""
    actions = ("d dh p1 AcAdAhAs2c", "d dh p2 ??????????", "p2 cbr 20", "p1 cbr 30", "p2 cc")
    actions += ("p1 sd 2c", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cbr 10", "p1 f")
    return HandHistory(RULES, (400, 400), actions, tuple(NAMES), hero=0)


def history(deal, seat=0):
    return HandHistory.from_deal(deal, seat, NAMES)
