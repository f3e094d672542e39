"""`archie review`: price each decision of a played hand."""

from collections.abc import Sized
from pathlib import Path

from rich.text import Text

from archie.cards.notation import parse_cards
from archie.cli.options import Data, Json
from archie.cli.output import coloured, out, print_json, printable, progress
from archie.errors import ArchieError
from archie.game.amounts import format_amount
from archie.history import HandHistory, HandStore, phh
from archie.review import Review, review_hand, review_stored
from archie.review.hand import Reviewed, Skipped
from archie.review.options import Option
from archie.search.opponents import Table

MAX_HANDS = 1000

_STYLES = {"inaccuracy": "yellow", "mistake": "bold dark_orange", "blunder": "bold red"}


def review(
    file: str | None = None,
    /,
    *,
    player: str | None = None,
    hand: int | None = None,
    table: Table = "tough",
    data: Data = None,
    json: Json = False,
) -> None:
    """Price each decision of a played hand, from what the player knew at the time.

    For example: archie review friday.phh --player Ann

    Parameters
    ----------
    file
        A .phh or .phhs file, or the id of a stored hand. Otherwise your latest hand.
    player
        Whom to review, by name or as p1, p2... Otherwise the history's own player.
    hand
        Only this hand of the file, counting from 1.
    table
        Whom to price the moves against. Only a review for a tough table is recorded.
    """
    if file is None or (file.isdecimal() and not Path(file).exists()):
        if hand is not None:
            raise ArchieError("--hand picks from a file; for a stored hand, give its id alone")
        reviews = dict([_stored(file, player, data, table)])
    else:
        reviews = _from_file(file, player, hand, table)
    if json:
        print_json({"hands": [{"hand": number} | vars(found) for number, found in reviews.items()]})
    else:
        print_reviews(reviews)


def print_reviews(reviews: dict[int, Review]) -> None:
    for number, found in reviews.items():
        _print_review(number, found)
    for notice in dict.fromkeys(found.notice for found in reviews.values() if found.notice):
        out.print(notice, style="yellow", soft_wrap=True)
    out.print("Costs are against the strategy's own play. ± is a 95% interval.", style="dim")


def _stored(
    wanted: str | None, player: str | None, data: Path | None, table: Table
) -> tuple[int, Review]:
    with HandStore(data) as store:
        ids = [int(wanted[:20])] if wanted else [stored.id for stored in store.recent(1)]
        if not ids:
            raise ArchieError("no hand is stored yet: play one, or name a .phh file")
        return ids[0], review_stored(store, ids[0], _seat(store.get(ids[0]), player), table=table)


def _from_file(file: str, player: str | None, hand: int | None, table: Table) -> dict[int, Review]:
    histories = dict(enumerate(phh.load(file), 1))
    if hand is not None:
        if hand not in histories:
            raise ArchieError(f"{file} has hands 1 to {len(histories)}, not {hand}")
        histories = {hand: histories[hand]}
    if len(histories) > MAX_HANDS:
        raise ArchieError(f"{file} has over {MAX_HANDS:,} hands: pick one with --hand, or split it")
    reviews = {}
    with progress("Reviewing", len(histories)) as report:
        for number, history in histories.items():
            try:
                reviews[number] = review_hand(history, _seat(history, player), table=table)
            except ArchieError as error:
                advice = "; give --player" if player is None and history.hero is None else ""
                raise ArchieError(f"{file}, hand {number}: {error}{advice}") from None
            report(len(reviews))
    return reviews


def _seat(history: HandHistory, player: str | None) -> int | None:
    return None if player is None else history.seat_of(player)


def _print_review(number: int, found: Review) -> None:
    big_bet = format_amount(found.big_bet, found.decimals)
    title = f"Hand {number}, {printable(found.name)}, at a {found.table} table."
    out.print(f"{title} A big bet is {big_bet}.", style="bold")
    decisions: list[Reviewed | Skipped] = [*found.decisions, *found.skipped]
    for decision in sorted(decisions, key=lambda either: either.step):
        if isinstance(decision, Skipped):
            why = f"  {decision.move}. Not priced, because a card in the hand is not known."
            heading = (f"\n{decision.stage.capitalize()}", "bold")
            out.print(Text.assemble(heading, (why, "yellow")), soft_wrap=True)
        else:
            _print_decision(decision)
    out.print(f"\n{_summary(found)}\n", style="bold")


def _summary(found: Review) -> str:
    def count(things: Sized, noun: str) -> str:
        return f"{len(things)} {noun}{'s' * (len(things) != 1)}"

    skipped = f"{count(found.skipped, 'decision')} not priced." if found.skipped else ""
    if found.mistakes:
        cost = f"{found.cost:.2f} ± {found.error:.2f} big bets"
        return f"{count(found.mistakes, 'mistake')}: {cost}. {skipped}".rstrip()
    if found.decisions:
        return (
            f"{count(found.decisions, 'sound decision')}. {skipped}" if skipped else "No mistakes."
        )
    return skipped or "No decisions to review."


def _print_decision(decision: Reviewed) -> None:
    spot, judged = decision.spot, decision.judgement
    assert judged.played is not None
    pot = format_amount(spot.pot, spot.decimals)
    title = (f"\n{spot.stage.capitalize()}  ", "bold")
    out.print(Text.assemble(title, coloured(parse_cards(spot.cards)), f"  pot {pot}"))
    for name, text in (("Master", Text(str(judged.advice))), ("Played", _played(judged.played))):
        out.print(Text.assemble(f"  {name}  ", text), soft_wrap=True)


def _played(option: Option) -> Text:
    cost = f", costs {option.cost:.2f} ± {option.error:.2f}" * (option.cost > 0)
    return Text.assemble(
        f"{option.label}. ", (option.verdict + cost, _STYLES.get(option.grade, "green"))
    )
