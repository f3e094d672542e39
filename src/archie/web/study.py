"""The Study page's questions: what to keep, who is ahead, and who wins a showdown."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from archie.cards.notation import format_cards
from archie.game.referee import EVEN_POT, parse_seats, settle
from archie.game.rules import Rules
from archie.game.verdict import verdict
from archie.parallel import cores
from archie.study.advice import advise
from archie.study.equities import equity
from archie.study.ranges.parsing import MAX_LENGTH
from archie.web.dependencies import Heavy

router = APIRouter(prefix="/api/study")

Typed = Annotated[str, Field(max_length=MAX_LENGTH)]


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


class ShowdownQuestion(StudyRequest):
    paid: list[int] | None = None
    pot: int | None = None


@router.post("/draw")
async def draw_advice(question: SpotQuestion, heavy: Heavy) -> dict[str, Any]:
    hand, *opponents = question.hands
    return await heavy(lambda: advise(hand, opponents, **question.settings()).to_dict())


@router.post("/equity")
async def equities(question: SpotQuestion, heavy: Heavy) -> dict[str, Any]:
    return await heavy(lambda: equity(*question.hands, **question.settings()).to_dict())


@router.post("/referee")
def referee(question: ShowdownQuestion) -> dict[str, Any]:
    rules, hands = Rules.from_dict(question.rules), parse_seats(question.hands)
    chips = question.paid is not None or question.pot is not None
    settlement = settle(rules, hands, question.paid, pot=(question.pot or 0) if chips else EVEN_POT)
    return {
        "hands": [format_cards(hand) for hand in hands if hand],
        "verdict": verdict(settlement, rules, chips=chips).to_dict(),
    }
