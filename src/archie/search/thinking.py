"""Think about one decision: price every move, and settle how often to make each."""

from dataclasses import dataclass

from archie.cards.masks import mask_of
from archie.cfr.endgame.solving import Solved
from archie.errors import ArchieError, IllegalMoveError
from archie.game.actions import action_of
from archie.game.engine.state import CALL, FOLD
from archie.game.view import View
from archie.policies.policy import TRAINED
from archie.search.beliefs import Beliefs, require_possible
from archie.search.margins import Margins
from archie.search.pricing import Prices, Race
from archie.search.profile import list_play, listed, new_desk
from archie.search.reads import Reads, known_from
from archie.search.resolving import believe
from archie.search.styles import BY_THUMB, SOUND
from archie.search.trail import retrace
from archie.stats import Estimate

MOST_EFFORT = 100

_RARE = 0.01
# A move that is this many 95% intervals behind is out of the race.
_BEATEN = 1.3


@dataclass(frozen=True)
class Thought:
    beliefs: Beliefs
    solved: Solved | None
    race: Race
    prices: Prices
    """Only as exact as choosing a move needs."""
    chances: dict[int, float]
    margins: Margins


def think(
    view: View,
    *,
    also: int | None = None,
    effort: float = 1.0,
    reads: Reads | None = None,
    seed: object = 0,
) -> Thought:
    """`also` is a move to price beside the usual ones. The same view gives the same thought."""
    _require_turn(view, also, effort)
    moves, trail = usual_moves(view), retrace(view)
    odd_size = also if also is not None and also > CALL and also not in moves else None
    known = known_from(reads, len(view.stacks))
    beliefs, solved = believe(view.rules, trail, known, effort=effort, next_move=odd_size)
    require_possible(beliefs.profile, trail)
    anchor = sound_play(beliefs, trail.hand)
    moves = list(dict.fromkeys([*anchor, *moves, *([] if also is None else [also])]))
    key = (seed, view.state, trail.hand, trail.blocked.tolist())
    usual = [move for move, chance in anchor.items() if chance >= _RARE]
    margins = Margins(view, beliefs, key, usual if solved else [])
    twice = [] if solved else _worth_a_second_way(view, beliefs, moves, anchor)
    race = Race(
        beliefs, moves, view.rules.cost_unit, effort, key, twice=twice, revalue=margins.doubted
    )

    def is_beaten(move: int, leader: int, gap: Estimate) -> bool:
        slack = margins.allowed(move, leader) if move in usual else 0
        return gap.value > _BEATEN * gap.ci95 + slack

    prices = race.run(is_beaten)
    return Thought(beliefs, solved, race, prices, _step(anchor, prices, margins), margins)


def usual_moves(view: View) -> list[int]:
    """All 32 discards, fewest cards first, or the bets at the sizes that players are offered."""
    if view.drawing:
        moves = [0]
        for card in sorted(view.cards):
            moves += [move | mask_of([card]) for move in moves]
        return sorted(moves, key=int.bit_count)
    raises = [size.amount for size in view.bet_sizes]
    return [FOLD] * (view.to_call > 0) + [CALL] * view.can_call + raises


def sound_play(beliefs: Beliefs, hand: int, style: int = SOUND) -> dict[int, float]:
    """What the re-solve, or else the table, does now with `hand`, before any search."""
    desk, evidence = new_desk(), beliefs.evidence
    list_play(
        beliefs.profile, int(evidence.nodes[-1]), evidence.trail.states[-1], hand, style, desk
    )
    return listed(desk.menu)


def _worth_a_second_way(
    view: View, beliefs: Beliefs, moves: list[int], anchor: dict[int, float]
) -> list[int]:
    """Every bet, and the likely keeps. None where the table is the rules of thumb anyway."""
    if beliefs.profile.table.level != TRAINED:
        return []
    if not view.drawing:
        return moves
    return list(dict.fromkeys([0, *anchor, *sound_play(beliefs, mask_of(view.cards), BY_THUMB)]))


def _step(anchor: dict[int, float], prices: Prices, margins: Margins) -> dict[int, float]:
    """Keep the anchor's mix among moves that are about as good, and give the rest to the best.

    Always taking the highest price would chase noise, and leave bluffs and calls unbalanced.
    """
    chances = {}
    for move, chance in anchor.items():
        kept = chance * margins.kept(move, prices)
        if kept >= _RARE:
            chances[move] = kept
    spare = 1 - sum(chances.values())
    if spare >= _RARE:
        chances[prices.best] = chances.get(prices.best, 0.0) + spare
    total = sum(chances.values())
    return {move: chance / total for move, chance in chances.items()}


def _require_turn(view: View, move: int | None, effort: float) -> None:
    if not isinstance(view, View):
        raise ArchieError(f"expected a view, such as deal.view(deal.to_act), not {view!r}")
    if view.seat is None or view.seat != view.to_act:
        raise IllegalMoveError("thinking needs the view of the seat whose turn it is")
    if len(view.cards) != 5:
        raise ArchieError(f"seat {view.seat + 1}'s five cards are not all known")
    if not isinstance(effort, int | float) or not 0 < effort <= MOST_EFFORT:
        raise ArchieError(f"effort must be above 0 and at most {MOST_EFFORT}, not {effort!r}")
    if move is not None:
        least, most = view.raise_range or (1, 0)
        if view.drawing:
            legal = not move & ~mask_of(view.cards)
        else:
            legal = move == FOLD or (move == CALL and view.can_call) or least <= move <= most
        if not legal:
            raise IllegalMoveError(f"the player may not {action_of(move, view.drawing)} now")
