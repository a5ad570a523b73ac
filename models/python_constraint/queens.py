"""N queens for python-constraint: one variable per row, whose value is the queen's column.

Run `python queens.py 8` to draw a solution for 8 queens and count them all.
It needs `pip install python-constraint2`.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import combinations

from constraint import BacktrackingSolver, Constraint, Domain, Problem

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


# The largest board searched in a fixed order. That order is quick to count all solutions but slow
# to find one, and on a larger board only one can be wanted.
_COUNTABLE = 16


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


class _NoAttack(Constraint):  # type: ignore[misc]
    """Hides the squares that the newest queen attacks from every row that is still empty."""

    def __call__(
        self,
        rows: Sequence[int],
        domains: dict[int, Domain],
        assignments: dict[int, int],
        forwardcheck: object = False,
    ) -> bool:
        row, column = newest(assignments)
        for other in rows:
            if other not in assignments:
                free = domains[other]
                for attacked in (column, column + other - row, column - other + row):
                    if attacked in free:
                        free.hideValue(attacked)
                if not free:
                    return False
        return True


def tuned(n: int) -> tuple[Problem, range, Decode]:
    """One forward-checking constraint, middle rows first, and half the search by mirroring.

    The pairwise model calls a function for every square left in every row; this constraint goes
    straight to the three that are attacked. A queen in a middle row attacks the most, so dead ends
    show early. Only one of each mirrored pair of boards is searched for; variable n, which is free
    and so is decided last, gives both.
    """
    board = Problem(BacktrackingSolver() if n > _COUNTABLE else None)  # fewest squares left first
    middle_out = sorted(range(n), key=lambda line: abs(2 * line - n + 1))
    board.addVariables(middle_out, middle_out[::-1])  # the library tries the last value first
    board.addVariable(n, [1, 0] if n > 1 else [0])
    board.addConstraint(_NoAttack(), middle_out)
    if n > 1:
        board.addConstraint(lambda a, b: (a, b) < (n - 1 - a, n - 1 - b), middle_out[:2])

    def columns(values: Solution) -> Solution:
        return tuple(n - 1 - column for column in values[:n]) if values[n] else values[:n]

    return board, range(n + 1), columns


def newest(assignments: dict[int, int]) -> tuple[int, int]:
    """The variable just assigned, and its value: the library's dict keeps the order."""
    return next(reversed(assignments.items()))


def main(n: int) -> None:
    """Solve the textbook model: draw one solution, and count them all."""
    board, rows = model(n)
    solutions = board.getSolutions()  # each is a dict from a variable to its value
    if solutions:
        columns = [solutions[0][row] for row in rows]
        for column in columns:
            print(" ".join("Q" if square == column else "." for square in range(n)))
    print(f"Solutions: {len(solutions):,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(8)
        case [number] if number.isdecimal() and 1 <= int(number) <= 30:
            main(int(number))
        case _:
            sys.exit("usage: python queens.py [N], with the number of queens N from 1 to 30")
