"""The Hands and Results pages: list, replay, import, export and enter hands."""

import dataclasses
import datetime
from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from archie.cards.notation import format_cards
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules, stakes_of
from archie.history import HandHistory, HistoryError, Replay, entry, phh, telling
from archie.history.fields import MAX_ACTIONS
from archie.history.notation import DEAL
from archie.history.results import results
from archie.review.hand import reviewable_seats
from archie.room.scene import Json, scene
from archie.web.dependencies import Asker, Hands, Heavy, Host
from archie.web.downloads import download, download_hands

PAGE = 50
TO_REVIEW = 20
DEEP_STACK = 100
"""In big blinds."""

router = APIRouter(prefix="/api")

_Name = Annotated[str, Field(max_length=80)]


class LiveHand(BaseModel):
    """A hand as far as its player has entered it."""

    rules: dict[str, Any]
    stacks: list[int | None] = Field(min_length=2, max_length=MAX_SEATS)
    """None for a stack that was too deep to matter."""
    hero: int = Field(ge=0)
    names: list[_Name] = []
    dead_small_blind: bool = False
    posters: list[int] = []
    carried_in: int = 0
    venue: _Name = ""
    date: datetime.date | None = None
    answers: list[Annotated[str, Field(max_length=500)]] = Field([], max_length=MAX_ACTIONS // 2)

    def write_down(self) -> tuple[HandHistory, Replay]:
        seats = range(len(self.stacks))
        if self.hero not in seats or len(self.names) not in (0, len(seats)):
            raise HistoryError(f"your seat and the names must fit a table of {len(seats)}")
        details: dict[str, Any] = {"venue": self.venue.strip()} if self.venue.strip() else {}
        if date := self.date:
            details |= {"year": date.year, "month": date.month, "day": date.day}
        rules = Rules.from_dict(self.rules)
        deep = DEEP_STACK * rules.big_blind
        table = HandHistory(
            rules=rules,
            stacks=tuple(deep if chips is None else chips for chips in self.stacks),
            actions=(),
            hero=self.hero,
            dead_small_blind=self.dead_small_blind,
            posters=tuple(sorted(set(self.posters))),
            carried_in=self.carried_in,
            details=details,
        )
        return entry.write_down(entry.with_names(table, self.names), self.answers)


@router.get("/hands")
def list_hands(who: Asker, hands: Hands, page: Annotated[int, Query(ge=1, le=10**9)] = 1) -> Json:
    total = hands.count(owner=who.player)
    rows = hands.recent(PAGE, PAGE * (page - 1), owner=who.player)
    return {"total": total, "pages": -(-total // PAGE), "hands": list(map(telling.listing, rows))}


@router.get("/hands.phhs")
def export_all(who: Asker, hands: Hands) -> Response:
    return download_hands("archie-hands.phhs", hands.export(owner=who.player))


@router.get("/hands/{hand_id:int}.phh")
def export_one(hand_id: int, who: Asker, hands: Hands) -> Response:
    text = phh.dumps(hands.get(hand_id, owner=who.player))
    return download(f"archie-hand-{hand_id}.phh", text)


@router.get("/hands/{hand_id:int}")
def replay_hand(hand_id: int, who: Asker, hands: Hands) -> Json:
    history = hands.get(hand_id, owner=who.player)
    frames = list(_frames(history))
    log = frames[-1]["scene"]["log"]
    for frame in frames:
        frame["told"] = sum(len(section["lines"]) for section in frame["scene"].pop("log"))
    hand = history.replay()
    older, newer = hands.neighbours(hand_id, owner=who.player)
    return telling.heading(history) | {
        "frames": frames,
        "log": log,
        "waiting_for": None if hand.is_over else telling.waiting_for(history, hand),
        "reviewable": bool(reviewable_seats(history)),
        "older": older,
        "newer": newer,
    }


@router.delete("/hands/{hand_id:int}")
def delete_hand(hand_id: int, who: Host, hands: Hands) -> None:
    hands.delete(hand_id, owner=who.player)


@router.post("/hands/import")
async def import_file(
    request: Request, who: Host, hands: Hands, heavy: Heavy, name: str = "the file", me: str = ""
) -> Json:
    data = await request.body()
    imported = await heavy(
        lambda: hands.add_all(phh.checked(phh.decode(data, name), name, me), owner=who.player)
    )
    return imported._asdict() | {"words": str(imported)}


@router.get("/hands/stakes")
async def read_stakes(text: str) -> dict[str, int]:
    return stakes_of(text)


@router.post("/hands/entry")
def ask_next(live: LiveHand, _: Host) -> Json:
    history, hand = live.write_down()
    answer = _scene(history, hand) | {
        "positions": [history.position(seat) for seat in range(hand.seats)],
        "stakes": f"{history.rules.small_bet}/{history.rules.big_bet}",
        "stacks": history.stacks,
        "answered": len(live.answers),
        "question": None,
    }
    if question := entry.next_question(history, hand):
        answer["question"] = dataclasses.asdict(question) | {
            "held": format_cards(question.held, " ").split(),
            "ruled_out": list(map(str, question.ruled_out)),
        }
    return answer


@router.post("/hands")
def save_hand(live: LiveHand, who: Host, hands: Hands) -> Json:
    return {"id": hands.add(live.write_down()[0], owner=who.player)}


@router.get("/results")
def my_results(who: Asker, hands: Hands) -> Json:
    found = results(hands, owner=who.player)
    return dataclasses.asdict(found) | {"to_review": hands.unreviewed(TO_REVIEW, owner=who.player)}


def _frames(history: HandHistory) -> Iterator[Json]:
    """The table before each move and each round of replacements, and at the end."""
    hand, dealing = history.start(), True
    comments: list[str] = []
    for index, step in enumerate(history.walk(hand)):
        if step.verb and not (dealing and step.verb == DEAL):
            yield _scene(history, hand) | {"step": index, "comments": comments}
            comments = []
        dealing = step.verb == DEAL if step.verb else dealing
        comments += filter(None, [step.comment])
    history.finish(hand)
    yield _scene(history, hand) | {"step": len(history.actions), "comments": comments}


def _scene(history: HandHistory, hand: Replay) -> Json:
    """The table as the hero saw it, and any other cards that the history names."""
    drawn = scene(hand, history.hero, [history.name(seat) for seat in range(hand.seats)])
    for seat, chair in enumerate(drawn["scene"]["chairs"]):
        held = hand.holding(seat)
        if chair["cards"] and not any(chair["cards"]):
            chair["cards"] = [str(card) for card in sorted(hand.cards(seat), reverse=True)]
            chair["cards"] += [None] * held.count(None)
        if hand.owed:
            chair["acting"] = False
    if own := drawn["own"]:
        own["turn"] = None
        own["cards"] = [*own["cards"], *[None] * hand.holding(own["chair"]).count(None)]
    return drawn
