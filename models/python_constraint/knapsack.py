"""The 0/1 knapsack for python-constraint: one variable per item, 1 if it is taken."""

from collections.abc import Callable, Sequence
from itertools import compress

from constraint import MaxSumConstraint, MinSumConstraint, Problem

Solution = tuple[int, ...]
Model = tuple[Problem, range, Callable[[Solution], Solution]]


def model(
    values: Sequence[int], weights: Sequence[int], capacity: int, beat: Solution | None = None
) -> Model:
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
