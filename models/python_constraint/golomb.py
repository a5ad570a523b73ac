"""Golomb rulers for python-constraint: one variable per mark, whose value is its position."""

from itertools import accumulate, combinations
from math import inf

from constraint import Problem

from ._common import Decode, Solution
from ._prefix import in_order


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
    """A variable per gap, under one constraint that leaves room for the gaps to come.

    Gaps put the marks in order for nothing. The k gaps still missing all differ, so they need at
    least 1 + 2 + ... + k. The distances are kept as bits from one call to the next, where the
    textbook's function lists them all again.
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
