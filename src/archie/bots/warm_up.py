"""Load or compile all that a hand against instant bots needs, which would otherwise stall it."""

from archie.bots import load
from archie.game.deal import Deal
from archie.game.rules import Rules


def warm_up() -> None:
    deal = Deal(Rules(), [100] * 3, seed=0)
    deal.fold()
    while not deal.is_over:
        deal.discard(deal.cards(deal.to_act or 0)[:1]) if deal.drawing else deal.check_or_call()
    deal = Deal(Rules(), [100] * 6, seed=0)
    # The two share their code. While it compiles, the background process makes the expert's tables.
    for level in ("random", "expert"):
        load(level).act(deal.view(deal.to_act))
