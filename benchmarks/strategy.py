"""Fit the shipped sheets, price them, and work out the figures of docs/strategy.md.

`python -m benchmarks.strategy --write` keeps the results. Run it whenever the strategy changes.
"""

import dataclasses
import functools
import math
import sys

from archie import Rules, parse_cards
from archie.cards.classes import suit_class
from archie.cards.masks import mask_of
from archie.game.engine.state import RAISED
from archie.policies.shipped import GAMES, expert_policy
from archie.sheet import Sheet, first_page, second_page, ship
from archie.sheet.holdings import reading
from archie.sheet.lines import Line, values_of
from archie.solver import arena
from archie.stats import Estimate
from benchmarks.published import publish, table

HANDS = {"expert": 6_000_000, "loose": 400_000}
STARTERS = {
    "A wheel": "Ac2d3h4s5c",
    "Trip sevens": "7c7d7hKs9c",
    "3456": "3c4d5h6sKc",
    "A made 7": "Ac3d4h6s7c",
    "Kings up": "KcKd9h9sJc",
    "Aces": "AcAdQh9sJc",
    "A236": "Ac2d3h6sKc",
    "A made 8-7": "2c3d5h7s8c",
    "Kings": "KcKdQh9s6c",
    "2478": "2c4d7h8sKc",
    "Nines": "9c9dKhJs6c",
}


def win_rate(sheet: Sheet, rules: Rules, against: str) -> Estimate:
    """In mbb a hand, among five of a bot."""
    bot = expert_policy(rules, 6)._replace(sheet=reading(sheet, rules).moves)
    match = arena.play([bot, *[against] * 5], rules, hands=HANDS[against], seed=1, threads=1)
    ours = match.players[0]
    return Estimate(ours.mbb_per_hand, ours.ci95)


@functools.cache
def fitted(game: str) -> tuple[Sheet, Sheet, Estimate, Estimate]:
    """The tough and loose sheets, what the first gives up, and what the second gains on it."""
    rules = GAMES[game]
    tough = first_page.fit(rules)
    tough_later = second_page.fit(rules, "tough")
    loose = first_page.fit(rules, tough)
    loose_later = second_page.fit(rules, "loose")
    won = win_rate(tough, rules, "expert")
    usual, adapted = (win_rate(sheet, rules, "loose") for sheet in (tough, loose))
    gain = Estimate(adapted.value - usual.value, math.hypot(adapted.ci95, usual.ci95))
    unit = "mbb (thousandths of a big blind) a hand"
    price = f"Among five experts it {_change(won, 'wins', 'gives up')} {unit}."
    tough = dataclasses.replace(tough, price=price)
    price = f"Among five loose bots it {_change(gain, 'gains', 'loses')} {unit} on the tough sheet."
    loose = dataclasses.replace(loose, price=price)
    if "--write" in sys.argv:
        for page in (tough, tough_later):
            ship(game, "tough", page)
        for page in (loose, loose_later):
            ship(game, "loose", page)
    return tough, loose, won, gain


def prices() -> str:
    rows = [(game.capitalize(), *map(_signed, fitted(game)[2:])) for game in GAMES]
    return table(("Game", "The sheet among five experts", "The loose sheet's gain"), rows)


def starters() -> str:
    start = Line(GAMES["nines"], 6)
    lines = start, start.folded_to(second_page.BUTTON)
    raises = [values_of(line.play("tough", line.seat))[RAISED] for line in lines]
    rows = []
    for words, hand in STARTERS.items():
        kind = suit_class(mask_of(parse_cards(hand)))
        rows.append((words, hand, *(f"{x[kind]:+.2f}".replace("-", "−") for x in raises)))
    return table(("Hand", "Cards", "Under the gun", "Button"), rows)


def played() -> str:
    columns = fitted("nines")[0].columns
    spots = {
        "First in, under the gun": ("First in", "UTG"),
        "First in, on the button": ("First in", "BTN"),
        "Against an early raise": ("Early raise", "Any"),
        "Big blind against a late raise": ("Late raise", "BB"),
        "Behind limpers": ("Limpers", "Any"),
    }
    places, rows = [(column.section, column.seat) for column in columns], []
    for words, spot in spots.items():
        sheets = (*fitted("nines")[:2], fitted("sixes")[0])
        rows.append((words, *(_share(sheet, places.index(spot)) for sheet in sheets)))
    return table(("Hands played (raised)", "Nines", "Nines, loose table", "Sixes"), rows)


def _share(sheet: Sheet, column: int) -> str:
    plays, raises = (
        sum(row.dealt for row in sheet.rows if row.actions[column] in actions)
        for actions in ("CR", "R")
    )
    return f"{plays:.0%} ({raises:.0%})"


def _change(rate: Estimate, up: str, down: str) -> str:
    return f"{up if rate.value > 0 else down} {abs(rate.value):.0f} ± {math.ceil(rate.ci95)}"


def _signed(rate: Estimate) -> str:
    return f"{rate.value:+.0f} ± {math.ceil(rate.ci95)}".replace("-", "−")


if __name__ == "__main__":
    publish("strategy.md", [starters, played, prices])
