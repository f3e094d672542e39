"""Cut a line into words, each known by what it means however it is spelt."""

import re
from enum import Enum, auto
from typing import NamedTuple

AMOUNT = r"[$€£]?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d{1,15})(?:\.\d{1,2})?"

_POSITIONS = {
    "UTG+1": r"utg ?\+ ?1|utg1",
    "UTG+2": r"utg ?\+ ?2|utg2",
    "UTG": r"utg|under[- ]the[- ]gun|ep|early position",
    "MP": r"mp|middle(?: position| seat)?",
    "LJ": r"lj|lo[- ]?jack",
    "HJ": r"hj|hi[- ]?jack",
    "CO": r"co|cut[- ]?off",
    "BTN": r"btn|bu|button|dealer|otb",
    "SB": r"sb|small[- ]blind",
    "BB": r"bb|big[- ]blind",
    **{f"p{seat}": rf"p{seat}|seat {seat}" for seat in range(1, 10)},
}
POSITION = "|".join(_POSITIONS.values())


class Kind(Enum):
    SEAT = auto()
    HERO = auto()
    VILLAIN = auto()
    EVERYONE = auto()
    PASS_TO = auto()
    """As in "folds to me"."""
    CHECK_AROUND = auto()
    CHECK_THEN = auto()
    """The "check" of "check-raises"."""
    LIMPERS = auto()
    TO_ACT = auto()
    TO_DRAW = auto()
    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    RAISE = auto()
    ALL_IN = auto()
    POT = auto()
    HALF_POT = auto()
    DRAW_NAME = auto()
    DRAW = auto()
    PAT = auto()
    THROW = auto()
    KEEP = auto()
    GET = auto()
    HOLD = auto()
    SHOW = auto()
    MUCK = auto()
    WIN = auto()
    IN = auto()
    STREET = auto()
    COMMA = auto()
    DASH = auto()
    OTHER = auto()
    """A number, cards, or a word that is not known."""


