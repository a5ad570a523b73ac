"""N queens for CP-SAT: one variable per row, whose value is the queen's column.

Run `python queens.py 8` to draw a solution for 8 queens and count them all.
It needs `pip install ortools`.
"""

import sys
from collections.abc import Callable

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]  # the solver's parameters, by name


# The largest board searched in a fixed order. That order is quick to count all solutions but slow
# to find one, and on a larger board only one can be wanted.
_COUNTABLE = 20


def model(n: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: columns and both diagonals all differ."""
    board = CpModel()
    queens = [board.new_int_var(0, n - 1, f"row {row}") for row in range(n)]
    board.add_all_different(queens)
    board.add_all_different(column + row for row, column in enumerate(queens))
    board.add_all_different(column - row for row, column in enumerate(queens))
    return board, queens


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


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
    mirrored = board.new_int_var(0, 1 if n > 1 else 0, "mirrored")
    if n > 1:  # the first queen is on the left, or else it is in the centre and the second is
        first, second = middle_out[:2]
        board.add_bool_and(~right for right in first[(n + 1) // 2 :])
        board.add_bool_or(first[: n // 2] + second[: n // 2])

    def columns(values: Solution) -> Solution:
        return tuple(n - 1 - column for column in values[:n]) if values[n] else values[:n]

    variables = [*(LinearExpr.weighted_sum(row, lines) for row in square), mirrored]
    if n > _COUNTABLE:
        return board, variables, columns, BARE
    order = [*(has_queen for row in middle_out for has_queen in row), mirrored]
    board.add_decision_strategy(order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    return board, variables, columns, BARE | {"search_branching": cp_model.FIXED_SEARCH}


class _Collector(cp_model.CpSolverSolutionCallback):
    """Keeps the variables' values at each solution. The solver calls `on_solution_callback`."""

    def __init__(self, variables: list[IntVar]) -> None:
        super().__init__()
        self.variables = variables
        self.solutions: list[Solution] = []

    def on_solution_callback(self) -> None:
        self.solutions.append(tuple(self.value(variable) for variable in self.variables))


def main(n: int) -> None:
    """Solve the textbook model: draw one solution, and count them all."""
    board, queens = model(n)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers would lose some solutions and repeat others
    collector = _Collector(queens)
    status = solver.solve(board, collector)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):  # FEASIBLE means only some were found
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    if collector.solutions:
        for column in collector.solutions[0]:
            print(" ".join("Q" if square == column else "." for square in range(n)))
    print(f"Solutions: {len(collector.solutions):,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(8)
        case [number] if number.isdecimal() and 1 <= int(number) <= 30:
            main(int(number))
        case _:
            sys.exit("usage: python queens.py [N], with the number of queens N from 1 to 30")
