"""A settled showdown in a dealer's words. Seats without a name count from 1, as at a table."""

import dataclasses
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from archie.cards import naming, ranking
from archie.game.events import sentence
from archie.game.referee import EVEN_POT, Award, Pot, Reading, Settlement
from archie.game.rules import Rules, require_rules

_PARTS = {
    Fraction(1): "the pot",
    Fraction(1, 2): "half",
    Fraction(1, 3): "a third",
    Fraction(2, 3): "two thirds",
    Fraction(1, 4): "a quarter",
    Fraction(3, 4): "three quarters",
    Fraction(1, 6): "a sixth",
    Fraction(1, 8): "an eighth",
}


@dataclass(frozen=True, slots=True)
class PotVerdict:
    title: str
    """Such as "Main pot: 60"."""
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    """A settlement as a dealer would announce it. `str` gives it whole."""

    hands: tuple[str, ...]
    """For each hand shown, such as "Seat 2: pair of eights, does not qualify; no low"."""
    returned: tuple[str, ...]
    """The uncalled bet, if there was one."""
    pots: tuple[PotVerdict, ...]
    summary: str
    """Who ends up with what."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON."""
        return dataclasses.asdict(self)

    def __str__(self) -> str:
        pots = ["\n  ".join((pot.title, *pot.lines)) for pot in self.pots]
        return "\n".join((*self.hands, *self.returned, *pots, self.summary))


def verdict(
    settlement: Settlement, rules: Rules, names: Sequence[str] | None = None, *, chips: bool = True
) -> Verdict:
    """Say who takes what and why. Without `chips`, amounts are parts of the pot."""
    require_rules(rules)
    seats = range(len(settlement.hands))
    dealer = _Dealer(settlement, rules, names or [f"Seat {seat + 1}" for seat in seats], chips)
    return Verdict(
        hands=tuple(
            f"{dealer.names[seat]}: {describe(readings)}"
            for seat, readings in enumerate(settlement.readings)
            if readings
        ),
        returned=tuple(
            f"{dealer.does(seat, 'take')} back {rules.format(amount)} that nobody called."
            for seat, amount in enumerate(settlement.uncalled)
            if amount
        ),
        pots=tuple(map(dealer.announce, settlement.pots)),
        summary=dealer.summary(),
    )


def describe(readings: Sequence[Reading]) -> str:
    """One hand each way, such as "pair of kings; no low"."""
    return "; ".join(map(str, readings))


