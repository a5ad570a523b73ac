"""Hamiltonian cycles for CP-SAT: one Boolean per *arc*, an edge taken in one direction.

Run `python hamiltonian.py 4` to draw a cycle through a 4 x 4 grid and count them all.
It needs `pip install ortools`.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

Edges = Sequence[tuple[int, int]]  # the vertices are 0 to n - 1
Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]  # the solver's parameters, by name


def model(n: int, edges: Edges) -> tuple[CpModel, list[IntVar], Decode]:
    """The textbook model: a circuit constraint, and one of its two directions."""
    if n < 3:
        return *impossible(), tuple
    cycle = CpModel()
    arcs = [*edges, *((b, a) for a, b in edges)]
    used = {arc: cycle.new_bool_var(f"{arc[0]} to {arc[1]}") for arc in arcs}
    # The constraint ignores a vertex with no arcs, so each one gets a loop that is never used.
    loops = [(vertex, vertex, False) for vertex in range(n)]
    cycle.add_circuit([*((a, b, used[a, b]) for a, b in arcs), *loops])
    around = [b for a, b in arcs if a == 0]
    cycle.add(sum(b * used[0, b] for b in around) < sum(b * used[b, 0] for b in around))

    def walk(flags: Solution) -> Solution:
        after, vertex = dict(compress(arcs, flags)), 0
        return 0, *(vertex := after[vertex] for _ in range(n - 1))

    return cycle, list(used.values()), walk


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def tuned(n: int, edges: Edges) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """The same circuit, with no presolve, probing or linear relaxation.

    With no distances to minimise, these prune little that the circuit constraint would not. A
    fixed search order counts faster still, but can take far longer to find a first cycle.
    """
    return *model(n, edges), BARE


def impossible() -> tuple[CpModel, list[IntVar]]:
    """A model with no solution. An empty domain will not do: that makes a model invalid."""
    nothing = CpModel()
    never = nothing.new_bool_var("never")
    nothing.add(never > 1)
    return nothing, [never]


class _Collector(cp_model.CpSolverSolutionCallback):
    """Keeps the variables' values at each solution. The solver calls `on_solution_callback`."""

    def __init__(self, variables: list[IntVar]) -> None:
        super().__init__()
        self.variables = variables
        self.solutions: list[Solution] = []

    def on_solution_callback(self) -> None:
        self.solutions.append(tuple(self.value(variable) for variable in self.variables))


def main(side: int) -> None:
    """Solve the textbook model: number a grid's vertices along one cycle, and count them all."""
    n = side * side
    edges = [(vertex, vertex + 1) for vertex in range(n) if (vertex + 1) % side]  # across
    edges += [(vertex, vertex + side) for vertex in range(n - side)]  # down
    circuit, used, decode = model(n, edges)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers would lose some solutions and repeat others
    collector = _Collector(used)
    status = solver.solve(circuit, collector)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):  # FEASIBLE means only some were found
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    if collector.solutions:
        cycle = decode(collector.solutions[0])
        for row in range(side):
            print(*(f"{cycle.index(row * side + column):2}" for column in range(side)))
    print(f"Solutions: {len(collector.solutions):,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(4)
        case [number] if number.isdecimal() and 1 <= int(number) <= 10:
            main(int(number))
        case _:
            sys.exit("usage: python hamiltonian.py [N], with the side of the grid N from 1 to 10")
