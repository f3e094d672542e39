"""The Drills page's questions and answers."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from archie.review.drills import Drills
from archie.review.progress import Progress
from archie.web.dependencies import DataFolder, Hands, Heavy
from archie.web.review import Move

router = APIRouter()


class Wanted(BaseModel):
    kind: str | None = None
    preset: str = "wsop"


class Answer(Move):
    attempt: int = Field(ge=0, lt=2**31)
    winners: dict[str, list[int]] | None = None


def _drills(folder: DataFolder, hands: Hands) -> Iterator[Drills]:
    with contextlib.closing(Progress(folder)) as progress:
        yield Drills(progress, hands)


HostsDrills = Annotated[Drills, Depends(_drills)]


@router.post("/api/drills/next")
async def ask(wanted: Wanted, drills: HostsDrills, heavy: Heavy) -> dict[str, Any]:
    def work() -> dict[str, Any]:
        return {"question": drills.ask(wanted.kind, wanted.preset), "scores": drills.scores()}

    return await heavy(work)


@router.post("/api/drills/{drill_id}/answer")
async def mark(drill_id: int, answer: Answer, drills: HostsDrills, heavy: Heavy) -> dict[str, Any]:
    def work() -> dict[str, Any]:
        given = answer.action if answer.winners is None else answer.winners
        return {"marked": drills.answer(drill_id, answer.attempt, given), "scores": drills.scores()}

    return await heavy(work)
