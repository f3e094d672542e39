"""The Hands page: list, replay, import, export, enter, correct and delete hands."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field

from archie.errors import ArchieError
from archie.game.engine.state import MAX_SEATS
from archie.history import Filter, HandHistory, HandStore, Replay, entry, one_line, phh, telling
from archie.history.form import LiveHand, stakes_called
from archie.history.importing import Imported
from archie.history.listing import Listing, listing
from archie.history.notation import DEAL
from archie.history.one_line.offers import LineOffer
from archie.history.one_line.reading import MAX_LENGTH
from archie.history.selection import Choices, Order
from archie.review.hand import reviewable_seats
from archie.room.scene import Drawn, LogSection, draw_hand
from archie.web import results
from archie.web.dependencies import Asker, Hands, Heavy, Member, Recorder
from archie.web.downloads import download, download_hands

PAGE = 50

router = APIRouter()
router.include_router(results.router)

Only = Annotated[Filter, Depends()]


@dataclass(frozen=True)
class HandPage:
    total: int
    pages: int
    hands: list[Listing]
    choices: Choices


@dataclass(frozen=True)
class Frame:
    table: Drawn
    """Without its log."""
    step: int
    told: int
    """How many lines of the log have happened."""
    comments: list[str]


@dataclass(frozen=True)
class ReplayedHand:
    heading: list[str]
    players: list[str]
    hero: int | None
    frames: list[Frame]
    log: list[LogSection]
    ending: str | None
    """What the table cannot show: where an unfinished hand stops, or who was paid."""
    is_over: bool
    reviewable: bool
    older: int | None
    newer: int | None


@dataclass
class ImportReport(Imported):
    words: str = ""


@dataclass(frozen=True)
class EntryStep:
    table: Drawn
    positions: list[str]
    stakes: str
    stacks: list[str]
    may_straddle: bool
    told: list[str]
    """Each answer so far, in words."""
    turns: list[str]
    has_folded: bool
    """If so, the hero's result is known."""
    question: entry.Prompt | None
    summary: str | None
    """Once the hand is over."""


@dataclass(frozen=True)
class LineRead:
    line: str
    """As far as it is read, in the usual spelling."""
    parts: tuple[str, str, str]
    problem: str
    notes: list[str]
    offers: list[LineOffer]
    table: Drawn


@dataclass(frozen=True)
class SavedHand:
    id: int


@dataclass(frozen=True)
class Deleted:
    deleted: int


class Doomed(BaseModel):
    """These hands, or with no `ids` all that the filter lets through, if they are still `total`."""

    ids: list[int] | None = Field(None, max_length=10_000)
    total: int | None = None


class OneLine(BaseModel):
    line: str = Field(max_length=MAX_LENGTH)
    hand: LiveHand | None = None
    """The entry form, for what the line does not say."""


class LineInForm(OneLine):
    hand: LiveHand


class NewHero(BaseModel):
    seat: int = Field(ge=0, lt=MAX_SEATS)


