"""The explorer's questions. The page holds the line, and the server only a hand being played on."""

import collections
import dataclasses
import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field

from archie.explorer import solving
from archie.explorer.addresses import address
from archie.explorer.board import Offer, Played, Ply, offers, played
from archie.explorer.marks import Mark, at_table
from archie.explorer.playing_on import PlayOn
from archie.explorer.point import MOVES, Point
from archie.explorer.ranges import Ranges, ranges_at
from archie.explorer.verdicts import MyMoves, my_moves
from archie.game.engine.state import MAX_SEATS
from archie.game.hand import Hand
from archie.game.rule_sheet import nearest_preset
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import HandHistory, one_line, telling
from archie.history.notation import read_step
from archie.history.one_line.reading import MAX_LENGTH
from archie.history.one_line.table import USUAL_STACK
from archie.policies.styles import STYLES
from archie.review.judging import notice
from archie.room.scene import Drawn, own_scene, public_scene
from archie.search.opponents import Table
from archie.web.dependencies import Asker, Hands, Heavy

router = APIRouter(prefix="/api/explorer")

MAX_GAMES = 200
DEEP_EFFORT = 6.0

Typed = Annotated[str, Field(max_length=MAX_LENGTH)]


class LinePlace(BaseModel):
    line: Typed = ""
    at: int | None = Field(None, ge=0)

    @property
    def point(self) -> Point:
        return Point.read(self.line, self.at)


class MarkedLine(LinePlace):
    marks: tuple[Mark, ...] = Field((), max_length=MAX_SEATS)
    table: Table = "tough"
    deep: bool = False

    def asked(self) -> tuple[View, tuple[Mark, ...], float]:
        view = self.point.view
        return view, at_table(self.table, self.marks, view), DEEP_EFFORT if self.deep else 1.0


class MoveEdit(LinePlace):
    ply: Ply


class HeroEdit(LinePlace):
    seat: int | None = Field(ge=0, lt=MAX_SEATS)
    cards: Typed = ""
    catch: bool = False
    """Whether to deal at random the cards that are not known."""


class TableEdit(LinePlace):
    rules: dict[str, Any]
    stacks: list[Typed] = Field(min_length=2, max_length=MAX_SEATS)


class DuelForm(BaseModel):
    ranges: tuple[Typed, Typed]
    pot: Typed
    stack: Typed = ""
    draws: int
    rules: dict[str, Any] = {}


class OwnMove(BaseModel):
    ply: Ply | None = None


@dataclass(frozen=True)
class AtLine:
    line: str
    at: int


@dataclass(frozen=True)
class Link:
    address: str


@dataclass(frozen=True)
class Board:
    line: str
    at: int
    title: str
    names: list[str]
    moves: list[Played]
    drawn: Drawn
    hero: int | None
    to_act: int | None
    facing_bet: bool
    offers: list[Offer]
    raise_range: tuple[int, int] | None
    is_my_turn: bool
    may_name_cards: bool
    ruled_out: list[str]
    big_bet: float
    """At face value, as are the explorer's figures."""
    rules: dict[str, Any]
    """A preset, and what differs from it."""
    stacks: list[str]
    """Blank for the usual stack, which follows the stakes."""
    styles: dict[str, str]
    notice: str | None


@dataclass(frozen=True)
class PlayedOn:
    id: str
    drawn: Drawn
    offers: list[Offer]
    raise_range: tuple[int, int] | None
    is_my_turn: bool
    is_over: bool
    net: int
    """Chips won or lost since playing on began."""
    review: str
    """The explorer's address for this hand, once it is over."""


@router.post("/board")
def board(place: LinePlace) -> Board:
    point = place.point
    view, rules = point.view, point.history.rules
    usual = USUAL_STACK * rules.unit
    return Board(
        line=point.line,
        at=point.at,
        title=f"{rules.stakes}, {telling.house(rules)}",
        names=point.names,
        moves=played(point),
        drawn=_drawn(point.hand, view, point.names),
        hero=view.seat,
        to_act=view.to_act,
        facing_bet=view.to_call > 0,
        offers=offers(view),
        raise_range=view.raise_range,
        is_my_turn=point.is_my_turn,
        may_name_cards=point.may_name_cards,
        ruled_out=list(map(str, point.ruled_out)),
        big_bet=rules.cost_unit / 10**rules.decimals,
        rules=_chosen(rules),
        stacks=[rules.format(n) if n != usual else "" for n in point.history.stacks],
        styles={name: style.words for name, style in STYLES.items()},
        notice=notice(rules),
    )


@router.post("/ranges")
async def ranges(question: MarkedLine, heavy: Heavy) -> Ranges:
    return await heavy(lambda: ranges_at(*question.asked()))


