"""Every built-in bot as one compiled function from what it knows to its moves and their chances."""

from typing import NamedTuple

from archie.cards import ranking
from archie.cards.classes import picked
from archie.cards.masks import count
from archie.game.engine.state import BADUGI, CALL, DRAWING, FOLD, HIGH, LAST_ROUND, LOW, Public
from archie.kernel import inlined, kernel, subroutine
from archie.policies.basic import basic_equity, basic_moves
from archie.policies.by_sheet import NO_SHEET, SheetMoves, is_on_the_sheet, sheet_move
from archie.policies.menu import Menu, offer, offer_bets
from archie.policies.place import Place
from archie.policies.reads import NO_READS, Reads
from archie.policies.shares import size_up
from archie.policies.situation import NOWHERE
from archie.policies.strategy import NO_TABLES, Tables, situation_in, strategy_moves
from archie.policies.styles import SOUND, set_habits, strayed

RANDOM, CALLER, BASIC, TRAINED = range(4)


class Policy(NamedTuple):
    """All policies have one Numba type, so a kernel can index a tuple of them by seat."""

    level: int
    reads: Reads = NO_READS
    tables: Tables = NO_TABLES
    style: int = SOUND
    sheet: SheetMoves = NO_SHEET


@kernel(inline=True)
def list_moves(policy: Policy, public: Public, hand: int, menu: Menu) -> None:
    """Fill `menu` with legal moves for the seat to act, which holds `hand`."""
    locate(policy, public, menu.place)
    moves_at(policy, menu.place, public, hand, menu)


@kernel(inline=True)
def locate(policy: Policy, public: Public, place: Place) -> None:
    """Make `place` stand for this spot. It keeps the work that is the same for every hand."""
    place.situation = situation_in(policy.tables, public) if policy.level == TRAINED else NOWHERE
    place.rivals = 0


@kernel(inline=True)
def moves_at(policy: Policy, place: Place, public: Public, hand: int, menu: Menu) -> None:
    """`list_moves`, for a spot that `locate` has put in `place`."""
    menu.length = 0
    drawing = public.phase == DRAWING
    if policy.level == RANDOM and drawing:
        for pattern in range(32):
            offer(menu, picked(hand, pattern), 1 / 32)
    elif policy.level == RANDOM:
        offer_bets(menu, public, 0.2, 0.5, 0.3)
    elif policy.level == CALLER and not drawing:
        offer_bets(menu, public, 0.0, 1.0, 0.0)
    elif len(policy.sheet) and is_on_the_sheet(public):
        sheet_move(policy.sheet, public, hand, menu)
    elif place.situation == NOWHERE:
        _size_up_once(policy, place, public)
        basic_moves(policy.reads, place, public, hand, menu)
    else:
        strategy_moves(policy.tables, place.situation, public, hand, menu)
    if policy.style != SOUND:
        _size_up_once(policy, place, public)
        _restyle(policy.style, policy.reads, place, public, hand, menu)


@inlined
def _size_up_once(policy: Policy, place: Place, public: Public) -> None:
    if not place.rivals:
        size_up(policy.reads.beats, policy.reads.contest_weight, public, place)


@subroutine
def _restyle(style: int, reads: Reads, place: Place, public: Public, hand: int, menu: Menu) -> None:
    """Change a menu of sound moves into a style's."""
    set_habits(style, public, menu.habits)
    missed, fold, call = not _qualifies(public, hand), 0.0, 0.0
    for index in range(menu.length):
        fold += menu.chance[index] * (menu.move[index] == FOLD)
        call += menu.chance[index] * (menu.move[index] == CALL)
    if public.phase != DRAWING:
        even = basic_equity(reads, place, public, hand) * (
            count(public.live) if public.round else 2
        )
        weak, missed = even < menu.habits.weak, missed and public.round == LAST_ROUND
        fold, call, raise_ = strayed(menu.habits, fold, call, max(1 - fold - call, 0), weak, missed)
        menu.length = 0
        offer_bets(menu, public, fold, call, raise_)
    elif call and missed and menu.habits.honest > 0.5:
        # It would snow. The rules of thumb never do.
        menu.length = 0
        basic_moves(reads, place, public, hand, menu)


@inlined
def _qualifies(public: Public, hand: int) -> bool:
    least = public.least_score
    is_made = ranking.high_score(hand) >= least[HIGH] or ranking.low_score(hand) >= least[LOW]
    return bool(is_made or ranking.badugi_score(hand) >= least[BADUGI])