@router.get("/api/hands")
def list_hands(
    who: Asker,
    hands: Hands,
    only: Only,
    page: Annotated[int, Query(ge=1, le=10**9)] = 1,
    order: Order = "newest",
) -> HandPage:
    total = hands.count(owner=who.player, only=only)
    rows = hands.recent(PAGE, PAGE * (page - 1), owner=who.player, only=only, order=order)
    return HandPage(
        total, -(-total // PAGE), [*map(listing, rows)], hands.choices(owner=who.player)
    )


@router.get("/api/hands.phhs")
def export_all(who: Asker, hands: Hands, only: Only) -> Response:
    ids = hands.ids(owner=who.player, only=only)
    return download_hands("archie-hands.phhs", hands.export(ids, owner=who.player))


@router.get("/api/hands/{hand_id:int}.phh")
def export_one(hand_id: int, who: Asker, hands: Hands) -> Response:
    text = phh.dumps(hands.exported(hand_id, owner=who.player))
    return download(f"archie-hand-{hand_id}.phh", text)


@router.get("/api/hands/{hand_id:int}")
def replay_hand(hand_id: int, who: Asker, hands: Hands) -> ReplayedHand:
    history = hands.get(hand_id, owner=who.player)
    hand, rules = history.replay(), history.rules
    heading = (rules.stakes, telling.house(rules), telling.place(history), telling.date(history))
    ending = None
    if not hand.is_over:
        ending = telling.unfinished(history, hand)
    elif hand.rake or not hand.settlement:
        ending = telling.summary(history, hand)
    older, newer = hands.neighbours(hand_id, owner=who.player)
    return ReplayedHand(
        heading=list(filter(None, heading)),
        players=[history.name(seat) for seat in range(hand.seats)],
        hero=history.hero,
        frames=list(_frames(history)),
        log=_draw(history, hand)["scene"]["log"],
        ending=ending,
        is_over=hand.is_over,
        reviewable=bool(reviewable_seats(history)),
        older=older,
        newer=newer,
    )


@router.delete("/api/hands/{hand_id:int}")
def delete_hand(hand_id: int, who: Member, hands: Hands) -> None:
    hands.delete(hand_id, owner=who.player)


@router.post("/api/hands/delete")
def delete_hands(doomed: Doomed, who: Member, hands: Hands, only: Only) -> Deleted:
    ids = hands.ids(owner=who.player, only=only) if doomed.ids is None else set(doomed.ids)
    if doomed.ids is None and len(ids) != doomed.total:
        raise ArchieError(f"there are now {len(ids):,} such hands, so none was deleted: look again")
    hands.delete(*ids, owner=who.player)
    return Deleted(len(ids))


@router.post("/api/hands/{hand_id:int}/hero")
def change_hero(hand_id: int, hero: NewHero, who: Member, hands: Hands) -> None:
    history = hands.get(hand_id, owner=who.player)
    seat = history.seat_of(hero.seat + 1)
    hands.replace(hand_id, entry.as_hero(history, seat), owner=who.player)


@router.get("/api/hands/{hand_id:int}/form")
def form_of(hand_id: int, who: Member, hands: Hands) -> LiveHand:
    return LiveHand.of(hands.get(hand_id, owner=who.player), hand_id)


@router.post("/api/hands/import")
async def import_file(
    request: Request,
    who: Recorder,
    hands: Hands,
    heavy: Heavy,
    name: str = "the file",
    me: str = "",
) -> ImportReport:
    data = await request.body()
    imported = await heavy(
        lambda: hands.add_all(phh.checked(phh.decode(data, name), name, me), owner=who.player)
    )
    return ImportReport(**dataclasses.asdict(imported), words=str(imported))


@router.post("/api/hands/entry")
def ask_next(live: LiveHand, who: Member, hands: Hands) -> EntryStep:
    history, hand, told, turns = live.write_down(_corrected(live, hands, who.player))
    rules = history.rules
    return EntryStep(
        table=_draw(history, hand),
        positions=[history.position(seat) for seat in range(hand.seats)],
        stakes=stakes_called(rules),
        stacks=list(map(rules.format, history.stacks)),
        may_straddle=history.opening.may_straddle is not None,
        told=told,
        turns=turns,
        has_folded=hand.has_folded(history.hero),
        question=entry.next_question(history, hand),
        summary=telling.summary(history, hand) if hand.is_over else None,
    )


@router.post("/api/hands/entry/resume")
def resume(live: LiveHand, who: Member, hands: Hands) -> LiveHand:
    """Give the answers that were taken back again, as far as they still fit."""
    table = live.table(_corrected(live, hands, who.player))
    answers, later = entry.still_fitting(table, live.answers, live.later)
    return live.model_copy(update={"answers": answers, "later": later})


@router.post("/api/hands/entry/line")
def read_line(typed: LineInForm, _: Member) -> LiveHand:
    return typed.hand.with_play(typed.hand.reading(typed.line).checked())


@router.post("/api/hands/line")
def line_so_far(typed: OneLine) -> LineRead:
    found = typed.hand.reading(typed.line) if typed.hand else one_line.reading(typed.line)
    history = found.history
    history = dataclasses.replace(history, names=tuple(one_line.seat_names(history)))
    table = _draw(history, history.replay())
    if (own := table["own"]) and len(held := one_line.hero_cards(history)) == 5:
        own["cards"] = [*map(str, sorted(held, reverse=True))]
    line = one_line.write(history)
    return LineRead(line, found.parts, found.cause, found.notes, found.offers, table)


@router.post("/api/hands")
def save_hand(live: LiveHand, who: Recorder, hands: Hands) -> SavedHand:
    history, hand, *_ = live.write_down(_corrected(live, hands, who.player))
    if live.id is not None and not hand.is_over and (live.later or live.rake):
        raise ArchieError("this would erase the later moves or the rake: keep the rest first")
    if live.id is None:
        return SavedHand(hands.add(history, owner=who.player, is_typed=True))
    hands.replace(live.id, history, owner=who.player)
    return SavedHand(live.id)


def _corrected(live: LiveHand, hands: HandStore, owner: str) -> HandHistory | None:
    return None if live.id is None else hands.get(live.id, owner=owner)


def _frames(history: HandHistory) -> Iterator[Frame]:
    """The table before each move and each round of replacements, and at the end."""
    hand, dealing = history.start(), True
    comments: list[str] = []

    def frame(step: int) -> Frame:
        table = _draw(history, hand)
        told = sum(len(section["lines"]) for section in table["scene"].pop("log"))
        return Frame(table, step, told, comments)

    for index, step in enumerate(history.walk(hand)):
        if step.verb and not (dealing and step.verb == DEAL):
            yield frame(index)
            comments = []
        dealing = step.verb == DEAL if step.verb else dealing
        comments += filter(None, [telling.remark(step)])
    history.finish(hand)
    yield frame(len(history.actions))


def _draw(history: HandHistory, hand: Replay) -> Drawn:
    """The table as the hero saw it, and any other cards that the history names."""
    drawn = draw_hand(hand, history.hero, [history.name(seat) for seat in range(hand.seats)])
    for seat, chair in enumerate(drawn["scene"]["chairs"]):
        assert chair is not None
        if chair["cards"] and not any(chair["cards"]):
            chair["cards"] = [str(card) if card else None for card in hand.holding(seat)]
        if chair["name"] == "Under the gun":
            chair["name"] = "UTG"
        if hand.owed:
            chair["acting"] = False
        if hand.is_over and not hand.settlement and (won := hand.takings[seat]):
            chair["won"], chair["said"] = [("pot", won)], None
    if own := drawn["own"]:
        own["turn"] = None
        own["cards"] = [*own["cards"], *[None] * hand.holding(own["chair"]).count(None)]
    return drawn
