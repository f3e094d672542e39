"""Set drills and mark them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from archie.errors import ArchieError
from archie.game.actions import Action
from archie.game.referee import Settlement
from archie.game.rules import Rules
from archie.game.verdict import Verdict, verdict
from archie.game.view import View
from archie.history import LOCAL, Decision, HandHistory, HandStore, HistoryError, one_line, phh
from archie.review import sheet_drill
from archie.review.judging import Judgement, judge, notice
from archie.review.progress import MINE, SHEET, Drill, Losses, Progress, Score
from archie.review.questions import KINDS, new_question, winners
from archie.review.sheet_drill import SheetSays
from archie.review.spots import SpotShown, game, spot
from archie.search.opponents import Table
from archie.sheet import Sheet, sheet

MAX_MISTAKES = 1000
"""Only the latest of the player's own mistakes are drilled."""

_EVERY_KIND = (SHEET, *KINDS, MINE)
_PROMPTS = KINDS | {SHEET: "What does the sheet say?", MINE: "You went wrong here. What is better?"}
_SHEET_MISTAKES = 40
"""So many of the latest mistakes in real hands count towards the rows of the sheet."""
_MIXED = ("keep", MINE, "call", "open", MINE, "pat", "value", MINE, "showdown")


@dataclass(frozen=True)
class Shown:
    seat: int
    name: str
    cards: list[str]


@dataclass(frozen=True)
class Showdown:
    hands: list[Shown]
    shares: tuple[str, ...]
    game: str


@dataclass(frozen=True)
class Question:
    """It has a `spot` or a `showdown`, and nothing that gives the answer away."""

    id: int
    attempt: int
    """How many times it has been answered before."""
    kind: str
    prompt: str
    hand_id: int | None = None
    spot: SpotShown | None = None
    showdown: Showdown | None = None
    explorer: dict[str, str | int] | None = None
    """The query that opens the spot in the explorer."""
    notice: str | None = None


@dataclass(frozen=True)
class Marked:
    correct: bool
    judgement: Judgement | None = None
    winners: dict[str, list[int]] | None = None
    verdict: Verdict | None = None
    sheet: SheetSays | None = None


