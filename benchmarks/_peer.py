"""Time one other library on all solutions of n queens: `python _peer.py nucs 10`.

This runs in the libraries' own environment, and prints the count and the median seconds as JSON.
Each library gets what helps our tuned model: middle rows first, and only the boards whose first
queen is on the left, each of which stands for two (n must be even).
"""

import json
import sys
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from statistics import median
from time import perf_counter


def _middle_out(n: int) -> list[int]:
    return sorted(range(n), key=lambda row: abs(2 * row - n + 1))


def nucs(n: int) -> int:
    """Its own example's model, with the fastest of the heuristics tried."""
    board = import_module("nucs.examples.queens.queens_problem").QueensProblem(n)
    rows = _middle_out(n)
    board.domains[rows[0]] = (0, n // 2 - 1)
    solver = import_module("nucs.solvers.backtrack_solver").BacktrackSolver(
        board,
        decision_variables=rows,
        dom_heuristic=import_module("nucs.heuristics.heuristics").DOM_HEURISTIC_SPLIT_LOW,
        log_level="ERROR",
    )
    return 2 * sum(1 for _ in solver.solve())


def cpmpy(n: int) -> int:
    """A Boolean per square, passed to CP-SAT with the settings of our tuned model."""
    cp, sat = import_module("cpmpy"), import_module("ortools.sat.python.cp_model")
    square, rows = cp.boolvar(shape=(n, n)), _middle_out(n)
    board = cp.Model([cp.sum(line) == 1 for line in (*square, *square.T)])
    for view in (square, square[::-1]):
        board += [cp.sum(view.diagonal(offset)) <= 1 for offset in range(2 - n, n - 1)]
    board += [~right for right in square[rows[0], n // 2 :]]
    solver = cp.SolverLookup.get("ortools", board)
    order = [solver.solver_var(flag) for row in rows for flag in square[row]]
    solver.ort_model.add_decision_strategy(order, sat.CHOOSE_FIRST, sat.SELECT_MAX_VALUE)
    halves: int = solver.solveAll(
        num_workers=1,
        search_branching=sat.FIXED_SEARCH,
        cp_model_presolve=False,
        cp_model_probing_level=0,
        linearization_level=0,
        symmetry_level=0,
        use_sat_inprocessing=False,
    )
    return 2 * halves


def main(library: str, n: int) -> dict[str, object]:
    try:
        installed = version(library)
    except PackageNotFoundError:
        return {}
    solve = {"nucs": nucs, "cpmpy": cpmpy}[library]
    solve(6)  # imports, and compiles
    samples = []
    for _ in range(5):
        start = perf_counter()
        count = solve(n)
        samples.append(perf_counter() - start)
    return {"version": installed, "count": count, "seconds": median(samples)}


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], int(sys.argv[2]))))
