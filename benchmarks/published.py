"""Work out the table of docs/published.md: `python -m benchmarks.published`.

It prints it, and with `--write` also puts it between its markers in the page.
"""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import archie
from archie import Rules
from archie.study.equities import with_error

DOCS = Path(__file__).parent.parent / "docs"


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
    return table(("Figure", "Published", "Ours"), rows)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def publish(page: str, tables: Sequence[Callable[[], str]]) -> None:
    """Print each table, and with `--write` put it in the page, at the markers with its name."""
    parser = argparse.ArgumentParser(description=f"Work out the tables of docs/{page}.")
    parser.add_argument("--write", action="store_true", help="update the page")
    write = parser.parse_args().write
    for work in tables:
        name, found = work.__name__, work()
        print(f"{page}: {name}\n\n{found}\n", flush=True)
        if write:
            marked = rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)"
            text = (DOCS / page).read_text(encoding="utf-8")
            (DOCS / page).write_text(re.sub(marked, rf"\g<1>{found}\n\2", text), encoding="utf-8")


if __name__ == "__main__":
    publish("published.md", [figures])
