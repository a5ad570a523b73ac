"""The self-avoiding walk for python-constraint: one variable for each position (x, y).

Run `python gridwalk.py 6 ENW` to show a walk of 6 steps east, north or west, and count them all.
It needs `pip install python-constraint2`.
"""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise

from constraint import AllDifferentConstraint, Constraint, OptimizedBacktrackingSolver, Problem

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
    """A hand-written search inside one callback, with a variable per step.

    `promising` keeps the walk and tests its newest position. The library only tries the values in
    turn, so the time of this model says little about the library.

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


def main(n: int, moves: str) -> None:
    """Solve the textbook model: print one walk, and count them all."""
    walk, times, _ = model(n, moves)
    count = 0
    for assignment in walk.getSolutionIter():  # one at a time; each maps variables to values
        count += 1
        if count == 1:
            print("One walk:", *(assignment[time] for time in times))
    print(f"Solutions: {count:,}")


if __name__ == "__main__":
    given = re.fullmatch(r"(\d\d?)(?: ([ENSW]+))?", " ".join(sys.argv[1:]) or "6")
    if not given:
        sys.exit("usage: python gridwalk.py [N [MOVES]], with N under 100 and MOVES some of ENSW")
    main(int(given[1]), "".join(sorted(set(given[2] or "ENW"))))
