"""Work out the tables of docs/strategy.md: `python -m benchmarks.strategy [--write]`."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import archie
from archie import Deal, Discard, Fold, RaiseTo, Rules, View
from archie.game.actions import Action
from archie.search.analysis import Analysis
from archie.solver.chart import chart
from archie.stats import Estimate
from benchmarks.published import publish, table

NINES, SIXES = Rules.preset("wsop"), Rules.preset("barge")
EFFORT = 8
BUTTON, FIRST, BIG_BLIND = 5, 2, 1

STARTERS = {
    "3456": "3s4h5d6cKd",
    "2345": "2h3c4d5sKd",
    "A345": "Ah3h4d5sKd",
    "2346": "2h3h4c6sKd",
    "A237": "Ah2c3d7sKd",
    "2467": "2h4c6d7sKd",
    "2478": "2h4c7d8sKd",
    "99": "9c9dQh6s2c",
    "JJ": "JcJdQh6s2c",
    "AA": "AcAdQh9s2c",
    "JJ44": "JcJd4h4s9c",
    "777": "7c7d7hQs2c",
}
# Each ends with the cards that a break would throw.
EIGHTS = ("Ac2d3h4s8c", "3c4d5h6s8c", "Ac2d4h6s8c", "Ac3d5h7s8c", "2c4d6h7s8c")
TRIPS = ("3c3d3hQs9c", "8c8d8hQs4c", "KcKdKh9s4c")
DRAWS = {
    "One opponent draws three": (3,),
    "One draws one": (1,),
    "Two draw, one and three": (1, 3),
}


class Cell(NamedTuple):
    gain: Estimate
    often: float
    """How often the expert makes the play."""

    @property
    def verdict(self) -> str:
        if abs(self.gain.value) <= self.gain.ci95:
            return "is too close to call"
        return "wins" if self.gain.value > 0 else "loses"

    def __str__(self) -> str:
        value, error = (chips / NINES.big_blind for chips in self.gain)
        return f"{value:+.2f} ±{error:.2f} ({self.often:.0%})".replace("-", "−")


def starters() -> str:
    def measure(name: str) -> list[Cell]:
        spots = ((NINES, FIRST), (NINES, BUTTON), (SIXES, BUTTON))
        views = [_folded_to(seat, STARTERS[name], rules).view(seat) for rules, seat in spots]
        return [Cell(_raise_value(v), 1 - _moves(v).get(Fold(), 0)) for v in views]

    found = dict(zip(STARTERS, map(measure, STARTERS), strict=True))
    first = {name: cells[0] for name, cells in found.items()}
    premium, others = list(STARTERS)[:3], list(STARTERS)[3:7]
    by_value = sorted(found, key=lambda name: -found[name][1].gain.value)
    lines = [
        _cells(("Hand", "Nines, first seat", "Nines, button", "Sixes, button"), found),
        "",
        f"- The premium draws, from the first seat: {_verdicts(first, premium)}.",
        f"- The other low draws, from the first seat: {_verdicts(first, others)}.",
        f"- On the button with nines, best first: {', '.join(by_value)}.",
    ]
    return "\n".join(lines)


def opened() -> str:
    made = chart(NINES, 6)
    columns = [made.table("open").columns[place] for place in (0, 2, 3)]
    rows = []
    for section in ("Low straight draws", "Four-card lows", "Pairs", "Two pair"):
        members = [
            (place, group.dealt)
            for place, group in enumerate(made.groups)
            if group.section == section
        ]
        folded = [sum(dealt * c.mixes[i].get("fold", 0) for i, dealt in members) for c in columns]
        total = sum(dealt for _, dealt in members)
        name = "Pairs, nines or better" if section == "Pairs" else section
        rows.append((name, *(f"{1 - part / total:.0%}" for part in folded)))
    return table(("Played first in", *(column.head for column in columns)), rows)


def eights() -> str:
    def measure(view: View, one: Discard, two: Discard) -> Cell:
        # The better break is picked on other deals than those that price it.
        trial = _analysis(view, seed=2)
        best = min(one, two, key=lambda move: trial[move].behind)
        return Cell(_gain(view, best, Discard()), 1 - _moves(view).get(Discard(), 0))

    return _draw_spots("Breaking", EIGHTS, measure)


def trips() -> str:
    def measure(view: View, one: Discard, two: Discard) -> Cell:
        often = sum(_moves(view).get(Discard([card]), 0) for card in view.cards)
        return Cell(_gain(view, one, two), often)

    return _draw_spots("Drawing one", TRIPS, measure)


def _draw_spots(
    play: str, hands: Sequence[str], measure: Callable[[View, Discard, Discard], Cell]
) -> str:
    """`measure` is given the moves that throw a hand's last card and its last two."""

    def row(hand: str) -> list[Cell]:
        views = [_first_draw(hand, draws) for draws in DRAWS.values()]
        return [measure(view, Discard(hand[8:]), Discard(hand[6:])) for view in views]

    found = dict(zip(hands, map(row, hands), strict=True))
    signs = Counter(cell.verdict for cells in found.values() for cell in cells)
    summary = (
        f"Of these {signs.total()} spots, {play.lower()} gains in {signs['wins']} and loses in "
        f"{signs['loses']}, which leaves {signs['is too close to call']} too close to call."
    )
    return f"{_cells(('Hand', *DRAWS), found)}\n\n{summary}"


def _verdicts(cells: dict[str, Cell], names: Sequence[str]) -> str:
    return ", ".join(f"{name} {cells[name].verdict}" for name in names)


def _cells(heads: Sequence[str], found: dict[str, list[Cell]]) -> str:
    return table(heads, ([name, *map(str, cells)] for name, cells in found.items()))


def _folded_to(seat: int, hand: str, rules: Rules) -> Deal:
    deal = Deal(rules, [1000] * 6, seed=1, hands=[hand if s == seat else None for s in range(6)])
    while deal.to_act != seat:
        deal.fold()
    return deal


def _first_draw(hand: str, draws: Sequence[int]) -> View:
    """The button raised, and one blind or both called and drew."""
    deal = _folded_to(BUTTON, hand, NINES)
    deal.raise_to(20)
    if len(draws) == 1:
        deal.fold()
    for _ in draws:
        deal.check_or_call()
    for seat, cards in enumerate(draws, 1 + BIG_BLIND - len(draws)):
        deal.discard(deal.cards(seat)[:cards])
    return deal.view(BUTTON)


def _analysis(view: View, seed: int = 1) -> Analysis:
    experts = {seat: "sound" for seat in range(6) if seat != view.seat}
    return archie.analyse(view, effort=EFFORT, reads=experts, seed=seed)


def _raise_value(view: View) -> Estimate:
    move = _analysis(view)[RaiseTo(20)]
    return Estimate(move.value, move.ci95)


def _gain(view: View, move: Action, other: Action) -> Estimate:
    """Each is measured against the best move, so at worst their errors add up."""
    analysis = _analysis(view)
    first, second = analysis[move], analysis[other]
    return Estimate(second.behind - first.behind, first.behind_ci95 + second.behind_ci95)


def _moves(view: View) -> dict[Action, float]:
    return archie.bots.load("expert", view.rules).chances(view)


if __name__ == "__main__":
    publish("strategy.md", [starters, opened, eights, trips])
