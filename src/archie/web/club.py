"""The club: joining it, running it, and what a person keeps in it."""

import contextlib
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request
from pydantic import BaseModel

from archie.history.results import Winnings, results
from archie.review.progress import Progress
from archie.room import devices, door
from archie.room.commands import Visitor
from archie.room.room import Room
from archie.room.settings import TableError
from archie.web.dependencies import (
    Asker,
    CardRoom,
    Hands,
    Host,
    Member,
    Signer,
    barred_from_study,
    may_study,
)
from archie.web.links import SharedLink, shared_link
from archie.web.visitors import LINK_MINUTES

router = APIRouter(prefix="/api")

_Text = Annotated[str, Body(embed=True)]
_On = Annotated[bool, Body(embed=True)]


@dataclass(frozen=True, slots=True)
class Me:
    host: bool
    member: bool
    """True for the host too."""
    name: str | None
    """In the club. The host has none."""
    study: bool
    """Whether Study, Charts and the explorer belong in this person's menu."""
    barred: str | None
    """Why they may not be used just now."""
    request: str | None
    """The code under which this device waits for the host's leave."""


@dataclass(frozen=True, slots=True)
class MyProgress:
    winnings: Winnings
    answers: int
    correct: int
    learning: int


@dataclass(frozen=True, slots=True)
class ListedMember:
    name: str
    joined: float


@dataclass(frozen=True, slots=True)
class ClubPage:
    members: list[ListedMember]
    requests: list[tuple[str, str]]
    """The codes and words of the devices that wait for an answer."""
    members_host: bool
    guests_study: bool
    masters_moves: int
    missed_moves: int
    """Of those, how many the expert made because the server was busy."""


class Arrival(BaseModel):
    invitation: str
    name: str

    def check(self, who: Visitor, room: Room) -> None:
        check_invitation(self.invitation, room)
        if room.club.has(who.player):
            raise TableError("this browser is already in the club")


class DeviceAnswer(BaseModel):
    code: str
    yes: bool


def check_invitation(text: str, room: Room) -> None:
    if not room.club.is_invitation(text):
        raise HTTPException(403, "this is not the club's link, or no longer: ask the host for it")


@router.get("/me")
async def me(who: Asker, room: CardRoom) -> Me:
    club, member = room.club, room.club.members.get(who.player)
    return Me(
        host=who.is_host,
        member=club.has(who.player),
        name=member.name if member else None,
        study=may_study(who, room),
        barred=await barred_from_study(who, room),
        request=next((r.code for r in club.device_requests if r.asker == who.player), None),
    )


@router.get("/me/progress")
def progress(who: Member, room: CardRoom, hands: Hands) -> MyProgress:
    with contextlib.closing(Progress(room.folder_of(who.player))) as drills:
        scores = drills.scores().values()
    return MyProgress(
        winnings=results(hands, owner=who.player).total,
        answers=sum(score.answers for score in scores),
        correct=sum(score.correct for score in scores),
        learning=sum(score.learning for score in scores),
    )


@router.post("/me/name")
async def rename(name: _Text, who: Member, room: CardRoom) -> None:
    await room.club.admit(_not_the_host(who), name)


@router.post("/me/link")
async def personal_link(
    request: Request, who: Asker, passes: Signer, address: _Text = "", table: _Text = ""
) -> SharedLink:
    """It signs another device in as this person, and leads to the `table` if there is one."""
    path = f"{f'/t/{table}' if table else ''}/me/{passes.personal_token(who)}"
    return await shared_link(request, address, path, LINK_MINUTES)


@router.post("/me/forget")
async def forget(who: Asker, room: CardRoom) -> None:
    await door.forget(room, _not_the_host(who))


@router.post("/club/join")
async def join(arrival: Arrival, who: Asker, room: CardRoom) -> None:
    arrival.check(who, room)
    await room.club.admit(who.player, arrival.name)


@router.post("/club/return")
async def ask_to_return(arrival: Arrival, who: Asker, room: CardRoom) -> None:
    """A member asks the host to let this device take the place of one that is lost."""
    arrival.check(who, room)
    await devices.ask(room, who.player, arrival.name)


@router.get("/club")
async def club_page(_: Host, room: CardRoom) -> ClubPage:
    club, thinkers = room.club, room.house.thinkers
    return ClubPage(
        members=[ListedMember(*member) for member in club.members.values()],
        requests=[(request.code, request.words) for request in club.device_requests],
        members_host=club.allows("members_host"),
        guests_study=club.allows("guests_study"),
        masters_moves=thinkers.moves,
        missed_moves=thinkers.missed,
    )


@router.get("/club/invitation")
async def invitation(request: Request, _: Host, room: CardRoom, address: str = "") -> SharedLink:
    return await shared_link(request, address, f"/join/{room.club.invitation}")


@router.post("/club/replace-invitation")
async def replace_invitation(_: Host, room: CardRoom) -> None:
    await room.club.replace_invitation()


@router.post("/club/answer")
async def answer(given: DeviceAnswer, _: Host, room: CardRoom) -> None:
    await devices.answer(room, given.code, given.yes)


@router.post("/club/members-host")
async def let_members_host(on: _On, _: Host, room: CardRoom) -> None:
    await room.club.allow("members_host", on)


@router.post("/tables/guests-study")
async def let_guests_study(on: _On, _: Host, room: CardRoom) -> None:
    await room.club.allow("guests_study", on)


@router.post("/club/remove")
async def remove(name: _Text, _: Host, room: CardRoom) -> None:
    if (person := room.club.named(name)) is None:
        raise TableError(f"nobody in the club is called {name}")
    await door.remove(room, person)


def _not_the_host(who: Visitor) -> str:
    if who.is_host:
        raise TableError("that is for members and guests, not the host")
    return who.player
