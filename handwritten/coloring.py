"""Colour a graph's vertices so that the ends of every edge differ.

A vertex is *bare* until it is painted, and *sees* the colours of its painted neighbours. `plain`
paints the vertices in number order, as a course does first. In the three styles after it, the bare
vertex that sees the most colours goes next, so that a dead end shows early (this is DSATUR).

To `minimize` the colours is branch and bound. Unused colours are interchangeable, so only the
first of them is tried. The *bound* is the number of colours used so far. The three styles raise it
to the size of a *clique* (vertices that are all neighbours) if that is more.

Run `python coloring.py 5` to colour the squares of a 5 x 5 board with the fewest colours, so that
no row, column or diagonal repeats one.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import inf

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted
Edges = Sequence[tuple[int, int]]  # the vertices are 0 to n - 1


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
        self.prefix: list[int] = []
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


def adjacency(n: int, edges: Edges) -> list[list[int]]:
    """Each vertex's neighbours, in increasing order."""
    adjacent: list[list[int]] = [[] for _ in range(n)]
    for a, b in edges:
        adjacent[a].append(b)
        adjacent[b].append(a)
    return [sorted(others) for others in adjacent]


def masks(adjacent: Sequence[Sequence[int]]) -> list[int]:
    """Each vertex's neighbours as one integer, whose bit v stands for vertex v."""
    return [sum(1 << other for other in others) for others in adjacent]


def _queen_graph(side: int) -> Edges:
    """Join every two squares of a board that share a row, a column or a diagonal."""
    edges = []
    for a, b in combinations(range(side * side), 2):
        down, across = b // side - a // side, abs(b % side - a % side)
        if down == 0 or across == 0 or down == across:
            edges.append((a, b))
    return edges


def main(side: int) -> None:
    """Draw a best colouring of a board, and count the nodes that two searches take to prove it."""
    n, edges = side * side, _queen_graph(side)
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    *_, best = recursive(n, edges, colors=n, minimize=True, visit=visit)  # the last is the best
    for row in range(side):
        print(*(f"{color:2}" for color in best[row * side : (row + 1) * side]))
    print(f"Fewest colours: {len(set(best))}")
    print(f"Nodes: {nodes:,}")
    nodes = 0
    list(plain(n, edges, colors=n, minimize=True, visit=visit))
    print(f"Nodes of the plain search: {nodes:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(5)
        case [number] if number.isdecimal() and 1 <= int(number) <= 10:
            main(int(number))
        case _:
            sys.exit("usage: python coloring.py [N], with the side of the board N from 1 to 10")
