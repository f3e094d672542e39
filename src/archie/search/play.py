"""The one strategy: what `master` plays, the charts show and the review grades.

A hand is followed from its first decision with everyone's exact range. Each round is solved when it
opens, and a solve serves every seat for as long as play stays on a line that has a node to itself.
Where it does not, the rest is solved again from there. All of it rests on public play alone.
"""

import dataclasses
import functools
import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from archie.arrays import Float32s, Floats, Ints
from archie.cards.batch import card_bits
from archie.cards.classes import class_sizes, classes_of
from archie.cards.masks import mask_of
from archie.cards.notation import Cards
from archie.cfr.kinds import TYPICAL, kinds
from archie.cfr.lines import big_bet
from archie.cfr.regrets import TRACE, at_stake, likelihood
from archie.cfr.solver import SLIPS, Solution
from archie.errors import ArchieError, IllegalMoveError, whole
from archie.game.actions import Action, action_of
from archie.game.engine import betting, steps
from archie.game.engine.state import (
    CALL,
    DEALING,
    DRAWING,
    LAST_ROUND,
    PUBLIC,
    RAISED,
    Public,
    public_from,
    unpacked,
)
from archie.game.opening import Opening
from archie.game.view import View
from archie.policies.menu import NO_BET, bet_for, signal_for
from archie.policies.situation import NOWHERE, SIGNALS
from archie.policies.strategy import PLAN_DRAWS, STEPS, chances_at
from archie.search import openings
from archie.search.drawing import Draw, by_discard, draw_by_class
from archie.search.once import Once
from archie.search.ranges import Range
from archie.search.reads import Read, Reads, checked
from archie.search.solving import dead_cards, in_small_chips, solve
from archie.search.trail import public_moves
from archie.values.ranks import thinned

# Big bets a decision, by a solve's own prices.
_MOST_LOST = 0.01
# A hand that is worth less of the pot than this more likely loses than wins its half.
_BEATEN = 0.25

_solutions: Once[Solution] = Once(32)
_plays: Once["Play"] = Once(96)
_draws: Once[Draw] = Once(8)


class Solved(NamedTuple):
    """A place in a solution."""

    solution: Solution
    situation: int

    @property
    def prices(self) -> Float32s | None:
        """By signal and bucket, unless the situation stands for other lines too."""
        own, by_signal = self.solution.prices
        index = int(np.searchsorted(own, self.situation))
        return by_signal[index] if index < len(own) and own[index] == self.situation else None

    def after(self, signal: int) -> "Solved | None":
        children = self.solution.tables.situations.child
        ahead = 0 if self.situation == NOWHERE else int(children[self.situation, signal])
        return self._replace(situation=self.situation + ahead) if ahead > 0 else None


def strategy(view: View, reads: Reads | None = None) -> "Play":
    """`master`'s play at this point, for every hand. It reads public play only.

    `reads` says what is known of players by seat, such as `{0: "never-bluffs"}`.
    """
    if not isinstance(view, View):
        raise ArchieError(f"expected a view, such as deal.view(deal.to_act), not {view!r}")
    if view.to_act is None:
        raise IllegalMoveError("the hand is over")
    by_seat, moves = checked(reads, len(view.stacks)), public_moves(view)
    hand = view.opening, b"".join(read.key for read in by_seat)
    known = len(moves)
    while (play := _plays.peek((hand, moves[:known]))) is None and known:
        known -= 1
    play = play or _plays.get((hand, ()), lambda: _dealt(view.opening, by_seat))
    for made in range(known, len(moves)):
        play = _plays.get((hand, moves[: made + 1]), functools.partial(play.after, moves[made]))
    _ = play.solved
    return play


def forget() -> None:
    """Give back the memory that recent solves hold."""
    for remembered in (_solutions, _plays, _draws):
        remembered.clear()


def _dealt(opening: Opening, reads: tuple[Read, ...]) -> "Play":
    ranges = tuple(
        Range.dealt() if x.hands is None or x.round else Range.of(x.hands) for x in reads
    )
    return Play(opening, reads, opening.table().tobytes(), ranges, b"".join(x.key for x in reads))


