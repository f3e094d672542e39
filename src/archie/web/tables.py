"""Making and listing tables, and what a table's page asks for besides its updates."""

import asyncio
import re
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict

from archie.game.amounts import parse_amount
from archie.game.rule_sheet import title
from archie.game.rules import Rules
from archie.history import LOCAL
from archie.review import coach
from archie.room import corrections, door, ledger, season
from archie.room.commands import AddBots, Sit, Switch, TableCommand, Visitor
from archie.room.dealer import Dealer
from archie.room.floor import BOT_NAMES, HOME_GAME, HOME_GAME_STYLES
from archie.room.room import Room
from archie.room.settings import (
    USUAL_SEASON,
    Amount,
    Settings,
    TableError,
    TypedTerms,
    plain_name,
    usual_stack,
)
from archie.room.storage import Listed
from archie.room.tournament import Tournament
from archie.search import opponents
from archie.web.dependencies import (
    Asker,
    CardRoom,
    Hands,
    Heavy,
    Host,
    Member,
    between_hands,
    check_room_for_hands,
)
from archie.web.downloads import download, download_hands
from archie.web.links import SharedLink, shared_link
from archie.web.rules import HowToPlay, as_chosen, how_to_play

LISTED = 50

router = APIRouter(prefix="/api/tables")


class NewTournament(BaseModel):
    model_config = ConfigDict(extra="forbid")

    minutes: float = 10
    rebuy_levels: int = 0
    entry: Amount = 10
    payouts: list[int] | str = []
    """Percentages, as a list or as text such as "65/35"."""

    def read(self) -> Tournament:
        entry = parse_amount(self.entry, 2, "the entry")
        shares = self.payouts
        if isinstance(shares, str):
            typed = re.findall(r"[^\s/,;%-]+", shares)
            shares = [parse_amount(share, 0, "each payout") for share in typed]
        return Tournament(self.minutes, self.rebuy_levels, entry, tuple(shares))


class NewTable(TypedTerms):
    name: str = "Home game"
    your_name: str = "Host"
    seats: int = 6
    clock: int | None = None
    bank: int | None = None
    bots: str | None = None
    practice: bool = False
    approving: bool = False
    straddles: bool = False
    tournament: NewTournament | None = None
    season: str = USUAL_SEASON
    club: bool = True

    def settings(self) -> Settings:
        return Settings(
            name=self.name,
            chairs=self.seats,
            clock=self.clock,
            bank=self.bank,
            practice=self.practice,
            tournament=self.tournament.read() if self.tournament else None,
            season=self.season,
            **self.read()._asdict(),
        )

    def commands(self) -> list[TableCommand]:
        return [
            Sit(do="sit", name=self.your_name),
            Switch(do="approving", on=self.approving),
            Switch(do="straddles", on=self.straddles and not self.tournament),
            *([] if self.bots is None else [AddBots(do="add_bots", level=self.bots)]),
        ]


class HintAsked(BaseModel):
    decision: str
    table: opponents.Table = "tough"


@dataclass(frozen=True, slots=True)
class MadeTable:
    id: str


@dataclass(frozen=True, slots=True)
class ListedTable:
    id: str
    name: str
    game: str
    practice: bool
    players: list[str]
    bots: list[str]
    hands: int
    saved: float
    ended: bool
    seated: bool
    """Whether the reader is."""
    closed: str | None
    """Why they cannot sit down."""


@dataclass(frozen=True, slots=True)
class Lobby:
    tables: list[ListedTable]
    damaged: list[str]
    """A sentence for each table that cannot be read."""
    seasons: list[tuple[str, str]]
    """The name of each, and the id of one of its tables."""
    may_host: bool
    levels: tuple[str, ...]
    mixes: dict[str, tuple[str, ...]]
    """The levels that seat several kinds of bot, in turn."""
    bot_names: tuple[str, ...]
    stack: int


@dataclass(frozen=True, slots=True)
class Ledger:
    lines: list[ledger.Balance]
    payments: list[ledger.Payment]
    decimals: int
    corrections: list[str]
    settled: bool
    """Whether it is marked as paid. The payments are those that have come due since."""


@dataclass(frozen=True, slots=True)
class TermsForm:
    """The table's terms, as the host would type them."""

    stakes: str
    rules: dict[str, Any]
    stack: str
    min_stack: str
    max_stack: str


async def _dealer(table_id: str, room: CardRoom, who: Asker) -> Dealer:
    return await door.enter(room, table_id, who)


AtTable = Annotated[Dealer, Depends(_dealer)]
_On = Annotated[bool, Body(embed=True)]


@router.get("")
async def lobby(who: Member, room: CardRoom) -> Lobby:
    """The host sees every game, and a member the club's and their own. Practice is private."""
    games, damaged = await room.house.tables.games()
    practice, damaged_practice = await room.house.tables.practice(who.player)
    games = [g for g in games if who.is_host or g.table.club or g.table.id_of(who.player)]
    latest = sorted(games[:LISTED] + practice, key=lambda listed: (listed.ended, -listed.saved))
    seasons: dict[str, tuple[str, str]] = {}
    for table, *_rest in games:
        if table.hand:
            seasons.setdefault(plain_name(table.settings.season), (table.settings.season, table.id))
    return Lobby(
        tables=[_listed(listed, who) for listed in latest],
        damaged=list(map(str, damaged * who.is_host + damaged_practice)),
        seasons=list(seasons.values()),
        may_host=who.is_host or room.club.allows("members_host"),
        levels=room.house.levels,
        mixes={HOME_GAME: HOME_GAME_STYLES},
        bot_names=BOT_NAMES,
        stack=usual_stack(Rules()),
    )


