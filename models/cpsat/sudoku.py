"""Sudoku for CP-SAT: one variable per cell.

Cells are numbered row by row, and 0 is a blank. A *unit* is a row, a column or a box.

Run `python sudoku.py` to solve an example, or give it a puzzle: 81 digits, with . for a blank.
It needs `pip install ortools`.
"""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]  # the solver's parameters, by name


def model(grid: Sequence[int], box: tuple[int, int]) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: the cells of each row, column and box all differ."""
    puzzle = CpModel()
    side = box[0] * box[1]
    cells = [
        puzzle.new_int_var(given or 1, given or side, f"cell {cell}")
        for cell, given in enumerate(grid)
    ]
    for unit in units(box):
        puzzle.add_all_different(cells[cell] for cell in unit)
    return puzzle, cells


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def tuned(
    grid: Sequence[int], box: tuple[int, int]
) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """Booleans for only the values that the givens leave, and no presolve.

    The textbook model spends much of its time in presolve, being turned into this one.
    """
    puzzle = CpModel()
    holds = [{value: puzzle.new_bool_var("") for value in values} for values in options(grid, box)]
    for choices in holds:
        puzzle.add_exactly_one(choices.values())
    for unit in units(box):
        for value in range(1, len(unit) + 1):
            puzzle.add_exactly_one([holds[cell][value] for cell in unit if value in holds[cell]])
    values = [value for choices in holds for value in choices]

    def fill(flags: Solution) -> Solution:
        return tuple(compress(values, flags))

    return puzzle, [flag for choices in holds for flag in choices.values()], fill, BARE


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
    solver = cp_model.CpSolver()
    status = solver.solve(puzzle)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):  # only then do the values mean anything
        solution = [solver.value(cell) for cell in cells]
        for row in range(9):
            print(*solution[9 * row : 9 * row + 9])
    elif status == cp_model.INFEASIBLE:
        print("No solution")
    else:
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")


if __name__ == "__main__":
    example = "..9...2..1....9.48.8.74.9..3..2....4...5..196...1.4...2....5.1..316..........1.7."
    line = "".join(sys.argv[1:]) or example
    if not re.fullmatch(r"[0-9.]{81}", line):
        sys.exit("usage: python sudoku.py [PUZZLE], with 81 digits row by row and . for a blank")
    main([int(digit) for digit in line.replace(".", "0")])
