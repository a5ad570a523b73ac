"""Subset sum for python-constraint: one variable per number, 1 if it is taken.

Run `python subset_sum.py 9 2 3 4 5` to list the ways to make 9 from 2, 3, 4 and 5.
It needs `pip install python-constraint2`.
"""

import re
import sys
from collections.abc import Sequence
from itertools import compress
from typing import Any

from constraint import Constraint, ExactSumConstraint, OptimizedBacktrackingSolver, Problem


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
    """A hand-written search inside one callback, which keeps a running total.

    `_RunningSum` does all the pruning, with no forward checking. The library only tries the values
    in turn, so the time of this model says little about the library.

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
        """Do nothing. The default could shrink a variable's domain, and so change its turn."""

    def __call__(
        self, variables: Any, domains: Any, assignments: dict[int, int], forwardcheck: Any = False
    ) -> bool:
        done = len(assignments)
        taken = self.numbers[done - 1] * assignments[variables[done - 1]]
        self.missing[done] = missing = self.missing[done - 1] - taken
        least, most = self.reach[-1 - done]
        return least <= missing <= most


def impossible() -> tuple[Problem, range]:
    """A model with no solution. An empty domain will not do: the library raises an error."""
    nothing = Problem()
    nothing.addVariable(0, [0])
    nothing.addConstraint(lambda _: False, [0])
    return nothing, range(1)


def main(numbers: Sequence[int], target: int) -> None:
    """Solve the textbook model: print each way to make the target, and count them."""
    subsets, positions = model(numbers, target)
    count = 0
    for assignment in subsets.getSolutionIter():  # one at a time; each maps variables to values
        count += 1
        flags = [assignment[position] for position in positions]
        print(" + ".join(map(str, compress(numbers, flags))) or "(no numbers)", "=", target)
    print(f"Solutions: {count:,}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "30 3 5 6 8 11 13 16 19"
    if not re.fullmatch(r"-?\d{1,6}( -?\d{1,6}){1,99}", line):
        sys.exit("usage: python subset_sum.py [TARGET NUMBER ...] (1-99 integers of 1-6 digits)")
    wanted, *given = map(int, line.split())
    main(given, wanted)
