"""The self-avoiding walk for CP-SAT: a variable for each step, and one for each position.

A position (x, y) is the one number x + y * (2n + 1), so that a step is an addition.

Run `python gridwalk.py 6 ENW` to show a walk of 6 steps east, north or west, and count them all.
It needs `pip install ortools`.
"""

import re
import sys
from itertools import pairwise

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

Solution = tuple[int, ...]
Settings = dict[str, object]  # the solver's parameters, by name


def model(n: int, moves: str = "ENW") -> tuple[CpModel, list[IntVar]]:
    """The textbook model: each position is a step from the last, and all differ."""
    walk = CpModel()
    width = 2 * n + 1
    shifts = (1, width, -width, -1)  # east, north, south, west
    allowed = ["ENSW".index(letter) for letter in moves]

    steps = []
    positions = [walk.new_constant(0)]
    for i in range(1, n + 1):
        step = walk.new_int_var_from_domain(Domain.from_values(allowed), f"step {i}")
        shift = walk.new_int_var(-width, width, f"shift {i}")
        position = walk.new_int_var(-i * width, i * width, f"position {i}")
        # The steps fix every other variable. A free one would repeat each walk.
        walk.add_allowed_assignments([step, shift], [(way, shifts[way]) for way in allowed])
        walk.add(position == positions[-1] + shift)
        steps.append(step)
        positions.append(position)
    walk.add_all_different(positions)
    return walk, steps


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def tuned(n: int, moves: str = "ENW") -> tuple[CpModel, list[LinearExpr], Settings]:
    """A Boolean per step and direction, decided in order, with positions only where needed.

    A loop needs all four directions. With fewer, a walk avoids itself as long as it never turns
    straight back, which takes one clause for each step and direction and no position at all.
    With four, only positions an even number of steps apart can meet.
    """
    walk = CpModel()
    ways = ["ENSW".index(letter) for letter in moves]  # the opposite of a way is 3 - way
    steps = [{way: walk.new_bool_var("") for way in ways} for _ in range(n)]
    for step in steps:
        walk.add_exactly_one(step.values())
    for step, following in pairwise(steps):
        for way in ways:
            if 3 - way in ways:
                walk.add_implication(step[way], ~following[3 - way])

    if len(ways) == 4:
        width = 2 * n + 1
        positions = [walk.new_constant(0)]
        for i, step in enumerate(steps, 1):
            position = walk.new_int_var(-i * width, i * width, f"position {i}")
            for way, shift in enumerate((1, width, -width, -1)):
                walk.add(position == positions[-1] + shift).only_enforce_if(step[way])
            positions.append(position)
            for earlier in positions[-5::-2]:
                walk.add(position != earlier)

    order = [taken for step in steps for taken in step.values()]
    walk.add_decision_strategy(order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    directions = [LinearExpr.weighted_sum(list(step.values()), ways) for step in steps]
    return walk, directions, BARE | {"search_branching": cp_model.FIXED_SEARCH}


class _Collector(cp_model.CpSolverSolutionCallback):
    """Keeps the variables' values at each solution. The solver calls `on_solution_callback`."""

    def __init__(self, variables: list[IntVar]) -> None:
        super().__init__()
        self.variables = variables
        self.solutions: list[Solution] = []

    def on_solution_callback(self) -> None:
        self.solutions.append(tuple(self.value(variable) for variable in self.variables))


def main(n: int, moves: str) -> None:
    """Solve the textbook model: print one walk, and count them all."""
    walk, steps = model(n, moves)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers would lose some solutions and repeat others
    collector = _Collector(steps)
    status = solver.solve(walk, collector)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):  # FEASIBLE means only some were found
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    print("One walk:", *("ENSW"[step] for step in collector.solutions[-1]))
    print(f"Solutions: {len(collector.solutions):,}")


if __name__ == "__main__":
    given = re.fullmatch(r"(\d\d?)(?: ([ENSW]+))?", " ".join(sys.argv[1:]) or "6")
    if not given:
        sys.exit("usage: python gridwalk.py [N [MOVES]], with N under 100 and MOVES some of ENSW")
    main(int(given[1]), "".join(sorted(set(given[2] or "ENW"))))
