"""Thousands of tables stepped at once, in NumPy arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from archie import bots
from archie.arrays import Ints, record_type
from archie.cards import randomness
from archie.envs import encoding
from archie.envs.encoding import ACTIONS, CHECK_OR_CALL, ILLEGAL, Mask, Observation
from archie.errors import IllegalMoveError, RulesError, whole
from archie.game.engine import simulation, state
from archie.game.engine.state import DRAWING, MAX_SEATS, Public
from archie.game.rules import Rules, rules_or_default
from archie.kernel import inlined, kernel, subroutine
from archie.policies.menu import MENU
from archie.policies.playout import MAX_CARRIES, OUTSIDER, Policies, padded, play_on

MAX_TABLES = 1_000_000


class Step(NamedTuple):
    """Each array is by table, and is yours to keep."""

    observation: Observation
    action_mask: Mask
    player: Ints
    """Who acts next, and whose observation it is."""
    reward: NDArray[np.float32]
    """Big blinds won in this step, by player too."""
    done: NDArray[np.bool_]
    """An episode ended in this step. The observation is then the first of the next."""


class _Run(Protocol):
    """What a table remembers besides its hand."""

    key: int
    hands: int
    turns: int  # How often the button has moved.
    carries: int
    has_acted: int  # Whether the caller has had a step in this episode.
    discards: Ints  # By seat, of the caller's players.
    seated: Ints  # Each seat's opponent, or `OUTSIDER` for player 0.


_RUN = record_type(_Run, discards=(np.int64, MAX_SEATS), seated=(np.int64, MAX_SEATS))


class _Tables(NamedTuple):
    publics: Any
    """By table, and last the empty table."""
    hiddens: Any
    runs: Any
    menus: Any


class BatchEnv:
    """An episode is a hand, with any hands that its pot is carried into. Then the button moves.

    With `opponents`, you act for player 0 and those built-in bots for the others.
    """

    def __init__(
        self,
        tables: int,
        rules: Rules | None = None,
        *,
        players: int | None = None,
        opponents: Sequence[str] = (),
        stack: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.tables = whole("tables", tables, 1, MAX_TABLES)
        self.rules = rules_or_default(rules)
        names = [opponents] if isinstance(opponents, str) else opponents
        seats = max(len(names) + 1, 2) if players is None else players
        self.players = whole("players", seats, 2, MAX_SEATS)
        if names and len(names) != self.players - 1:
            raise RulesError(f"{players} players need {self.players - 1} opponents, or none")
        self.stack = 100 * self.rules.unit if stack is None else whole("the stack", stack, 1)
        self._opponents = (
            padded([bots.load(name, self.rules).policy(self.players) for name in names]) or None
        )
        self._key = _key(randomness.fresh_seed() if seed is None else seed)
        self._state: _Tables | None = None

    def reset(self, seed: int | None = None) -> Step:
        """Deal a new hand at every table. With no seed, the cards go on from the last one."""
        key = self._key if seed is None else _key(seed)
        self._key = _key(key)
        table = state.new_table(self.rules, [self.stack] * self.players)
        runs = np.zeros(self.tables, _RUN)
        runs["key"], runs["turns"] = (
            randomness.keys(f"tables {key}", self.tables),
            range(self.tables),
        )
        hiddens, menus = np.zeros(self.tables, state.HIDDEN), np.zeros(1, MENU)
        self._state = _Tables(np.repeat(table, self.tables + 1), hiddens, runs, menus)
        return self._play(self._state, np.zeros(0, np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """Take one action at each table. If any is illegal, no table changes."""
        if self._state is None:
            raise IllegalMoveError("call reset() before step()")
        try:
            chosen = np.asarray(actions)
        except ValueError:
            chosen = np.asarray(actions, object)
        if chosen.shape != (self.tables,) or chosen.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"expected {self.tables} whole numbers, one for each table, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        moves, mask = chosen.astype(np.int64), np.zeros(ACTIONS, np.int8)
        if (table := _find_moves(self._state, moves, mask)) >= 0:
            problem = f"action {chosen[table]} {encoding.refusal(mask)}"
            raise IllegalMoveError(f"at table {table}, {problem}")
        return self._play(self._state, moves)

    def _play(self, tables: _Tables, moves: Ints) -> Step:
        step = Step(
            np.empty((self.tables, encoding.observation_size(self.players)), np.float32),
            np.zeros((self.tables, ACTIONS), np.int8),
            np.zeros(self.tables, np.int64),
            np.zeros((self.tables, self.players), np.float32),
            np.zeros(self.tables, np.bool_),
        )
        _play(tables, self._opponents, moves, step)
        return step


def _key(seed: object) -> int:
    return int(randomness.keys(seed, 1)[0])


@kernel
def _find_moves(tables: _Tables, actions: Ints, mask: Mask) -> int:
    """Turn actions into moves. Returns -1, or a table whose action is illegal, with its `mask`."""
    for table in range(len(actions)):
        public = tables.publics[table]
        if simulation.is_over(public):
            move = state.CALL if actions[table] == CHECK_OR_CALL else ILLEGAL
        else:
            hand = tables.hiddens[table].hand[public.to_act]
            move = encoding.move_of(public, hand, actions[table])
        if move == ILLEGAL:
            _allow(public, mask)
            return table
        actions[table] = move
    return -1


@kernel
def _play(tables: _Tables, opponents: Policies | None, moves: Ints, step: Step) -> None:
    """Make each table's move, or with none deal, and play on until the caller is needed."""
    for table in range(len(tables.runs)):
        public, hidden, run = tables.publics[table], tables.hiddens[table], tables.runs[table]
        if len(moves):
            run.has_acted = 1
            _move(tables, table, moves[table])
        else:
            _deal(tables, table, 0)
        while True:
            if opponents is not None:
                key = _hand_key(run)
                play_on(opponents, run.seated, public, hidden, key, tables.menus[0], False)
            if not (simulation.is_over(public) and run.has_acted):
                break
            _settle(tables, table, step)
        player = 0 if simulation.is_over(public) else (public.to_act + run.turns) % public.seats
        seat, seen = (player - run.turns) % public.seats, step.observation[table]
        step.player[table] = player
        seen[:] = 0
        encoding.observe(public, seat, hidden.hand[seat], run.discards[seat], seen)
        _allow(public, step.action_mask[table])


