"""The Study page's questions: what to keep, who is ahead, and who wins a showdown.

Each box of a form is read alone, so that an error can name it as the page labels it.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from archie.cards.notation import Card, Cards, format_cards, parse_cards, parse_hand
from archie.errors import NotationError
from archie.game.amounts import decimals_for
from archie.game.referee import EVEN_POT, parse_seats, settle
from archie.game.rules import Rules
from archie.game.verdict import Verdict, verdict
from archie.parallel import cores
from archie.study.advice import Advice, advise
from archie.study.equities import Equities, equity
from archie.study.ranges.parsing import MAX_LENGTH
from archie.study.spots import read_spot
from archie.web.dependencies import Heavy

router = APIRouter(prefix="/api/study")

Typed = Annotated[str, Field(max_length=MAX_LENGTH)]
Amount = Annotated[str, Field(max_length=40, coerce_numbers_to_str=True)]


class StudyRequest(BaseModel):
    hands: list[Typed] = Field(min_length=1, max_length=20)
    rules: dict[str, Any] = {}


class SpotQuestion(StudyRequest):
    draws: int = 3
    dead: Typed = ""

    def settings(self) -> dict[str, Any]:
        """A fixed seed lets a link show the same figures again. One core is left for the games."""
        rules, threads = Rules.from_dict(self.rules), max(cores() - 1, 1)
        return {
            "draws": self.draws,
            "dead": self.dead,
            "rules": rules,
            "seed": 1,
            "threads": threads,
        }

    @contextlib.contextmanager
    def blaming(self, boxes: dict[str, str]) -> Iterator[None]:
        """If the spot cannot be read, find the box that is at fault."""
        try:
            yield
        except NotationError:
            for label, text in boxes.items():
                with _box(label, text, "pick its cards, or type a range such as 99+"):
                    read_spot([text, "any"], Rules.from_dict(self.rules), self.draws, "")
            with _box("the dead cards", self.dead):
                dead = {"the dead cards": parse_cards(self.dead)}
            _require_distinct({label: _known(text) for label, text in boxes.items()} | dead)
            raise


class ShowdownQuestion(StudyRequest):
    paid: list[Amount] | None = Field(None, max_length=20)
    pot: Amount | None = None


@dataclass(frozen=True)
class Ruling:
    hands: list[str]
    """Those that were shown."""
    verdict: Verdict


@router.post("/draw")
async def draw_advice(question: SpotQuestion, heavy: Heavy) -> Advice:
    hand, *others = question.hands
    opponents = {f"opponent {n}": text.strip() or "typical" for n, text in enumerate(others, 1)}
    with _box("your hand", hand, "pick five cards"):
        parse_hand(hand)

    def answer() -> Advice:
        with question.blaming({"your hand": hand} | opponents):
            return advise(hand, list(opponents.values()), **question.settings())

    return await heavy(answer)


@router.post("/equity")
async def equities(question: SpotQuestion, heavy: Heavy) -> Equities:
    def answer() -> Equities:
        with question.blaming({f"player {n}": text for n, text in enumerate(question.hands, 1)}):
            return equity(*question.hands, **question.settings())

    return await heavy(answer)


@router.post("/referee")
def referee(question: ShowdownQuestion) -> Ruling:
    seats = {f"seat {n}": _shown(f"seat {n}", text) for n, text in enumerate(question.hands, 1)}
    _require_distinct({label: hand or () for label, hand in seats.items()})
    rules = Rules.from_dict(question.rules)
    if decimals := decimals_for(question.pot, *(question.paid or ())):
        rules = rules.amended({"decimals": decimals})
    paid, pot = None, EVEN_POT
    if question.paid is not None:
        paid = [_paid(rules, n, amount) for n, amount in enumerate(question.paid, 1)]
    if chips := paid is not None or question.pot is not None:
        pot = rules.parse(question.pot or 0, "the pot" if paid is None else "the dead money")
    settlement = settle(rules, list(seats.values()), paid, pot=pot)
    shown = [format_cards(hand) for hand in seats.values() if hand]
    return Ruling(shown, verdict(settlement, rules, chips=chips))


def _shown(label: str, text: str) -> Cards | None:
    with contextlib.suppress(NotationError):
        if parse_seats([text]) == [None]:
            return None
    with _box(label, text, "pick its five cards, or fold it"):
        return parse_hand(text)


def _paid(rules: Rules, seat: int, amount: str) -> int:
    if not amount.strip():
        raise NotationError(f"say what seat {seat} put in, even if it is 0")
    return rules.parse(amount, f"what seat {seat} put in")


@contextlib.contextmanager
def _box(label: str, text: str, needs: str = "") -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        message = f"{label}: {error}" if text.strip() else f"{label} is empty: {needs}"
        raise NotationError(message) from None


def _known(text: str) -> Cards:
    """The cards of a box that holds nothing else, but for how the player draws."""
    try:
        return parse_cards(text.rpartition(":")[2].rstrip("xX "))
    except NotationError:
        return ()


def _require_distinct(boxes: dict[str, Cards]) -> None:
    seen: dict[Card, str] = {}
    for label, cards in boxes.items():
        for card in cards:
            if seen.setdefault(card, label) != label:
                raise NotationError(f"{card} appears twice, in {seen[card]} and {label}") from None
