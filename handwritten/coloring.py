"""Colour a graph's vertices so that the ends of every edge differ.

A vertex is *bare* until it is painted, and *sees* the colours of its painted neighbours. `plain`
paints the vertices in number order, as a course does first. In the three styles after it, the bare
vertex that sees the most colours goes next, so that a dead end shows early (this is DSATUR).

To `minimize` the colours is branch and bound. Unused colours are interchangeable, so only the
first of them is tried. The *bound* is the number of colours used so far. The three styles raise it
to the size of a *clique* (vertices that are all neighbours) if that is more.
"""

from collections.abc import Iterator, Sequence
from math import inf

from ._graphs import Edges, adjacency, masks
from .template import Solution, Tree, Visit


def plain(
    n: int, edges: Edges, colors: int, minimize: bool, visit: Visit = None
) -> Iterator[Solution]:
    """Backtrack vertex by vertex in number order, trying the colours in order."""
    adjacent = adjacency(n, edges)
    prefix: list[int] = []  # the colours of the first vertices
    best = inf

    def extend(vertex: int, used: int) -> Iterator[Solution]:
        nonlocal best
        if visit:
            visit()
        if minimize and used >= best:
            return
        if vertex == n:
            best = used
            yield tuple(prefix)
            return
        for color in range(min(used + 1, colors) if minimize else colors):
            if all(prefix[other] != color for other in adjacent[vertex] if other < vertex):
                prefix.append(color)
                yield from extend(vertex + 1, max(used, color + 1))
                prefix.pop()

    yield from extend(0, 0)


class _Painting:
    """The colours so far, with the choice of vertex and the test that all three styles use."""

    def __init__(self, n: int, edges: Edges, colors: int, minimize: bool) -> None:
        self.n, self.colors, self.minimize = n, colors, minimize
        self.adjacent = adjacency(n, edges)
        self.clique = _greedy_clique(self.adjacent) if minimize else []
        self.color_of = [0] * n
        self.sees = [0] * n  # a bit for each colour
        self.bare = set(range(n))
        self.used = 0  # one more than the highest colour
        self.trail: list[tuple[int, int, list[int]]] = []  # what `unpaint` must put back
        # Each colour seen adds n, so the rank by number of neighbours only breaks ties.
        self.urgency = [0] * n
        for rank, vertex in enumerate(sorted(range(n), key=lambda v: (len(self.adjacent[v]), -v))):
            self.urgency[vertex] = rank
        for vertex in self.clique:
            self.urgency[vertex] += n * n

    def next_vertex(self) -> int:
        return max(self.bare, key=self.urgency.__getitem__)

    def palette(self) -> range:
        return range(min(self.used + 1, self.colors) if self.minimize else self.colors)

    def allows(self, vertex: int, color: int) -> bool:
        return not self.sees[vertex] >> color & 1

    def bound(self) -> int:
        return max(self.used, len(self.clique))

    def paint(self, vertex: int, color: int) -> None:
        self.color_of[vertex] = color
        self.bare.remove(vertex)
        bit, changed = 1 << color, []
        for other in self.adjacent[vertex]:
            if other in self.bare and not self.sees[other] & bit:
                self.sees[other] ^= bit
                self.urgency[other] += self.n
                changed.append(other)
        self.trail.append((vertex, self.used, changed))
        if color >= self.used:
            self.used = color + 1

    def unpaint(self) -> None:
        vertex, self.used, changed = self.trail.pop()
        self.bare.add(vertex)
        for other in changed:
            self.sees[other] ^= 1 << self.color_of[vertex]
            self.urgency[other] -= self.n


def recursive(
    n: int, edges: Edges, colors: int, minimize: bool, visit: Visit = None
) -> Iterator[Solution]:
    """Backtrack by recursion, the vertex that sees the most colours first."""
    painting = _Painting(n, edges, colors, minimize)
    best = inf

    def extend() -> Iterator[Solution]:
        nonlocal best
        if visit:
            visit()
        if minimize and painting.bound() >= best:
            return
        if not painting.bare:
            best = painting.used
            yield tuple(painting.color_of)
            return
        vertex = painting.next_vertex()
        for color in painting.palette():
            if painting.allows(vertex, color):
                painting.paint(vertex, color)
                yield from extend()
                painting.unpaint()

    return extend()


def stack(
    n: int, edges: Edges, colors: int, minimize: bool, visit: Visit = None
) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    painting = _Painting(n, edges, colors, minimize)
    best = inf
    waiting: list[tuple[int, int, int]] = []  # choices to try: depth, vertex, colour
    while True:
        if visit:
            visit()
        if not minimize or painting.bound() < best:
            if painting.bare:
                vertex = painting.next_vertex()
                for color in reversed(painting.palette()):  # the last one in is the first one out
                    if painting.allows(vertex, color):
                        waiting.append((len(painting.trail), vertex, color))
            else:
                best = painting.used
                yield tuple(painting.color_of)
        if not waiting:
            return
        depth, vertex, color = waiting.pop()
        while len(painting.trail) > depth:
            painting.unpaint()
        painting.paint(vertex, color)


class Coloring(Tree):
    """The same search for the template. The prefix holds colours; `variable` says of what."""

    def __init__(self, n: int, edges: Edges, colors: int, minimize: bool) -> None:
        super().__init__()
        self.painting = _Painting(n, edges, colors, minimize)
        self.vertices = [self._next()]  # to be painted at each node from the root to here

    def _next(self) -> int:
        return self.painting.next_vertex() if self.painting.bare else self.painting.n

    def variable(self) -> int:
        return self.vertices[-1]

    def candidates(self) -> range:
        return self.painting.palette()

    def accepts(self, color: int) -> bool:
        return self.painting.allows(self.vertices[-1], color)

    def choose(self, color: int) -> None:
        self.painting.paint(self.vertices[-1], color)
        self.vertices.append(self._next())
        self.prefix.append(color)

    def undo(self) -> None:
        self.painting.unpaint()
        self.vertices.pop()
        self.prefix.pop()

    def solution(self) -> Solution | None:
        return None if self.painting.bare else tuple(self.painting.color_of)

    def bound(self) -> int | None:
        return self.painting.bound() if self.painting.minimize else None


def _greedy_clique(adjacent: Sequence[Sequence[int]]) -> list[int]:
    """Grow cliques from the 50 busiest vertices, by whichever vertex leaves the most to add."""
    neighbours = masks(adjacent)
    largest: list[int] = []
    for start in sorted(range(len(adjacent)), key=lambda v: -len(adjacent[v]))[:50]:
        clique, common = [start], neighbours[start]
        while common and len(clique) + common.bit_count() > len(largest):
            joining = (v for v in adjacent[start] if common >> v & 1)
            clique.append(max(joining, key=lambda v: (common & neighbours[v]).bit_count()))
            common &= neighbours[clique[-1]]
        largest = max(largest, clique, key=len)
    return largest
