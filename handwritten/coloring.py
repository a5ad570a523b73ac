"""Colour a graph's vertices so that the ends of every edge differ.

A *prefix* lists the colours of the first vertices in a fixed *order*. Sets of vertices are bit
masks: a colour suits a vertex if the colour's *members* include none of its *neighbours*.

To `minimize` the colours is branch and bound. Unused colours are interchangeable, so only the
first of them is tried. The *bound* is the number of colours used so far, or the size of a
*clique* (vertices that are all neighbours) if that is more.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from ._graphs import Edges, adjacency, masks
from .template import Solution, Tree, Visit


def recursive(
    n: int, edges: Edges, colors: int, minimize: bool, visit: Visit = None
) -> Iterator[Solution]:
    """Backtrack by recursion, the most connected vertices first."""
    order, neighbours, clique = _prepare(n, edges)
    color_of = [0] * n
    members = [0] * colors
    best = n + 1

    def extend(depth: int, used: int) -> Iterator[Solution]:
        nonlocal best
        if visit:
            visit()
        if minimize and max(used, clique) >= best:
            return
        if depth == n:
            best = used
            yield tuple(color_of)
            return
        vertex = order[depth]
        for color in range(min(used + 1, colors) if minimize else colors):
            if not members[color] & neighbours[vertex]:
                color_of[vertex] = color
                members[color] ^= 1 << vertex
                yield from extend(depth + 1, used if color < used else color + 1)
                members[color] ^= 1 << vertex

    return extend(0, 0)


def stack(
    n: int, edges: Edges, colors: int, minimize: bool, visit: Visit = None
) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    order, neighbours, clique = _prepare(n, edges)
    color_of = [0] * n
    members = [0] * colors
    best = n + 1
    above: list[tuple[int, int, Iterator[int]]] = []  # at each ancestor: vertex, used, untried
    vertex = used = 0
    while True:
        if visit:
            visit()
        untried: Iterator[int] = iter(())
        if not minimize or max(used, clique) < best:
            if len(above) == n:
                best = used
                yield tuple(color_of)
            else:
                vertex = order[len(above)]
                untried = iter(range(min(used + 1, colors) if minimize else colors))

        while (color := next(untried, None)) is None or members[color] & neighbours[vertex]:
            if color is None:  # no colour is left for this vertex: uncolour the one before
                if not above:
                    return
                vertex, used, untried = above.pop()
                members[color_of[vertex]] ^= 1 << vertex
        color_of[vertex] = color
        members[color] ^= 1 << vertex
        above.append((vertex, used, untried))
        used = used if color < used else color + 1


class Coloring(Tree):
    """The same search for the template."""

    def __init__(self, n: int, edges: Edges, colors: int, minimize: bool) -> None:
        super().__init__()
        self.order, self.neighbours, self.clique = _prepare(n, edges)
        self.colors = colors
        self.minimize = minimize
        self.color_of = [0] * n
        self.members = [0] * colors
        self.used = [0]  # at each node from the root to here

    def candidates(self) -> range:
        return range(min(self.used[-1] + 1, self.colors) if self.minimize else self.colors)

    def accepts(self, color: int) -> bool:
        return not self.members[color] & self.neighbours[self.order[len(self.prefix)]]

    def choose(self, color: int) -> None:
        vertex, used = self.order[len(self.prefix)], self.used[-1]
        self.color_of[vertex] = color
        self.members[color] ^= 1 << vertex
        self.used.append(used if color < used else color + 1)
        self.prefix.append(color)

    def undo(self) -> None:
        color = self.prefix.pop()
        self.members[color] ^= 1 << self.order[len(self.prefix)]
        self.used.pop()

    def solution(self) -> Solution | None:
        return tuple(self.color_of) if len(self.prefix) == len(self.order) else None

    def bound(self) -> int | None:
        return max(self.used[-1], self.clique) if self.minimize else None

    def variable(self) -> int:
        depth = len(self.prefix)
        return self.order[depth] if depth < len(self.order) else depth


def _prepare(n: int, edges: Edges) -> tuple[list[int], list[int], int]:
    """The order, each vertex's neighbours, and the size of a clique."""
    adjacent = adjacency(n, edges)
    neighbours = masks(adjacent)
    clique = _greedy_clique(adjacent, neighbours)
    return _order(adjacent, clique), neighbours, len(clique)


def _greedy_clique(adjacent: Sequence[Sequence[int]], neighbours: Sequence[int]) -> list[int]:
    """Grow cliques from the 50 busiest vertices, by whichever vertex leaves the most to add."""
    largest: list[int] = []
    for start in sorted(range(len(adjacent)), key=lambda v: -len(adjacent[v]))[:50]:
        clique, common = [start], neighbours[start]
        while common and len(clique) + common.bit_count() > len(largest):
            joining = (v for v in adjacent[start] if common >> v & 1)
            clique.append(max(joining, key=lambda v: (common & neighbours[v]).bit_count()))
            common &= neighbours[clique[-1]]
        largest = max(largest, clique, key=len)
    return largest


def _order(adjacent: Sequence[Sequence[int]], clique: Sequence[int]) -> list[int]:
    """The clique, then always the vertex with the most neighbours before it: clashes come early."""
    links = [0] * len(adjacent)
    for vertex in clique:
        links[vertex] = len(adjacent)  # more than any other vertex can gain
    heap = sorted((-links[v], -len(others), v) for v, others in enumerate(adjacent))
    order: dict[int, None] = {}  # a set that keeps its order
    while len(order) < len(adjacent):
        *_, vertex = heappop(heap)
        if vertex not in order:  # else it is an older entry, with fewer links
            order[vertex] = None
            for other in adjacent[vertex]:
                if other not in order:
                    links[other] += 1
                    heappush(heap, (-links[other], -len(adjacent[other]), other))
    return list(order)
