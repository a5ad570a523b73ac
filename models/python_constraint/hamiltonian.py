"""Hamiltonian cycles for python-constraint: one variable per place, whose value is a vertex."""

from collections.abc import Sequence
from operator import lt
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem

from .._graphs import Edges, neighbours
from ._common import Decode, Solution, hide, impossible, newest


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
    """The arcs chosen form *chains*, which must join into one cycle that leaves 0 the lower way."""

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
