"""What several python-constraint models share."""

from collections.abc import Callable, Iterable
from typing import Any

from constraint import Problem

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


def impossible() -> tuple[Problem, range]:
    """A model with no solution. An empty domain will not do: the library raises an error."""
    nothing = Problem()
    nothing.addVariable(0, [0])
    nothing.addConstraint(lambda _: False, [0])
    return nothing, range(1)


def newest(assignments: dict[int, int]) -> tuple[int, int]:
    """The variable just assigned, and its value: the library's dict keeps the order."""
    return next(reversed(assignments.items()))


def hide(value: int, variables: Iterable[int], domains: Any, assignments: dict[int, int]) -> bool:
    """Forward-check: take the value from unassigned variables. False if one has none left."""
    for variable in variables:
        if variable not in assignments and value in (domain := domains[variable]):
            domain.hideValue(value)
            if not domain:
                return False
    return True
