"""`archie equity`: the pot share of hands or ranges, with the draws played out."""

import itertools
from collections.abc import Sequence

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import out, print_json, progress
from archie.cli.studying import figures, percent, print_notes, print_plan
from archie.errors import NotationError
from archie.study import equities
from archie.study.ranges.parsing import is_one_card

_ENDINGS = ("scoop", "high_only", "low_only", "badugi_only", "quartered", "split", "nothing")


def equity(
    *hands: str,
    draws: int = 3,
    dead: list[str] | None = None,
    trials: int | None = None,
    precision: float = 0.1,
    seed: int | None = None,
    threads: int | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Pot share of two to seven hands or ranges, with the draws played out.

    For example: archie equity 2h3h4c6s 9c9d --dead Kd

    Fewer than five cards are the cards kept on the next draw. Everyone draws well, unless written
    pat:KcKd9s8s6c or "keep any low:2346". A range is such as "99+, two pair, 2346:0.5, !AA".

    Everyone knows a range. Of a hand they see only how many cards it draws, unless it is written
    face-up:9c9d.

    Parameters
    ----------
    hands
        A hand, a keep or a range for each player.
    draws
        Draws still to come, 0 to 3.
    dead
        Cards that are out of the deck, such as earlier discards.
    trials
        How many deals to sample, where they cannot be counted exactly.
    precision
        Without --trials, sample until each 95% interval is within this many points.
    seed
        Gives the same figures again, on any number of cores.
    threads
        How many cores to use. Default: all.
    """
    if not hands:
        raise NotationError("give two or more hands, as in: archie equity 2h3h4c6s 9c9d")
    house = rules.load()
    with progress("Drawing") as report:
        result = equities.equity(
            *_players(hands),
            draws=draws,
            dead=" ".join(dead or ()),
            rules=house,
            trials=trials,
            precision=precision,
            seed=seed,
            threads=threads,
            progress=report,
        )
    if json:
        print_json(result.to_dict())
        return
    endings = [name for name in _ENDINGS if name != "badugi_only" or "badugi" in house.shares]
    table = figures("Hand", "Equity", *(name.replace("_", "\n").capitalize() for name in endings))
    table.columns[1].style, table.columns[1].no_wrap = "bold", True
    for player in result.players:
        chances = [percent(getattr(player, name)) for name in endings]
        table.add_row(player.hand, equities.with_error(player), *chances)
    out.print(table)
    for player in result.players:
        print_plan(player.hand, player.read_as(), player.knows, player.policy)
    print_notes(result.notes)


def _players(words: Sequence[str]) -> list[str]:
    """Join a hand that was typed with spaces and no quotes."""
    players: list[str] = []
    for single, group in itertools.groupby(words, is_one_card):
        run = list(group)
        if not single or len(run) == 1 or len(words) == 2:
            players += run
        elif len(run) % 5 == 0:
            players += [" ".join(run[first : first + 5]) for first in range(0, len(run), 5)]
        else:
            raise NotationError(
                f"whose cards are {' '.join(run)}? Write each player's without spaces, or in quotes"
            )
    return players