_MEANINGS = {
    Kind.WIN: r"(?:takes?|took|wins?|won) (?:the )?(?:high|low|badugi)",
    Kind.PASS_TO: r"(?:all |everyone )?(?:fold|check)(?:s|ed)?(?: a?round)? to(?! act| draw)",
    Kind.CHECK_AROUND: r"check(?:s|ed)? (?:a?round|through|thru)",
    Kind.CHECK_THEN: r"check(?= (?:raise|call|fold))"
    r"|(?:check|x)(?=-?(?:raise|call|fold)|-[rcf]\b)-?",
    Kind.LIMPERS: r"(?:[1-5]|one|two|three|four|five) limpers?",
    Kind.TO_ACT: r"to act|to bet|to play|acts",
    Kind.TO_DRAW: r"to draw",
    Kind.DRAW_NAME: r"(?:first|second|third|last|final|1st|2nd|3rd) draw",
    Kind.ALL_IN: r"(?:go(?:es)? |went |is |am )?all[- ]?in|shoves?|shoved|jams?|jammed|ai",
    Kind.EVERYONE: r"(?:we |they )?(?:both|all)|every(?:one|body)(?: else)?|rest|others|blinds",
    Kind.HERO: r"i'?m|i am|i've|i|me|my|hero|you|we",
    Kind.VILLAIN: r"s?he(?:'s)?|they|him|her|villain|vill?|v|opp(?:onent)?",
    Kind.FOLD: r"fold(?:s|ed)?|f",
    Kind.CHECK: r"check(?:s|ed)?(?: back| behind)?|chk|x|k",
    Kind.CALL: r"(?:cold[- ]?|over[- ]?)?(?:call|limp)(?:s|ed)?|flats?|completes?|defend(?:s|ed)?"
    r"|c(?!-bet)",
    Kind.RAISE: r"(?:re-?|open[- ])?raise[sd]?|(?:[2-9]|three|four|five|c)-?bets?|[2-9]b|bets?"
    r"|open(?:s|ed)?|leads?|led|donks?|fires?|caps?|capped|makes? it|rr|r|b",
    Kind.HALF_POT: r"(?:half|1/2|1⁄2)(?: the)?[- ]?pot",
    Kind.POT: r"pots?|potted",
    Kind.PAT: r"(?:stands?|stood|stays?|raps?|is|am) pat|pat(?:s|ted)?|stands?|stood|raps?|sp|p",
    Kind.DRAW: r"draws?|drew|takes?|took|go(?:es)?|went|d",
    Kind.THROW: r"throws?|threw|discard(?:s|ed)?|pitch(?:es|ed)?|toss(?:es|ed)?|breaks?|broke",
    Kind.KEEP: r"keep(?:s|ing)?|kept",
    Kind.GET: r"gets?|got|catch(?:es)?|caught|receives?|hits?|picks? up",
    Kind.HOLD: r"with|w/|holds?|holding|held|ha(?:ve|s|d)|dealt|makes?|made|ends? up with",
    Kind.SHOW: r"show(?:s|ed)?|tables?|tabled",
    Kind.MUCK: r"muck(?:s|ed)?",
    Kind.IN: rf"(?:in|on|from|as|at)(?= (?:the )?(?:{POSITION})\b)|is",
}
_FILLER = (
    r"the|and|in|on|then|it|its|to|for|of|out|cards?|again|now|also|only|just|but|so|was|are|still|an|who"
    r"|pre-?draw|pre|showdown|archie|game|hand|chips?|bbs"
)
_ENDS = r"(?![\w+'])"
_WORD = re.compile(
    "|".join(
        [
            rf"(?P<SEAT>{POSITION}){_ENDS}",
            *(
                f"(?P<{kind.name}>{pattern})"
                + ("" if kind is Kind.CHECK_THEN else r"(?:(?![\w'])|(?<=/))")
                for kind, pattern in _MEANINGS.items()
            ),
            rf"(?P<filler>{_FILLER}){_ENDS}",
            r"(?P<STREET>[/|;\n]|\.(?!\d)|->|→)|(?P<COMMA>[,:])|(?P<DASH>[-–—])",
            rf"(?P<OTHER>{AMOUNT}(?: ?bbs?(?= *(?:[,;/|.]|$))|bbs?)?(?![\w?])"
            r"|[^\s,:;/|.()\[\]–—-]+)",
        ]
    ),
    re.IGNORECASE,
)
# "xbc" is three moves, "r60" a raise to 60 and "d3" a draw of three. "Kc" is a card.
_RUN = re.compile(r"(?!(?:kc?)+$)[xkbrcf]{2,}|[brcd][$€£]?[\d.]+", re.IGNORECASE)
_IN_RUN = re.compile(r"[a-z]|[^a-z]+", re.IGNORECASE)
_BETS = (Kind.FOLD, Kind.CHECK, Kind.CALL, Kind.RAISE, Kind.ALL_IN, Kind.CHECK_AROUND, Kind.LIMPERS)


class Word(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


def words_of(line: str) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(line):
        name = match.lastgroup or ""
        if name == "OTHER" and _RUN.fullmatch(match[0]):
            parts = (words_of(part)[:1] for part in _IN_RUN.findall(match[0]))
            words += [Word(w.kind, w.text, *match.span()) for part in parts for w in part]
        elif name != "filler":
            words.append(Word(Kind[name], match[0], *match.span()))
    return words


def position_in(text: str) -> str:
    """The usual short name of a position, however it is spelt."""
    named = (name for name, way in _POSITIONS.items() if re.fullmatch(way, text, re.IGNORECASE))
    return next(named, text[:40])


def first_move(line: str) -> int:
    """Where in `line` the betting starts."""
    return next((word.start for word in words_of(line) if word.kind in _BETS), len(line))
