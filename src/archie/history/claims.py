"""What is known of a hand whose cards are not all known: "trip kings", "he took the low"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from archie.cards.made import ANY_HAND, Made, Span, made_hand, together
from archie.cards.notation import RANKS, Cards, format_cards
from archie.game.rules import SHARES, Rules
from archie.history.notation import HistoryError

FORGOTTEN = "not remembered"
"""The one comment that says nothing of a hand, except that it was shown."""

_PREAMBLE = r"^(?:(?:he|she|they|i) )?(?:had |has |made |showed |shows )?"
_JOINS = re.compile(r"( ?[,;+/] ?| and | with )")
_NOTHING = re.compile(r"nothing|missed|bricked|no (?:high|low|badugi|pair)|(\w+)[ -]high")
_TOOK = re.compile(rf"(?:took|takes|won|wins|got|gets) (?:the )?({'|'.join(SHARES)})")
_SCOOPED = re.compile(r"scoop(?:s|ed)?(?: it)?|(?:won|wins|took|takes) (?:it|it all|both|the pot)")
_RULING = re.compile(
    r"(nobody|p[1-9](?:(?:,| and) p[1-9])*) (?:takes?|took|split) (?:the )?(high|low|badugi)\.?"
)


class Claim(NamedTuple):
    """A hand in words. It qualifies for no share that the words leave out."""

    hands: tuple[Made, ...] = ()
    took: tuple[int, ...] = ()
    """The shares that it is said to have won."""
    scooped: bool = False

    @property
    def spans(self) -> dict[int, Span]:
        """By share. Where two phrases speak of one, as in "trips, three kings", both hold."""
        spans: dict[int, Span] = {}
        for share, (least, most) in (item for hand in self.hands for item in hand.spans.items()):
            before = spans.get(share, ANY_HAND[share])
            spans[share] = Span(max(before.least, least), min(before.most, most))
        return spans

    @property
    def names(self) -> dict[int, str]:
        return {share: name for hand in self.hands for share, name in hand.names.items()}

    def under(self, rules: Rules) -> list[Span]:
        """Its span for every share."""
        spans = []
        for share, (anything, least) in enumerate(zip(ANY_HAND, rules.least_scores, strict=True)):
            is_open = self.scooped or share in self.took or least <= anything.least
            unsaid = anything if is_open else Span(anything.least, min(least - 1, anything.most))
            spans.append(self.spans.get(share, unsaid))
        return spans


class ShareTaken(NamedTuple):
    """Who took one share, as a comment says it: "p2 takes the low"."""

    share: int
    winners: tuple[int, ...]

    def __str__(self) -> str:
        players = " and ".join(f"p{seat + 1}" for seat in self.winners) or "nobody"
        return f"{players} take{'s' * (len(self.winners) < 2)} the {SHARES[self.share]}"


def read_ruling(comment: str) -> ShareTaken | None:
    found = _RULING.fullmatch(" ".join(comment.lower().split()))
    if found is None:
        return None
    winners = {int(number) - 1 for number in re.findall(r"\d", found[1])}
    return ShareTaken(SHARES.index(found[2]), tuple(sorted(winners)))


def read_claim(words: str) -> Claim | None:
    """None unless all of `words` describe a hand, as "flush and a seven low" does."""
    text = re.sub(_PREAMBLE, "", " ".join(words[:200].lower().split()).rstrip(".!"))
    if _SCOOPED.fullmatch(text):
        return Claim(scooped=True)
    pieces, hands, took = _JOINS.split(text), list[Made](), list[int]()
    while pieces:
        # The longest phrase is tried first, since "two pair, kings and nines" is one.
        for end in range(min(len(pieces), 9), 0, -2):
            phrase = "".join(pieces[:end])
            if made := made_hand(re.sub(r",(?= ?\w\b)", " ", phrase)):
                hands.append(made)
                break
        else:
            if share := _TOOK.fullmatch(phrase):
                took.append(SHARES.index(share[1]))
            elif not (nothing := _NOTHING.fullmatch(phrase)):
                return None
            elif nothing[1] and (low := made_hand(f"{nothing[1]} low")):
                hands.append(low)
        pieces = pieces[end + 1 :]
    return Claim(together(hands), tuple(took))


def require_true(words: str, seat: int, hands: Sequence[Cards]) -> None:
    """Refuse words that name no hand, or none that `seat` can have beside the known `hands`."""
    claim = read_claim(words) if words and words != FORGOTTEN else Claim()
    if claim is None:
        raise HistoryError(f"{words[:60]!r} is not a hand: write as in 'trip kings' or '8-6 low'")
    others = [card for place, hand in enumerate(hands) for card in hand if place != seat]
    for made in claim.hands:
        if len(hands[seat]) == 5 and not made.fits(hands[seat]):
            raise HistoryError(f"{format_cards(hands[seat], ' ')} is not {words}")
        for rank in made.ranks:
            elsewhere = [card for card in others if RANKS[card.rank] == rank]
            if made.ranks.count(rank) + len(elsewhere) > 4:
                held = format_cards(elsewhere, " ")
                raise HistoryError(f"nobody can show {words} while another hand holds {held}")
