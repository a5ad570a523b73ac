"""The self-avoiding walk for python-constraint: one variable for each position (x, y)."""

from collections.abc import Callable
from itertools import pairwise

from constraint import AllDifferentConstraint, Problem

Point = tuple[int, int]
Decode = Callable[[tuple[Point, ...]], tuple[int, ...]]

_COMPASS = {"E": (1, 0), "N": (0, 1), "S": (0, -1), "W": (-1, 0)}


def model(n: int, moves: str = "ENW") -> tuple[Problem, range, Decode]:
    """The textbook model: each position is a step from the last, and all differ."""
    steps = {shift: step for step, (way, shift) in enumerate(_COMPASS.items()) if way in moves}
    walk = Problem()
    times = range(n + 1)
    reachable = {(0, 0)}
    for time in times:
        walk.addVariable(time, sorted(reachable))
        reachable = {(x + dx, y + dy) for x, y in reachable for dx, dy in steps}
    for pair in pairwise(times):
        walk.addConstraint(lambda a, b: (b[0] - a[0], b[1] - a[1]) in steps, pair)
    walk.addConstraint(AllDifferentConstraint())

    def decode(points: tuple[Point, ...]) -> tuple[int, ...]:
        return tuple(steps[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(points))

    return walk, times, decode
