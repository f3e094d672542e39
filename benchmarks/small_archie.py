"""Single-draw Archie, in which the best response to a whole strategy can be worked out exactly.

Both players ante a big blind and are dealt five cards. A betting round, one draw and another round
follow, with a cap of two bets. Each player has a deck of their own.

    python -m benchmarks.small_archie
"""

import archie
from archie.search.play import Play
from archie.search.ranges import Range
from archie.search.reads import Read
from archie.solver.exploit.response import exploitability

RULES = archie.Rules(cap=2, cap_lifts_heads_up=False)


def main() -> None:
    deal = archie.Deal(RULES, [1000] * 2)
    while deal.round < 2:
        deal.discard() if deal.drawing else deal.check_or_call()
    view = deal.view(None)
    play = Play(view.opening, (Read(),) * 2, view.state, (Range.dealt(),) * 2, b"single draw")
    mbb = 1000 * exploitability(play) / RULES.big_blind
    print(f"An exact best response wins {mbb:.1f} mbb a hand from master.")


if __name__ == "__main__":
    main()
