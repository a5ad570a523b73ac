"""N queens for the ladder: a variable for each row, whose value is its queen's column."""

from collections.abc import Iterator
from itertools import combinations

from .csp.network import Constraint, Test

_LARGEST = 2000  # two million constraints


def network(n: int) -> tuple[list[range], Iterator[Constraint]]:
    """One constraint for each pair of rows."""
    if n > _LARGEST:
        raise NotImplementedError(
            f"it needs a constraint for each pair of rows, so n is at most {_LARGEST}"
        )
    safe = [_safe(gap) for gap in range(n)]
    pairs = combinations(range(n), 2)
    return [range(n)] * n, ((upper, lower, safe[lower - upper]) for upper, lower in pairs)


def _safe(gap: int) -> Test:
    """The test for two queens that are `gap` rows apart."""
    return lambda a, b: a != b and abs(a - b) != gap
