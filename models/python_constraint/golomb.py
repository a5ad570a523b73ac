"""Golomb rulers for python-constraint: one variable per mark, whose value is its position."""

from itertools import combinations

from constraint import Problem

Solution = tuple[int, ...]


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
