"""The 0/1 knapsack for python-constraint: one variable per item, 1 if it is taken."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress

from constraint import MaxSumConstraint, MinSumConstraint, Problem

from ._common import Decode, Solution
from ._prefix import in_order


def model(
    values: Sequence[int], weights: Sequence[int], capacity: int, beat: Solution | None = None
) -> tuple[Problem, range, Decode]:
    """The textbook model: a sum of weights to stay under and a sum of values to exceed."""
    n = len(values)
    # A sum of no variables is ignored, and one that a single variable cannot reach raises an
    # error. So a knapsack of under two items gets spare ones, which are never taken.
    items, spare = range(max(n, 2)), [0] * (2 - n)
    knapsack = Problem()
    knapsack.addVariables(items[:n], [0, 1])  # the library tries the last value first
    knapsack.addVariables(items[n:], [0])
    knapsack.addConstraint(MaxSumConstraint(capacity, [*weights, *spare]), items)
    if beat is not None:
        more = sum(compress(values, beat)) + 1
        knapsack.addConstraint(MinSumConstraint(more, [*values, *spare]), items)
    return knapsack, items, lambda flags: flags[:n]


def tuned(
    values: Sequence[int], weights: Sequence[int], capacity: int, beat: Solution | None = None
) -> tuple[Problem, range]:
    """Densest items first, under one constraint that knows the fractional bound.

    The library's sum gives up only when all the undecided items together are worth too little,
    as if they weighed nothing. Filling just the room that is left gives up far sooner.
    """
    items = range(len(values))
    densest = sorted(items, key=lambda i: (weights[i] > 0, -Fraction(values[i], weights[i] or 1)))
    to_beat = -1 if beat is None else sum(compress(values, beat))

    def promising(flags: list[int]) -> bool:
        taken = list(compress(densest, flags))
        room = capacity - sum(map(weights.__getitem__, taken))
        value = sum(map(values.__getitem__, taken))
        if room < 0:
            return False
        for item in densest[len(flags) :]:
            if weights[item] > room:
                return value + values[item] * room // weights[item] > to_beat
            value, room = value + values[item], room - weights[item]
        return value > to_beat

    return in_order(densest, [1, 0], promising), items
