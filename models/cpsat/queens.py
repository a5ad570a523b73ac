"""N queens for CP-SAT: one variable per row, whose value is the queen's column."""

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ._common import BARE, Decode, Settings, Solution

_COUNTABLE = (
    20  # on a larger board only one solution can be wanted, and a fixed order is slow at it
)


def model(n: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: columns and both diagonals all differ."""
    board = CpModel()
    queens = [board.new_int_var(0, n - 1, f"row {row}") for row in range(n)]
    board.add_all_different(queens)
    board.add_all_different(column + row for row, column in enumerate(queens))
    board.add_all_different(column - row for row, column in enumerate(queens))
    return board, queens


def tuned(n: int) -> tuple[CpModel, list[LinearExpr], Decode, Settings]:
    """A Boolean per square, middle rows first, and half the search by mirroring.

    "At most one" of some Booleans is CP-SAT's native language, which all-different must be
    translated into. A queen in a middle row attacks the most squares, so dead ends show early.
    Only one of each mirrored pair of boards is searched for; a free Boolean, decided last, gives
    both. Presolve and the linear relaxation cost more than they save here, and are off.
    """
    board = CpModel()
    lines = range(n)
    square = [[board.new_bool_var("") for _ in lines] for _ in lines]
    for line in lines:
        board.add_exactly_one(square[line])
        board.add_exactly_one(row[line] for row in square)
    for total in range(2 * n - 1):
        rows = range(max(0, total - n + 1), min(n, total + 1))
        board.add_at_most_one(square[row][total - row] for row in rows)
        board.add_at_most_one(square[row][n - 1 - total + row] for row in rows)

    middle_out = [square[row] for row in sorted(lines, key=lambda row: abs(2 * row - n + 1))]
    mirrored = board.new_int_var(0, int(n > 1), "mirrored")
    if n > 1:  # the first queen is on the left, or else it is in the centre and the second is
        first, second = middle_out[:2]
        board.add_bool_and(~right for right in first[(n + 1) // 2 :])
        board.add_bool_or(first[: n // 2] + second[: n // 2])

    def columns(values: Solution) -> Solution:
        return tuple(n - 1 - column for column in values[:n]) if values[n] else values[:n]

    variables = [*(LinearExpr.weighted_sum(row, lines) for row in square), mirrored]
    if n > _COUNTABLE:
        return board, variables, columns, BARE
    order = [*(one for row in middle_out for one in row), mirrored]
    board.add_decision_strategy(order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    return board, variables, columns, BARE | {"search_branching": cp_model.FIXED_SEARCH}
