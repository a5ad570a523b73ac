"""How fast a cost grows with the size."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, log
from statistics import linear_regression

NOISE_FLOOR = 2e-4  # seconds; a shorter time is mostly overhead and the clock
_FEWEST, _USUAL = 3, 4  # sizes in a fit


@dataclass(frozen=True)
class Growth:
    """A straight line through the logarithm of the cost, from `first` to `last`."""

    slope: float
    intercept: float
    first: float
    last: float

    @property
    def factor(self) -> float:
        """What one step multiplies the cost by."""
        return exp(self.slope)

    def at(self, step: float) -> float:
        return exp(self.intercept + self.slope * step)


def fit(costs: Mapping[float, float], floor: float = 0) -> Growth | None:
    """Fit by least squares, or give None if too few costs are above the floor.

    Fixed costs flatten the curve at small sizes, so only the largest are used: a third of a long
    sweep, and the last few of a short one.
    """
    steps: list[float] = []
    for step in sorted(costs):  # a small size that was slow by chance is no part of the trend
        steps = [*steps, step] if costs[step] > floor else []
    steps = steps[-max(_USUAL, len(steps) // 3) :]
    if len(steps) < _FEWEST:
        return None
    slope, intercept = linear_regression(steps, [log(costs[step]) for step in steps])
    return Growth(slope, intercept, steps[0], steps[-1])
