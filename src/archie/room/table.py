"""One table from hand to hand. It is plain data, and a refused change leaves it as it was."""

import datetime
import secrets
from dataclasses import dataclass, field, replace

from archie.cards import randomness
from archie.game.actions import Action, CheckOrCall, Discard, Fold
from archie.game.engine.state import MAX_SEATS
from archie.game.orbit import Lineup, Orbit
from archie.game.rules import Rules
from archie.history import telling
from archie.room import tournament
from archie.room.chat import Remark
from archie.room.corrections import Correction
from archie.room.records import Handover, HandRecord, Note, Player, Request
from archie.room.settings import Settings, TableError, Terms, plain_name, tidy_text

MAX_PLAYERS = 50
MAX_NOTES = 20
MAX_CORRECTIONS = 100
BANK_REGAINED = 2
"""Seconds that a time bank gets back with each hand."""


@dataclass
class Table:
    settings: Settings
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    """The secret in the invitation."""
    players: dict[str, Player] = field(default_factory=dict)
    """By an id that means nothing elsewhere."""
    orbit: Orbit = field(default_factory=lambda: Orbit(secrets.randbelow(MAX_SEATS)))
    claimants: dict[int, str] = field(default_factory=dict)
    """Who sat in each of the chairs with a claim on a carried pot."""
    hand: HandRecord | None = None
    """The hand in progress, or else the last one."""
    unfiled: list[HandRecord] = field(default_factory=list)
    """Finished hands that are not yet in the hand store."""
    handovers: list[Handover] = field(default_factory=list)
    """Those that the hand store has yet to follow."""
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
    """Whether the players have paid up, so that the season no longer counts it as owed."""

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
        first = self.settings.rules
        return tournament.rules_at(first, self.level) if self.level else first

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
        name = player.name if player else "The host"
        self.notes.append(Note(name, words, len(self.hand.moves) if self.hand else 0))
        del self.notes[:-MAX_NOTES]

    def sit(self, newcomer: Player, stack: int, chair: int | None = None) -> str:
        """Seat a player, and return their id. One who has been here keeps their ledger line."""
        name = tidy_text(newcomer.name)
        known = self.id_of(newcomer.owner) if newcomer.owner else self.named(name)
        player = self.players[known] if known else newcomer
        free = [c for c in range(self.settings.chairs) if c not in self.seated]
        if player.chair is not None:
            raise TableError("you already have a seat")
        if self.settings.tournament and self.hand:
            raise TableError("the tournament has started")
        if self.named(name) not in (None, known):
            raise TableError(f"someone here is already called {name}")
        if not free or (chair is not None and chair not in free):
            raise TableError("that seat is not free" if free else "every seat is taken")
        if not known and len(self.players) >= MAX_PLAYERS:
            raise TableError(f"a table's ledger holds at most {MAX_PLAYERS} players")
        self.players[player_id := known or secrets.token_hex(6)] = player
        player.name, player.bot, player.posts = name, newcomer.bot, newcomer.posts
        player.chair = free[0] if chair is None else chair
        player.stack, player.bought = stack, player.bought + stack
        if self.hand or not self.settings.practice:
            self.note(player, f"sits down with {self._amount(stack)}" if stack else "sits down")
        return player_id

    def check_rebuy(self, player: Player) -> None:
        if self.settings.tournament and not (self.takes_rebuys and player.out_at):
            raise TableError(
                "a rebuy is for a player with no chips left"
                if self.takes_rebuys
                else "this tournament takes no more rebuys"
            )

    def rebuy(self, player_id: str, stack: int | None = None) -> None:
        """Top a player up to `stack` or the buy-in: now, or after the hand that they are in."""
        player = self.players[player_id]
        self.check_rebuy(player)
        player.rebuying = self._in_hand(player_id)
        player.rebuying_to = stack if player.rebuying else None
        chips = (stack or self.settings.stack) - player.stack
        if not player.rebuying and chips > 0:
            self.note(player, f"buys {self._amount(chips)} more")
            player.stack += chips
            player.bought += chips
            player.out_at = None

    def leave(self, player_id: str) -> None:
        """Cash a player out: now, or after the hand that they are in."""
        player = self.players[player_id]
        if player.chair is None:
            return
        player.leaving = True
        if self._in_hand(player_id):
            return
        if not self.playing:
            self._pay_claims()
        self.orbit.vacate(player.chair)
        self.requests = [r for r in self.requests if r.player_id != player_id or r.stack is None]
        if not self.settings.tournament:
            self.note(player, f"leaves with {self._amount(player.stack)}")
        elif self.hand:
            self.note(player, "gives up" if player.stack else "leaves")
            player.out_at = player.out_at or (self.number + 1, 0)
        else:
            self.note(player, "withdraws")
            self.requests = [r for r in self.requests if r.player_id != player_id]
            del self.players[player_id]
        player.cashed += player.stack
        player.chair, player.stack, player.rebuying_to = None, 0, None
        player.sitting_out = player.absent = player.rebuying = player.leaving = False
        self._look_for_winner()

    def hand_over(self, player_id: str, person: str) -> None:
        """From now on `person` plays as this player, and the device that did so cannot."""
        player = self.players[player_id]
        self.handovers.append(Handover(player.name, player.owner or "", person))
        self.requests = [r for r in self.requests if r.asker not in (player.owner, person)]
        player.owner = person
        self.note(player, "moves to another device, by the host's leave")

    def correct(self, correction: Correction) -> None:
        """Change a stack: now, or after the hand in progress."""
        if self.settings.tournament:
            raise TableError("stacks cannot be corrected in a tournament")
        if len(self.corrections) >= MAX_CORRECTIONS:
            raise TableError(f"a table takes at most {MAX_CORRECTIONS} corrections")
        correction.check(self.players, self.settings.rules)
        self.corrections.append(correction)
        if not self.playing:
            self._make_corrections()

    def correction_words(self, correction: Correction) -> str:
        return correction.words(self.players, self.settings.rules)

    def change(self, terms: Terms) -> None:
        """Change the stakes, rules and buy-in: now, or after the hand in progress."""
        now = self.settings
        if now.tournament:
            if terms.rules.decimals != now.rules.decimals:
                raise TableError("a tournament cannot change to cents")
            terms = terms._replace(stack=now.stack, buy_ins=None)
        replace(now, **terms._asdict())
        self.next_terms = terms
        if not self.playing:
            self._change_terms()

    def run_clock(self, seconds: float) -> None:
        """Move a tournament's clock on."""
        took_rebuys = self.takes_rebuys
        self.seconds_played += seconds
        if took_rebuys and not self.takes_rebuys:
            self.requests = [request for request in self.requests if request.stack is None]
            self._announce_places([p for p in self.players.values() if p.chair is not None])
            self._look_for_winner()

    def end(self) -> None:
        """End the game: now, or after the hand in progress."""
        self.ending, self.paused = True, False
        self.requests = [request for request in self.requests if request.stack is None]
        if not self.playing:
            self._pay_claims()

    def abandon(self) -> None:
        """End the game at once. A hand in progress counts as never dealt."""
        self.hand = None if self.playing else self.hand
        self.end()

    def deal(self) -> None:
        """Start the next hand, if there are players for one."""
        self._pay_claims()
        self._change_terms()
        ready, rules = self.ready, self.rules
        posting = [chair for chair, player in ready.items() if player.posts]
        lineup = self.orbit.next_hand(ready, posting, blinds=rules.big_blind > 0)
        if lineup is None:
            return
        if self.hand and rules != self.hand.rules:
            self.changed_at = self.number + 1
        dealt = [ready[chair] for chair in lineup.chairs]
        for player in dealt:
            player.bank_spent = max(player.bank_spent - BANK_REGAINED, 0)
            # Only a tournament deals to the absent, and it folds for them without waiting.
            player.sitting_out = player.is_away
        self.notes = []
        self.hand = HandRecord(
            number=self.number + 1,
            started=datetime.datetime.now(datetime.UTC),
            rules=rules,
            lineup=self._with_straddle(lineup, rules),
            players=[self.seated[chair] for chair in lineup.chairs],
            names=[player.name for player in dealt],
            stacks=[player.stack for player in dealt],
            seed=f"{randomness.fresh_seed():x}",
        )

    def act(self, action: Action) -> None:
        """Play for the player whose turn it is, and settle up if that ends the hand."""
        hand = self._hand_in_progress()
        hand.play(action)
        if hand.deal.is_over:
            self._settle(hand)

    def move_for_absent(self) -> Action:
        """Stand pat, check or fold."""
        deal = self._hand_in_progress().deal
        is_free = deal.can_call and not deal.to_call
        return Discard() if deal.drawing else CheckOrCall() if is_free else Fold()

    def act_for_absent(self) -> None:
        self.act(self.move_for_absent())

    def act_for_leaver(self) -> None:
        """Fold, even if checking is free. Nobody can fold in a draw, so there stand pat."""
        self.act(Discard() if self._hand_in_progress().deal.drawing else Fold())

    def time_out(self) -> None:
        """Start the time bank of the player to act. Once that is gone, act, and they are away."""
        if self.actor and not (player := self.players[self.actor]).absent:
            if (bank := self.bank_of(player)) and self.banking != self.decision:
                self.banking = self.decision
                return
            player.bank_spent += bank
            player.absent = True
            self.note(player, "runs out of time")
        self.act_for_absent()

    def _with_straddle(self, lineup: Lineup, rules: Rules) -> Lineup:
        if not self.straddles:
            return lineup
        ready = self.ready
        chair = lineup.straddler(rules, {chair: player.stack for chair, player in ready.items()})
        wants_to = chair is not None and ready[chair].straddles and not ready[chair].is_away
        return replace(lineup, straddle=wants_to)

    def _settle(self, hand: HandRecord) -> None:
        self.orbit.finish(hand.lineup, hand.deal)
        self.claimants = {chair: self.seated[chair] for chair in self.orbit.claimants}
        dealt = {player_id: self.players[player_id] for player_id in hand.players}
        if any(player.owner for player in dealt.values()):
            self.unfiled.append(hand)
        for (player_id, player), stack in zip(dealt.items(), hand.deal.stacks, strict=True):
            player.stack = stack
            if player.rebuying and not (player.leaving or self.ending):
                self.rebuy(player_id, player.rebuying_to)
        self._make_corrections()
        self._pay_claims()
        for (player_id, player), before in zip(dealt.items(), hand.stacks, strict=True):
            if self.settings.tournament and not player.stack:
                player.out_at = (hand.number, before)
            if player.bot and not player.stack and not player.leaving and self.takes_rebuys:
                self.rebuy(player_id)
        self._announce_places(list(dealt.values()))
        for player_id, player in dealt.items():
            if player.leaving:
                self.leave(player_id)
        self._look_for_winner()
        self._change_terms()

    def _pay_claims(self) -> None:
        """Between hands, pay the parts of a carried pot that their claimants cannot play for."""
        if not self.orbit.carried:
            return
        paid = self.orbit.pay_claims(() if self.ending else self.ready)
        why = "missing the next hand" if self.orbit.carried else "which cannot be played for"
        for chair, chips in paid.items():
            player = self.players[self.claimants[chair]]
            self.note(player, f"takes {self._amount(chips)} of the carried pot, {why}")
            player.receive(chips)

    def _make_corrections(self) -> None:
        for correction in self.corrections:
            if correction.after_hand is None:
                correction.make(self.players, self.number)
                self.note(None, self.correction_words(correction))

    def _change_terms(self) -> None:
        if (terms := self.next_terms) is None:
            return
        if terms.rules.decimals > self.settings.rules.decimals:
            # In hundredths, a carried pot would divide differently among its claimants.
            if self.orbit.carried:
                return
            self._count_in_hundredths()
        self.settings, self.next_terms = replace(self.settings, **terms._asdict()), None
        self.note(None, f"changes the game to {describe(self.rules)}")

    def _count_in_hundredths(self) -> None:
        for player in self.players.values():
            player.stack *= 100
            player.bought *= 100
            player.cashed *= 100
        for correction in self.corrections:
            correction.chips *= 100
        for request in self.requests:
            request.stack = request.stack and 100 * request.stack

    def _announce_places(self, players: list[Player]) -> None:
        if self.settings.tournament:
            places = tournament.places(self.players)
            for player_id, player in self.players.items():
                if player in players and self.is_out(player):
                    self.note(player, f"finishes {tournament.ordinal(places[player_id])}")

    def _look_for_winner(self) -> None:
        if not self.settings.tournament or not self.hand or self.playing or self.ending:
            return
        left = [player for player in self.players.values() if not self.is_out(player)]
        if len(left) < 2:
            self.end()
            for winner in left:
                self.note(winner, "wins the tournament")

    def _amount(self, chips: int) -> str:
        return self.settings.rules.format(chips)

    def _in_hand(self, player_id: str) -> bool:
        return (hand := self.playing) is not None and player_id in hand.players

    def _hand_in_progress(self) -> HandRecord:
        if (hand := self.playing) is None:
            raise TableError("no hand is being played")
        return hand


def describe(rules: Rules) -> str:
    """Such as "10/20 limit, wsop rules, cap: 4"."""
    ante = f" with an ante of {rules.format(rules.ante)}" if rules.ante else ""
    return f"{rules.stakes}{ante}, {telling.house(rules)}"
