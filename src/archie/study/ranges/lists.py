"""The punctuation of a range: commas, brackets, weights and exclusions."""

import re
import unicodedata
from typing import NamedTuple

from archie.cards.notation import plain
from archie.cards.spelling import RANK, ambiguous
from archie.errors import NotationError

MAX_TERMS = 100
MAX_DEPTH = 5
MAX_TERM_LENGTH = 100

_MOST_WEIGHT = 10
"""A bigger one is more likely a percentage without its sign."""

_PUNCTUATION = str.maketrans(
    dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys(";|、\n\r", ",")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’`", "'")
    | dict.fromkeys('"“”', " ")
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b", "")
)
_QUOTE = re.compile(r"(?<!\w)'|'(?![sS]\b)")
_MARK = re.compile(
    r"!|\b(?:but not|but no|not|no|except|excluding|without|minus)\b"
    r"|^-|(?<=[,(+)%])\s*-(?=\s*[^\s\d]|\s*\d+(?![\d.]*\s*%))|(?<=\s)-(?=\S)",
    re.IGNORECASE,
)
_TOKEN = re.compile(rf"([,()]|{_MARK.pattern})", re.IGNORECASE)
_OR = re.compile(
    r"(?<!low straight) or (?!better|worse|lower|higher|less|under|below|above|over|plus)", re.I
)
_WORD = re.compile(r"(?:an? )?(?:(?:two|2)[ -]pair|full[ -]house|[^\s-]+)", re.IGNORECASE)
_WEIGHTED = re.compile(r"(.*?)\s*([:@×]|\*(?=\s*[\d.]))\s*(.*)")
_DECIMAL_COMMA = re.compile(r"([:@×*]\s*\d+),(\d+\s*%?\s*(?:[,)!]|$))|(\b\d+),(\d+\s*%)")
_ONE_CARD = re.compile(r"\W*\w[cdhs]\W*", re.IGNORECASE)
_SINGLE = re.compile(rf"{RANK}[cdhs]?|x", re.IGNORECASE)


class Item(NamedTuple):
    """A term, or a list in brackets."""

    body: "str | tuple[Item, ...]"
    weight: float | None = None
    mark: str = ""
    """What excludes it, such as "!", if anything does."""
    attached: bool = False
    """Whether it is an exclusion with no comma before it, as in `99+ except AA`."""

    def __str__(self) -> str:
        body = self.body if isinstance(self.body, str) else f"({written(self.body)})"
        return "!" * bool(self.mark) + body + ("" if self.weight is None else f":{self.weight:g}")


def written(items: "tuple[Item, ...] | list[Item]") -> str:
    return "".join(f"{' ' if item.attached else ', '}{item}" for item in items).lstrip(", ")


def is_one_card(text: str) -> bool:
    return bool(_ONE_CARD.fullmatch(plain(text))) and not _MARK.match(text.strip())


def read_items(text: str) -> tuple[Item, ...]:
    clean = _QUOTE.sub(" ", unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)).strip()
    if _DECIMAL_COMMA.search(clean):
        point = _DECIMAL_COMMA.sub(r"\1\3.\2\4", clean)
        raise NotationError(
            f"{text!r} has a comma in a number: write {point!r} for a fraction, "
            "or put a space after a comma that starts a new term"
        )
    tokens = [token.strip() for token in _TOKEN.split(clean) if token.strip()]
    terms = sum(not _TOKEN.fullmatch(token) for token in tokens)
    if terms > MAX_TERMS:
        raise NotationError(f"a range may have {MAX_TERMS} terms, not {terms}")
    if (longest := max(map(len, tokens), default=0)) > MAX_TERM_LENGTH:
        raise NotationError(f"a term may be {MAX_TERM_LENGTH} characters long, not {longest:,}")
    return _list(tokens[::-1], text, 0, False)


def _list(tokens: list[str], text: str, depth: int, excluded: bool) -> tuple[Item, ...]:
    """Take items off the end of `tokens`, up to the bracket that closes this list."""
    if depth > MAX_DEPTH:
        raise NotationError(f"a range may have brackets {MAX_DEPTH} deep")
    items: list[Item] = []
    after_comma = True
    while tokens and tokens[-1] != ")":
        if tokens[-1] == ",":
            after_comma = bool(tokens.pop())
            continue
        item = _item(tokens, text, depth, excluded)
        if not (after_comma or item.mark):
            raise NotationError(
                f"{text!r} is not a range: brackets go around whole terms, as in '(AA, KK):50%'"
            )
        items.append(item._replace(attached=not after_comma))
        after_comma = False
    if bool(tokens) != bool(depth):
        raise NotationError(f"{text!r} has a bracket without its partner")
    return tuple(items) if excluded else _with_cards_joined(items, text)


def _item(tokens: list[str], text: str, depth: int, excluded: bool) -> Item:
    mark = tokens.pop() if _MARK.fullmatch(tokens[-1]) else ""
    if not tokens or (tokens[-1] != "(" and _TOKEN.fullmatch(tokens[-1])):
        raise NotationError(f"{text!r} does not say what to exclude: write as in '99+, !AA'")
    if mark and excluded:
        raise NotationError(f"{text!r} excludes from an exclusion: write as in '99+, !99-KK'")
    body: str | tuple[Item, ...]
    if (token := tokens.pop()) == "(":
        body = _list(tokens, text, depth + 1, excluded or bool(mark))
        tokens.pop()
        weighted = bool(tokens) and tokens[-1][0] in ":@×*"
        _, weight = _weighted(f"({written(body)}){tokens.pop()}") if weighted else ("", None)
    else:
        body, weight = _weighted(token)
        choices = _OR.split(body)
        # In "flush or straight draw", the last word may belong to both.
        if len(choices) > 1 and len({len(_WORD.findall(choice)) for choice in choices}) == 1:
            body = tuple(map(Item, choices))
    if weight is not None and (mark or excluded):
        raise NotationError(f"{text!r} weighs an exclusion: to keep a part, write '99+, AA:50%'")
    return Item(body, weight, mark)


def _with_cards_joined(items: list[Item], text: str) -> tuple[Item, ...]:
    """Nobody keeps one of several single cards, so `A,2,3,4` is one holding."""
    singles = [isinstance(i.body, str) and bool(_SINGLE.fullmatch(plain(i.body))) for i in items]
    bare = all(item.weight is None and not item.mark for item in items)
    if len(items) > 1 and all(singles) and bare:
        return (Item(" ".join(str(item.body) for item in items)),)
    for place in range(1, len(items)):
        if singles[place - 1] and singles[place] and not items[place].mark:
            first, second = items[place - 1 : place + 1]
            if first.mark:
                hint = f"to exclude both, write '!{first.body}, !{second.body}' after the range"
            else:
                hint = "beside other terms, write a holding without commas, as in 'A234, 99+'"
            raise NotationError(f"{text!r} lists single cards: {hint}")
    return tuple(items)


def _weighted(term: str) -> tuple[str, float | None]:
    match = _WEIGHTED.fullmatch(term)
    if not match or not match[1]:
        return term, None
    name, sign, amount = match.groups()
    if re.fullmatch(r"(?i)pat|keep .*", name):
        raise NotationError(
            f"'{name}:' is how a player draws, so it goes first, before the whole range"
        )
    if not re.fullmatch(r"(\d{1,6}(\.\d{0,6})?|\.\d{1,6})\s*%?", amount, re.ASCII):
        raise NotationError(
            f"{term!r} is not a range: after {sign!r} comes a weight, such as 99:0.5 or 99:50%"
        )
    number = float(amount.rstrip("%"))
    if amount.endswith("%"):
        return name, number / 100
    if (0 < number <= 1) if sign == "@" else (number > _MOST_WEIGHT):
        spellings = {f"{name}:{amount}%": "a percentage"}
        raise ambiguous(term, spellings | {f"{name}:{100 * number:g}%": f"{amount} times as often"})
    return name, number / (100 if sign == "@" else 1)
