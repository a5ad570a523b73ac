"""The travelling salesman for python-constraint: one variable per place, holding its city.

Run `python tsp.py 0,0 4,3 0,3 4,0` to find the shortest tour of four cities, each written as x,y.
It needs `pip install python-constraint2`. The textbook model tests only whole tours, so each
city added multiplies its time.
"""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist, inf

from constraint import AllDifferentConstraint, Constraint, OptimizedBacktrackingSolver, Problem

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


def model(
    distances: Sequence[Sequence[int]], beat: Solution | None = None
) -> tuple[Problem, range]:
    """The textbook model: all cities differ, and the tour is shorter than the last one found."""

    def length(*tour: int) -> int:
        return sum(distances[a][b] for a, b in pairwise((*tour, 0)))

    tours = Problem()
    places = range(len(distances))
    tours.addVariable(0, [0])
    tours.addVariables(places[1:], places[1:])
    tours.addConstraint(AllDifferentConstraint(), places)
    if beat is not None:
        limit = length(*beat)
        tours.addConstraint(lambda *tour: length(*tour) < limit, places)
    return tours, places


def _reduced(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """Take each row's least entry off the whole row, the diagonal aside, and transpose."""
    least = [min((*row[:city], *row[city + 1 :]), default=0) for city, row in enumerate(rows)]
    return [
        [entry - off for entry, off in zip(column, least, strict=True)]
        for column in zip(*rows, strict=True)
    ]


def tuned(
    distances: Sequence[Sequence[int]], beat: Solution | None = None
) -> tuple[Problem, range, Decode]:
    """A hand-written search inside one callback, which bounds a tour as it grows.

    `promising` does all the pruning. The library only tries the values in turn, so the time of
    this model says little about the library.

    The textbook's function sees only whole tours. Taking the cheapest way out of and into each
    city off its distances shortens every tour alike and leaves none negative, so a path that is
    already too long can be given up.
    """
    n = len(distances)
    extra = _reduced(_reduced(distances))
    limit = inf if beat is None else sum(extra[a][b] for a, b in pairwise((*beat, 0)))

    def promising(cities: list[int]) -> bool:
        if cities[-1] in cities[:-1]:
            return False
        path = (0, *cities, 0) if len(cities) == n - 1 else (0, *cities)
        return sum(extra[a][b] for a, b in pairwise(path)) < limit

    places = range(1, n)
    return in_order(places, places, promising), places, lambda cities: (0, *cities)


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


def main(cities: Sequence[tuple[int, int]]) -> None:
    """Solve the textbook model, with distances rounded to whole numbers, and print the tour.

    The library cannot optimise. So ask for a solution, then for one that beats it, and so on: when
    there is none, the last was the best.
    """
    distances = [[round(dist(a, b)) for b in cities] for a in cities]
    best: Solution = ()
    tours, places = model(distances)
    while (assignment := tours.getSolution()) is not None:
        best = tuple(assignment[place] for place in places)
        tours, places = model(distances, beat=best)
    print(" -> ".join(str(cities[city]) for city in (*best, 0)))
    print(f"Shortest length: {sum(distances[a][b] for a, b in pairwise((*best, 0)))}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "0,0 60,10 20,50 90,40 30,20 70,80 10,90"
    if not re.fullmatch(r"\d{1,6},\d{1,6}( \d{1,6},\d{1,6}){0,98}", line):
        sys.exit("usage: python tsp.py [X,Y ...] (1-99 cities, whole numbers of 1-6 digits)")
    numbers = [int(number) for number in re.split("[ ,]", line)]
    main(list(zip(numbers[::2], numbers[1::2], strict=True)))
