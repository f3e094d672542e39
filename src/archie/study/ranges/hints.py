"""What to write instead of a term that means nothing."""

import difflib
import re
from dataclasses import replace

from archie.cards.notation import parse_cards
from archie.cards.spelling import RANK, tidy
from archie.errors import NotationError
from archie.study.ranges.terms import Reader

_MOST_WORDS = 12
_EXAMPLES = (
    *("any", "typical", "top 20%", "pair", "two pair", "trips", "flush draw", "straight draw"),
    *("low draw", "7 draw", "three-card low", "made low", "made high", "made 7+", "made 99+"),
    *("straight", "flush", "full house", "quads", "straight flush", "wheel", "gutshot"),
)
_DRAWN = r"(?:draw(?:s|ing)? |drew |d|takes? )"

# Things that players say, but not all with one meaning. Each pattern is of tidied words.
_HINTS = {
    r"pat(?: hand)?|stand(?:s|ing)? pat": "write 'pat:' before what is held, as in 'pat:made hand'",
    rf"{_DRAWN}1(?: card)?": "say what is kept, as in 'low draw, flush draw, two pair'",
    rf"{_DRAWN}2(?: card)?": "say what is kept, as in 'three-card low, trips'",
    rf"{_DRAWN}[345](?: card)?": "say what is kept, as in '99+' or 'A2'",
    r".*\b(?:smooth|rough|good|bad)\b.*": "name the top two cards, as in '75 low+' or '87 draw'",
    r".*\b(?:small|low|big|high|over|under|middle) ?pair": "name the pairs, as in '22-88' or 'QQ+'",
    r"(?:any |high )?draw": "say which, as in 'low draw, flush draw, straight draw'",
    r"([5-9]) high": r"write 'made \1' for a low, or '\1-high straight'",
    r"(?:made )?([5-7])[ -]?(?!\1)([6-8])(?: low)?": "write lows as in '76 low' or 'made 6 to 8'",
    r"(?:top|best) [\dt.]+": "write a percentage, as in 'top 10%'",
    rf"any {RANK}(?: card)?|{RANK} high": "write the cards kept, as in 'A2', or 'any' for any five",
    rf"(?:2 pair )?({RANK})\1 (?:and|over) ({RANK})\2": "write as in 'AAKK' or 'AA, KK'",
    r"1[ -]?2[ -]?3.*": "write an ace as A, as in 'A234'",
    rf"(?:{RANK}[wxyz])+|{RANK}+ ?(?:ds|ss)": "write the suits out, or as in 'suited A234'",
    rf"{RANK}{{2,}}[so]?\+": "give both ends of the run, as in 'A2-A5' or 'T9s-QJs'",
}


def refusal(reader: Reader) -> NotationError:
    return NotationError(f"{reader.text!r} is not a range: {_hint(reader)}")


def _hint(reader: Reader) -> str:
    text, words = reader.text, tidy(reader.text)
    for pattern, hint in _HINTS.items():
        if match := re.fullmatch(pattern, words):
            return match.expand(hint)
    if match := re.fullmatch(r"(?i)(?:an? )?pat (.+)|(.+) pat", text):
        held = next(filter(None, match.groups()))
        if _reads(replace(reader, made=True), held):
            return f"write {'pat:' + held!r} for a player who never draws"
    if match := re.fullmatch(r"(?i)(.+?) +(?:at )?(\d*\.\d+|\d+%)|(\d+%) (?:of )?(.+)", text):
        term, weight = match[1] or match[4], match[2] or match[3]
        if _reads(reader, term):
            return f"for a weight, write {term + ':' + weight!r}"
    if terms := _listed(reader, re.sub(r"(?i)\b(?:and|or)\b(?! better)|[&/]", " ", text)):
        return f"for a choice of holdings, write {', '.join(terms)!r}"
    if re.fullmatch(r"(\w[cdhs] ?)+", words):
        parse_cards(words)
    if near := difflib.get_close_matches(text.lower(), _EXAMPLES, 1, 0.7):
        return f"did you mean {near[0]!r}?"
    return "write cards (9c9d), ranks (2346, 99+) or a class (two pair, flush draw, made 7+)"


def _listed(reader: Reader, text: str) -> list[str] | None:
    """The terms of a list that lacks its commas, each as long as it can be."""
    words, terms = text.replace("+", "+ ").split(), []
    while 0 < len(words) <= _MOST_WORDS:
        starts = (" ".join(words[:end]) for end in range(len(words), 0, -1))
        term = next((start for start in starts if _is_term(reader, start)), None)
        if term is None:
            return None
        terms.append(term)
        words = words[term.count(" ") + 1 :]
    return terms if len(terms) > 1 else None


def _is_term(reader: Reader, text: str) -> bool:
    """Some words are terms, but more likely part of a longer one."""
    return not re.fullmatch("(?i).|any|all|low|high", text) and _reads(reader, text)


def _reads(reader: Reader, text: str) -> bool:
    try:
        term = replace(reader, text=text).read()
    except NotationError:
        return False
    return term is not None and term.size >= (5 if reader.made else 1)
