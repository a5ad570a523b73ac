"""Sudoku for python-constraint: one variable per cell.

Cells are numbered row by row, and 0 is a blank. A *unit* is a row, a column or a box.

Run `python sudoku.py` to solve an example, or give it a puzzle: 81 digits, with . for a blank.
It needs `pip install python-constraint2`.
"""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem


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


def newest(assignments: dict[int, int]) -> tuple[int, int]:
    """The variable just assigned, and its value: the library's dict keeps the order."""
    return next(reversed(assignments.items()))


def hide(value: int, variables: Iterable[int], domains: Any, assignments: dict[int, int]) -> bool:
    """Forward-check: take the value from unassigned variables. False if one has none left."""
    for variable in variables:
        if variable not in assignments and value in (domain := domains[variable]):
            domain.hideValue(value)
            if not domain:
                return False
    return True


def impossible() -> tuple[Problem, range]:
    """A model with no solution. An empty domain will not do: the library raises an error."""
    nothing = Problem()
    nothing.addVariable(0, [0])
    nothing.addConstraint(lambda _: False, [0])
    return nothing, range(1)


def units(box: tuple[int, int]) -> list[list[int]]:
    """The cells of every row, column and box."""
    height, width = box
    side = height * width
    cells: dict[tuple[str | int, ...], list[int]] = {}
    for cell in range(side * side):
        row, column = divmod(cell, side)
        for unit in (("row", row), ("column", column), ("box", row // height, column // width)):
            cells.setdefault(unit, []).append(cell)
    return list(cells.values())


def options(grid: Sequence[int], box: tuple[int, int]) -> list[list[int]]:
    """Each cell's given value, or else the values that no given in its units holds."""
    left = [set(range(1, box[0] * box[1] + 1)) for _ in grid]
    for unit in units(box):
        givens = {grid[cell] for cell in unit}
        for cell in unit:
            left[cell] -= givens
    return [[given] if given else sorted(free) for given, free in zip(grid, left, strict=True)]


def main(grid: Sequence[int]) -> None:
    """Solve the textbook model of a 9 x 9 puzzle, and print a solution."""
    puzzle, cells = model(grid, (3, 3))
    assignment = puzzle.getSolution()  # a dict from each variable to its value
    if assignment is None:
        print("No solution")
    else:
        solution = [assignment[cell] for cell in cells]
        for row in range(9):
            print(*solution[9 * row : 9 * row + 9])


if __name__ == "__main__":
    example = "..9...2..1....9.48.8.74.9..3..2....4...5..196...1.4...2....5.1..316..........1.7."
    line = "".join(sys.argv[1:]) or example
    if not re.fullmatch(r"[0-9.]{81}", line):
        sys.exit("usage: python sudoku.py [PUZZLE], with 81 digits row by row and . for a blank")
    main([int(digit) for digit in line.replace(".", "0")])
