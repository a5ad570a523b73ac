"""N queens for CP-SAT: one variable per row, whose value is the queen's column."""

from ortools.sat.python.cp_model import CpModel, IntVar


def model(n: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: columns and both diagonals all differ."""
    board = CpModel()
    queens = [board.new_int_var(0, n - 1, f"row {row}") for row in range(n)]
    board.add_all_different(queens)
    board.add_all_different(column + row for row, column in enumerate(queens))
    board.add_all_different(column - row for row, column in enumerate(queens))
    return board, queens
