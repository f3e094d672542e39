"""The lesson's pages, and the answers to them. The browser keeps the progress."""

from fastapi import APIRouter

from archie.explorer import lesson
from archie.web.dependencies import Heavy

router = APIRouter(prefix="/api/lesson")


@router.get("")
async def chapters() -> list[lesson.Chapter]:
    return list(lesson.CHAPTERS)


@router.get("/figures/{number}")
async def figures(number: int, heavy: Heavy) -> list[lesson.MatchupFigures]:
    return await heavy(lesson.figures, number)
