"""The words of a line, each however it is spelt, and the scanner that takes them in turn."""

import functools
import re
from decimal import Decimal

from archie.game.amounts import face_value
from archie.history.notation import HistoryError

AMOUNT = (
    r"[$€£]?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d{1,15}|(?=\.\d))"
    r"(?:(?:\.\d{1,3})?k|\.\d{1,2})?(?!\.?\d)"
)
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBER = rf"\d|{'|'.join(NUMBERS)}"

_POSITIONS = {
    "UTG+1": r"utg ?\+ ?1|utg1",
    "UTG+2": r"utg ?\+ ?2|utg2",
    "UTG": r"utg|under[- ]the[- ]gun|ep|early position|first to act",
    "MP": r"mp|middle(?: position| seat)?",
    "LJ": r"lj|lo[- ]?jack",
    "HJ": r"hj|hi(?:gh)?[- ]?jack",
    "CO": r"co|cut[- ]?off",
    "BTN": r"btn|bu|button|dealer|otb",
    "SB": r"sb|small[- ]blind",
    "BB": r"bb|big[- ]blind",
    **{f"p{seat}": rf"p{seat}|seat {seat}" for seat in range(1, 10)},
}
POSITION = "|".join(_POSITIONS.values())

_GAP = re.compile(r"""(?:[^\S\n]|[()\[\]{}"“”]|(?<!\w)'|'(?!\w))*""")
_WORD = re.compile(r"[^\s,;/|.:!()\[\]]+|.?", re.DOTALL)


class LineError(HistoryError):
    """What is wrong with the words from `start` to `end`. The first to blame is at `blamed`."""

    def __init__(self, cause: object, start: int, end: int, blamed: int | None = None) -> None:
        super().__init__(str(cause))
        self.start, self.end, self.blamed = start, end, start if blamed is None else blamed


class Scanner:
    """Spaces, brackets and quotes only part words."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.end = 0
        """Of the last words taken."""
        self.place = 0
        self.go_to(0)

    def go_to(self, end: int) -> None:
        gap = _GAP.match(self.text, end)
        self.end, self.place = end, gap.end() if gap else end

    def sees(self, pattern: str) -> re.Match[str] | None:
        return _whole_words(pattern).match(self.text, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := _whole_words(pattern).match(self.text, self.place):
            self.go_to(found.end())
        return found

    @property
    def is_done(self) -> bool:
        return self.place == len(self.text)

    @property
    def word(self) -> str:
        found = _WORD.match(self.text, self.place)
        return found[0] if found else ""


@functools.cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?:(?!\w|'\w)|(?<=\W))", re.IGNORECASE)


def one_of(patterns: dict[str, str]) -> str:
    """A pattern whose `lastgroup` is the name of the first that fits."""
    return "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())


@functools.lru_cache(maxsize=256)
def position_in(text: str) -> str:
    """The usual short name of a position, however it is spelt."""
    named = (name for name, way in _POSITIONS.items() if re.fullmatch(way, text, re.IGNORECASE))
    return next(named, text[:40])


def number_in(text: str) -> int:
    """Such as "3" or "three". "A" is one, and "pat" or "no" is none."""
    word = text.lower()
    return int(word) if word.isdigit() else NUMBERS.index(word) if word in NUMBERS else word == "a"


def amount_in(text: str) -> Decimal:
    if text[-1] in "kK":
        return Decimal(re.sub(r"[^\d.]", "", text)) * 1000
    return face_value(text) or Decimal(0)
