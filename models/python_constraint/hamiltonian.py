"""Hamiltonian cycles for python-constraint: one variable per place, whose value is a vertex.

Run `python hamiltonian.py 4` to draw a cycle through a 4 x 4 grid and count them all.
It needs `pip install python-constraint2`.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from operator import lt
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem

Edges = Sequence[tuple[int, int]]  # the vertices are 0 to n - 1
Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


def model(n: int, edges: Edges) -> tuple[Problem, range]:
    """The textbook model: all places differ, and an edge joins each to the next."""
    if n < 3:
        return impossible()
    near = neighbours(n, edges)
    cycle = Problem(BacktrackingSolver())
    cycle.addVariable(0, [0])
    cycle.addVariables(range(1, n), range(1, n))
    cycle.addConstraint(AllDifferentConstraint())
    for place in range(n):
        cycle.addConstraint(lambda a, b: b in near[a], (place, (place + 1) % n))
    cycle.addConstraint(lt, (1, n - 1))  # one of the cycle's two directions
    return cycle, range(n)


def tuned(n: int, edges: Edges) -> tuple[Problem, range, Decode]:
    """One variable per vertex, whose value is the vertex after it, and a circuit constraint.

    A domain holds a vertex's few neighbours in place of all the vertices, and the search can go
    on wherever the choice is narrowest, not only at the ends of one path. That pays on a sparse
    graph; on a complete one it only adds work.
    """
    near = neighbours(n, edges)
    if n < 3 or min(map(len, near)) < 2:
        return *impossible(), tuple
    cycle = Problem(BacktrackingSolver())
    for vertex in range(n):
        cycle.addVariable(vertex, sorted(near[vertex]))
    cycle.addConstraint(_Circuit(near))

    def walk(after: Solution) -> Solution:
        vertex = 0
        return 0, *(vertex := after[vertex] for _ in range(n - 1))

    return cycle, range(n), walk


class _Circuit(Constraint):  # type: ignore[misc]
    """Requires one cycle through all vertices, in which 0 is followed by its lower neighbour.

    Until the cycle is whole, the arcs chosen form *chains*, none of which may close.
    """

    def __init__(self, near: Sequence[set[int]]) -> None:
        self.near = near

    def __call__(
        self, variables: Any, domains: Any, after: dict[int, int], forwardcheck: Any = False
    ) -> bool:
        tail, head = newest(after)
        before = dict(zip(after.values(), after, strict=True))
        if 0 in after and 0 in before and after[0] > before[0]:
            return False
        if len(after) == len(variables):
            return True
        if not hide(head, self.near[head], domains, after):
            return False
        if len(after) < len(variables) - 1:  # the chain through the new arc may not close yet
            first, last = tail, head
            while first in before:
                first = before[first]
            while last in after:
                last = after[last]
            if not hide(first, [last], domains, after):
                return False
        return all(  # each vertex that the tail passed over still needs a way in
            other in before or any(v not in after and other in domains[v] for v in self.near[other])
            for other in self.near[tail]
        )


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


def neighbours(n: int, edges: Edges) -> list[set[int]]:
    """The set of each vertex's neighbours."""
    near: list[set[int]] = [set() for _ in range(n)]
    for a, b in edges:
        near[a].add(b)
        near[b].add(a)
    return near


def main(side: int) -> None:
    """Solve the textbook model: number a grid's vertices along one cycle, and count them all."""
    n = side * side
    edges = [(vertex, vertex + 1) for vertex in range(n) if (vertex + 1) % side]  # across
    edges += [(vertex, vertex + side) for vertex in range(n - side)]  # down
    cycles, places = model(n, edges)
    count = 0
    for assignment in cycles.getSolutionIter():  # one at a time; each maps variables to values
        count += 1
        if count == 1:
            cycle = [assignment[place] for place in places]
            for row in range(side):
                print(*(f"{cycle.index(row * side + column):2}" for column in range(side)))
    print(f"Solutions: {count:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(4)
        case [number] if number.isdecimal() and 1 <= int(number) <= 10:
            main(int(number))
        case _:
            sys.exit("usage: python hamiltonian.py [N], with the side of the grid N from 1 to 10")
