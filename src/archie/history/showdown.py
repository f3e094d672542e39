"""Judge a showdown at which some hands are mucked, or only partly known.

Each hand has a span of scores for each share. A share is decided once all the scores in the spans
give it to the same players, and a ruling narrows the spans until they do.
"""

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from archie.cards.made import Span, spans_of
from archie.cards.notation import Cards
from archie.game import referee
from archie.game.engine import state
from archie.game.engine.state import HIGH
from archie.game.referee import Reading, Settlement
from archie.game.rules import SHARES, Rules
from archie.history.claims import Claim, ShareTaken
from archie.history.notation import HistoryError


class Contest(NamedTuple):
    """One share of one pot."""

    pot: int
    share: int
    players: tuple[int, ...]
    endings: list[tuple[int, ...]]
    """Each set of players that can have taken it. An empty one is nobody."""
    least: int
    """The least score that plays."""


@dataclass(frozen=True, slots=True)
class _Recalled(Reading):
    """A reading that says all that is known, and so needs no words added."""

    def __str__(self) -> str:
        return self.name


class RecordedShowdown:
    """A muck gives up every pot that someone else still contests.

    So a side pot whose players all muck is the last one's: it was theirs already.
    """

    def __init__(self, rules: Rules, public: state.Public) -> None:
        self._rules, self._public = rules, state.public_from(state.snapshot(public))
        self.pots = referee.pot_layers(state.unpacked(public))
        self.mucked: list[int] = []
        self._spans: dict[int, list[Span]] = {}
        self._claims: dict[int, Claim] = {}
        self.is_explained = True
        """False if it is known who is paid, but not for which shares."""

    def show(self, seat: int, cards: Cards, claim: Claim | None = None) -> None:
        """`cards` are those that are known."""
        spans = spans_of(cards)
        if claim is not None:
            self._claims[seat] = claim
            for share, (seen, said) in enumerate(zip(spans, claim.under(self._rules), strict=True)):
                # "A low" is one that qualifies.
                if share != HIGH and said.least <= 1 and share in claim.spans:
                    said = said._replace(least=min(self._rules.least_scores[share], said.most))
                spans[share] = Span(max(seen.least, said.least), min(seen.most, said.most))
                if spans[share].least > spans[share].most:
                    raise HistoryError(f"the words do not fit the cards that p{seat + 1} holds")
        self._spans[seat] = spans

    def hear_claims(self) -> None:
        """Once all have shown or mucked, rule for those who are said to have taken something."""
        for share in range(len(self._rules.shares)):
            if takers := [seat for seat, claim in self._claims.items() if share in claim.took]:
                self._rule_for(takers, share)
        for seat, claim in self._claims.items():
            if claim.scooped:
                self._scoop(seat)

    def undecided(self) -> Contest | None:
        """The first share that cannot be judged from what is known."""
        return next((contest for contest in self._contests() if len(contest.endings) > 1), None)

    def rule(self, ruling: ShareTaken) -> None:
        """A ruling is on the first pot in which its share is undecided."""
        contests = [contest for contest in self._contests() if contest.share == ruling.share]
        undecided = [contest for contest in contests if len(contest.endings) > 1]
        for contest in undecided[:1] + [c for c in contests if c not in undecided]:
            if ruling.winners in contest.endings:
                return self._award(contest, ruling.winners)
        raise HistoryError(f"with the hands shown, it cannot be that {ruling}")

    def payout_span(self, seat: int) -> Span:
        """The least and most that `seat` can be paid."""
        if seat not in self._spans:
            return Span(*[self._judge(self._scores()).payouts[seat]] * 2)
        others = set(self._spans) - {seat}
        worst, best = (self._judge(self._scores(low)).payouts[seat] for low in ({seat}, others))
        return Span(worst, best)

    def settlement(self, shown: Sequence[Cards | None]) -> Settlement:
        """Once nothing is undecided. `shown` are the hands that are wholly known."""
        readings = [referee.read_hand(cards, self._rules) if cards else () for cards in shown]
        for seat in self._spans:
            readings[seat] = readings[seat] or self._recalled(seat, readings)
        judged = self._judge(self._scores())
        return dataclasses.replace(judged, hands=tuple(shown), readings=tuple(readings))

    def _players(self, pot: int) -> tuple[int, ...]:
        players = self.pots[pot][1]
        contesting = tuple(seat for seat in players if seat not in self.mucked)
        return contesting or (max(players, key=self.mucked.index),)

    def _contests(self) -> Iterator[Contest]:
        rules = self._rules
        for pot in range(len(self.pots)):
            if len(players := self._players(pot)) > 1:
                contests = [
                    self._contest(pot, share, players, rules.least_scores[share])
                    for share in range(len(rules.shares))
                ]
                is_unclaimed = all(contest.endings == [()] for contest in contests)
                if is_unclaimed and rules.nobody_qualifies == "best-high":
                    contests.append(self._contest(pot, HIGH, players, 0))
                yield from contests

    def _contest(self, pot: int, share: int, players: tuple[int, ...], least: int) -> Contest:
        spans = {seat: self._spans[seat][share] for seat in players}
        best_certain = max(span.least for span in spans.values())
        hopeful = [seat for seat in players if spans[seat].most >= max(least, best_certain)]
        endings: list[tuple[int, ...]] = []
        for size in range(1, len(hopeful) + 1):
            for winners in itertools.combinations(hopeful, size):
                score = min(spans[seat].most for seat in winners)
                if all(spans[seat].least < score for seat in players if seat not in winners):
                    endings.append(winners)
        return Contest(pot, share, players, endings + [()] * (best_certain < least), least)

    def _award(self, contest: Contest, winners: Sequence[int]) -> None:
        share = contest.share
        score = min((self._spans[seat][share].most for seat in winners), default=contest.least)
        for seat in contest.players:
            span = self._spans[seat][share]
            beaten = span._replace(most=min(span.most, score - 1))
            self._spans[seat][share] = Span(score, score) if seat in winners else beaten

    def _rule_for(self, takers: list[int], share: int) -> None:
        if len(self._players(0)) > 1:
            self.rule(ShareTaken(share, tuple(sorted(takers))))

    def _scoop(self, seat: int) -> None:
        """The seat wins every share that it must. Whether it has the others changes nothing."""
        main = [contest for contest in self._contests() if contest.pot == 0]
        won = [contest for contest in main if () not in contest.endings] or main[:1]
        for contest in main:
            winners = (seat,) if contest in won else ()
            if winners not in contest.endings:
                raise HistoryError(f"with the hands shown, p{seat + 1} cannot have scooped")
            self._award(contest, winners)
        self.is_explained = won == main

    def _scores(self, at_least: set[int] | None = None) -> dict[int, list[int]]:
        """Every hand at its best, but for the seats in `at_least`."""
        return {
            seat: [span.least if at_least and seat in at_least else span.most for span in spans]
            for seat, spans in self._spans.items()
        }

    def _judge(self, scores: Mapping[int, list[int]]) -> Settlement:
        """Give the referee each pot alone, with only those who contest it."""
        rules, seats = self._rules, self._public.seats
        unseen, nothing = (None,) * seats, (0,) * seats
        whole = referee.explain(rules, self._public, unseen, nothing)
        parts = []
        for number, pot in enumerate(whole.pots):
            alone = state.new_public(rules.showdown_rules if number else rules, list(nothing))
            alone.odd_chip_by_position = self._public.odd_chip_by_position
            alone.carried_in = pot.amount
            alone.live = sum(1 << seat for seat in self._players(number))
            for seat, by_share in scores.items():
                alone.score[:, seat] = by_share
            parts.append(referee.explain(rules, alone, unseen, nothing))
        return dataclasses.replace(
            whole,
            pots=tuple(
                dataclasses.replace(part.pots[0], name=pot.name)
                for pot, part in zip(whole.pots, parts, strict=True)
            ),
            payouts=tuple(map(sum, zip(*(part.payouts for part in parts), strict=True))),
            carried_over=parts[0].carried_over,
        )

    def _recalled(self, seat: int, others: Sequence[Sequence[Reading]]) -> tuple[Reading, ...]:
        names = self._claims[seat].names if seat in self._claims else {}
        taken = {r.name for hand in others for r in hand if not isinstance(r, _Recalled)}
        readings = []
        for share, least in enumerate(self._rules.least_scores[: len(self._rules.shares)]):
            span, word = self._spans[seat][share], SHARES[share]
            qualifies = span.least >= least
            unsaid = f"an unnamed {word}" if qualifies else f"{word} not known"
            name = names.get(share, f"no {word}" if span.most < least else unsaid)
            # The verdict would compare the kickers of two highs that have one name.
            name += ", other cards unknown" * (share == HIGH and name in taken)
            readings.append(_Recalled(word, name, qualifies, 0))
        return tuple(readings)
