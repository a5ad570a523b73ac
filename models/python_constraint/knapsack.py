"""The 0/1 knapsack for python-constraint: one variable per item, 1 if it is taken.

Run `python knapsack.py 10 7:4 9:6 8:5` to pack a capacity of 10 from three items, each written
as value:weight.
It needs `pip install python-constraint2`.
"""

import re
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import compress

from constraint import (
    Constraint,
    MaxSumConstraint,
    MinSumConstraint,
    OptimizedBacktrackingSolver,
    Problem,
)

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


def model(
    values: Sequence[int], weights: Sequence[int], capacity: int, beat: Solution | None = None
) -> tuple[Problem, range, Decode]:
    """The textbook model: a sum of weights to stay under and a sum of values to exceed."""
    n = len(values)
    # A sum of no variables is ignored, and one that a single variable cannot reach raises an
    # error. So a knapsack of under two items gets spare ones, which are never taken.
    items = range(max(n, 2))
    spare = [0] * (len(items) - n)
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
    """A hand-written search inside one callback: densest items first, with the fractional bound.

    `promising` does all the pruning. The library only tries the values in turn, so the time of
    this model says little about the library.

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


def in_order(
    variables: Sequence[int], values: Sequence[int], promising: Callable[[list[int]], bool]
) -> Problem:
    """Make a problem whose variables are decided in order, each trying `values` in order.

    `promising` is asked about the values so far, whenever one is added. The library keeps to the
    order as long as the variables tie on domain and constraints, so add no other constraint.
    """
    problem = Problem(OptimizedBacktrackingSolver(forwardcheck=False))
    problem.addVariables(variables, values[::-1])  # the library tries the last value first
    problem.addConstraint(_Promising(promising), variables)
    return problem


class _Promising(Constraint):  # type: ignore[misc]
    """A constraint that tests the values so far. A plain function sees only whole solutions."""

    def __init__(self, test: Callable[[list[int]], bool]) -> None:
        self.test = test

    def __call__(
        self, variables: object, domains: object, assignments: dict[int, int], forward: object = 0
    ) -> bool:
        return self.test(list(assignments.values()))


def main(values: Sequence[int], weights: Sequence[int], capacity: int) -> None:
    """Solve the textbook model, and print the best packing.

    The library cannot optimise. So ask for a solution, then for one that beats it, and so on: when
    there is none, the last was the best.
    """
    best: Solution = ()
    knapsack, items, decode = model(values, weights, capacity)
    while (assignment := knapsack.getSolution()) is not None:
        best = decode(tuple(assignment[item] for item in items))
        knapsack, items, decode = model(values, weights, capacity, beat=best)
    for value, weight in compress(zip(values, weights, strict=True), best):
        print(f"Take the item of value {value} and weight {weight}")
    print(f"Greatest value: {sum(compress(values, best))}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "20 18:6 25:9 11:4 30:12 7:3 13:7"
    if not re.fullmatch(r"\d{1,6}( \d{1,6}:\d{1,6}){1,99}", line):
        sys.exit("usage: python knapsack.py [CAPACITY VALUE:WEIGHT ...] (1-99 items, 1-6 digits)")
    numbers = [int(number) for number in re.split("[ :]", line)]
    main(values=numbers[1::2], weights=numbers[2::2], capacity=numbers[0])
