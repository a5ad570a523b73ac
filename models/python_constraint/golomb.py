"""Golomb rulers for python-constraint: one variable per mark, whose value is its position.

Run `python golomb.py 6` to find the shortest ruler with 6 marks.
It needs `pip install python-constraint2`.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations
from math import inf

from constraint import Constraint, OptimizedBacktrackingSolver, Problem

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


def _extends(*marks: int) -> bool:
    """Whether the last mark lies beyond the others and repeats none of their distances."""
    *others, new = marks
    measured = {right - left for left, right in combinations(others, 2)}
    return new > others[-1] and measured.isdisjoint(new - mark for mark in others)


def model(n: int, beat: Solution | None = None) -> tuple[Problem, range]:
    """The textbook model: each mark lies beyond those before it and repeats no distance."""
    ruler = Problem()
    marks = range(n)
    ruler.addVariable(0, [0])
    ruler.addVariables(marks[1:], range(n * n, 0, -1))  # the library tries the last value first
    for mark in marks[1:]:
        ruler.addConstraint(_extends, marks[: mark + 1])
    if beat is not None:
        for mark in marks:  # not a smaller domain: that could be empty, and the library would raise
            ruler.addConstraint(lambda position: position < beat[-1], [mark])
    return ruler, marks


def tuned(n: int, beat: Solution | None = None) -> tuple[Problem, range, Decode]:
    """A hand-written search inside one callback, with a variable per gap.

    `promising` keeps the distances and leaves room for the gaps to come. The library only tries
    the values in turn, so the time of this model says little about the library.

    Positive gaps put the marks in order with no constraint. The k gaps still missing all differ,
    so they need at least 1 + 2 + ... + k. The distances are kept as bits from one call to the
    next, where the textbook's function lists them all again.
    """
    limit = inf if beat is None else beat[-1]
    # After each number of gaps: the length, all distances, and those back from the last mark.
    states = [(0, 0, 1)] * n

    def promising(gaps: list[int]) -> bool:
        length, used, back = states[len(gaps) - 1]
        length, measured, missing = length + gaps[-1], back << gaps[-1], n - 1 - len(gaps)
        if measured & used or length + missing * (missing + 1) // 2 >= limit:
            return False
        states[len(gaps)] = length, used | measured, measured | 1
        return True

    widest = int(max(1, min(n * n, limit - 1 - (n - 1) * (n - 2) // 2)))
    ruler = in_order(range(1, n), range(1, widest + 1), promising)
    return ruler, range(1, n), lambda gaps: (0, *accumulate(gaps))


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


def main(n: int) -> None:
    """Solve the textbook model, and print each ruler that beats the one before.

    The library cannot optimise. So ask for a solution, then for one that beats it, and so on: when
    there is none, the last was the best.
    """
    best: Solution = ()
    ruler, marks = model(n)
    while (assignment := ruler.getSolution()) is not None:
        best = tuple(assignment[mark] for mark in marks)
        print("Marks:", *best)
        ruler, marks = model(n, beat=best)
    print(f"Shortest length: {best[-1]}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(6)
        case [number] if number.isdecimal() and 1 <= int(number) <= 20:
            main(int(number))
        case _:
            sys.exit("usage: python golomb.py [N], with the number of marks N from 1 to 20")
