"""Golomb rulers for CP-SAT: one variable per mark, whose value is its position.

Run `python golomb.py 6` to find the shortest ruler with 6 marks.
It needs `pip install ortools`.
"""

import sys
from itertools import combinations, pairwise

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

Settings = dict[str, object]  # the solver's parameters, by name


def model(n: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: ascending marks whose distances all differ."""
    ruler = CpModel()
    marks = [ruler.new_int_var(0, n * n if mark else 0, f"mark {mark}") for mark in range(n)]
    for left, right in pairwise(marks):
        ruler.add(left < right)
    distances = []
    for left, right in combinations(marks, 2):
        distances.append(ruler.new_int_var(1, n * n, f"{left} to {right}"))
        ruler.add(distances[-1] == right - left)
    ruler.add_all_different(distances)
    if n > 2:  # of a ruler and its mirror image, keep the one that starts with the smaller gap
        ruler.add(distances[0] < distances[-1])
    ruler.minimize(marks[-1])
    return ruler, marks


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def tuned(n: int) -> tuple[CpModel, list[IntVar], Settings]:
    """The same model with no linear relaxation, presolve or probing.

    A relaxation of all-different bounds the length too weakly to cut much, and solving it at each
    node is most of the cost.
    """
    return *model(n), BARE


def main(n: int) -> None:
    """Solve the textbook model, and print the shortest ruler."""
    ruler, marks = model(n)
    solver = cp_model.CpSolver()
    status = solver.solve(ruler)
    if status != cp_model.OPTIMAL:  # FEASIBLE means that a better solution may exist
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    print("Marks:", *(solver.value(mark) for mark in marks))
    print(f"Shortest length: {solver.value(marks[-1])}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(6)
        case [number] if number.isdecimal() and 1 <= int(number) <= 20:
            main(int(number))
        case _:
            sys.exit("usage: python golomb.py [N], with the number of marks N from 1 to 20")
