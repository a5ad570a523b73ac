"""A constraint that judges part of a solution. A plain function is given only a whole one."""

from collections.abc import Callable, Sequence

from constraint import Constraint, OptimizedBacktrackingSolver, Problem


class _Promising(Constraint):  # type: ignore[misc]
    def __init__(self, test: Callable[[list[int]], bool]) -> None:
        self.test = test

    def __call__(
        self, variables: object, domains: object, assignments: dict[int, int], forward: object = 0
    ) -> bool:
        return self.test(list(assignments.values()))


def in_order(
    variables: Sequence[int], values: Sequence[int], promising: Callable[[list[int]], bool]
) -> Problem:
    """Variables that are decided in the order given, each trying `values` in the order given.

    `promising` is asked about the values so far, whenever one is added. The library keeps to the
    order as long as the variables tie on domain and constraints, so add no other constraint.
    """
    problem = Problem(OptimizedBacktrackingSolver(forwardcheck=False))
    problem.addVariables(variables, values[::-1])  # the library tries the last value first
    problem.addConstraint(_Promising(promising), variables)
    return problem
