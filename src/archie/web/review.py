"""The Review page's questions: what each decision cost, and whether a retry does better."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from archie.errors import ArchieError
from archie.game.actions import Action
from archie.game.engine.state import FOLD, MAX_SEATS
from archie.game.rules import MAX_CHIPS
from archie.review import Judgement, Review, judge, review_stored
from archie.review.hand import reviewable_seats
from archie.review.words import action_from
from archie.search.opponents import Table
from archie.web.dependencies import Asker, Hands, Heavy

router = APIRouter()


class Move(BaseModel):
    """As an option of a review gives it."""

    bet: int | None = Field(None, ge=FOLD, le=MAX_CHIPS)
    discard: list[str] | None = Field(None, max_length=5)

    @property
    def action(self) -> Action:
        return action_from(self.bet, self.discard)


class Whose(BaseModel):
    seat: int | None = Field(None, ge=0, lt=MAX_SEATS)
    table: Table = "tough"


class Retry(Move, Whose):
    decision: int = Field(ge=0)


class LatestHand(BaseModel):
    id: int | None


@router.get("/api/review/latest")
def latest(who: Asker, hands: Hands) -> LatestHand:
    return LatestHand(id=next((hand.id for hand in hands.recent(1, owner=who.player)), None))


@router.get("/api/review/{hand_id}/players")
def players(hand_id: int, who: Asker, hands: Hands) -> list[tuple[int, str]]:
    """Whom a review can be of, for an imported hand that names no hero."""
    history = hands.get(hand_id, owner=who.player)
    return [(seat, history.name(seat)) for seat in reviewable_seats(history)]


@router.post("/api/review/{hand_id}")
async def review(hand_id: int, whose: Whose, who: Asker, hands: Hands, heavy: Heavy) -> Review:
    return await heavy(
        review_stored, hands, hand_id, whose.seat, owner=who.player, table=whose.table
    )


@router.post("/api/review/{hand_id}/retry")
async def retry(hand_id: int, move: Retry, who: Asker, hands: Hands, heavy: Heavy) -> Judgement:
    def weigh() -> Judgement:
        decisions = hands.get(hand_id, owner=who.player).decisions(move.seat)
        if move.decision >= len(decisions):
            raise ArchieError(f"the hand has {len(decisions)} decisions")
        return judge(decisions[move.decision].view, move.action, table=move.table)

    return await heavy(weigh)
