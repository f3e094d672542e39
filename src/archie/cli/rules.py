"""`archie rules`: the house rules as a one-page sheet."""

from typing import Annotated

import rtoml
from cyclopts import Parameter
from rich.table import Table
from rich.text import Text

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import coloured, out, print_json
from archie.game.rule_sheet import rule_sheet
from archie.game.rules import Rules


def rules(
    *,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
    toml: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Print the house rules as a one-page sheet.

    Parameters
    ----------
    toml
        Print a rules file to edit and pass to --rules.
    """
    house = rules.load()
    if json:
        print_json({"rules": house.to_dict(), **rule_sheet(house).to_dict()})
    elif toml:
        print(rtoml.dumps(house.to_dict()), end="")
    else:
        print_sheet(house)


def print_sheet(house: Rules) -> None:
    page = rule_sheet(house)
    out.print(page.title, style="bold")
    out.print(page.summary)
    for section in page.sections:
        out.print(f"\n{section.title}", style="bold")
        lines = Table.grid(padding=(0, 1))
        for line in section.lines:
            lines.add_row(" -", line)
        out.print(lines)
    out.print("\nExamples", style="bold")
    examples = Table.grid(padding=(0, 2))
    examples.add_column(no_wrap=True)
    for example in page.examples:
        examples.add_row(Text(" ") + coloured(example.cards), f"{example.point}: {example.reading}")
    out.print(examples)
