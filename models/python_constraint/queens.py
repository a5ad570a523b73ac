"""N queens for python-constraint: one variable per row, whose value is the queen's column."""

from itertools import combinations

from constraint import Problem


def model(n: int) -> tuple[Problem, range]:
    """The textbook model: one constraint for each pair of rows."""
    board = Problem()
    rows = range(n)
    board.addVariables(rows, range(n))
    for upper, lower in combinations(rows, 2):
        # The default argument fixes the gap now; a closure would see only the last pair's.
        board.addConstraint(
            lambda a, b, gap=lower - upper: a != b and abs(a - b) != gap, (upper, lower)
        )
    return board, rows
