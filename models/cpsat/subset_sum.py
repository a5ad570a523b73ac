"""Subset sum for CP-SAT: one Boolean per number, true if it is taken.

Run `python subset_sum.py 9 2 3 4 5` to list the ways to make 9 from 2, 3, 4 and 5.
It needs `pip install ortools`.
"""

import re
import sys
from collections.abc import Sequence
from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Solution = tuple[int, ...]


def model(numbers: Sequence[int], target: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: one linear equation."""
    if sum(map(abs, numbers)) + abs(target) >= 2**60:
        raise NotImplementedError("CP-SAT needs the numbers and target to total less than 2^60")
    subsets = CpModel()
    taken = [subsets.new_bool_var(f"number {position}") for position in range(len(numbers))]
    subsets.add(LinearExpr.weighted_sum(taken, numbers) == target)
    return subsets, taken


class _Collector(cp_model.CpSolverSolutionCallback):
    """Keeps the variables' values at each solution. The solver calls `on_solution_callback`."""

    def __init__(self, variables: list[IntVar]) -> None:
        super().__init__()
        self.variables = variables
        self.solutions: list[Solution] = []

    def on_solution_callback(self) -> None:
        self.solutions.append(tuple(self.value(variable) for variable in self.variables))


def main(numbers: Sequence[int], target: int) -> None:
    """Solve the textbook model: print each way to make the target, and count them."""
    subsets, taken = model(numbers, target)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers would lose some solutions and repeat others
    if sum(map(abs, numbers)) >= 10**8:  # on large sums, presolve can lose solutions
        solver.parameters.cp_model_presolve = False
    collector = _Collector(taken)
    status = solver.solve(subsets, collector)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):  # FEASIBLE means only some were found
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    for flags in collector.solutions:
        print(" + ".join(map(str, compress(numbers, flags))) or "(no numbers)", "=", target)
    print(f"Solutions: {len(collector.solutions):,}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "30 3 5 6 8 11 13 16 19"
    if not re.fullmatch(r"-?\d{1,6}( -?\d{1,6}){1,99}", line):
        sys.exit("usage: python subset_sum.py [TARGET NUMBER ...] (1-99 integers of 1-6 digits)")
    wanted, *given = map(int, line.split())
    main(given, wanted)
