"""Set up a spot from a line of play, and ask a bot about it."""

from archie import Deal, Rules, bots
from archie.game.engine.state import public_from
from archie.policies.menu import new_menu
from archie.policies.policy import locate
from archie.policies.situation import NOWHERE

WSOP = Rules.preset("wsop")
ANTE, NO_LIMIT = WSOP.replace(ante=2), WSOP.replace(betting="no-limit")


def spot(line, stacks=2, rules=WSOP, seed=1, hand=None, **opening):
    """`f`, `c` and `r` fold, call and raise the least, `r60` raises to 60, `p` stands pat, `d3`
    throws three cards, and cards are thrown as named. `hand` is a seat and its cards."""
    stacks = [1000] * stacks if isinstance(stacks, int) else stacks
    hands = [hand[1] if hand and seat == hand[0] else None for seat in range(len(stacks))]
    deal = Deal(rules, stacks, hands=hands, seed=seed, **opening)
    for word in line.split():
        if word == "f":
            deal.fold()
        elif word == "c":
            deal.check_or_call()
        elif word[0] == "r":
            deal.raise_to(int(word[1:] or deal.raise_range[0]))
        elif word[0] == "d":
            deal.discard(deal.cards(deal.to_act)[-int(word[1]) :])
        else:
            deal.discard("" if word == "p" else word)
    assert hand is None or deal.to_act == hand[0]
    return deal


def chances(deal, level="expert"):
    return bots.load(level, deal.rules).chances(deal.view(deal.to_act))


def situation(deal, level="expert"):
    place, policy = new_menu().place, bots.load(level, deal.rules).policy(deal.seats)
    locate(policy, public_from(deal.view(deal.to_act).state), place)
    return int(place.situation)


def is_trained(deal, level="expert"):
    return situation(deal, level) != NOWHERE
