"""One table from hand to hand. It is plain data, and a refused change leaves it as it was."""

import datetime
import secrets
from dataclasses import dataclass, field

from archie.cards import randomness
from archie.game.actions import Action, CheckOrCall, Discard, Fold
from archie.game.engine.state import MAX_SEATS
from archie.game.orbit import Orbit
from archie.room.records import HandRecord, Note, Player
from archie.room.settings import Settings, TableError, same_name, tidy_name

MAX_PLAYERS = 50
MAX_NOTES = 20


@dataclass
class Table:
    settings: Settings
    host: str
    """The id of the browser that made it."""
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    """The secret in the invitation."""
    players: dict[str, Player] = field(default_factory=dict)
    """By id: a person's is their browser's."""
    orbit: Orbit = field(default_factory=lambda: Orbit(secrets.randbelow(MAX_SEATS)))
    claimants: dict[int, str] = field(default_factory=dict)
    """Who sat in each of the chairs with a claim on a carried pot. They may since have left."""
    hand: HandRecord | None = None
    """The hand in progress, or else the last one."""
    unfiled: list[HandRecord] = field(default_factory=list)
    """Finished hands that are not yet in the hand store."""
    notes: list[Note] = field(default_factory=list)
    """For the log, since the last deal."""
    hurried: int = 0
    """The number of a hand that the only person here has seen enough of."""
    quick: bool = False
    paused: bool = True
    locked: bool = False
    ending: bool = False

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
        """Those who could be dealt in, by chair."""
        return {p.chair: p for p in self.players.values() if p.chair is not None and p.is_ready}

    def sit(self, player_id: str, newcomer: Player, chair: int | None = None) -> None:
        """Seat a player with a buy-in. One who has been here before keeps their ledger line."""
        player = self.players.get(player_id, newcomer)
        name = tidy_name(newcomer.name)
        free = [c for c in range(self.settings.chairs) if c not in self.seated]
        if player.chair is not None:
            raise TableError("you already have a seat")
        if not free or (chair is not None and chair not in free):
            raise TableError("that seat is not free" if free else "every seat is taken")
        if any(same_name(name, p.name) for p in self.players.values() if p is not player):
            raise TableError(f"someone here is already called {name}")
        if player is newcomer and len(self.players) >= MAX_PLAYERS:
            raise TableError(f"a table's ledger holds at most {MAX_PLAYERS} players")
        self.players[player_id] = player
        player.name, player.bot, player.posts = name, newcomer.bot, newcomer.posts
        player.chair = free[0] if chair is None else chair
        chips = self._top_up(player)
        if self.hand or not self.settings.practice:
            self.note(player, f"sits down with {chips:,}")

    def rebuy(self, player_id: str) -> None:
        """Top a stack up to the buy-in: now, or after the hand that it is in."""
        player = self.players[player_id]
        player.rebuying = self._in_hand(player_id)
        if not player.rebuying and (chips := self._top_up(player)):
            self.note(player, f"buys {chips:,} more")

    def leave(self, player_id: str) -> None:
        """Cash a player out: now, or after the hand that they are in."""
        player = self.players[player_id]
        player.leaving = self._in_hand(player_id)
        if not player.leaving and player.chair is not None:
            self.orbit.vacate(player.chair)
            self.note(player, f"leaves with {player.stack:,}")
            player.cashed += player.stack
            player.chair, player.stack = None, 0
            player.sitting_out = player.absent = player.rebuying = False

    def note(self, player: Player, words: str) -> None:
        self.notes.append(Note(player.name, words, len(self.hand.moves) if self.hand else 0))
        del self.notes[:-MAX_NOTES]

    def end(self) -> None:
        """End the game: now, or after the hand in progress."""
        self.ending, self.paused = True, False
        if not self.playing:
            self._split_carried()

    def deal(self) -> None:
        """Start the next hand, if there are players for one."""
        ready = self.ready
        posting = [chair for chair, player in ready.items() if player.posts]
        lineup = self.orbit.next_hand(ready, posting)
        if lineup is None:
            self._split_carried()
            return
        self.notes = []
        self.hand = HandRecord(
            number=self.number + 1,
            started=datetime.datetime.now(datetime.UTC),
            rules=self.settings.rules,
            lineup=lineup,
            players=[self.seated[chair] for chair in lineup.chairs],
            names=[ready[chair].name for chair in lineup.chairs],
            stacks=[ready[chair].stack for chair in lineup.chairs],
            seed=f"{randomness.fresh_seed():x}",
        )

    def act(self, action: Action) -> None:
        """Play for the player whose turn it is, and settle up if that ends the hand."""
        hand = self._hand_in_progress()
        hand.play(action)
        if hand.deal.is_over:
            self._settle(hand)

    def act_for_absent(self) -> None:
        """Stand pat, check or fold."""
        deal = self._hand_in_progress().deal
        is_free = deal.can_call and not deal.to_call
        self.act(Discard() if deal.drawing else CheckOrCall() if is_free else Fold())

    def time_out(self) -> None:
        """Act for the player whose clock has run out, who is then away."""
        if self.actor and not (player := self.players[self.actor]).absent:
            player.absent = True
            self.note(player, "runs out of time")
        self.act_for_absent()

    def claims(self) -> dict[str, int]:
        """Who would get the chips that are carried over, if the game stopped before this hand."""
        return {self.claimants[chair]: chips for chair, chips in self.orbit.claims().items()}

    def _top_up(self, player: Player) -> int:
        chips = max(self.settings.stack - player.stack, 0)
        player.stack += chips
        player.bought += chips
        return chips

    def _settle(self, hand: HandRecord) -> None:
        self.orbit.finish(hand.lineup, hand.deal)
        self.claimants = {chair: self.seated[chair] for chair in self.orbit.claimants}
        if any(self.players[player_id].owner for player_id in hand.players):
            self.unfiled.append(hand)
        for player_id, stack in zip(hand.players, hand.deal.stacks, strict=True):
            player = self.players[player_id]
            player.stack = stack
            if player.leaving:
                self.leave(player_id)
            elif not self.ending and (player.rebuying or (player.bot and not stack)):
                self.rebuy(player_id)
        if self.ending:
            self._split_carried()

    def _split_carried(self) -> None:
        for chair, chips in self.orbit.split_carried().items():
            player = self.players[self.claimants[chair]]
            if player.chair is None:
                player.cashed += chips
            else:
                player.stack += chips

    def _in_hand(self, player_id: str) -> bool:
        return (hand := self.playing) is not None and player_id in hand.players

    def _hand_in_progress(self) -> HandRecord:
        if (hand := self.playing) is None:
            raise TableError("no hand is being played")
        return hand
