"""The grammar of cards in a line: "As2d", "2, 3, 4 and a king", "trip fives", "a pat 8-6"."""

import re
from collections.abc import Sequence

from archie.cards.made import HIGH, Made, made_hand, together
from archie.cards.notation import RANKS, SUITS
from archie.cards.spelling import PLURALS, SINGULARS, ambiguous
from archie.errors import NotationError
from archie.history.one_line.cards import Remembered, Told
from archie.history.one_line.phrases import COUNT
from archie.history.one_line.words import POSITION, Scanner

_RANK = "10|[2-9tjqka]"
_CARD = re.compile(rf"({_RANK})([cdhs]?)|\?|x", re.IGNORECASE)
_NAME = "|".join(name for name in SINGULARS if name != "one")
_SUIT = r"(of|all|in) (club|diamond|heart|spade)s?|(suited)|offsuit|rainbow"
# English that happens to spell cards, and numbers that count something else.
_NOT_CARDS = (
    r"(?-i:[Aa]t|[Tt]hat|[Aa]sk)\b|at (?:[$€£]|\d+[/-]\d|the\b)"
    rf"|as (?:well|(?:the )?(?:{POSITION}))\b|x+\b|\d+[/.]\d|\w+[- ]?"
    r"(?:bets?|b|ways?|handed|max|players?|limpers?|callers?|cards?|chips|bbs|big b\w+s|deep|eff)\b"
)
_WRITTEN = rf"(?!{_NOT_CARDS})(?:(?:(?:{_RANK})[cdhs]?|\?|x)+|{_NAME})(?!\?)"
_HAND_WORD = (
    rf"{'|'.join(PLURALS)}|\w+'s|(?:two|three|four|[234]) \w{{1,2}}s|pairs?|trips?|set|quads?|kind"
    r"|straight|flush|full|boat|wheel|bike|bicycle|broadway|royal|up|low|badugi|perfect"
)
_PHRASE = rf"(?:[\w']+(?:[ -]|(?<=pair), )){{0,5}}?(?:{_HAND_WORD})"
# "A flush draw" and "a four-flush" are not flushes.
_DRAW = rf"draw(?! (?:{COUNT}))"
_UNMADE = r"\b(?:three|four|[34])[- ](?:card )?(?:flush|straight)"
_WORDS = re.compile(r"(?:(?:[ -]|(?<=pair), )?[\w']+)", re.IGNORECASE)


def take_cards(words: Scanner, role: str) -> Told | None:
    """The cards that come next, as a `role` of "held", "made", "caught" or "thrown"."""
    cards: list[Remembered] = []
    made: list[Made] = []
    start, last, loose, of_one_suit = words.place, "", 0, 0
    while True:
        before, is_first = words.end, not (cards or made)
        joiner = "" if is_first else (words.take(r",? ?and|[-,&+:]|with|plus|for|w/") or [""])[0]
        if hand := _take_hand(words, role, is_first):
            made.append(hand)
            last, loose = "", 0
        elif words.take(r"(?:(?:a|one|two|three|four|[1-4]) )?(?:brick|blank|rag|kicker)s?"):
            last, loose, made = "", 0, made or [Made({}, {})]
        elif not is_first and (suit := words.take(_SUIT)):
            if suit[3] and 1 < len(remembered(last)) < len(cards):
                raise NotationError("say which cards are suited by giving suits, as in Kd 2s3s4s5s")
            if suit[3] or (suit[2] and not cards):
                of_one_suit = len(cards) or 5
            if suit[2] and cards:
                first = len(cards) - len(remembered(last)) if suit[1].lower() == "of" else 0
                if len(last) == 1 and first and cards[first - 1].suit is None:
                    raise NotationError("give each card its suit, as in Kc, or write 'all clubs'")
                named = SUITS.index(suit[2][0].lower())
                cards[first:] = [card._replace(suit=named) for card in cards[first:]]
        elif len(cards) < 5 and (written := _take_written(words, cards, last, joiner)):
            is_count = written in tuple("2345") and not is_first and joiner != "and"
            loose = loose + 1 if is_count and (loose or role == "caught" or joiner == ",") else 0
            last = written.lower()
            cards += remembered(written)
        else:
            words.go_to(before)
            break
    if not cards and not made:
        return None
    text = words.text[start : words.end]
    if made and (words.sees(_DRAW) or re.search(_UNMADE, text, re.IGNORECASE)):
        raise NotationError("give a draw as its cards, such as 2347 or 'A29J suited'")
    if role in ("held", "made") and not made:
        _require_one_meaning(cards, text)
    if len(cards) + len(made) > 1:
        # In "two kings and 77", the kings are only two of the cards.
        parts = ("pair", "three") if len(made) > 1 else ("pair",)
        made = [
            Made({}, {}, hand.ranks)
            if hand.ranks and hand.names.get(HIGH, "").startswith(parts)
            else hand
            for hand in made
        ]
    of_one_suit = 5 if any(hand.is_flush for hand in made) else of_one_suit
    has_capitals = re.search(r"(?<![.!?] )(?<!^)[A-HJ-Z]", words.text) and not words.text.isupper()
    may_be_ace = not has_capitals and len(cards) == 1 and re.fullmatch(rf"(?i)a (?:{_RANK})", text)
    return Told(tuple(cards), together(made), of_one_suit, loose, bool(may_be_ace))


