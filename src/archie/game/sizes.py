"""The bet sizes on offer, the same for players, bots and learners."""

from typing import NamedTuple

from archie.kernel import inlined

LEAST, HALF_POT, POT, MOST = range(4)


class BetSize(NamedTuple):
    name: str
    """"Min", "½ pot", "Pot" or "All-in"."""
    amount: int
    """The total to raise to."""


@inlined
def sized(size: int, price: int, pot: int, least: int, most: int) -> int:
    """What one of the four sizes raises to, or 0 if that is illegal or another size's amount.

    `pot` includes the call, and `least` and `most` are 0 where no raise is allowed.
    """
    if size == LEAST:
        return least
    if size == MOST:
        return most if most > least else 0
    amount = price + (pot if size == POT else pot // 2)
    return amount if least < amount < most else 0


def bet_sizes(price: int, pot: int, least: int, most: int, all_in: int) -> tuple[BetSize, ...]:
    """Each different size, from the smallest. Fixed limit has one at most."""
    names = ("Min", "½ pot", "Pot", "All-in" if most == all_in else "Pot")
    amounts = [sized(size, price, pot, least, most) for size in range(4)]
    return tuple(BetSize(*size) for size in zip(names, amounts, strict=True) if size[1])
