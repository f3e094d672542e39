"""Shorthand for playing hands in tests, and random games."""

from hypothesis import strategies as st

from archie import CheckOrCall, Deal, Discard, Fold, RaiseTo, Rules
from archie.game.opening import Opening

WSOP = Rules.preset("wsop")


def act(deal, script):
    """Play words such as "20 c f pat KdQs": a number raises to it, and cards are thrown."""
    for word in script.split():
        if word in ("c", "f"):
            deal.apply(CheckOrCall() if word == "c" else Fold())
        elif word.isdigit():
            deal.raise_to(int(word))
        else:
            deal.discard("" if word == "pat" else word)
    return deal


def check_until(deal, betting_round=None):
    """Everyone stands pat and checks or calls, until a betting round starts or the hand ends."""
    while deal.to_act is not None and (deal.drawing or deal.round != betting_round):
        act(deal, "pat" if deal.drawing else "c")
    return deal


def random_action(deal, rng, folding=0.1):
    if deal.drawing:
        return Discard(rng.sample(deal.cards(deal.to_act), rng.choice((0, 1, 2, 3, 4, 5, 5))))
    if rng.random() < folding:
        return Fold()
    if deal.raise_range and (rng.random() < 0.35 or not deal.can_call):
        least, most = deal.raise_range
        return RaiseTo(rng.choice((least, least, most, rng.randint(least, most))))
    return CheckOrCall()


@st.composite
def any_rules(draw):
    def one_of(*choices):
        return draw(st.sampled_from(choices))

    big_blind, small_bet = one_of(10, 2, 7, 0), one_of(10, 3, 15)
    return Rules(
        high_qualifier=one_of("99", "66", "777", "flush", "none"),
        low_qualifier=one_of("8", "6", "K", "none"),
        badugi_qualifier=one_of("off", "7", "K"),
        nobody_qualifies=one_of("split", "best-high", "carry-over"),
        odd_chip=one_of("high", "position"),
        betting=one_of("fixed-limit", "fixed-limit", "pot-limit", "no-limit"),
        cap=one_of(5, 1, 2, None),
        cap_lifts_heads_up=draw(st.booleans()),
        limping=draw(st.booleans()),
        ante=one_of(0, 1, 4) or int(not big_blind),
        big_blind_ante=one_of(0, 0, big_blind),
        ante_trimming=one_of(True, False),
        decimals=one_of(0, 0, 2),
        small_blind=one_of(big_blind // 2, 0, big_blind),
        big_blind=big_blind,
        small_bet=small_bet,
        big_bet=small_bet * one_of(2, 1),
    )


any_stacks = st.lists(st.integers(1, 40) | st.integers(1, 400), min_size=2, max_size=7)


@st.composite
def any_deal(draw):
    stacks = draw(any_stacks)
    opening = Opening(
        draw(any_rules()),
        stacks,
        dead_small_blind=len(stacks) > 2 and draw(st.booleans()),
        posters=[seat for seat in range(2, len(stacks) - 1) if draw(st.integers(0, 4)) == 4],
        carried_in=draw(st.sampled_from((0, 0, 33))),
    )
    opening = opening._replace(straddle=draw(st.booleans()) and opening.may_straddle is not None)
    return Deal(**opening._asdict(), seed=draw(st.integers(0, 2**32)))
