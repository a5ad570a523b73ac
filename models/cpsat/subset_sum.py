"""Subset sum for CP-SAT: one Boolean per number, true if it is taken."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr


def model(numbers: Sequence[int], target: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: one linear equation."""
    if sum(map(abs, numbers)) + abs(target) >= 2**60:
        raise NotImplementedError("CP-SAT needs the numbers and target to total less than 2^60")
    subsets = CpModel()
    taken = [subsets.new_bool_var(f"number {position}") for position in range(len(numbers))]
    subsets.add(LinearExpr.weighted_sum(taken, numbers) == target)
    return subsets, taken