@dataclass(frozen=True, slots=True)
class _Dealer:
    settlement: Settlement
    rules: Rules
    names: Sequence[str]
    chips: bool

    def announce(self, pot: Pot) -> PotVerdict:
        title = f"{pot.name}: {self._amount(pot.amount)}" if self.chips else pot.name
        if len(self.settlement.pots) > 1 and len(pot.players) > 1:
            title += f", between {self._list(pot.players)}"
        shares = {
            share: list(awards)
            for share, awards in itertools.groupby(pot.awards, lambda award: award.share)
        }
        lines = self._unclaimed(list(shares))
        for share, awards in shares.items():
            lines += self._share(pot, share, awards)
        if len({award.seat for award in pot.awards}) > 1:
            lines += self._odd_chips(pot, shares)
        return PotVerdict(title, tuple(lines))

    def summary(self) -> str:
        settlement = self.settlement
        won = [a - b for a, b in zip(settlement.payouts, settlement.uncalled, strict=True)]
        winners = sorted({award.seat for pot in settlement.pots for award in pot.awards})
        if len(winners) == 1 and not settlement.carried_over:
            verb = "scoop" if len(settlement.pots[0].awards) > 1 else "win"
            return f"{self.does(winners[0], verb)} {self._amount(won[winners[0]])}."
        totals = [f"{self.does(seat, 'get')} {self._amount(won[seat])}" for seat in winners]
        if settlement.carried_over:
            totals.append(f"{self._amount(settlement.carried_over)} carries over")
        text = "; ".join(totals)
        return f"{text}." if winners else f"{text.capitalize()}."

    def does(self, seat: int, verb: str) -> str:
        return sentence(self.names[seat], f"{verb}s")

    def _unclaimed(self, claimed: list[str]) -> list[str]:
        if not claimed:
            return ["Nobody qualifies, so the pot carries over to the next hand."]
        if claimed == ["uncontested"]:
            return []
        if claimed == ["split"]:
            return ["Nobody qualifies, so the pot is split."]
        if claimed == ["best-high"]:
            return ["Nobody qualifies, so the best high hand takes it all."]
        missing = " or ".join(share for share in self.rules.shares if share not in claimed)
        outcome = "takes it all" if len(claimed) == 1 else "take half each"
        takers = " and the ".join(claimed)
        return [f"No {missing} qualifies, so the {takers} {outcome}."] if missing else []

    def _share(self, pot: Pot, share: str, awards: list[Award]) -> list[str]:
        first, amounts = awards[0], [self._amount(award.amount) for award in awards]
        if share == "uncontested":
            return [f"{self.does(first.seat, 'win')} {amounts[0]} uncontested."]
        each = f"{amounts[0]} each" if len(set(amounts)) == 1 else _joined(amounts)
        if self.chips and (part := _PARTS.get(_fraction(first.part))):
            each += f" ({part}{' each' * (len(set(amounts)) > 1)})"
        players = self._list([award.seat for award in awards])
        if share == "split":
            return [f"{players} take {each}."]
        share = share.removeprefix("best-")
        name = self._reading(first.seat, share).name
        name = name if share == "high" else name.removesuffix(f" {share}")
        if len(awards) == 1:
            line = f"{self.does(first.seat, 'win')} {amounts[0]} for {share} with {_a(name)}."
        else:
            line = f"{players} tie for {share} with {_a(name)}: {each}."
        return [line, *self._kickers(pot, first.seat)] if share == "high" else [line]

    def _kickers(self, pot: Pot, winner: int) -> list[str]:
        """Why one high beats another of the same name."""
        best = self._reading(winner, "high")
        others = [self._reading(seat, "high") for seat in pot.players]
        beaten = [high.score for high in others if high.name == best.name and high != best]
        if not beaten:
            return []
        kickers = ranking.unpack(best.score)[2]
        how = "The kicker decides" if kickers else "The next cards decide"
        return [f"{how}: {naming.high_ranks(best.score)} beats {naming.high_ranks(max(beaten))}."]

    def _odd_chips(self, pot: Pot, shares: dict[str, list[Award]]) -> list[str]:
        lines = []
        totals = {share: sum(award.amount for award in awards) for share, awards in shares.items()}
        if ahead := [f"the {share}" for share in totals if totals[share] > min(totals.values())]:
            why = ", in worse position" * (self.rules.odd_chip == "position")
            lines.append(f"{_odd(len(ahead))} to {_joined(ahead)}{why}.")
        for share, awards in shares.items():
            if lucky := [award.seat for award in awards if award.amount > awards[-1].amount]:
                tie = f"In the {share}, the" if len(shares) > 1 else "The"
                odd = _odd(len(lucky)).replace("The", tie)
                lines.append(f"{odd} to {self._list(lucky)}, nearest the button's left.")
        return lines

    def _reading(self, seat: int, share: str) -> Reading:
        return self.settlement.readings[seat][self.rules.shares.index(share)]

    def _amount(self, amount: int) -> str:
        if self.chips:
            return self.rules.format(amount)
        part = Fraction(amount, sum(pot.amount for pot in self.settlement.pots))
        return _PARTS.get(part, str(part))

    def _list(self, seats: Sequence[int]) -> str:
        return _joined([self.names[seat] for seat in seats])


def _fraction(part: float) -> Fraction:
    return Fraction(round(part * EVEN_POT), EVEN_POT)


def _a(name: str) -> str:
    """The name of a hand as it follows "with"."""
    if not name.startswith("pair") and not name.endswith(("straight", "flush")):
        return name
    return f"an {name}" if name.startswith(("ace", "eight")) else f"a {name}"


def _odd(chips: int) -> str:
    return "The odd chip goes" if chips == 1 else "The odd chips go"


def _joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