def remembered(word: str) -> list[Remembered]:
    text = SINGULARS.get(word.lower(), word.lower())
    # Beside a suit, as in "Ks??", it takes two question marks to make a card.
    if re.search("[cdhs]", text) or not text.strip("?"):
        text = text if text == "?????" else text.replace("??", "?")
    return [
        Remembered(
            RANKS.index(_letter(m[1])) if m[1] else None, SUITS.index(m[2]) if m[2] else None
        )
        for m in _CARD.finditer(text)
        if m[0] != "x"
    ]


def _take_hand(words: Scanner, role: str, is_first: bool) -> Made | None:
    """A hand in words, as long as it can be."""
    before = words.end
    is_made = words.take(r"(?:an? |my |his |her )?(?:pat|made)") or role == "made"
    words.take("my|his|her")
    start = words.place
    if run := words.take(rf"(?:an? )?straight,? ({_RANK})(?:-| to )({_RANK})(?!-)"):
        for top in run.groups():
            hand = made_hand(f"{top} high straight")
            if hand and {hand.ranks[0], hand.ranks[-1]} == set(map(_letter, run.groups())):
                return hand
    elif words.sees(_PHRASE):
        ends = [start]
        while len(ends) < 9 and (word := _WORDS.match(words.text, ends[-1])):
            ends.append(word.end())
        for end in reversed(ends[1:]):
            phrase = words.text[start:end]
            if re.search(rf"(?i)\b(?:{_HAND_WORD})\b", phrase) and (hand := made_hand(phrase)):
                words.go_to(end)
                return hand
    elif is_first and role != "caught" and role != "thrown":
        # "A seven" and "a pat 86" are lows.
        article = "(?:an? )?" if is_made else "(?-i:an?) "
        low = words.take(
            rf"{article}((?:{_NAME}|[5-9])(?:[ -]?(?:{_NAME}|[2-8]))?)(?!,? ?[-\dtjqka]\b)"
        )
        if low and (hand := made_hand(f"{low[1]} low")) and (is_made or hand.ranks[0] in "5678"):
            return hand
    if not (is_made and role != "made" and words.sees(rf"(?:an? )?(?:{_WRITTEN})")):
        words.go_to(before)
    return None


def _take_written(words: Scanner, cards: Sequence[Remembered], last: str, joiner: str) -> str:
    """One word of cards, if it goes with the `last`."""
    article = words.take(rf"(?:the|my|an|another|a (?:second|third|fourth))(?= (?:{_WRITTEN})\b)")
    if not article and (article := words.sees(rf"a (?:{_WRITTEN})")):
        singles = words.sees(rf"(?:(?:{_RANK})[cdhs]? )+(?:{_RANK})[cdhs]?")
        run = len(cards) + len(singles[0].split() if singles else "")
        is_capital = words.word == "A" and not words.text.isupper()
        if run == 5 or (is_capital and not words.sees(f"a (?:{_NAME})")) or (cards and not joiner):
            article = None
        elif 2 < run < 5 and not cards:
            ranks = (singles or [""])[0].upper().replace(" ", "")
            raise ambiguous((singles or [""])[0], {ranks: "an ace too", ranks[1:]: "no ace"})
        else:
            words.take("a")
    written = (words.sees(_WRITTEN) or [""])[0]
    if len(written) == 1 and not article and joiner in ("", ","):
        # After "Ks" or "853,", a lone digit is a draw and a lone k is a check.
        is_group = len(last) > 1 and last != "10" and last not in SINGULARS
        if (
            is_group
            and written in "2345k"
            and (joiner or (cards[-1:] and cards[-1].suit is not None))
        ):
            return ""
    # A lone "a" is an article, and "two" is a count, unless other cards stand beside it.
    if not cards and not article and re.fullmatch(r"(?-i:a)|two|three|four|five", written, re.I):
        is_listed = words.sees(rf"\w+,?[ -]?(?:and )?(?:{_WRITTEN})")
        written = written if is_listed or (written == "a" and words.sees(r"a(?! \w)")) else ""
    elif written == "a" and words.sees(r"a (?!and\b|[ixbrcf]\b|he\b)[a-z]+") and joiner:
        written = ""
    if written:
        words.take(_WRITTEN)
    return written


def _require_one_meaning(cards: Sequence[Remembered], text: str) -> None:
    ranks = "".join("?" if card.rank is None else RANKS[card.rank] for card in cards)
    if len(cards) < 3 and re.fullmatch(r"(?i)\w{1,2}s(?:(?: and |, ?| )\w{1,2}s)?", text):
        spades = " ".join(f"{rank}s" for rank in ranks) + " " + "??" * (5 - len(cards))
        raise ambiguous(text, {"".join(2 * rank for rank in ranks): "pairs", spades: "spades"})
    is_named = len(cards) < 3 or (len(cards) < 5 and re.match("(?i)an? ", text))
    is_bare = "x" not in text and all(card.suit is None for card in cards)
    if is_named and is_bare and ranks[:1] in "5678" and made_hand(f"{ranks} low"):
        rest = "x" * (5 - len(ranks))
        raise ambiguous(text, {f"{ranks} low": "a made low", ranks + rest: "only those cards"})


def _letter(rank: str) -> str:
    return rank.replace("10", "T").upper()
