"""All that a person can ask of a table. `floor` carries it out."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from archie.history import LOCAL
from archie.room.records import Move
from archie.room.settings import Amount, TableError, TypedTerms


@dataclass(frozen=True, slots=True)
class Visitor:
    player: str
    """Names one person, on whatever device: the owner of seats, hands, reviews and drills."""

    @property
    def is_host(self) -> bool:
        return self.player == LOCAL


HOST = Visitor(LOCAL)


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Ping(_Message):
    """Asks only for a reply, to learn that the connection is alive."""

    do: Literal["ping"]


class Act(_Message):
    do: Literal["act"]
    decision: str
    move: Move


class Next(_Message):
    """Deal the hand after this one, playing out the bots' part of it at once."""

    do: Literal["next"]
    hand: int


class Show(_Message):
    """Turn up my cards as soon as this hand is over."""

    do: Literal["show"]
    hand: int
    on: bool = True


class Sit(_Message):
    do: Literal["sit"]
    name: str
    chair: int | None = None
    post: bool = True
    stack: Amount | None = None


class ClaimSeat(_Message):
    """Ask the host's leave to be this person, who has lost their device."""

    do: Literal["claim"]
    name: str


class ComeBack(_Message):
    do: Literal["come_back"]
    post: bool = True


class Rebuy(_Message):
    """Top up to `stack`, or with none to the buy-in."""

    do: Literal["rebuy"]
    stack: Amount | None = None


class Straddle(_Message):
    """Straddle whenever I may."""

    do: Literal["straddle"]
    on: bool


class Personal(_Message):
    do: Literal["sit_out", "leave"]


class Say(_Message):
    do: Literal["say"]
    text: str


class AddBots(_Message):
    """One bot for `chair`, or with none a bot for every free chair."""

    do: Literal["add_bots"]
    level: str
    chair: int | None = None


class Remove(_Message):
    """Cash a player out, or only mark them as away so that play goes on without them."""

    do: Literal["remove", "mark_away"]
    name: str


class Mute(_Message):
    do: Literal["mute"]
    name: str
    on: bool = True


class AnswerRequest(_Message):
    """Grant or refuse the request with this code."""

    do: Literal["answer"]
    code: str
    yes: bool


class Correct(_Message):
    """Move chips from one player to another. With only one named, their buy-in changes too."""

    do: Literal["correct"]
    chips: Amount
    giver: str | None = None
    taker: str | None = None


class Change(TypedTerms):
    do: Literal["change"]


class Switch(_Message):
    do: Literal["paused", "locked", "quick", "approving", "straddles", "muted", "settled", "club"]
    on: bool


class SetTime(_Message):
    do: Literal["clock", "bank"]
    seconds: int | None


class SetSeason(_Message):
    do: Literal["season"]
    name: str


class End(_Message):
    do: Literal["end"]


Playing: TypeAlias = Act | Next | Show | ComeBack | Rebuy | Straddle | Personal
Managing: TypeAlias = (
    AddBots | Remove | Mute | AnswerRequest | Correct | Change | Switch | SetTime | SetSeason | End
)
TableCommand: TypeAlias = Sit | Say | Playing | Managing
Command: TypeAlias = TableCommand | ClaimSeat
_COMMANDS: TypeAdapter[Command | Ping] = TypeAdapter(
    Annotated[Command | Ping, Field(discriminator="do")]
)


def read_command(message: str | bytes) -> Command | Ping:
    try:
        return _COMMANDS.validate_json(message)
    except ValidationError as error:
        first = error.errors()[0]
        field = f" ({first['loc'][1]})" if len(first["loc"]) > 1 else ""
        raise TableError(f"that message is malformed{field}: {first['msg']}") from None
