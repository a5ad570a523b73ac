"""Sudoku for python-constraint: one variable per cell."""

from collections.abc import Sequence
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem

from .._sudoku import options, units
from ._common import hide, impossible, newest


def model(grid: Sequence[int], box: tuple[int, int]) -> tuple[Problem, range]:
    """The textbook model: the cells of each row, column and box all differ."""
    # The default solver fixes its order at the start; this one takes the tightest cell next.
    puzzle = Problem(BacktrackingSolver())
    for cell, given in enumerate(grid):
        puzzle.addVariable(cell, [given] if given else range(1, box[0] * box[1] + 1))
    for unit in units(box):
        puzzle.addConstraint(AllDifferentConstraint(), unit)
    return puzzle, range(len(grid))


def tuned(grid: Sequence[int], box: tuple[int, int]) -> tuple[Problem, range]:
    """One constraint that also finds the values with only one place left in a unit.

    AllDifferentConstraint notices only a cell that runs out of values. Looking at each value's
    places as well saves most of the guesses on a hard puzzle.
    """
    left = options(grid, box)
    if not all(left):
        return impossible()
    puzzle = Problem(BacktrackingSolver())
    for cell, values in enumerate(left):
        puzzle.addVariable(cell, values)
    puzzle.addConstraint(_EachValueOnce(units(box)))
    return puzzle, range(len(grid))


class _EachValueOnce(Constraint):  # type: ignore[misc]
    """Every unit (row, column or box) holds each value exactly once."""

    def __init__(self, all_units: Sequence[Sequence[int]]) -> None:
        self.units = all_units
        self.peers: dict[int, set[int]] = {}
        for unit in all_units:
            for cell in unit:
                self.peers.setdefault(cell, set()).update(unit)

    def __call__(
        self, variables: Any, domains: Any, filled: dict[int, int], forwardcheck: Any = False
    ) -> bool:
        cell, value = newest(filled)
        if not hide(value, self.peers[cell], domains, filled):
            return False
        if not forwardcheck or 1 in map(len, forwardcheck):  # the domains of the empty cells
            return True  # the next step is no guess
        return all(
            self._narrow([domains[cell] for cell in unit if cell not in filled])
            for unit in self.units
        )

    @staticmethod
    def _narrow(domains: list[Any]) -> bool:
        """Leave a value with one place alone in that place. False if a value has no place."""
        once: set[int] = set()
        twice: set[int] = set()
        for domain in domains:
            twice.update(once.intersection(domain))
            once.update(domain)
        for value in once - twice:
            home = next((domain for domain in domains if value in domain), None)
            if home is None:  # another value needed the same cell
                return False
            for other in home[:]:
                if other != value:
                    home.hideValue(other)
        return len(once) >= len(domains)
