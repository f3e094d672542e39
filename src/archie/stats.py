"""Means and their 95% intervals. Every ± that Archie shows is such an interval."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from archie.arrays import Floats

Z95 = 1.96
# Student's 97.5% point in powers of 1 / degrees of freedom, the last fitted to one degree.
_STUDENT = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953, 1.40609)


def errors_in_95(samples: int) -> float:
    """How many standard errors make half a 95% interval, when so many samples give the error."""
    return sum(term / (samples - 1) ** power for power, term in enumerate(_STUDENT))


@dataclass(frozen=True)
class Estimate:
    value: float
    ci95: float
    """Half the width of the 95% interval; infinite from a single sample."""

    def __iter__(self) -> Iterator[float]:
        return iter((self.value, self.ci95))

    @classmethod
    def of(cls, samples: Floats) -> "Estimate":
        """The mean of independent samples."""
        number = len(samples)
        if number < 2:
            return cls(float(samples.mean()), np.inf)
        error = samples.std(ddof=1) / number**0.5
        return cls(float(samples.mean()), float(errors_in_95(number) * error))
