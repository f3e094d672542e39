"""Every way that the rest of a heads-up hand can go, found by playing the engine.

Nothing is merged, so each node knows its whole history, the real stacks and the real sizes.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from archie.arrays import AnyRecords, Ints, Records, record_type
from archie.cards.masks import count
from archie.game.engine import betting, turns
from archie.game.engine.state import (
    CALL,
    DEALING,
    DRAWING,
    FIXED_LIMIT,
    FOLD,
    PUBLIC,
    SHOWDOWN,
    Public,
)
from archie.game.sizes import MOST, sized
from archie.kernel import inlined, kernel, subroutine

BETS, DRAWS, FOLDS, SHOWS = range(4)
"""What happens at a node. The last two end the hand."""

MOST_DRAWN = 3
"""A bigger draw is read as this one."""

NO_NODE = -1

MOST_BETS = 5
"""In one round of fixed limit, unless the hand has really gone further."""

_MOST_FREE_BETS = 3
_MOST_NODES = 60_000


class TreeNode(Protocol):
    """The two players are 0 and 1, in the order in which they draw."""

    role: int
    actor: int  # Where the hand ends in a fold, the player who folded.
    move: int  # The bet, or the number of cards drawn, that led here.
    first: int  # The first child, counted from this node. The others follow it.
    children: int
    step: int  # How many of the moves really played lead here; -1 off that line.
    drawn: int  # The set of players who hold their final hands.
    pot: int
    spent: Ints  # By player, since the root.
    start: int  # Where its rows begin in a strategy.


NODE = record_type(TreeNode, spent=(np.int64, 2))


def grow(root: bytes, played: Sequence[int], later_bets: int) -> Records:
    """The tree below a public state, parents first. It holds the moves `played`, at their sizes.

    A round after the root's allows `later_bets` bets.
    """
    publics, nodes = np.empty(_MOST_NODES, PUBLIC), np.zeros(_MOST_NODES, NODE)
    publics[:1] = np.frombuffer(root, PUBLIC)
    moves = np.empty(MOST + 4, np.int64)
    return nodes[: _grow(publics, nodes, np.array(played, np.int64), later_bets, moves)].copy()


@subroutine
def child_after(nodes: AnyRecords, index: int, move: int) -> int:
    """Where a bet, or a draw of so many cards, leads. `NO_NODE` if the tree does not have it."""
    node: TreeNode = nodes[index]
    if node.role == DRAWS:
        return index + node.first + min(move, MOST_DRAWN)
    for child in range(index + node.first, index + node.first + node.children):
        if nodes[child].move == move:
            return child
    return NO_NODE


@kernel
def _grow(
    publics: AnyRecords, nodes: AnyRecords, played: Ints, later_bets: int, moves: Ints
) -> int:
    root: Public = publics[0]
    index, size = 0, 1
    while index < size:
        public: Public = publics[index]
        node: TreeNode = nodes[index]
        _describe(node, public, root)
        if node.role == DRAWS:
            node.children = MOST_DRAWN + 1
            for cards in range(node.children):
                moves[cards] = cards
        elif node.role == BETS:
            most_bets = MOST_BETS if public.round == root.round else later_bets
            node.children = _list_bets(public, node.step, played, most_bets, root.round, moves)
        node.first = size - index
        for move in moves[: node.children]:
            publics[size] = publics[index]
            _play(publics[size], move)
            follows = 0 <= node.step < len(played) and played[node.step] == move
            nodes[size].move, nodes[size].step = move, node.step + 1 if follows else -1
            size += 1
        index += 1
    return size


@subroutine
def _describe(node: TreeNode, public: Public, root: Public) -> None:
    first = turns.first_seat(root.live)
    seats = (first, turns.first_seat(root.live ^ 1 << first))
    if count(public.live) == 1:
        node.role, node.actor = FOLDS, int(betting.is_live(public, first))
    elif public.phase == SHOWDOWN:
        node.role = SHOWS
    else:
        node.role = DRAWS if public.phase == DRAWING else BETS
        node.actor = int(public.to_act != first)
    node.pot = betting.pot(public)
    for player in range(2):
        node.spent[player] = public.paid[seats[player]] - root.paid[seats[player]]
        node.drawn |= (public.drew[2, seats[player]] >= 0) << player


@subroutine
def _list_bets(
    public: Public, step: int, played: Ints, most_bets: int, first_round: int, moves: Ints
) -> int:
    """Fill `moves` with the bets that the tree has here, and return how many there are."""
    number = 0
    if betting.to_call(public):
        number = _add(moves, number, FOLD)
    number = _add(moves, number, CALL)
    least, most = betting.raise_range(public)
    bets, really_here = public.bets[public.round], step >= 0
    if 0 <= step < len(played):
        number = _add(moves, number, played[step])
    if not least:
        return number
    if public.betting == FIXED_LIMIT:
        return _add(moves, number, least) if bets < most_bets or really_here else number
    pot = betting.pot(public) + betting.to_call(public)
    if really_here:
        for size in range(MOST + 1):
            amount = sized(size, public.price, pot, least, most)
            if amount:
                number = _add(moves, number, amount)
    elif bets < _MOST_FREE_BETS:
        # Each size multiplies the tree, so a line that is only imagined has two at most.
        if bets <= (public.round == first_round):
            number = _add(moves, number, min(max(public.price + 3 * pot // 4, least), most))
        number = _add(moves, number, most)
    return number


@inlined
def _add(moves: Ints, number: int, move: int) -> int:
    for listed in moves[:number]:
        if listed == move:
            return number
    moves[number] = move
    return number + 1


@subroutine
def _play(public: Public, move: int) -> None:
    if public.phase == DRAWING:
        turns.declare(public, move)
        if public.phase == DEALING:
            turns.resume_betting(public)
    else:
        betting.bet(public, move)
        turns.pass_the_bet(public)
