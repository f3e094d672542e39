"""One table from hand to hand, as plain data.

`seats`, `buys`, `play`, `terms`, `corrections` and `ending` change it. A change that they refuse
leaves it as it was.
"""

import datetime
import secrets
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from archie.game.engine.state import MAX_SEATS
from archie.game.orbit import Orbit
from archie.game.rules import Rules
from archie.history import LOCAL
from archie.room import tournament
from archie.room.chat import Remark
from archie.room.records import Correction, HandRecord, Note, Player, Request
from archie.room.settings import THE_HOST, Settings, Terms, plain_name

MAX_NOTES = 20


@dataclass
class Table:
    settings: Settings
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    """The secret in the invitation."""
    host: str = LOCAL
    """The person who made it, and runs it."""
    club: bool = False
    """Whether the club's members are shown it."""
    began: datetime.datetime | None = None
    """When its first hand was dealt."""
    players: dict[str, Player] = field(default_factory=dict)
    """By an id that means nothing elsewhere."""
    orbit: Orbit = field(default_factory=lambda: Orbit(secrets.randbelow(MAX_SEATS)))
    claimants: dict[int, str] = field(default_factory=dict)
    """Who sat in each of the chairs with a claim on a carried pot."""
    hand: HandRecord | None = None
    """The hand in progress, or else the last one."""
    unfiled: list[HandRecord] = field(default_factory=list)
    """Finished hands that are not yet in the hand store."""
    notes: list[Note] = field(default_factory=list)
    """For the log, since the last deal."""
    chat: list[Remark] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    next_terms: Terms | None = None
    """What the host has changed, until the hand in progress is over."""
    changed_at: int = 0
    """The number of the last hand whose rules were not those of the hand before."""
    banking: str = ""
    """A decision whose clock has run out, so that it is being made on the time bank."""
    seconds_played: float = 0
    """A tournament's clock."""
    hurried: int = 0
    """The number of a hand that the only person here has seen enough of."""
    quick: bool = False
    paused: bool = True
    locked: bool = False
    approving: bool = False
    """Whether guests need the host's leave to buy chips."""
    straddles: bool = False
    muted: bool = False
    ending: bool = False
    settled: bool = False
    """Whether it is marked as paid. Whatever has been won and lost since is still owed."""

    @property
    def playing(self) -> HandRecord | None:
        return self.hand if self.hand and not self.hand.deal.is_over else None

    @property
    def ended(self) -> bool:
        return self.ending and not self.playing

    @property
    def number(self) -> int:
        return self.hand.number if self.hand else 0

    @property
    def decision(self) -> str:
        """Names the choice that is now to be made. No name is used twice."""
        return f"{self.number}.{len(self.hand.moves) if self.hand else 0}"

    @property
    def actor(self) -> str | None:
        """The id of the player whose turn it is."""
        seat = self.hand.deal.to_act if self.hand else None
        return None if self.hand is None or seat is None else self.hand.players[seat]

    @property
    def seated(self) -> dict[int, str]:
        """The id of the player in each chair that is taken."""
        return {p.chair: key for key, p in self.players.items() if p.chair is not None}

    @property
    def people(self) -> list[str]:
        """The ids of those seated who are not bots."""
        return [key for key, p in self.players.items() if p.chair is not None and not p.bot]

    @property
    def ready(self) -> dict[int, Player]:
        """Those who could be dealt in, by chair. A tournament deals in those who are away."""
        everyone = self.settings.tournament is not None
        return {
            p.chair: p
            for p in self.players.values()
            if p.chair is not None and p.stack and not p.leaving and (everyone or not p.is_away)
        }

    @property
    def level(self) -> int:
        event = self.settings.tournament
        return event.level(self.seconds_played) if event else 0

    @property
    def rules(self) -> Rules:
        """Those of a hand dealt now."""
        if not self.settings.tournament:
            return self.settings.rules
        left = sum(not self.is_out(player) for player in self.players.values())
        return tournament.rules_at(self.settings.rules, self.level, heads_up=left <= 2)

    @property
    def takes_rebuys(self) -> bool:
        event = self.settings.tournament
        return not self.ending and (event is None or self.level < event.rebuy_levels)

    @property
    def why_closed(self) -> str | None:
        """Why a guest cannot sit down."""
        if self.settings.tournament and self.hand:
            return "the tournament has started"
        if self.locked:
            return "the host has closed this table to new players"
        return "every seat is taken" if len(self.seated) == self.settings.chairs else None

    def is_run_by(self, person: str) -> bool:
        """The server's host may also run a table that a member has made."""
        return person in (self.host, LOCAL)

    def id_of(self, person: str) -> str | None:
        """The id under which a person plays here, or has played."""
        return next((key for key, p in self.players.items() if p.owner == person), None)

    def named(self, name: str) -> str | None:
        """The id of the player with this name, seated or not."""
        wanted = plain_name(" ".join(name.split()))
        return next((key for key, p in self.players.items() if plain_name(p.name) == wanted), None)

    def is_out(self, player: Player) -> bool:
        """Whether a tournament is over for this player."""
        return player.out_at is not None and (player.chair is None or not self.takes_rebuys)

    def bank_of(self, player: Player) -> int:
        """The seconds left in a time bank."""
        clock, bank = self.settings.clock, self.settings.bank
        if clock is None or player.absent:
            return 0
        return max(round((clock if bank is None else bank) - player.bank_spent), 0)

    def claims(self) -> dict[str, int]:
        """Who would get the chips that are carried over, if the game stopped before this hand."""
        return {self.claimants[chair]: chips for chair, chips in self.orbit.claims().items()}

    def note(self, player: Player | None, words: str) -> None:
        """Tell everyone what a player did, or with None the host."""
        name = player.name if player else THE_HOST
        self.notes.append(Note(name, words, len(self.hand.moves) if self.hand else 0))
        del self.notes[:-MAX_NOTES]

    def amount(self, chips: int) -> str:
        return self.settings.rules.format(chips)

    def in_hand(self, player_id: str) -> bool:
        return (hand := self.playing) is not None and player_id in hand.players


_TABLE = TypeAdapter(Table)


def encode(table: Table) -> bytes:
    return _TABLE.dump_json(table)


def decode(state: bytes) -> Table:
    return _TABLE.validate_json(state)
