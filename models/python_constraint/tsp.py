"""The travelling salesman for python-constraint: one variable per place, holding its city."""

from collections.abc import Sequence
from itertools import pairwise

from constraint import AllDifferentConstraint, Problem

Solution = tuple[int, ...]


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
