"""The Drills page's questions and answers."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from archie.review.drills import Drills, Marked, Question
from archie.review.progress import Progress, Score
from archie.search.opponents import Table
from archie.web.dependencies import CardRoom, Hands, Heavy, Member
from archie.web.review import Move

router = APIRouter()


class Wanted(BaseModel):
    kind: str | None = None
    preset: str = "wsop"
    table: Table = "tough"


class DrillAttempt(Move):
    attempt: int = Field(ge=0, lt=2**31)
    winners: dict[str, list[int]] | None = None


@dataclass(frozen=True)
class DrillAsked:
    question: Question | None
    scores: dict[str, Score]


@dataclass(frozen=True)
class DrillAnswered:
    marked: Marked
    scores: dict[str, Score]


def _drills(who: Member, room: CardRoom, hands: Hands) -> Iterator[Drills]:
    with contextlib.closing(Progress(room.folder_of(who.player))) as progress:
        yield Drills(progress, hands, who.player)


OwnDrills = Annotated[Drills, Depends(_drills)]


@router.post("/api/drills/next")
async def ask(wanted: Wanted, drills: OwnDrills, heavy: Heavy) -> DrillAsked:
    def work() -> DrillAsked:
        question = drills.ask(wanted.kind, wanted.preset, table=wanted.table)
        return DrillAsked(question, drills.scores())

    return await heavy(work)


@router.post("/api/drills/{drill_id}/answer")
async def mark(
    drill_id: int, answer: DrillAttempt, drills: OwnDrills, heavy: Heavy
) -> DrillAnswered:
    def work() -> DrillAnswered:
        given = answer.action if answer.winners is None else answer.winners
        return DrillAnswered(drills.answer(drill_id, answer.attempt, given), drills.scores())

    return await heavy(work)
