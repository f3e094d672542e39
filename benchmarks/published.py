"""Work out the tables of docs/published.md and docs/strategy.md: `python -m benchmarks.published`.

It prints them, and with `--write` also puts each between its markers in the page.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import archie
from archie import Deal, Rules, View
from archie.cards.masks import mask_of
from archie.game.engine.state import FOLD
from archie.parallel import in_order
from archie.search.lookahead import Estimate, Prices, policy_moves, price
from archie.solver.chart import chart
from archie.study.equities import with_error

DOCS = Path(__file__).parent.parent / "docs"
NINES, SIXES = Rules.preset("wsop"), Rules.preset("barge")
DEALS, BATCHES, T95 = 64_000, 32, 2.04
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
        if abs(self.gain.value) <= T95 * self.gain.error:
            return "is too close to call"
        return "wins" if self.gain.value > 0 else "loses"

    def __str__(self) -> str:
        value, error = (chips / NINES.big_blind for chips in self.gain)
        return f"{value:+.2f} ±{T95 * error:.2f} ({self.often:.0%})".replace("-", "−")


def figures() -> str:
    def share(*hands: str, dead: str = "", draws: int = 3) -> str:
        return with_error(
            archie.equity(*hands, dead=dead, draws=draws, precision=0.05, seed=1).players[0]
        )

    def dealt(text: str) -> str:
        return f"{archie.parse_range(text).combinations / 2_598_960:.2%}"

    must_fill = Rules(high_qualifier="full house", low_qualifier="5")
    two_pair = archie.equity(
        "KcKdQhQs", "pat:any", dead="2c", rules=must_fill, trials=4_000_000, seed=1
    )
    low = "keep any low:2h3h4c6s"
    rows = [
        ("Deals that qualify high", "27.1%", dealt("made high")),
        ("Deals that qualify low", "2.21%", dealt("made low")),
        ("Two pair fills in three draws", "23.9%", f"{1 - two_pair.players[0].miss:.1%}"),
        ("2h3h4c6s against nines, keeping any low", "about 46%", share(low, "9c9d")),
        ("The same, having thrown a king", "about 46%", share(low, "9c9d", dead="Kd")),
        *((f"Nines against {pair}", "about 20%", share("99", pair)) for pair in ("TT", "KK", "AA")),
        ("Nines against KK, with only one draw", "", share("99", "KK", draws=1)),
    ]
    return _table(("Figure", "Published", "Ours"), rows)


def origin() -> str:
    rows = []
    for name, rules in (("Nines", NINES), ("Sixes", SIXES)):
        strategy = archie.bots.load("expert", rules).strategy(6)
        if strategy is None:
            raise SystemExit(f"the expert has no six-handed strategy for {name.lower()} to test")
        rows.append((name, f"`{strategy.origin.command}`"))
    return _table(("Game", "Six-handed strategy"), rows)


def starters() -> str:
    def measure(name: str) -> list[Cell]:
        spots = ((NINES, FIRST), (NINES, BUTTON), (SIXES, BUTTON))
        views = [_folded_to(seat, STARTERS[name], rules).view(seat) for rules, seat in spots]
        return [Cell(_price(v, [20]).value(20), 1 - _moves(v).get(FOLD, 0)) for v in views]

    found = dict(zip(STARTERS, in_order(measure, STARTERS), strict=True))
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
            if group.section == section and group.name != "Unqualified pairs"
        ]
        folded = [sum(dealt * c.mixes[i].get("fold", 0) for i, dealt in members) for c in columns]
        total = sum(dealt for _, dealt in members)
        name = "Pairs, nines or better" if section == "Pairs" else section
        rows.append((name, *(f"{1 - part / total:.0%}" for part in folded)))
    return _table(("Played first in", *(column.head for column in columns)), rows)


def eights() -> str:
    def measure(view: View, one: int, two: int) -> Cell:
        # The better break is picked on other deals than those that price it.
        trial = _price(view, [one, two], seed=2, deals=DEALS // 4)
        best = max(one, two, key=lambda move: trial.value(move).value)
        return Cell(_price(view, [0, best]).gain(best, 0), 1 - _moves(view).get(0, 0))

    return _draw_spots("Breaking", EIGHTS, measure)


def trips() -> str:
    def measure(view: View, one: int, two: int) -> Cell:
        often = sum(chance for move, chance in _moves(view).items() if move.bit_count() == 1)
        return Cell(_price(view, [one, two]).gain(one, two), often)

    return _draw_spots("Drawing one", TRIPS, measure)


def _draw_spots(play: str, hands: Sequence[str], measure: Callable[[View, int, int], Cell]) -> str:
    """`measure` is given the moves that throw a hand's last card and its last two."""

    def row(hand: str) -> list[Cell]:
        views = [_first_draw(hand, draws) for draws in DRAWS.values()]
        return [measure(view, _mask(hand[8:]), _mask(hand[6:])) for view in views]

    found = dict(zip(hands, in_order(row, hands), strict=True))
    signs = Counter(cell.verdict for cells in found.values() for cell in cells)
    summary = (
        f"Of these {signs.total()} spots, {play.lower()} gains in {signs['wins']} and loses in "
        f"{signs['loses']}, which leaves {signs['is too close to call']} too close to call."
    )
    return f"{_cells(('Hand', *DRAWS), found)}\n\n{summary}"


def _verdicts(cells: dict[str, Cell], names: Sequence[str]) -> str:
    return ", ".join(f"{name} {cells[name].verdict}" for name in names)


def _cells(heads: Sequence[str], found: dict[str, list[Cell]]) -> str:
    return _table(heads, ([name, *map(str, cells)] for name, cells in found.items()))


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


def _price(view: View, moves: list[int], seed: int = 1, deals: int = DEALS) -> Prices:
    policy = archie.bots.load("expert", view.rules).policy(6)
    return price(view, policy, policy, moves, effort=deals, batches=BATCHES, seed=seed)


def _moves(view: View) -> dict[int, float]:
    return policy_moves(view, archie.bots.load("expert", view.rules).policy(6))


def _mask(cards: str) -> int:
    return mask_of(archie.parse_cards(cards))


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.published", description=__doc__)
    parser.add_argument("--write", action="store_true", help="update the pages")
    write = parser.parse_args().write
    pages = {"published.md": [figures], "strategy.md": [origin, starters, opened, eights, trips]}
    for page, tables in pages.items():
        for work in tables:
            name, table = work.__name__, work()
            print(f"{page}: {name}\n\n{table}\n", flush=True)
            if write:
                marked = rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)"
                text = (DOCS / page).read_text(encoding="utf-8")
                (DOCS / page).write_text(
                    re.sub(marked, rf"\g<1>{table}\n\2", text), encoding="utf-8"
                )


if __name__ == "__main__":
    main()
