"""Sudoku for the ladder: a variable for each cell, numbered row by row, whose value is its digit.

A given is a variable with one value. The givens come first, or plain backtracking, which looks
only at earlier variables, would fill the top rows with no regard for the givens below.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations
from operator import ne

from .csp.network import Constraint, Solution, Values


def network(
    grid: Sequence[int], box: tuple[int, int]
) -> tuple[dict[int, Sequence[int]], list[Constraint], Callable[[Values], Solution]]:
    """Two cells in one row, column or box differ."""
    height, width = box
    side = height * width
    digits = range(1, side + 1)
    choices = [digits, *((digit,) for digit in digits)]  # by what the cell holds: 0 is a blank
    cells = sorted(range(len(grid)), key=lambda cell: not grid[cell])

    units = defaultdict(list)
    for cell in range(len(grid)):
        row, column = divmod(cell, side)
        for unit in (("row", row), ("column", column), ("box", row // height, column // width)):
            units[unit].append(cell)
    peers = {pair for unit in units.values() for pair in combinations(unit, 2)}

    def decode(values: Values) -> Solution:
        return tuple(digit for _, digit in sorted(zip(cells, values, strict=True)))

    return {cell: choices[grid[cell]] for cell in cells}, [(a, b, ne) for a, b in peers], decode
