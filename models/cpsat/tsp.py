"""The travelling salesman for CP-SAT: one Boolean per arc, true if the tour uses it.

Run `python tsp.py 0,0 4,3 0,3 4,0` to find the shortest tour of four cities, each written as x,y.
It needs `pip install ortools`.
"""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import compress, pairwise, permutations
from math import dist

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]  # the solver's parameters, by name


def model(
    distances: Sequence[Sequence[int]],
) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """The textbook model: a circuit constraint, with its cuts in the linear relaxation."""
    n = len(distances)
    arcs = list(permutations(range(n), 2)) or [(0, 0)]  # add_circuit raises if it gets no arc
    lengths = [distances[a][b] for a, b in arcs]
    if sum(map(abs, lengths)) >= 2**60:
        raise NotImplementedError("CP-SAT needs the sum of all distances to stay below 2^60")
    tours = CpModel()
    used = [tours.new_bool_var(f"{a} to {b}") for a, b in arcs]
    tours.add_circuit([(a, b, arc) for (a, b), arc in zip(arcs, used, strict=True)])
    tours.minimize(LinearExpr.weighted_sum(used, lengths))

    def follow(flags: Solution) -> Solution:
        successor = dict(compress(arcs, flags))
        tour = [0]
        while len(tour) < n:
            tour.append(successor[tour[-1]])
        return tuple(tour)

    # Below level 2, a single worker leaves the circuit out of its linear relaxation and proves
    # little. The gap is measured in floats, which past 2^53 would take a small one for none.
    settings: Settings = {"linearization_level": 2, "absolute_gap_limit": 0}
    if sum(map(abs, lengths)) >= 10**8:  # on large sums, presolve can lose the optimum
        settings["cp_model_presolve"] = False
    return tours, used, follow, settings


def main(cities: Sequence[tuple[int, int]]) -> None:
    """Solve the textbook model, with distances rounded to whole numbers, and print the tour."""
    distances = [[round(dist(a, b)) for b in cities] for a in cities]
    tours, used, decode, settings = model(distances)
    solver = cp_model.CpSolver()
    for name, setting in settings.items():
        setattr(solver.parameters, name, setting)
    status = solver.solve(tours)
    if status != cp_model.OPTIMAL:  # FEASIBLE means that a better solution may exist
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    best = decode(tuple(solver.value(arc) for arc in used))
    print(" -> ".join(str(cities[city]) for city in (*best, 0)))
    print(f"Shortest length: {sum(distances[a][b] for a, b in pairwise((*best, 0)))}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "0,0 60,10 20,50 90,40 30,20 70,80 10,90"
    if not re.fullmatch(r"\d{1,6},\d{1,6}( \d{1,6},\d{1,6}){0,98}", line):
        sys.exit("usage: python tsp.py [X,Y ...] (1-99 cities, whole numbers of 1-6 digits)")
    numbers = [int(number) for number in re.split("[ ,]", line)]
    main(list(zip(numbers[::2], numbers[1::2], strict=True)))
