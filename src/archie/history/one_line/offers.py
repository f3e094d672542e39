"""What may come next in a line, so that a player can go on by tapping."""

from dataclasses import dataclass, field

from archie.game.sizes import bet_sizes
from archie.history.notation import DEAL
from archie.history.one_line.moves import Moves
from archie.history.one_line.table import plain_amount


@dataclass(frozen=True)
class LineOffer:
    label: str
    line: str
    """The whole line with it. With a `count`, cards are still to be added."""
    count: int = 0
    """How many cards to pick, or with `among` at most how many."""
    among: list[str] = field(default_factory=list)
    ruled_out: list[str] = field(default_factory=list)


def offers(moves: Moves, hero: int | None, line: str) -> list[LineOffer]:
    hand, found = moves.hand, list[LineOffer]()
    is_new_street = not moves.draws if hand.drawing else hand.round and moves.steps[-1].verb == DEAL
    start = (
        line + " " if line.endswith(("/", "|", ".")) else line + (" / " if is_new_street else ", ")
    )
    start = start if line else ""

    def offer(seat: int, verb: str, rest: str = "", count: int = 0, *, among: bool = False) -> None:
        words = f"I {verb}{rest}" if seat == hero else f"{moves.names[seat]} {verb}s{rest}"
        held = list(map(str, moves.cards(seat)))
        is_hidden = count and not among and None in hand.holding(seat)
        out = {*map(str, hand.ruled_out(seat))} - {*held} if is_hidden else set()
        out.update(held if 0 < count < 5 else ())
        label = words + "…" * bool(count)
        found.append(
            LineOffer(label, start + words + " " * bool(count), count, held * among, sorted(out))
        )

    if hero in moves.live and hero is not None and not hand.is_over and not moves.draws:
        missing = 5 - len(moves.cards(hero))
        caught = hand.draw_counts(hero)[-1:] == (missing,)
        if (
            missing
            and not hand.view(None).shown[hero]
            and (hand.to_act is not None or hero in hand.to_show)
        ):
            offer(hero, "get" if caught else "have", count=missing if caught else 5)
    if hand.drawing:
        seat = (moves.undeclared or moves.live)[0]
        offer(seat, "stand", " pat")
        if len(moves.cards(seat)) == 5:
            offer(seat, "throw", count=5, among=True)
        for count in range(1, 6 - len(moves.cards(seat))):
            offer(seat, "draw", f" {count}")
    elif (bettor := hand.to_act) is not None:
        view, amount = hand.view(None), plain_amount(hand.rules)
        if hand.to_call:
            offer(bettor, "fold")
        if hand.can_call:
            offer(bettor, "call" if hand.to_call else "check")
        price, all_in = (
            view.wagers[bettor] + hand.to_call,
            view.wagers[bettor] + view.stacks[bettor],
        )
        sizes = bet_sizes(price, view.pot + hand.to_call, *hand.raise_range or (0, 0), all_in)
        for size in sizes:
            total = f"{' to' * bool(price)} {amount(size.amount)}" * (
                hand.rules.betting != "fixed-limit"
            )
            offer(bettor, "raise" if price else "bet", total)
    for seat in hand.to_show[:1]:
        offer(seat, "show", count=5 * (len(moves.cards(seat)) < 5))
        offer(seat, "muck")
    return found


def seat_offers(moves: Moves, line: str) -> list[LineOffer]:
    return [
        LineOffer(f"I'm {name}", f"I'm {name}" + f", {line}" * bool(line)) for name in moves.names
    ]
