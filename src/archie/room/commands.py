"""All that a person can ask of a table, and who may ask it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from archie.room.records import Move, Player, action_of
from archie.room.settings import TableError, same_name
from archie.room.table import Table

BOT_NAMES = ("Heron", "Magpie", "Osprey", "Plover", "Raven", "Swift", "Wren")


@dataclass(frozen=True, slots=True)
class Visitor:
    browser: str
    """Names one browser, and so its seats. It is not a secret."""
    player: str
    """Whose stored hands, reviews and drills are theirs."""
    is_host: bool


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Act(_Message):
    do: Literal["act"]
    decision: str
    move: Move


class Next(_Message):
    """Deal the hand after this one, playing out the bots' part of it at once."""

    do: Literal["next"]
    hand: int


class Sit(_Message):
    do: Literal["sit"]
    name: str
    chair: int | None = None
    post: bool = True


class ComeBack(_Message):
    do: Literal["come_back"]
    post: bool = True


class Personal(_Message):
    do: Literal["sit_out", "rebuy", "leave"]


class AddBots(_Message):
    """One bot for `chair`, or with none a bot for every free chair."""

    do: Literal["add_bots"]
    level: str
    chair: int | None = None


class Remove(_Message):
    """Cash a player out, or only mark them as away so that play goes on without them."""

    do: Literal["remove", "mark_away"]
    name: str


class Switch(_Message):
    do: Literal["paused", "locked", "quick"]
    on: bool


class SetClock(_Message):
    do: Literal["clock"]
    seconds: int | None


class End(_Message):
    do: Literal["end"]


_Managing: TypeAlias = AddBots | Remove | Switch | SetClock | End
Command: TypeAlias = Act | Next | Sit | ComeBack | Personal | _Managing
_COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])


def read_command(message: str | bytes) -> Command:
    try:
        return _COMMANDS.validate_json(message)
    except ValidationError as error:
        first = error.errors()[0]
        field = f" ({first['loc'][1]})" if len(first["loc"]) > 1 else ""
        raise TableError(f"that message is malformed{field}: {first['msg']}") from None


def obey(table: Table, who: Visitor, command: Command, levels: Collection[str]) -> None:
    """Carry out a command, or refuse it and change nothing. `levels` are the bots on offer."""
    if table.ended:
        raise TableError("this game is over")
    if isinstance(command, Sit):
        _sit(table, who, command)
    elif isinstance(command, _Managing):
        if not who.is_host:
            raise TableError("only the host may do that")
        _manage(table, command, levels)
    elif who.browser not in table.people:
        raise TableError("take a seat first")
    else:
        _play(table, who.browser, command)


def may_hurry(table: Table, player_id: str) -> bool:
    """Whether this is the only person here, and the hand is over for them."""
    if table.people != [player_id] or not table.hand or not table.players[player_id].is_ready:
        return False
    seat, deal = table.hand.seat_of(player_id), table.hand.deal
    return seat is None or deal.is_over or not deal.view(seat).live[seat]


def _sit(table: Table, who: Visitor, command: Sit) -> None:
    if table.locked and not who.is_host:
        raise TableError("the host has closed this table to new players")
    # The host's two browsers may be two people, and neither may see the other's cards.
    is_taken = any(player.owner == who.player for player in table.players.values())
    newcomer = Player(command.name, owner=who.browser if is_taken else who.player)
    newcomer.posts = command.post
    table.sit(who.browser, newcomer, command.chair)


def _play(table: Table, player_id: str, command: Act | Next | ComeBack | Personal) -> None:
    player = table.players[player_id]
    match command:
        case Act():
            if command.decision != table.decision:
                raise TableError("that decision has already been made")
            if table.actor != player_id:
                raise TableError("it is not your turn")
            if table.paused:
                raise TableError("the game is paused")
            table.act(action_of(command.move))
            player.absent = False
        case Next():
            if command.hand != table.number or not may_hurry(table, player_id):
                raise TableError("the next hand cannot be dealt yet")
            table.hurried = command.hand
        case ComeBack():
            player.sitting_out = player.absent = False
            player.posts = command.post
        case Personal(do="sit_out"):
            player.sitting_out = True
        case Personal(do="rebuy"):
            table.rebuy(player_id)
        case Personal(do="leave"):
            table.leave(player_id)


def _manage(table: Table, command: _Managing, levels: Collection[str]) -> None:
    match command:
        case AddBots(level=level, chair=chair):
            if level not in levels:
                raise TableError(f"{level!r} is not a bot: choose {', '.join(levels)}")
            free = table.settings.chairs - len(table.seated)
            for _ in range(free if chair is None else 1):
                name = _bot_name(table)
                table.sit(f"bot {name}", Player(name, bot=level), chair)
        case Remove(name=name):
            found = [key for key in table.seated.values() if table.players[key].name == name]
            if not found:
                raise TableError(f"nobody called {name} has a seat")
            player = table.players[found[0]]
            if command.do == "remove":
                table.note(player, "is removed by the host")
                table.leave(found[0])
            elif not player.bot:
                table.note(player, "is marked as away by the host")
                player.absent = True
        case Switch(do=switch, on=on):
            setattr(table, switch, on)
        case SetClock(seconds=seconds):
            table.settings = replace(table.settings, clock=seconds)
        case End():
            table.end()


def _bot_name(table: Table) -> str:
    taken = [p.name for p in table.players.values() if p.chair is not None or not p.bot]
    names = (*BOT_NAMES, *(f"Bot {number}" for number in range(1, len(taken) + 2)))
    return next(name for name in names if not any(same_name(name, other) for other in taken))
