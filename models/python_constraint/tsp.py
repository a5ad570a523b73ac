"""The travelling salesman for python-constraint: one variable per place, holding its city."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from constraint import AllDifferentConstraint, Problem

from ._common import Decode, Solution
from ._prefix import in_order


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
    """One constraint that judges a tour as it grows, on the reduced matrix.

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