@router.post("/mine")
async def mine(question: MarkedLine, heavy: Heavy) -> MyMoves:
    return await heavy(lambda: my_moves(*question.asked()))


@router.post("/move")
def move(edit: MoveEdit) -> AtLine:
    point = edit.point
    return _line(point.after(edit.ply.step(point.view)))


@router.post("/hero")
def hero(edit: HeroEdit) -> AtLine:
    point = edit.point
    if edit.seat is not None and edit.cards.strip():
        return _line(point.holding(edit.seat, edit.cards))
    return _line(point.with_random_catch() if edit.catch else point.seated(edit.seat))


@router.post("/table")
def table(edit: TableEdit) -> AtLine:
    point, rules = edit.point, Rules.from_dict(edit.rules)
    usual = one_line.read(f"{len(edit.stacks)} players", rules)
    stacks = tuple(
        rules.parse(typed, "a stack", 1) if typed.strip() else chips
        for typed, chips in zip(edit.stacks, usual.stacks, strict=True)
    )
    same = point.history if len(stacks) == point.hand.seats else usual
    return _line(point.at_table(dataclasses.replace(same, rules=rules, stacks=stacks)))


@router.post("/duel")
async def duel(form: DuelForm, heavy: Heavy) -> Link:
    rules = Rules.from_dict(form.rules)
    pot = rules.parse(form.pot, "the pot")
    stacks = [rules.parse(form.stack, "the stacks", 1)] if form.stack.strip() else []
    return Link(address(*await heavy(solving.duel, form.ranges, pot, stacks, form.draws, rules)))


@router.get("/hands/{hand_id}")
def stored(
    hand_id: int, who: Asker, hands: Hands, step: int | None = None, seat: int | None = None
) -> AtLine:
    """With no `step`, the hero's last decision."""
    history: HandHistory = hands.get(hand_id, owner=who.player)
    if seat is not None and seat != history.hero:
        history = history.seen_by(history.seat_of(seat + 1))
    steps = list(map(read_step, history.actions))
    if step is None:
        mine = [
            i for i, s in enumerate(steps) if s.verb in MOVES and history.hero in (None, s.seat)
        ]
        step = max(mine, default=0)
    return _line(Point.of(history, sum(each.verb in MOVES for each in steps[: max(step, 0)])))


@router.post("/games")
async def play_on(question: MarkedLine, request: Request, heavy: Heavy) -> PlayedOn:
    game, games = (
        await heavy(lambda: PlayOn(question.point, question.marks, question.table)),
        _games(request),
    )
    games[game_id := secrets.token_urlsafe()] = game
    if len(games) > MAX_GAMES:
        games.popitem(last=False)
    return _played_on(game_id, game)


@router.post("/games/{game_id}")
async def play(game_id: str, own: OwnMove, request: Request, heavy: Heavy) -> PlayedOn:
    """With no move of the hero's, the opponent whose turn it is makes one."""
    if (game := _games(request).get(game_id)) is None:
        raise HTTPException(404, "this hand is no longer in play: deal again")
    _games(request).move_to_end(game_id)
    await heavy(game.move, own.ply)
    return _played_on(game_id, game)


def _games(request: Request) -> "collections.OrderedDict[str, PlayOn]":
    if not hasattr(request.app.state, "played_on"):
        request.app.state.played_on = collections.OrderedDict()
    games: collections.OrderedDict[str, PlayOn] = request.app.state.played_on
    return games


def _played_on(game_id: str, game: PlayOn) -> PlayedOn:
    view = game.deal.view(game.seat)
    is_my_turn = view.to_act == game.seat
    return PlayedOn(
        id=game_id,
        drawn=_drawn(game.deal, view, game.start.names),
        offers=offers(view) if is_my_turn else [],
        raise_range=view.raise_range,
        is_my_turn=is_my_turn,
        is_over=game.deal.is_over,
        net=game.net,
        review=address(game.point, game.marks, game.table) if game.deal.is_over else "",
    )


def _drawn(hand: Hand, view: View, names: list[str]) -> Drawn:
    seat = view.seat
    shown = [f"{name} (you)" if place == seat else name for place, name in enumerate(names)]
    own = own_scene(view, seat) if seat is not None and view.cards else None
    if own and seat is not None:
        awaited = sum(view.draw_counts[seat][view.round :])
        own["cards"] = [*own["cards"], *[None] * (5 - awaited - len(view.cards))]
    return {"scene": public_scene(hand, shown), "own": own}


def _line(point: Point) -> AtLine:
    return AtLine(point.line, point.at)


def _chosen(rules: Rules) -> dict[str, Any]:
    preset, changes = nearest_preset(rules)
    return {"preset": preset, **changes}
