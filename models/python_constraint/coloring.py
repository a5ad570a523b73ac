"""Graph colouring for python-constraint: one variable per vertex, whose value is its colour."""

from collections.abc import Sequence
from operator import ne
from typing import Any

from constraint import BacktrackingSolver, Constraint, Problem

from .._graphs import Edges, neighbours, palettes
from ._common import Solution, hide, impossible, newest


def model(
    n: int, edges: Edges, colors: int, minimize: bool, beat: Solution | None = None
) -> tuple[Problem, range]:
    """The textbook model: the ends of each edge differ; to optimise, a clique is fixed."""
    graph = _vertices(n, edges, colors, minimize, beat)
    if graph is None:
        return impossible()
    for edge in edges:
        graph.addConstraint(ne, edge)
    return graph, range(n)


def tuned(
    n: int, edges: Edges, colors: int, minimize: bool, beat: Solution | None = None
) -> tuple[Problem, range]:
    """One constraint for all edges, so the vertex with the fewest colours left goes next.

    The library ranks variables by their number of constraints before their number of values, so
    the textbook model's order hardly adapts. Hiding one colour from each neighbour also replaces
    a function call for each of its colours.
    """
    graph = _vertices(n, edges, colors, minimize, beat)
    if graph is None:
        return impossible()
    graph.addConstraint(_NeighboursDiffer(neighbours(n, edges)))
    return graph, range(n)


class _NeighboursDiffer(Constraint):  # type: ignore[misc]
    """A colour is hidden from a vertex's neighbours at once, so no colour left needs a test."""

    def __init__(self, near: Sequence[set[int]]) -> None:
        self.near = near

    def __call__(
        self, variables: Any, domains: Any, painted: dict[int, int], forwardcheck: Any = False
    ) -> bool:
        vertex, color = newest(painted)
        return hide(color, self.near[vertex], domains, painted)


def _vertices(
    n: int, edges: Edges, colors: int, minimize: bool, beat: Solution | None
) -> Problem | None:
    """The variables with no constraints yet, or None if some vertex has no colour to take."""
    allowed = palettes(n, edges, colors if beat is None else len(set(beat)) - 1, minimize)
    if not all(allowed.values()):
        return None
    graph = Problem(BacktrackingSolver())
    for vertex, palette in allowed.items():
        graph.addVariable(vertex, palette[::-1])  # the library tries the last value first
    return graph
