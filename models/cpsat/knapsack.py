"""The 0/1 knapsack for CP-SAT: one Boolean per item, true if it is taken.

Run `python knapsack.py 10 7:4 9:6 8:5` to pack a capacity of 10 from three items, each written
as value:weight.
It needs `pip install ortools`.
"""

import re
import sys
from collections.abc import Sequence
from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Settings = dict[str, object]  # the solver's parameters, by name


def model(
    values: Sequence[int], weights: Sequence[int], capacity: int
) -> tuple[CpModel, list[IntVar], Settings]:
    """The textbook model: one weighted sum to limit and one to maximise."""
    if max(sum(values), sum(weights)) >= 2**60:
        raise NotImplementedError("CP-SAT needs the total value and weight to stay below 2^60")
    knapsack = CpModel()
    taken = [knapsack.new_bool_var(f"item {item}") for item in range(len(values))]
    knapsack.add(LinearExpr.weighted_sum(taken, weights) <= min(capacity, sum(weights)))
    knapsack.maximize(LinearExpr.weighted_sum(taken, values))
    # The gap is measured in floats: past 2^53, a small one looks closed while it is still open.
    settings: Settings = {"absolute_gap_limit": 0}
    if max(sum(values), sum(weights)) >= 10**8:  # on large sums, presolve can lose the optimum
        settings["cp_model_presolve"] = False
    return knapsack, taken, settings


def tuned(
    values: Sequence[int], weights: Sequence[int], capacity: int
) -> tuple[CpModel, list[IntVar], Settings]:
    """The same model without presolve.

    With hundreds of items or more, the search proves the model as written far sooner than the
    one that presolve makes of it, presolve's own time included.
    """
    knapsack, taken, settings = model(values, weights, capacity)
    return knapsack, taken, settings | {"cp_model_presolve": False}


def main(values: Sequence[int], weights: Sequence[int], capacity: int) -> None:
    """Solve the textbook model, and print the best packing."""
    knapsack, taken, settings = model(values, weights, capacity)
    solver = cp_model.CpSolver()
    for name, setting in settings.items():
        setattr(solver.parameters, name, setting)
    status = solver.solve(knapsack)
    if status != cp_model.OPTIMAL:  # FEASIBLE means that a better solution may exist
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    best = [solver.value(flag) for flag in taken]
    for value, weight in compress(zip(values, weights, strict=True), best):
        print(f"Take the item of value {value} and weight {weight}")
    print(f"Greatest value: {sum(compress(values, best))}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "20 18:6 25:9 11:4 30:12 7:3 13:7"
    if not re.fullmatch(r"\d{1,6}( \d{1,6}:\d{1,6}){1,99}", line):
        sys.exit("usage: python knapsack.py [CAPACITY VALUE:WEIGHT ...] (1-99 items, 1-6 digits)")
    numbers = [int(number) for number in re.split("[ :]", line)]
    main(values=numbers[1::2], weights=numbers[2::2], capacity=numbers[0])
