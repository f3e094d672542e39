"""The lesson's steps, and the answers to them. The browser keeps the progress."""

from fastapi import APIRouter
from pydantic import BaseModel

from archie.explorer import lesson
from archie.web.dependencies import Heavy

router = APIRouter(prefix="/api/lesson")


class Tapped(BaseModel):
    picks: set[int]


@router.get("")
async def steps() -> list[lesson.Step]:
    return list(lesson.STEPS.values())


@router.post("/exercises/{step_id}")
def mark(step_id: str, tapped: Tapped) -> lesson.Marking:
    return lesson.mark(step_id, tapped.picks)


@router.get("/hands/{step_id}")
async def grade(step_id: str, heavy: Heavy) -> lesson.Grading:
    return await heavy(lesson.grade, step_id)