@router.post("")
async def create(form: NewTable, who: Member, room: CardRoom, hands: Hands) -> MadeTable:
    if form.practice:
        await check_room_for_hands(who, hands)
    elif not who.is_host:
        if not room.club.allows("members_host"):
            raise HTTPException(403, "only the host may open a table, unless they allow members")
        form.club, form.season = True, await _clubs_season(room)
    club = form.club and not form.practice
    return MadeTable(await room.create(who, form.settings(), form.commands(), club=club))


@router.get("/{table_id}/rules")
async def rules_in_force(dealer: AtTable) -> HowToPlay:
    async with dealer.reading() as table:
        rules = table.playing.rules if table.playing else table.rules
    return await asyncio.to_thread(how_to_play, rules)


@router.get("/{table_id}/terms")
async def terms(dealer: AtTable) -> TermsForm:
    async with dealer.reading() as table:
        now = table.next_terms or table.settings
    least, most = map(now.rules.format, now.buy_ins) if now.buy_ins else ("", "")
    return TermsForm(*as_chosen(now.rules), now.rules.format(now.stack), least, most)


@router.get("/{table_id}/invitation")
async def invitation(table_id: str, request: Request, _: AtTable, address: str = "") -> SharedLink:
    return await shared_link(request, address, f"/t/{table_id}")


@router.get("/{table_id}/ledger")
async def balances(dealer: AtTable) -> Ledger:
    async with dealer.reading() as table:
        lines, decimals = ledger.lines(table), ledger.decimals(table)
        settled = table.settled
        corrected = [
            f"Before hand {made.after_hand + 1}, the host {corrections.words(table, made)}."
            for made in table.corrections
            if made.after_hand is not None
        ]
    owed = await asyncio.to_thread(ledger.payments, {line.name: line.unpaid for line in lines})
    return Ledger(lines, owed, decimals, corrected, settled)


@router.get("/{table_id}/ledger.csv")
async def balances_as_csv(dealer: AtTable) -> Response:
    async with dealer.reading() as table:
        lines, decimals = ledger.lines(table), ledger.decimals(table)
    return _csv("ledger.csv", await asyncio.to_thread(ledger.as_csv, lines, decimals))


@router.get("/{table_id}/season")
async def standings(dealer: AtTable, who: Asker, room: CardRoom) -> season.Season:
    return await _season(dealer, who, room)


@router.get("/{table_id}/season.csv")
async def standings_as_csv(dealer: AtTable, who: Asker, room: CardRoom) -> Response:
    return _csv("season.csv", season.as_csv(await _season(dealer, who, room)))


@router.post("/{table_id}/settled")
async def mark_settled(on: _On, dealer: AtTable, who: Host) -> bool:
    await dealer.obey(who, Switch(do="settled", on=on))
    return on


@router.get("/{table_id}/hands.phhs")
async def own_hands(table_id: str, dealer: AtTable, who: Asker, hands: Hands) -> Response:
    async with dealer.reading() as table:
        if table.id_of(who.player) is None:
            raise TableError("you have played no hands at this table")
    return download_hands("hands.phhs", hands.export(owner=who.player, table_id=table_id))


@router.post("/{table_id}/hint", dependencies=[Depends(between_hands)])
async def hint(asked: HintAsked, dealer: AtTable, who: Asker, heavy: Heavy) -> coach.Hint:
    view = await dealer.view_for_advice(who, asked.decision)
    dealer.solves_for_hints = asked.table == "tough"
    return await heavy(coach.hint, view, asked.table)


def _listed(listed: Listed, who: Visitor) -> ListedTable:
    table, settings = listed.table, listed.table.settings
    seated = [table.players[player_id] for player_id in table.seated.values()]
    return ListedTable(
        id=table.id,
        name=settings.name,
        game=title(settings.rules),
        practice=settings.practice,
        players=[player.name for player in seated if not player.bot],
        bots=[player.bot for player in seated if player.bot],
        hands=table.number,
        saved=listed.saved,
        ended=listed.ended,
        seated=any(player.owner == who.player for player in seated),
        closed=table.why_closed,
    )


async def _clubs_season(room: Room) -> str:
    """That of the latest table which the host has made for the club."""
    games, _ = await room.house.tables.games()
    theirs = [game for game in games if game.table.club and game.table.host == LOCAL]
    return (
        max(theirs, key=lambda game: game.saved).table.settings.season if theirs else USUAL_SEASON
    )


async def _season(dealer: Dealer, who: Visitor, room: Room) -> season.Season:
    is_member = room.club.has(who.player)
    async with dealer.reading() as table:
        if not (who.is_host or table.id_of(who.player) or (is_member and table.club)):
            raise TableError("the season is for those who have played at this table")
        if table.settings.practice:
            raise TableError("practice belongs to no season")
        name = table.settings.season
    games, damaged = await room.house.tables.games()
    return await asyncio.to_thread(season.season, name, who, games, damaged, is_member=is_member)


def _csv(name: str, text: str) -> Response:
    # The mark at the start makes Excel read names as UTF-8.
    return download(name, text.encode("utf-8-sig"), "text/csv")
