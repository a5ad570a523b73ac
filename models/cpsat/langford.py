"""Langford pairings for CP-SAT: one variable per pair, whose value is its first slot.

The pair k fills the slots *start* and start + k + 1.

Run `python langford.py 7` to print an arrangement of 7 pairs and count them all.
It needs `pip install ortools`.
"""

import sys
from collections.abc import Callable
from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]  # the solver's parameters, by name


def model(n: int) -> tuple[CpModel, list[IntVar], Decode]:
    """The textbook model: all 2n slots differ."""
    choices = starts(n)
    if not all(choices.values()):
        return *impossible(), tuple
    pairs = CpModel()
    first = [pairs.new_int_var(0, slots[-1], f"pair {k}") for k, slots in choices.items()]
    pairs.add_all_different(*first, *(start + k + 1 for k, start in enumerate(first, 1)))
    return pairs, first, sequence


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def tuned(n: int) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """An exact cover in Booleans, searched from the widest pair.

    With a Boolean for each pair and start, the solver also sees when a slot has only one way left
    to be filled. The search keeps to one order and does no work but propagation.
    """
    pairs = CpModel()
    places = [(k, start) for k, slots in starts(n).items() for start in slots]
    used = [pairs.new_bool_var(f"pair {k} at {start}") for k, start in places]
    of_pair: list[list[IntVar]] = [[] for _ in range(n)]
    in_slot: list[list[IntVar]] = [[] for _ in range(2 * n)]
    for (k, start), place in zip(places, used, strict=True):
        for rivals in (of_pair[k - 1], in_slot[start], in_slot[start + k + 1]):
            rivals.append(place)
    for rivals in of_pair + in_slot:
        pairs.add_exactly_one(rivals)
    pairs.add_decision_strategy(used[::-1], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    return (
        pairs,
        used,
        lambda flags: sequence(tuple(start for _, start in compress(places, flags))),
        BARE | {"search_branching": cp_model.FIXED_SEARCH},
    )


def starts(n: int) -> dict[int, range]:
    """Where each pair may start, from the pair 1 to the pair n.

    A pair with odd k never sits exactly in the middle, so keeping one such pair to the left keeps
    exactly one of each sequence and its reversal. The widest cuts the search soonest.
    """
    choices = {k: 2 * n - k - 1 for k in range(1, n + 1)}
    choices[n if n % 2 else n - 1] //= 2
    return {k: range(count) for k, count in choices.items()}


def sequence(chosen: Solution) -> Solution:
    """Write out the pairs from their starts, with the smaller end first."""
    slots = [0] * (2 * len(chosen))
    for k, start in enumerate(chosen, 1):
        slots[start] = slots[start + k + 1] = k
    return tuple(min(slots, slots[::-1]))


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


def main(n: int) -> None:
    """Solve the textbook model: print one arrangement, and count them all."""
    pairs, first, decode = model(n)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # several workers would lose some solutions and repeat others
    collector = _Collector(first)
    status = solver.solve(pairs, collector)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):  # FEASIBLE means only some were found
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    if collector.solutions:
        print(*decode(collector.solutions[0]))
    print(f"Solutions: {len(collector.solutions):,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(7)
        case [number] if number.isdecimal() and 1 <= int(number) <= 30:
            main(int(number))
        case _:
            sys.exit("usage: python langford.py [N], with the number of pairs N from 1 to 30")
