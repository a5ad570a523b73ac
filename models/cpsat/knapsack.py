"""The 0/1 knapsack for CP-SAT: one Boolean per item, true if it is taken."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ._common import Settings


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
    return knapsack, taken, {"absolute_gap_limit": 0}


def tuned(
    values: Sequence[int], weights: Sequence[int], capacity: int
) -> tuple[CpModel, list[IntVar], Settings]:
    """The same model without presolve.

    With hundreds of items or more, the search proves the model as written far sooner than the
    one that presolve makes of it, presolve's own time included.
    """
    knapsack, taken, settings = model(values, weights, capacity)
    return knapsack, taken, settings | {"cp_model_presolve": False}
