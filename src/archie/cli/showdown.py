"""`archie showdown`: settle a live hand, and say why."""

import re
from collections.abc import Sequence

from rich.text import Text

from archie.cards.notation import Cards, format_cards
from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import coloured, out, print_json
from archie.errors import ArchieError
from archie.game.amounts import decimals_for
from archie.game.referee import EVEN_POT, parse_seats, settle
from archie.game.verdict import Verdict, verdict


def showdown(
    *hands: str,
    paid: str | None = None,
    pot: str | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Settle a live hand, and say why.

    For example: archie showdown 8c5d3h2sAc KcKd7h4s2d fold --paid 40,40,5

    With neither --paid nor --pot, it gives each winner's part of the pot.

    Parameters
    ----------
    hands
        Five cards for each seat, or "fold", starting left of the button.
    paid
        What each seat put in, such as 40,40,5. A live seat that paid less is all-in.
    pot
        The size of the pot. With --paid, dead money on top of it.
    """
    house, shown = rules.load(), parse_seats(hands)
    chips = paid is not None or pot is not None
    typed = [] if paid is None else _amounts(paid)
    if decimals := decimals_for(pot, *typed):
        house = house.amended({"decimals": decimals})
    amounts = [house.parse(text, f"what seat {n} put in") for n, text in enumerate(typed, 1)]
    middle = house.parse("0" if pot is None else pot, "--pot") if chips else EVEN_POT
    settlement = settle(house, shown, None if paid is None else amounts, pot=middle)
    words = verdict(settlement, house, chips=chips)
    if not json:
        print_verdict(words, shown)
        return
    total = sum(layer.amount for layer in settlement.pots)
    won = [a - b for a, b in zip(settlement.payouts, settlement.uncalled, strict=True)]
    in_chips = ("payouts", "uncalled", "carried_over", "pots")
    print_json(
        {name: getattr(settlement, name) for name in in_chips if chips}
        | {
            "decimals": house.decimals,
            "parts": [amount / total if total else 0.0 for amount in won],
            "hands": [hand and format_cards(hand) for hand in shown],
            "readings": settlement.readings,
            "verdict": words,
        }
    )


def print_verdict(words: Verdict, hands: Sequence[Cards | None]) -> None:
    for hand, line in zip(filter(None, hands), words.hands, strict=True):
        out.print(Text.assemble(coloured(hand), "  ", line), soft_wrap=True)
    out.print()
    for line in words.returned:
        out.print(line, soft_wrap=True)
    for pot in words.pots:
        out.print(pot.title, style="bold", soft_wrap=True)
        for line in pot.lines:
            out.print(f"  {line}", soft_wrap=True)
    out.print(words.summary, style="bold", soft_wrap=True)


def _amounts(text: str) -> list[str]:
    amounts = re.findall(r"[^\s,;\[\]$]+", text)
    # A leading zero is the tail of a number such as 1,000.
    if any(re.match(r"0\d", amount) for amount in amounts):
        raise ArchieError(
            f"--paid takes whole chips or cents with a comma only between seats, "
            f"such as 1000,1000,2.50, not {text!r}"
        )
    return amounts
