"""The many ways to spell a hand, brought to one, and what to say of text that has two meanings."""

import re

from archie.cards import naming
from archie.cards.notation import RANKS, plain
from archie.errors import NotationError

RANK = "[2-9tjqka]"

SINGULARS = dict(zip(naming.RANK_NAMES, RANKS.lower(), strict=True))
SINGULARS |= {"one": "1", "deuce": "2", "trey": "3"}
PLURALS = dict(zip(naming.PLURALS, RANKS.lower(), strict=True)) | {"deuces": "2", "treys": "3"}
_WORDS = SINGULARS | {plural: f"{rank}'s" for plural, rank in PLURALS.items()}
_CARDS = re.compile(rf"(?:{RANK}[cdhs]?)+[or]?x*|x+")
# An "a" before anything else is an ace.
_ARTICLE = re.compile(
    r"^a (?=pair|flush|straight|full ?house|boat|set|wheel|bi[kc]|royal|steel|broadway|nut|perfect"
    r"|low|high hand|made|pat|gut|badugi|typical|random|qualif|smooth|rough"
    rf"|(?:{'|'.join(SINGULARS)})\b|[1-4][ -]?(?:card|pair|flush|to)"
    r"|[5-9](?:-?[2-8])?(?:\+?$|[ -](?:low|draw\b|high|or|badugi|perfect)))"
)

# In order. Number words are digits by now, and "nines" is "9's".
_SPELLINGS = {
    r"\b(draw|low|high|straight|flush|house|hand|pair|wheel|boat|badugi|gutshot)e?s\b": r"\1",
    r"(?:\+| or better) (low|draw)$": r" \1+",
    r" ?\+$| (?:or|and) (?:better|plus)$| plus$": "+",
    r" or less$| (?:or|and) (?:under|below)$| and lower$": " or lower",
    r" (?:or|and) (?:higher|above|over)$| and up$": " or higher",
    r" (?:through|thru) ": " to ",
    r"^2 to ([5-9])$": r"2-\1",
    r"\bto (?:an?|the) ": "to ",
    r"\blo\b": "low",
    r"\bhi\b": "high",
    r"\b(low|high|made) hand\b(?<!^made hand)": r"\1",
    r"\b(?:1|pocket) pair\b": "pair",
    r"^pocket ": "",
    r"\b(?:2|two) ?(?:pairs?|pr?)\b": "2 pair",
    r"\b3 of a kind\b|\bsets?\b(?! of)|\btriplets\b": "trips",
    r"\b4 of a kind\b": "quads",
    r"\b(?:full ?house|boat)\b": "full house",
    r"\b(?:bike|bicycle|nut low)\b(?! flush| straight)": "wheel",
    r"\bsteel wheel\b": "5 high straight flush",
    r"\broyal(?: flush)?\b": "a high straight flush",
    r"\bbroadway$": "a high straight",
    r"\bnut flush\b": "a high flush",
    r"\bnfd\b": "a high flush draw",
    r"\bfd\b|\b4 ?flush\b|\b4 card flush draw\b": "flush draw",
    r"\boesd\b|\bopen ?ende[dr]s?(?: straight)?(?: draw)?\b": "straight draw",
    r"\b(?:gut ?shot|inside straight)(?: straight)?(?: draw)?\b": "gutshot",
    r"\b([12])cd\b": r"\1 card draw",
    r"\b([1-5]) ?cards?\b": r"\1 card",
    r"\bwheel(?= draw)|(?<=to )wheel\b|(?<=card )wheel\b": "5",
    r"\boff ?suit(?:ed)?\b|\bunsuited\b": "offsuit",
    rf"\b({RANK})(?:\1|'?s)? (up|full)\b": r"\1 \2",
    rf"\b({RANK}) full of ({RANK})'?s\b": r"\1\1\1\2\2",
    rf"^((?:made )?[234] {RANK})s(?=$|\+)": r"\1's",
    # "Nines or better" is the name of a qualifier, and takes in every better high.
    rf"^(?!made )(?=(?:\w+ of |trips? |quads? |[234] )?{RANK}'?s(?:\+| or higher)$)": "made ",
    rf"(?<=^made )({RANK})s(?=\+| or |$)": r"\1's",
    rf"(?<!2 )\bpair (?:of )?({RANK})(?:'?s|\1)?\b|\b2 ({RANK})'s": r"\1\1\2\2",
    rf"\b(?:trips?|set of) ({RANK})(?:'?s)?\b|\b3 ({RANK})'s": r"\1\1\1\2\2\2",
    rf"\bquads? ({RANK})(?:'?s)?\b|\b4 ({RANK})'s": r"\1\1\1\1\2\2\2\2",
    rf"\b({RANK})\1?'s": r"\1\1",
    rf"(?<={RANK}) ([cdhs])\b": r"\1",
}
_RESPELLINGS = [(re.compile(spelling), usual) for spelling, usual in _SPELLINGS.items()]


def tidy(text: str) -> str:
    """Lower-case words, one space apart. A dash stays only between cards, or at the end."""
    words = " ".join(text.lower().replace("percent", "%").replace("_", " ").split())
    if "%" in words or words == "*":
        return words
    words = _ARTICLE.sub("", re.sub(r"[?*]", "x", plain(words).lower()).strip(" ."))
    words = re.sub(r"[a-z]+", lambda word: _WORDS.get(word[0], word[0]), words)
    words = re.sub(r"([^\s-]+) *- *(?=([^\s+-]+))", _dash, words)
    for spelling, usual in _RESPELLINGS:
        if spelling.search(words):
            words = spelling.sub(usual, words)
    return words


def plural_rank(text: str) -> str | None:
    """The rank in a word such as "aces" or "9's"."""
    word = plain(text).strip().lower()
    match = re.fullmatch(rf"({RANK})'s", _WORDS.get(word, word))
    return match[1].upper() if match else None


def ambiguous(text: str, spellings: dict[str, str]) -> NotationError:
    """`spellings` are terms that would work, each with what it means."""
    *others, last = (f"{spelling!r} for {meaning}" for spelling, meaning in spellings.items())
    return NotationError(
        f"{text!r} has more than one meaning: write {', '.join(others)}, or {last}"
    )


def _dash(match: re.Match[str]) -> str:
    between_cards = all(_CARDS.fullmatch(side) for side in match.groups())
    return match[1] + ("-" if between_cards else " ")
