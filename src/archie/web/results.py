"""The Results page, and the reviews that fill it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI
from pydantic import BaseModel

from archie.history import Filter
from archie.history.results import Results, results
from archie.history.selection import Choices
from archie.review.background import Reviewer
from archie.web.dependencies import Asker, Hands, Host, shared


@contextlib.asynccontextmanager
async def _reviewing(app: FastAPI) -> AsyncIterator[None]:
    app.state.reviewer = Reviewer(app.state.hands, app.state.room.house.thinkers.is_crowded)
    task = asyncio.create_task(app.state.reviewer.run())
    yield
    task.cancel()
    await asyncio.wait([task])


router = APIRouter(lifespan=_reviewing)

Reviews = Annotated[Reviewer, shared("reviewer")]


@dataclass(frozen=True)
class ResultsPage(Results):
    choices: Choices
    reviews_paused: bool


class Pause(BaseModel):
    paused: bool


@router.get("/api/results")
def my_results(
    who: Asker, hands: Hands, reviews: Reviews, only: Annotated[Filter, Depends()]
) -> ResultsPage:
    found, choices = results(hands, owner=who.player, only=only), hands.choices(owner=who.player)
    return ResultsPage(**vars(found), choices=choices, reviews_paused=reviews.is_paused)


@router.post("/api/results/reviews")
async def pause_reviews(pause: Pause, _: Host, reviews: Reviews) -> None:
    reviews.is_paused = pause.paused
