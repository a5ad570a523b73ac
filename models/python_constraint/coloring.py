"""Graph colouring for python-constraint: one variable per vertex, whose value is its colour.

Run `python coloring.py 5` to colour the squares of a 5 x 5 board with the fewest colours, so that
no row, column or diagonal repeats one.
It needs `pip install python-constraint2`.
"""

import sys
from collections.abc import Iterable, Sequence
from itertools import combinations
from operator import ne
from typing import Any

from constraint import BacktrackingSolver, Constraint, Problem

Edges = Sequence[tuple[int, int]]  # the vertices are 0 to n - 1
Solution = tuple[int, ...]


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
    """Hides the newest vertex's colour from its neighbours, so the colours left need no test."""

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


def neighbours(n: int, edges: Edges) -> list[set[int]]:
    """The set of each vertex's neighbours."""
    near: list[set[int]] = [set() for _ in range(n)]
    for a, b in edges:
        near[a].add(b)
        near[b].add(a)
    return near


def palettes(n: int, edges: Edges, colors: int, minimize: bool) -> dict[int, range]:
    """The colours that each vertex may take, the vertices with the most neighbours first.

    When only the number of colours matters, renaming them changes nothing. So a *clique*, whose
    vertices are all neighbours, goes first and takes 0, 1, 2, ..., which shows that no fewer
    will do. And a vertex with d neighbours always finds one of the first d + 1 colours free.
    """
    near = neighbours(n, edges)
    busiest = sorted(range(n), key=lambda vertex: -len(near[vertex]))
    if not minimize:
        return dict.fromkeys(busiest, range(colors))
    allowed = {vertex: range(min(colors, len(near[vertex]) + 1)) for vertex in busiest}
    clique: list[int] = []
    for start in busiest[:50]:
        if start not in clique:
            clique = max(clique, _clique_around(start, near), key=len)
    fixed = {vertex: allowed.pop(vertex)[color : color + 1] for color, vertex in enumerate(clique)}
    return fixed | allowed


def _clique_around(start: int, near: Sequence[set[int]]) -> list[int]:
    """Grow a clique from `start`, trying first the vertices that share most of its neighbours."""
    clique = [start]
    for vertex in sorted(near[start], key=lambda other: -len(near[other] & near[start])):
        if near[vertex].issuperset(clique):
            clique.append(vertex)
    return clique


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


def impossible() -> tuple[Problem, range]:
    """A model with no solution. An empty domain will not do: the library raises an error."""
    nothing = Problem()
    nothing.addVariable(0, [0])
    nothing.addConstraint(lambda _: False, [0])
    return nothing, range(1)


def _queen_graph(side: int) -> Edges:
    """Join every two squares of a board that share a row, a column or a diagonal."""
    edges = []
    for a, b in combinations(range(side * side), 2):
        down, across = b // side - a // side, abs(b % side - a % side)
        if down == 0 or across == 0 or down == across:
            edges.append((a, b))
    return edges


def main(side: int) -> None:
    """Solve the textbook model, and draw a colouring of the board with the fewest colours.

    The library cannot optimise. So ask for a solution, then for one that beats it, and so on: when
    there is none, the last was the best.
    """
    n, edges = side * side, _queen_graph(side)
    best: Solution = ()
    graph, vertices = model(n, edges, colors=n, minimize=True)
    while (assignment := graph.getSolution()) is not None:
        best = tuple(assignment[vertex] for vertex in vertices)
        graph, vertices = model(n, edges, colors=n, minimize=True, beat=best)
    for row in range(side):
        print(*(f"{color:2}" for color in best[row * side : (row + 1) * side]))
    print(f"Fewest colours: {len(set(best))}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(5)
        case [number] if number.isdecimal() and 1 <= int(number) <= 10:
            main(int(number))
        case _:
            sys.exit("usage: python coloring.py [N], with the side of the board N from 1 to 10")
