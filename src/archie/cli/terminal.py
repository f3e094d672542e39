"""One hand as the player at the terminal sees it. All but the verdict comes from their view."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from archie.cards.notation import Cards
from archie.cli.output import coloured, out
from archie.cli.showdown import print_verdict
from archie.game import events
from archie.game.deal import format_draws
from archie.game.referee import Settlement, read_hand
from archie.game.verdict import describe, verdict
from archie.game.view import DRAW_NAMES, View


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, reverse=True))


class Screen:
    """`names` are by seat. The last seat has the button."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._told = self._announced = 0
        self._draws = [0] * len(names)

    def catch_up(self, view: View) -> None:
        """Tell what has happened since the last time."""
        for event in view.events[self._told :]:
            if isinstance(event, events.Discarded):
                self._announce(self._draws[event.seat])
                self._draws[event.seat] += 1
            if line := self._line(event, view):
                out.print(Text("  ") + line)
        self._told = len(view.events)
        if view.drawing:
            self._announce(view.round)

    def show_table(self, view: View, cards: Cards) -> None:
        out.print()
        out.print(self._players(view))
        named = describe(read_hand(cards, view.rules))
        out.print(Text.assemble("  ", coloured(cards), "   ", named))
        if view.drawing:
            out.print("  1  2  3  4  5", style="dim")
        if any(view.discards):
            thrown = [coloured(cards) if cards else Text("pat") for cards in view.discards]
            out.print(Text("  Your discards: ") + Text(" | ").join(thrown))

    def show_result(self, view: View, settlement: Settlement) -> None:
        words = verdict(settlement, view.rules, self._names)
        if words.hands:
            out.print("\nShowdown", style="bold")
            print_verdict(words, [hand and in_order(hand) for hand in settlement.hands])
        else:
            out.print(words.summary, style="bold")

    def _announce(self, draw: int) -> None:
        if draw == self._announced:
            out.print(f"\n{DRAW_NAMES[draw].capitalize()}", style="bold")
            self._announced += 1

    def _line(self, event: events.Event, view: View) -> Text | None:
        me = view.seat
        match event:
            case events.Dealt(seat, cards) if seat == me and self._draws[seat]:
                return Text("You catch ") + coloured(cards)
            case events.Dealt() | events.Showed() | events.Won():
                return None
            case events.Discarded(seat, cards) if seat == me and cards:
                return Text("You throw ") + coloured(cards)
        style = "dim" if isinstance(event, events.Folded) else ""
        return Text(
            events.sentence(self._names[event.seat], event.words(view.rules.decimals)), style
        )

    def _players(self, view: View) -> Table:
        amount = view.rules.format
        table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
        table.add_column(f"Pot {amount(view.pot)}", header_style="bold not dim")
        table.add_column("stack", justify="right")
        table.add_column("bet", justify="right")
        table.add_column("draws" * any(view.draw_counts))
        for seat, name in enumerate(self._names):
            if view.live[seat] or view.draw_counts[seat]:
                table.add_row(
                    name + " (button)" * (seat == len(self._names) - 1),
                    amount(view.stacks[seat]) if view.stacks[seat] else "all-in",
                    amount(view.wagers[seat]) * bool(view.wagers[seat])
                    if view.live[seat]
                    else "folded",
                    format_draws(view.draw_counts[seat]),
                    style="bold" if seat == view.seat else "" if view.live[seat] else "dim",
                )
        return table
