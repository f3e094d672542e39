"""A limit on how fast something may be used."""

import time


class Allowance:
    """It grows by `rate` a second, up to `most`, and starts full."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most = rate, most
        self._left, self._counted = most, time.monotonic()

    def spend(self, amount: float) -> bool:
        """Whether there was any left. If not, nothing is spent."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted) * self._rate, self._most)
        self._counted = now
        if self._left <= 0:
            return False
        self._left -= amount
        return True