@dataclass(frozen=True, eq=False, repr=False)
class Play:
    """What the player to act does with every hand, and what everyone may hold."""

    opening: Opening
    reads: tuple[Read, ...]
    state: bytes
    ranges: tuple[Range, ...]
    """By seat. One who has folded holds what it folded."""
    history: bytes
    """Equal for hands whose ranges have come about alike, at any stakes."""
    earlier: Solved | None = None
    """Where the last decision's solve has this one."""
    promised: Floats | None = None
    """What that solve gave each player's misses, as two players open the last round."""
    made: int = 0
    """A raise of an unusual size that is on offer too."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """The bets on offer. There are none on a draw."""
        return tuple(action_of(move, False) for move in self.bets.values())

    def chances(self, hands: ArrayLike) -> Floats:
        """A row for each row of five cards, with a column for each of `actions`.

        On a draw there are 32 columns, and bit `i` of a column's number throws card `i` of the row.
        """
        cards = card_bits(hands)
        if self.is_draw:
            chances = np.zeros((len(cards), 32))
            by_discard(self.draw, cards, chances)
            chances /= chances.sum(axis=1, keepdims=True)
            return chances
        return self.by_class(classes_of(cards.sum(axis=1))).T.astype(np.float64)

    def weights(self, hands: ArrayLike, seat: int) -> Floats:
        """How likely each row of five cards is in a seat's range, if no other card is known."""
        classes = classes_of(card_bits(hands).sum(axis=1))
        held = self.ranges[whole("the seat", seat, 0, len(self.ranges) - 1)]
        return held.weights[classes] / class_sizes()[classes]

    def moves(self, cards: Cards) -> dict[int, float]:
        """Every move on offer with these five cards, and its chance."""
        moves = list(self.bets.values())
        if self.is_draw:
            moves = [mask_of(c for i, c in enumerate(cards) if n >> i & 1) for n in range(32)]
        return dict(zip(moves, self.chances([cards])[0].tolist(), strict=True))

    def named(self, seat: int, without: int) -> tuple[Ints, Floats] | None:
        """Until it draws, a given range as real hands with weights, since classes forget suits."""
        read, held = self.reads[seat], self.ranges[seat]
        if read.hands is None or read.round != self.public.round or held.keep is not None:
            return None
        classes = classes_of(read.hands)
        weights = held.weights[classes] / np.bincount(classes)[classes]
        return read.hands, weights * (read.hands & without == 0)

    def by_class(self, classes: NDArray[np.int32] | slice = slice(None)) -> Float32s:
        """The chances by class: first by bet, or by the number of cards drawn."""
        if self.is_draw:
            return self.draw.chances[:, classes]
        return self._mix[list(self.bets)].astype(np.float32)[:, self._bucket[classes]]

    @functools.cached_property
    def public(self) -> Public:
        return unpacked(public_from(self.state))

    @property
    def is_draw(self) -> bool:
        return self.public.phase == DRAWING

    @property
    def bets(self) -> dict[int, int]:
        """The moves on offer, by signal."""
        offered = [] if self.is_draw else np.flatnonzero(~np.isnan(self._prices[:, 0])).tolist()
        bets = {signal: self._legal[signal] for signal in offered if signal in self._legal}
        return bets | ({signal_for(self.public, self.made): self.made} if self.made else {})

    @property
    def solved(self) -> Solved:
        # Not a `cached_property`, which before Python 3.12 would let one thread solve at a time.
        if "_solved" not in self.__dict__:
            self.__dict__["_solved"] = self._solved_before() or self._solved_now()
        solved: Solved = self.__dict__["_solved"]
        return solved

    @property
    def draw(self) -> Draw:
        return _draws.get(self, self._draw)

    def offering(self, move: int) -> "Play":
        """This decision, solved again if need be so that it has this bet."""
        if self.is_draw or move <= CALL or move in self.bets.values():
            return self
        return dataclasses.replace(self, earlier=None, made=move)

    def after(self, move: int) -> "Play":
        """The next decision, after a bet or after so many cards are drawn."""
        table = np.ndarray((), PUBLIC, bytearray(self.state))
        (steps.draw if self.is_draw else steps.bet)(table, move)
        ranges, seat, round_ = list(self.ranges), self.public.to_act, self.public.round
        history, earlier, promised = self.history, None, None
        # A range that is given for a later round makes all that comes before it beside the point.
        if not self.reads or any(x.hands is None or x.round <= round_ for x in self.reads):
            play = self.offering(move)
            signal = min(move, SIGNALS - 1) if self.is_draw else signal_for(self.public, move)
            ranges[seat], earlier = play._range_after(move, signal), play.solved.after(signal)
            told = play._root, move if self.is_draw else signal
            history = hashlib.sha256(history + repr(told).encode()).digest()
        if table["phase"] == DEALING:
            steps.draw(table, 0)
            if earlier and round_ + 1 == LAST_ROUND and self.public.live.bit_count() == 2:
                promised = next(iter(earlier.solution.promised[earlier.situation :]), None)
            ranges, earlier = [held.drawn for held in ranges], None
        if table["round"] > round_:
            for seat, read in enumerate(self.reads):
                if read.hands is not None and read.round == table["round"]:
                    ranges[seat] = Range.of(read.hands)
        return dataclasses.replace(
            self,
            state=table.tobytes(),
            ranges=tuple(ranges),
            history=history,
            earlier=earlier,
            promised=promised,
            made=0,
        )

    def _range_after(self, move: int, signal: int) -> Range:
        """A move that the strategy never makes is believed in by what it costs."""
        held = self.ranges[self.public.to_act]
        if self.is_draw:
            chances, keep, costs = (by_count[move] for by_count in self.draw)
            return held.given(chances + SLIPS * (likelihood(costs) + TRACE), keep.copy())
        if signal not in self.bets:
            return held
        prices = self._prices[:, : self._mix.shape[1]].astype(np.float64)
        costs = (np.nanmax(prices, axis=0) - prices[signal]) / self._stake
        chances = self._mix[signal] + SLIPS * (likelihood(costs) + TRACE)
        return held.given(chances.astype(np.float32)[self._bucket])

    @functools.cached_property
    def _legal(self) -> dict[int, int]:
        bets = {signal: int(bet_for(self.public, signal)) for signal in range(SIGNALS)}
        return {signal: move for signal, move in bets.items() if move != NO_BET}

    @functools.cached_property
    def _root(self) -> tuple[bytes, int]:
        return in_small_chips(self.state, self.made)

    @property
    def _pot(self) -> float:
        return float(betting.pot(self.public) / big_bet(self.public))

    @property
    def _stake(self) -> float:
        return at_stake(self._pot)

    @property
    def _bucket(self) -> NDArray[np.uint16]:
        return np.asarray(self.solved.solution.tables.bucket[self.public.round])

    @property
    def _mix(self) -> Floats:
        """By action and bucket."""
        return chances_at(self.solved.solution.tables, self.solved.situation) / STEPS

    @property
    def _prices(self) -> Float32s:
        prices = self.solved.prices
        assert prices is not None
        return prices

    def _solved_before(self) -> Solved | None:
        public, solved = self.public, self.earlier
        if not public.turns and not self.made and self._has_a_table():
            solved = Solved(*openings.first_round(self.opening))
        if solved is None or (prices := solved.prices) is None:
            return None
        if solved.solution.exploitability is not None:
            return solved if self._is_borne_out(solved, prices) else None
        # A table was solved for other stacks, and perhaps another cap.
        legal = np.isin(range(len(prices)), list(self._legal))
        offered = ~np.isnan(prices[:, 0])
        fits = (legal >= offered).all() and (legal == offered)[: RAISED + 1].all()
        return solved if fits and openings.is_deep(public) else None

    def _is_borne_out(self, solved: Solved, prices: Float32s) -> bool:
        """Whether a solve's play here agrees with its own prices. On a rare line it may not yet."""
        public, tables = self.public, solved.solution.tables
        is_endgame = public.live.bit_count() == 2 and public.round >= LAST_ROUND - 1
        if self.is_draw or is_endgame or self.reads[public.to_act].key != Read().key:
            return True
        mix = chances_at(tables, solved.situation) / STEPS
        prices = prices[: len(mix), : mix.shape[1]]
        lost = np.nanmax(prices, axis=0) - np.nansum(mix * prices, axis=0)
        held = self.ranges[public.to_act].weights
        return bool(lost[tables.bucket[public.round]] @ held < _MOST_LOST)

    def _has_a_table(self) -> bool:
        return (
            not self.opening.carried_in
            and openings.is_deep(self.public)
            and not any(read.binds_the_first_round for read in self.reads)
        )

    def _solved_now(self) -> Solved:
        root, made = self._root
        work = functools.partial(
            solve, self.opening.rules, root, self.ranges, self.reads, made, self.promised
        )
        return Solved(_solutions.get((self.history, root, made), work), 0)

    def _draw(self) -> Draw:
        seat, round_, live = self.public.to_act, self.public.round, self.public.live
        others = [x.ranks for s, x in enumerate(self.ranges) if s != seat and live >> s & 1]
        deck = thinned(np.sum(others, axis=0) + dead_cards(self.ranges, live))
        mix = np.add.reduceat(self._mix, np.searchsorted(PLAN_DRAWS, range(SIGNALS)))
        buckets, read = self.solved.solution.tables.bucket[round_ : round_ + 2], self.reads[seat]
        after = self._prices / np.float32(self._stake)
        # A made hand is spoilt only when it is beaten, and never as a disguise.
        is_good = self._prices[0, buckets[1]] > _BEATEN * self._pot
        known, held = kinds(self.opening.rules), self.ranges[seat].weights
        barred, share = known.spoils[round_] & is_good, known.share[round_ + 1, TYPICAL]
        draw = draw_by_class(mix, after, buckets, held, deck, barred, share, not read.style_number)
        for lock in read.locks:
            if lock.drawing and lock.round == round_:
                draw.chances[:, lock.hands] = lock.chances[:, None]
        return draw