@subroutine
def _allow(public: Public, mask: Mask) -> None:
    """A hand that the bots all fold to player 0 still takes one step, a check, to pay it."""
    if simulation.is_over(public):
        mask[CHECK_OR_CALL] = 1
    else:
        encoding.allow(public, mask)


@subroutine
def _move(tables: _Tables, table: int, move: int) -> None:
    public = tables.publics[table]
    if public.phase == DRAWING:
        tables.runs[table].discards[public.to_act] |= move
    if not simulation.is_over(public):
        simulation.step(public, tables.hiddens[table], move)


@subroutine
def _settle(tables: _Tables, table: int, step: Step) -> None:
    public, run = tables.publics[table], tables.runs[table]
    for seat in range(public.seats):
        won = public.stack[seat] - tables.publics[-1].stack[seat]
        step.reward[table, (seat + run.turns) % public.seats] += won / public.unit
    run.turns += 1
    run.carries += 1
    if not public.carried_out:
        step.done[table] = True
        run.carries = run.has_acted = 0
    _deal(tables, table, public.carried_out)


@subroutine
def _deal(tables: _Tables, table: int, carried: int) -> None:
    tables.publics[table] = tables.publics[-1]
    public, run = tables.publics[table], tables.runs[table]
    public.carried_in = carried
    if run.carries == MAX_CARRIES:
        public.nobody_qualifies = state.SPLIT
    run.discards[:] = 0
    run.hands += 1
    for seat in range(public.seats):
        player = (seat + run.turns) % public.seats
        run.seated[seat] = player - 1 if player else OUTSIDER
    simulation.begin(public, tables.hiddens[table], _hand_key(run))


@inlined
def _hand_key(run: _Run) -> int:
    return randomness.scramble(run.key, run.hands)
