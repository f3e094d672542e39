"""Making and listing tables, and what a table's page asks for besides its updates."""

import asyncio
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Body, Depends, Request, Response
from pydantic import BaseModel, ConfigDict

from archie.game.rules import Rules, stakes_of
from archie.game.sheet import title
from archie.review import coach
from archie.room import ledger
from archie.room.commands import BOT_NAMES
from archie.room.dealer import Dealer
from archie.room.settings import Settings, TableError, usual_stack
from archie.web.dependencies import Asker, CardRoom, Hands, Heavy, Host
from archie.web.downloads import download, download_hands
from archie.web.rules import rule_sheet

LISTED = 50

router = APIRouter(prefix="/api/tables")


class NewTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = "Home game"
    your_name: str = "Host"
    rules: dict[str, Any] = {}
    stakes: str | None = None
    seats: int = 6
    stack: int | None = None
    clock: int | None = None
    bots: str | None = None
    practice: bool = False


async def _dealer(table_id: str, room: CardRoom, _: Asker) -> Dealer:
    return await room.open(table_id)


AtTable = Annotated[Dealer, Depends(_dealer)]


@router.get("")
async def lobby(_: Host, room: CardRoom) -> dict[str, Any]:
    tables = [
        {
            "id": table.id,
            "name": table.settings.name,
            "game": title(table.settings.rules),
            "practice": table.settings.practice,
            "players": [table.players[player_id].name for player_id in table.people],
            "bots": [bot for key in table.seated.values() if (bot := table.players[key].bot)],
            "hands": table.number,
            "saved": saved,
            "ended": ended,
        }
        for table, saved, ended in await room.house.tables.recent(LISTED)
    ]
    preview = {"bot_names": BOT_NAMES, "stack": usual_stack(Rules())}
    return {"tables": tables, "levels": room.house.levels} | preview


@router.post("")
async def create(form: NewTable, who: Host, room: CardRoom) -> dict[str, str]:
    rules = Rules.from_dict((stakes_of(form.stakes) if form.stakes else {}) | form.rules)
    stack = usual_stack(rules) if form.stack is None else form.stack
    settings = Settings(form.name, rules, form.seats, stack, form.clock, form.practice)
    return {"id": await room.create(settings, who, form.your_name, form.bots)}


@router.get("/{table_id}/rules")
async def how_to_play(dealer: AtTable) -> dict[str, Any]:
    async with dealer.reading() as table:
        rules = table.settings.rules
    return await asyncio.to_thread(rule_sheet, rules)


@router.get("/{table_id}/invitation")
async def invitation(table_id: str, request: Request, _: AtTable) -> dict[str, Any]:
    address = request.app.state.invitations
    link = f"{address or str(request.base_url).rstrip('/')}/t/{table_id}"
    code = await asyncio.to_thread(segno.make_qr, link)
    picture = code.svg_data_uri(border=3, light="#fff", omitsize=True)
    return {"link": link, "qr": picture, "local_only": address is None}


@router.get("/{table_id}/ledger")
async def balances(dealer: AtTable) -> dict[str, Any]:
    async with dealer.reading() as table:
        lines = ledger.lines(table)
    return {"lines": lines, "payments": await asyncio.to_thread(ledger.payments, lines)}


@router.get("/{table_id}/ledger.csv")
async def balances_as_csv(dealer: AtTable) -> Response:
    async with dealer.reading() as table:
        lines = ledger.lines(table)
    # The mark at the start makes Excel read names as UTF-8.
    text = (await asyncio.to_thread(ledger.as_csv, lines)).encode("utf-8-sig")
    return download("ledger.csv", text, "text/csv")


@router.get("/{table_id}/hands.phhs")
async def own_hands(table_id: str, dealer: AtTable, who: Asker, hands: Hands) -> Response:
    async with dealer.reading() as table:
        player = table.players.get(who.browser)
    if player is None or player.owner is None:
        raise TableError("you have played no hands at this table")
    return download_hands("hands.phhs", hands.export(owner=player.owner, table_id=table_id))


@router.post("/{table_id}/hint")
async def hint(
    decision: Annotated[str, Body(embed=True)], dealer: AtTable, who: Asker, heavy: Heavy
) -> dict[str, Any]:
    return await heavy(coach.hint, await dealer.view_for_advice(who, decision))
