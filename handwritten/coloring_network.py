"""Graph colouring for the ladder: a variable for each vertex, whose value is its colour."""

from collections.abc import Iterable
from operator import ne

from .csp.network import Constraint


def network(
    n: int, edges: Iterable[tuple[int, int]], colors: int, minimize: bool = False
) -> tuple[list[range], list[Constraint]]:
    """The ends of each edge differ. The ladder does not optimise, so `minimize` is unused."""
    return [range(colors)] * n, [(u, v, ne) for u, v in edges]
