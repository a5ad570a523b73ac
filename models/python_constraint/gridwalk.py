"""The self-avoiding walk for python-constraint: one variable for each position (x, y)."""

from collections.abc import Callable
from itertools import pairwise

from constraint import AllDifferentConstraint, Problem

from ._prefix import in_order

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


def tuned(n: int, moves: str = "ENW") -> tuple[Problem, range]:
    """A variable per step, under one constraint that looks only at the newest position.

    A step has at most four values. A position has one for every square in reach, and the textbook
    model tests them all, at each node, to find the few that lie beside the last.
    """
    width = 2 * n + 1
    shifts = [dx + dy * width for dx, dy in _COMPASS.values()]  # a position is x + y * width
    positions = [0]

    def promising(steps: list[int]) -> bool:
        del positions[len(steps) :]  # the library may have backtracked since the last call
        position = positions[-1] + shifts[steps[-1]]
        if position in positions:
            return False
        positions.append(position)
        return True

    ways = [step for step, way in enumerate(_COMPASS) if way in moves]
    return in_order(range(n), ways, promising), range(n)
