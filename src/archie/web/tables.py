"""Making and listing tables, and what a table's page asks for besides its updates."""

import asyncio
import re
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Body, Depends, Request, Response
from pydantic import BaseModel, ConfigDict

from archie.game.amounts import parse_amount
from archie.game.rules import Rules
from archie.game.sheet import title
from archie.review import coach
from archie.room import ledger, season
from archie.room.commands import AddBots, Command, Sit, Switch, Visitor
from archie.room.dealer import Dealer
from archie.room.floor import BOT_NAMES, ask_for_namesake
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
from archie.web.dependencies import Asker, CardRoom, Hands, Heavy, Host, Signer
from archie.web.downloads import download, download_hands
from archie.web.guard import is_loopback, public_address
from archie.web.rules import HowToPlay, as_chosen, how_to_play
from archie.web.visitors import LINK_MINUTES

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

    def settings(self) -> Settings:
        return Settings(
            name=self.name,
            chairs=self.seats,
            clock=self.clock,
            bank=self.bank,
            practice=self.practice,
            tournament=self.tournament.read() if self.tournament else None,
            season=self.season,
            **self.read(Rules())._asdict(),
        )

    def commands(self) -> list[Command]:
        return [
            Sit(do="sit", name=self.your_name),
            Switch(do="approving", on=self.approving),
            Switch(do="straddles", on=self.straddles),
            *([] if self.bots is None else [AddBots(do="add_bots", level=self.bots)]),
        ]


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


@dataclass(frozen=True, slots=True)
class Lobby:
    tables: list[ListedTable]
    damaged: list[str]
    """A sentence for each table that cannot be read."""
    seasons: list[tuple[str, str]]
    """The name of each, and the id of one of its tables."""
    guests_study: bool
    levels: tuple[str, ...]
    bot_names: tuple[str, ...]
    stack: int


@dataclass(frozen=True, slots=True)
class SharedLink:
    link: str
    qr: str
    local_only: bool
    minutes: int | None
    """How long it lasts, if it expires."""


@dataclass(frozen=True, slots=True)
class Ledger:
    lines: list[ledger.Balance]
    payments: list[ledger.Payment]
    decimals: int
    corrections: list[str]


@dataclass(frozen=True, slots=True)
class TermsForm:
    """The table's terms, as the host would type them."""

    stakes: str
    rules: dict[str, Any]
    stack: str
    min_stack: str
    max_stack: str


async def _dealer(table_id: str, room: CardRoom, _: Asker) -> Dealer:
    return await room.open(table_id)


AtTable = Annotated[Dealer, Depends(_dealer)]
_On = Annotated[bool, Body(embed=True)]


@router.get("")
async def lobby(_: Host, room: CardRoom) -> Lobby:
    games, damaged = await room.house.tables.listing(practice=False)
    practice, damaged_practice = await room.house.tables.listing(practice=True, limit=LISTED)
    latest = sorted(games[:LISTED] + practice, key=lambda listed: (listed.ended, -listed.saved))
    seasons: dict[str, tuple[str, str]] = {}
    for table, *_rest in games:
        if table.hand:
            seasons.setdefault(plain_name(table.settings.season), (table.settings.season, table.id))
    return Lobby(
        tables=list(map(_listed, latest)),
        damaged=list(map(str, damaged + damaged_practice)),
        seasons=list(seasons.values()),
        guests_study=room.guests_study,
        levels=room.house.levels,
        bot_names=BOT_NAMES,
        stack=usual_stack(Rules()),
    )


@router.post("")
async def create(form: NewTable, _: Host, room: CardRoom) -> MadeTable:
    return MadeTable(await room.create(form.settings(), form.commands()))


@router.post("/guests-study")
async def let_guests_study(on: _On, _: Host, room: CardRoom) -> bool:
    await room.let_guests_study(on)
    return on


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
    """`address` is that of a tunnel which the host has opened."""
    return await _link(request, address, f"/t/{table_id}")


@router.post("/{table_id}/personal-link")
async def personal_link(
    table_id: str,
    request: Request,
    who: Asker,
    passes: Signer,
    _: AtTable,
    address: Annotated[str, Body(embed=True)] = "",
) -> SharedLink:
    path = f"/t/{table_id}/me/{passes.personal_token(who)}"
    return await _link(request, address, path, LINK_MINUTES)


@router.post("/{table_id}/earlier-hands")
async def ask_for_earlier_hands(dealer: AtTable, who: Asker, room: CardRoom) -> str:
    """Ask the host to join this guest to their namesake of an earlier night. Returns its name."""
    games, _ = await room.house.tables.listing(practice=False)
    async with dealer.changing() as table:
        return ask_for_namesake(table, who, [listed.table for listed in games])


@router.get("/{table_id}/ledger")
async def balances(dealer: AtTable) -> Ledger:
    async with dealer.reading() as table:
        lines, decimals = ledger.lines(table), ledger.decimals(table)
        corrections = [
            f"Before hand {made.after_hand + 1}, the host {table.correction_words(made)}."
            for made in table.corrections
            if made.after_hand is not None
        ]
    owed = await asyncio.to_thread(ledger.payments, {line.name: line.net for line in lines})
    return Ledger(lines, owed, decimals, corrections)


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


@router.post("/{table_id}/hint")
async def hint(
    decision: Annotated[str, Body(embed=True)], dealer: AtTable, who: Asker, heavy: Heavy
) -> coach.Hint:
    return await heavy(coach.hint, await dealer.view_for_advice(who, decision))


def _listed(listed: Listed) -> ListedTable:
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
    )


async def _link(request: Request, tunnel: str, path: str, minutes: int | None = None) -> SharedLink:
    """At an address that others can reach: the one in use, unless that is this machine's own."""
    address: str = request.state.address
    if tunnel.strip():
        address = public_address(tunnel if "//" in tunnel else f"https://{tunnel.strip()}").geturl()
    elif (usual := request.app.state.invitations) and (
        "https:" in usual or not request.state.secure
    ):
        address = usual
    code = await asyncio.to_thread(segno.make_qr, address + path)
    picture = code.svg_data_uri(border=3, light="#fff", omitsize=True)
    return SharedLink(address + path, picture, is_loopback(urlsplit(address).hostname), minutes)


async def _season(dealer: Dealer, who: Visitor, room: Room) -> season.Season:
    async with dealer.reading() as table:
        if not who.is_host and table.id_of(who.player) is None:
            raise TableError("the season is for those who have played at this table")
        if table.settings.practice:
            raise TableError("practice belongs to no season")
        name = table.settings.season
    games, damaged = await room.house.tables.listing(practice=False)
    return await asyncio.to_thread(season.season, name, who, games, damaged)


def _csv(name: str, text: str) -> Response:
    # The mark at the start makes Excel read names as UTF-8.
    return download(name, text.encode("utf-8-sig"), "text/csv")
