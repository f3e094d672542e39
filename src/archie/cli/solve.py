"""`archie solve`: two ranges heads-up, from the third or last betting round."""

import re
from typing import Annotated

from cyclopts import Parameter

from archie.cli.exploring import print_address, print_advice, print_range
from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import out, print_json, progress
from archie.cli.studying import figures
from archie.explorer import solving
from archie.explorer.addresses import address
from archie.game.amounts import decimals_for
from archie.study.ranges.parsing import parse_range

_PLAYERS = ("First", "Second")


def solve(
    first: str,
    second: str,
    /,
    *,
    pot: str = "100",
    draws: int = 0,
    stacks: Annotated[
        list[str] | None, Parameter(name=("--stacks", "--stack"), consume_multiple=True)
    ] = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Solve two ranges heads-up, from the start of the third or last betting round.

    For example: archie solve "wheel, KQJ92" "made two pair" --pot 100 --draws 0

    Parameters
    ----------
    first
        The range that acts first, written as for archie equity.
    second
        The other range.
    pot
        What is in the middle.
    draws
        Draws still to come after this betting round: 0 or 1.
    stacks
        What the players have behind: one amount for both, or one each. Default: 100 big blinds.
        In pot limit and no limit, at most 200 pots.
    """
    behind = [each for text in stacks or () for each in re.split(r"/|,(?!\d{3}\b)", text)]
    house = rules.load()
    house = house.amended({"decimals": max(house.decimals, decimals_for(pot, *behind))})
    chips = [house.parse(amount, "a stack", 1) for amount in behind]
    start = solving.duel((first, second), house.parse(pot, "the pot"), chips, draws, house)
    with progress("Solving", None) as report:
        decisions = solving.decisions(start, report)
    resolved = decisions[0].ranges.resolved
    assert resolved is not None
    readings = [str(parse_range(text, house, draws=draws)) for text in (first, second)]
    if json:
        strategies = [
            {"after": each.after, "reach": each.reach}
            | {"moves": [offer.label for offer in each.ranges.offers]}
            | vars(each.ranges.seats[0])
            for each in decisions
        ]
        told = {
            "advice": decisions[0].ranges.advice,
            "ranges": readings,
            "address": address(*start),
        }
        print_json(vars(resolved) | told | {"strategies": strategies})
        return
    print_advice(decisions[0].ranges.advice)
    error = f" ± {resolved.values_ci95:.2f}" if resolved.values_ci95 else ""
    table = figures("Player", "Range", "Value", words=2)
    for row in zip(_PLAYERS, readings, (f"{v:z.2f}{error}" for v in resolved.values), strict=True):
        table.add_row(*row)
    out.print("", table)
    out.print(f"\nExploitability: {resolved.exploitability:.3f} chips.", style="bold")
    for each in decisions:
        held = each.ranges.seats[0]
        after = f", after {', '.join(each.after).lower()} ({each.reach:.0%})" if each.after else ""
        out.print(f"\n{_PLAYERS[held.seat]} player{after}", style="bold", end="")
        print_range("Hands", held, each.ranges.offers)
    out.print(
        "\nValues are the chips taken from the pot, net of further bets. The groups' "
        f"values are sampled, and ± is a 95% interval. {resolved.left_out}",
        style="dim",
    )
    print_address(address(*start))
