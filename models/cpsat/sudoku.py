"""Sudoku for CP-SAT: one variable per cell."""

from collections.abc import Sequence
from itertools import compress

from ortools.sat.python.cp_model import CpModel, IntVar

from .._sudoku import options, units
from ._common import BARE, Decode, Settings, Solution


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
