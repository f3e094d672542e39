"""`archie spot`: analyse the decision that a hand ends on."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter
from rich.text import Text

from archie.cli.exploring import (
    amount,
    print_address,
    print_advice,
    print_likeliest,
    print_range,
)
from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import coloured, out, print_json
from archie.cli.studying import figures, percent
from archie.cli.typed import read_hand
from archie.errors import ArchieError
from archie.explorer.addresses import address
from archie.explorer.board import Ply, played
from archie.explorer.marks import Mark, at_table
from archie.explorer.point import Point
from archie.explorer.ranges import ranges_at
from archie.explorer.verdicts import MyMoves, my_moves
from archie.history import HandHistory, phh
from archie.history.one_line.table import seat_at
from archie.history.one_line.words import position_in
from archie.review.judging import notice
from archie.review.options import Option
from archie.search.analysis import MOST_EFFORT
from archie.search.opponents import Table
from archie.stats import Estimate

_EXAMPLE = "I'm BTN with A234K: BTN raises, BB calls / BB draws 3"


def spot(
    *line: str,
    table: Table = "tough",
    style: list[str] | None = None,
    full: Annotated[bool, Parameter(negative=())] = False,
    effort: float = 1.0,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Analyse the decision that a one-line hand, or an unfinished .phh file, ends on.

    For example: archie spot "I'm BTN with A234K: BTN raises, BB calls / BB draws 3"

    With your cards it prices each move. Without them it shows what the whole range does.

    Parameters
    ----------
    line
        Positions, bets and draw counts in order, or a file. Players who are left out fold.
    table
        At a loose table, every opponent who is not marked limps, chases and seldom raises.
    style
        Mark a player, as in BB=never-bluffs: loose, tight, never-bluffs, aggressive or sound.
    full
        Print every keep and every range.
    effort
        Scales the play-outs. Four times as many about halve the intervals of values and equity.
        The play and the ranges are not sampled, and do not change.
    """
    if not (text := " ".join(line).strip()):
        raise ArchieError(f'give a hand or a .phh file, as in: archie spot "{_EXAMPLE}"')
    if not 0 < effort <= MOST_EFFORT:
        raise ArchieError(f"--effort must be above 0 and at most {MOST_EFFORT}, not {effort:g}")
    point = Point.of(_history(text, rules))
    view, marks = point.view, tuple(_mark(point, each) for each in style or ())
    if view.to_act is None:
        raise ArchieError("the betting is over: end the hand just before the move to ask about")
    seated, link = at_table(table, marks, view), address(point, marks, table)
    mine = my_moves(view, seated, effort) if point.is_my_turn else None
    whole = ranges_at(view, seated, effort) if json or full or mine is None else None
    answer, unit = mine or whole, view.rules.cost_unit / 10**view.rules.decimals
    assert answer is not None
    if json:
        head = {"line": point.line, "names": point.names, "to_act": view.to_act, "big_bet": unit}
        print_json(head | vars(whole) | (_in_chips(mine, unit) if mine else {}) | {"address": link})
        return
    print_advice(answer.advice)
    _print_heading(point)
    if mine:
        _print_moves(mine, full)
    if whole:
        print_range(point.names[view.to_act], whole.seats[0], whole.offers, unit)
    out.print()
    for held in mine.opponents if mine else whole.seats[1:] if whole else ():
        # Before it has acted, a player holds anything.
        if view.round or view.drawing or _has_acted(point, held.seat):
            (print_range if full else print_likeliest)(point.names[held.seat], held)
    if not mine and view.seat == view.to_act:
        out.print("To price each of your moves, add your five cards, as in: I have 7s5d4c3h2s")
    if not full:
        out.print("--full prints every keep and every range.", style="dim")
    out.print(
        f"\nValues are from here on, in big bets of {unit:g}. ± is a 95% interval.", style="dim"
    )
    if warning := notice(view.rules):
        out.print(warning, style="yellow", soft_wrap=True)
    print_address(link)


def _history(text: str, flags: RulesFlags) -> HandHistory:
    if not text.lower().endswith((".phh", ".phhs")):
        return read_hand(phh.read_file(text) if _is_file(text) else text, flags.load())
    if flags != NO_FLAGS:
        raise ArchieError("a .phh file has its own rules, so leave out the rules flags")
    hands = phh.load(text)
    if len(hands) != 1:
        raise ArchieError(f"{text} has {len(hands)} hands: give a file with one")
    hand = hands[0].replay()
    # A file may name everyone's cards, and the decision is seen only from its own seat.
    if hand.to_act is not None and len(hand.cards(hand.to_act)) == 5:
        return dataclasses.replace(hands[0], hero=hand.to_act)
    return hands[0]


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:
        return False


def _mark(point: Point, text: str) -> Mark:
    position, _, style = text.partition("=")
    if not style:
        raise ArchieError(f"--style takes a position and a style, such as BB=loose, not {text!r}")
    seat = seat_at(point.history, position_in(position.strip()))
    return Mark(seat, "-".join(style.lower().split()))


def _has_acted(point: Point, seat: int) -> bool:
    return any(move.seat == seat for move in played(point))


def _print_heading(point: Point) -> None:
    view, rules = point.view, point.history.rules
    owed = f", {rules.format(view.to_call)} to call" if view.to_call else ""
    duty = f"{point.names[view.to_act or 0]} to {'draw' if view.drawing else 'act'}"
    out.print(f"\n{point.line}", style="dim", soft_wrap=True)
    title = f"{view.stage.capitalize()}: {duty}, pot {rules.format(view.pot)}{owed}  "
    out.print(Text.assemble((title, "bold"), coloured(view.cards)), soft_wrap=True)


def _print_moves(mine: MyMoves, full: bool) -> None:
    table = figures("Move", "Played", "Value", "Loses", "")
    for move in mine.moves:
        if move.listed or full:
            value, cost = Estimate(move.value, move.value_error), Estimate(move.cost, move.error)
            row = move.label, percent(move.frequency), amount(value), amount(cost) * (move.cost > 0)
            grade = "only if unnoticed" if move.trick else move.grade
            table.add_row(*row, grade, style="bold" if move.frequency else None)
    out.print("", table)
    equity = f"{mine.equity.value:.1%} ± {100 * mine.equity.ci95:.1f}"
    out.print(f"\nIf nobody folds, you win {equity} of the pot.")
    if (gain := mine.gain) and gain.usual != mine.moves[0].label:
        out.print(f"This play gains {amount(gain.amount)} over the usual play ({gain.usual}).")


def _in_chips(mine: MyMoves, unit: float) -> dict[str, Any]:
    def chips(big_bets: float, error: float) -> Estimate:
        return Estimate(unit * big_bets, unit * error)

    def priced(move: Option) -> dict[str, Any]:
        told = ("label", "verb", "keep", "grade", "trick")
        return {name: getattr(move, name) for name in told} | {
            "ply": Ply(move.bet, discard=move.discard),
            "chance": move.frequency,
            "value": chips(move.value, move.value_error),
            "behind": chips(move.cost, move.error),
        }

    gain = mine.gain and dataclasses.replace(mine.gain, amount=chips(*mine.gain.amount))
    return vars(mine) | {"moves": list(map(priced, mine.moves)), "gain": gain}
