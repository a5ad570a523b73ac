"""Subset sum for python-constraint: one variable per number, 1 if it is taken."""

from collections.abc import Sequence
from typing import Any

from constraint import Constraint, ExactSumConstraint, OptimizedBacktrackingSolver, Problem

from ._common import impossible


def model(numbers: Sequence[int], target: int) -> tuple[Problem, range]:
    """The textbook model: one exact sum, with the largest numbers first."""
    if not numbers and target:  # with no variables, the library would not look at the sum
        return impossible()
    order = _largest_first(numbers)
    subsets = Problem()
    subsets.addVariables(order, [0, 1])
    if len(numbers) == 1:  # ExactSumConstraint raises an error if a lone variable cannot reach it
        subsets.addConstraint(lambda flag: flag * numbers[0] == target, order)
    elif numbers:
        subsets.addConstraint(ExactSumConstraint(target, [numbers[i] for i in order]), order)
    return subsets, range(len(numbers))


def tuned(numbers: Sequence[int], target: int) -> tuple[Problem, range]:
    """A running total in place of a fresh sum at every step, and no forward checking.

    ExactSumConstraint walks over all the variables twice for each value tried. In a fixed order,
    one subtraction and two comparisons prune as well.
    """
    if not numbers and target:
        return impossible()
    order = _largest_first(numbers)
    subsets = Problem(OptimizedBacktrackingSolver(forwardcheck=False))
    subsets.addVariables(order, [0, 1])
    subsets.addConstraint(_RunningSum([numbers[i] for i in order], target), order)
    return subsets, range(len(numbers))


def _largest_first(numbers: Sequence[int]) -> list[int]:
    return sorted(range(len(numbers)), key=lambda position: -abs(numbers[position]))


class _RunningSum(Constraint):  # type: ignore[misc]
    """An exact sum, for variables that are assigned in the order of its scope."""

    def __init__(self, numbers: Sequence[int], target: int) -> None:
        self.numbers = numbers
        self.missing = [target] * (len(numbers) + 1)  # after the first so many variables
        self.reach = [(0, 0)]  # the least and most that the last so many can add
        for number in reversed(numbers):
            least, most = self.reach[-1]
            self.reach.append((least + min(number, 0), most + max(number, 0)))

    def preProcess(self, *_: Any) -> None:
        """Nothing: the default could give a variable a smaller domain, and so an earlier turn."""

    def __call__(
        self, variables: Any, domains: Any, assignments: dict[int, int], forwardcheck: Any = False
    ) -> bool:
        done = len(assignments)
        taken = self.numbers[done - 1] * assignments[variables[done - 1]]
        self.missing[done] = missing = self.missing[done - 1] - taken
        least, most = self.reach[-1 - done]
        return least <= missing <= most