class Drills:
    """Questions from the bots' play, and from the mistakes that reviews have found in `hands`."""

    def __init__(self, progress: Progress, hands: HandStore, owner: str = LOCAL) -> None:
        self._progress, self._hands, self._owner = progress, hands, owner

    def ask(
        self,
        kind: str | None = None,
        preset: str = "wsop",
        *,
        table: Table = "tough",
        seed: int | None = None,
    ) -> Question | None:
        """The next question of a kind, or of any. It is asked again until it is answered.

        Only `mine` can run out. `table` chooses the sheet.
        """
        if kind not in (None, *_EVERY_KIND):
            raise ArchieError(f"{kind!r} is not a drill: choose {', '.join(_EVERY_KIND)}")
        rules = Rules.preset(preset)
        mistakes = self._hands.mistakes(MAX_MISTAKES, owner=self._owner)
        self._progress.set_mistakes([(hand_id, mistake.decision) for hand_id, mistake in mistakes])
        while drill := self._next(
            kind, f"{preset} {table}" if kind == SHEET else preset, rules, seed
        ):
            if drill.kind != MINE or self._is_still_a_mistake(drill):
                return self._question(drill)
            self._progress.retire(drill.id)
        return None

    def answer(
        self, drill_id: int, attempt: int, answer: Action | Mapping[str, Collection[int]]
    ) -> Marked:
        """Mark a move, or for a showdown the seats that win each share. An attempt counts once."""
        drill = self._progress.get(drill_id)
        if drill is None:
            raise ArchieError("that drill is over: go on to the next")
        history = self._history(drill)
        if isinstance(answer, Mapping) != (drill.kind == "showdown"):
            raise ArchieError("a showdown is answered with its winners, and a decision with a move")
        if isinstance(answer, Mapping):
            settlement = _settlement(history)
            right = winners(settlement, history.rules)
            correct = all(set(answer.get(share, ())) == set(right[share]) for share in right)
            words = verdict(settlement, history.rules, history.names, chips=False)
            marked = Marked(correct, winners=right, verdict=words)
        elif drill.kind == SHEET:
            view = _view(drill, history)
            correct, says = sheet_drill.mark(_sheet(drill.preset, view.rules), view, answer)
            self._progress.record(drill.id, attempt, correct, says.row, says.cost)
            return Marked(correct, sheet=says)
        else:
            judged = judge(_view(drill, history), answer)
            marked = Marked(judged.kind is None, judged)
        self._progress.record(drill.id, attempt, marked.correct)
        return marked

    def scores(self) -> dict[str, Score]:
        scores = self._progress.scores()
        return {kind: scores.get(kind, Score()) for kind in _EVERY_KIND}

    def _next(self, kind: str | None, preset: str, rules: Rules, seed: int | None) -> Drill | None:
        progress = self._progress
        if missed := progress.missed(kind):
            return missed
        if kind == MINE:
            return progress.untried(MINE, None) or progress.missed(MINE, early=True)
        turn = sum(score.answers for score in progress.scores().values())
        wanted = kind or _MIXED[turn % len(_MIXED)]
        if wanted == MINE:
            if mine := progress.untried(MINE, None):
                return mine
            wanted = list(KINDS)[turn // 3 % len(KINDS)]
        if waiting := progress.untried(wanted, preset):
            return waiting
        if wanted == SHEET:
            page = _sheet(preset, rules)
            history = sheet_drill.new_question(page, rules, self._losses(page, rules), seed)
        else:
            history = new_question(wanted, rules, seed)
        return progress.add(wanted, preset, phh.dumps(history))

    def _losses(self, page: Sheet, rules: Rules) -> dict[str, Losses]:
        """By row of the sheet: in its drill, and in real hands."""
        lost = self._progress.sheet_rows()
        for hand_id, mistake in self._hands.mistakes(_SHEET_MISTAKES, owner=self._owner):
            with suppress(HistoryError, IndexError):
                view = (
                    self._hands.get(hand_id, owner=self._owner).decisions()[mistake.decision].view
                )
                if not view.round and view.rules.showdown_rules == rules.showdown_rules:
                    answers, big_bets = lost.get(row := sheet_drill.row_of(page, view), Losses())
                    lost[row] = Losses(answers + 1, big_bets + mistake.cost)
        return lost

    def _is_still_a_mistake(self, drill: Drill) -> bool:
        """The review that found it may be by an earlier version, and not yet replaced."""
        try:
            view, action, _ = _own_decision(drill, self._history(drill))
        except HistoryError:
            return False
        return judge(view, action).kind is not None

    def _history(self, drill: Drill) -> HandHistory:
        if drill.phh:
            return phh.loads(drill.phh)[0]
        return self._hands.get(drill.hand_id or 0, owner=self._owner)

    def _question(self, drill: Drill) -> Question:
        history = self._history(drill)
        asked = (drill.id, drill.attempts, drill.kind)
        if drill.kind == "showdown":
            hands = [
                Shown(seat, history.name(seat), [str(card) for card in hand])
                for seat, hand in enumerate(_settlement(history).hands)
                if hand
            ]
            showdown = Showdown(hands, history.rules.shares, game(history.rules))
            return Question(*asked, KINDS[drill.kind], showdown=showdown)
        view = _view(drill, history)
        explorer: dict[str, str | int]
        if drill.hand_id is None:
            explorer = {"line": one_line.write_view(view)}
        else:
            explorer = {"hand": drill.hand_id, "step": _own_decision(drill, history).step}
        return Question(
            *asked,
            prompt=_PROMPTS[drill.kind]
            + " The table is loose." * (_table(drill.preset) == "loose"),
            hand_id=drill.hand_id,
            spot=spot(history, view),
            explorer=explorer,
            notice=notice(history.rules),
        )


def _table(preset: str | None) -> Table:
    return "loose" if (preset or "").endswith(" loose") else "tough"


def _sheet(preset: str | None, rules: Rules) -> Sheet:
    return sheet(rules, _table(preset))


def _view(drill: Drill, history: HandHistory) -> View:
    if drill.decision is None:
        return history.replay().view(history.hero)
    return _own_decision(drill, history).view


def _own_decision(drill: Drill, history: HandHistory) -> Decision:
    decisions = history.decisions()
    if drill.decision is None or drill.decision >= len(decisions):
        raise HistoryError("that hand has been changed: go on to the next question")
    return decisions[drill.decision]


def _settlement(history: HandHistory) -> Settlement:
    settlement = history.replay().settlement
    assert settlement is not None
    return settlement
