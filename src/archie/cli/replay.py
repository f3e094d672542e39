"""`archie replay`: print hand histories readably."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from archie.cards.notation import format_cards
from archie.cli.options import Data, Json
from archie.cli.output import coloured, out, print_json, printable
from archie.errors import ArchieError
from archie.game import events
from archie.game.verdict import verdict
from archie.history import HandHistory, HandStore, Replay, phh, telling
from archie.history.replay import Adjusted
from archie.history.stakes import face_value


def replay(*files: str, data: Data = None, json: Json = False) -> None:
    """Check hand histories against the rules, and print them readably.

    For example: archie replay friday.phhs

    Parameters
    ----------
    files
        .phh or .phhs files, or the numbers of stored hands, as `archie hands` lists them.
    """
    if not files:
        raise ArchieError("give a .phh or .phhs file, or the number of a stored hand")
    texts = [(_read(file, data), file) for file in files]

    def hands() -> Iterator[tuple[HandHistory, Replay]]:
        return (hand for text, file in texts for hand in phh.checked(text, file))

    if json:
        print_json({"hands": [_report(*hand) for hand in hands()]})
        return
    # Every hand is checked before any is printed. Reading twice spares holding them all in memory.
    for _ in hands():
        pass
    for history, _ in hands():
        story = _story(history)
        if out.is_terminal:
            out.print(Text("\n").join(map(_styled, story)), soft_wrap=True)
        else:
            print("\n".join(printable(line) for line, _ in story))


def _read(file: str, data: Path | None) -> str:
    if file.isdecimal() and not Path(file).exists():
        with HandStore(data) as store:
            return phh.dumps(store.get(int(file)))
    return phh.read_file(file)


def _report(history: HandHistory, end: Replay) -> dict[str, object]:
    seats, decimals = range(len(history.stacks)), history.rules.decimals

    def amounts(chips: Sequence[int]) -> list[float | None]:
        known = (seat not in history.unknown_stacks for seat in seats)
        return [
            face_value(n, decimals) if is_known else None
            for n, is_known in zip(chips, known, strict=True)
        ]

    return {
        "players": [history.name(seat) for seat in seats],
        "hero": history.hero,
        "finished": end.is_over,
        "starting_stacks": amounts(history.stacks),
        "finishing_stacks": amounts(end.stacks),
        "net": [face_value(end.stacks[seat] - history.stacks[seat], decimals) for seat in seats],
        "cards": [format_cards(end.holding(seat)) for seat in seats],
        "carried_over": face_value(end.carried_out, decimals),
        "rake": face_value(end.rake, decimals),
    }


_Line = tuple[str, str | events.MaybeCards]
"""Words, with their style or with the cards in them to colour."""


def _story(history: HandHistory) -> list[_Line]:
    hand = history.start()
    rules, names = history.rules, [history.name(seat) for seat in range(hand.seats)]
    story: list[_Line] = [(f"Archie, {rules.stakes}, {telling.house(rules)}", "bold")]
    if where := ", ".join(filter(None, (telling.place(history), telling.date(history)))):
        story.append((where, "dim"))
    if history.carried_in:
        story.append(
            (f"{rules.format(history.carried_in)} is carried over from the last hand.", "")
        )
    stage = ""
    for line in telling.lines(history, hand):
        if line.title != stage:
            story.append((stage := line.title, "bold"))
        if (event := line.event) is None:
            story.append((f"    ({line.comment})", "italic"))
        elif not isinstance(event, events.Won | Adjusted):
            cards = getattr(event, "cards", ())
            if any(cards) or not isinstance(event, events.Dealt):
                words = events.sentence(names[event.seat], event.words(rules.decimals))
                story.append((f"  {words}", cards))
    story.append(("Result", "bold"))
    if settlement := hand.settlement:
        story += [(f"  {line}", "") for line in str(verdict(settlement, rules, names)).split("\n")]
    if hand.is_over and (not settlement or list(settlement.payouts) != hand.takings):
        story.append((f"  {'In the end: ' * bool(settlement)}{telling.summary(history, hand)}", ""))
    if not hand.is_over:
        story.append((f"  {telling.unfinished(history, hand)}", ""))
    return [*story, ("Stacks", "bold"), *_stacks(history, hand, names), ("", "")]


def _stacks(history: HandHistory, hand: Replay, names: list[str]) -> Iterator[_Line]:
    amount = history.rules.format
    width, digits = max(map(len, names)), len(amount(max(*history.stacks, *hand.stacks)))
    for seat, (start, end) in enumerate(zip(history.stacks, hand.stacks, strict=True)):
        player = f"{names[seat]:<{width}}  {history.position(seat):<13}"
        stack = f"{amount(start):>{digits}} to {amount(end):>{digits}}"
        if seat in history.unknown_stacks:
            stack = "not known".rjust(len(stack))
        change = f"  {amount(end - start, signed=True)}" * (end != start)
        yield f"  {player}  {stack}{change}", "bold" * (seat == history.hero)


def _styled(line: _Line) -> Text:
    words, style = printable(line[0]), line[1]
    if isinstance(style, str):
        return Text(words, style)
    before, cards, after = words.rpartition(format_cards(style, " ") or words)
    return Text(before) + coloured(style) + after if any(style) and cards else Text(words)
