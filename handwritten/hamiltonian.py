"""Find the cycles that pass through every vertex of a graph once.

A *path* starts at vertex 0, which is *home*, and grows by a neighbour of its last vertex. A cycle
can be walked in two directions; we want the one whose second vertex is less than its last. Sets
of vertices are bit masks.

Run `python hamiltonian.py 4` to draw a cycle through a 4 x 4 grid and count them all.
"""

import sys
from collections.abc import Callable, Iterator, Sequence

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted
Edges = Sequence[tuple[int, int]]  # the vertices are 0 to n - 1


class _Path:
    """The path so far, and the test of a step that all three styles use."""

    def __init__(self, n: int, edges: Edges) -> None:
        self.adjacent = adjacency(max(n, 1), edges)  # an empty graph gets a home too
        self.neighbours = masks(self.adjacent)
        self.vertices = [0]
        self.unvisited = (1 << len(self.adjacent)) - 2

    def next_vertices(self) -> list[int]:
        return self.adjacent[self.vertices[-1]]

    def can_step(self, vertex: int) -> bool:
        """Whether the vertex is new, a way home stays open, and no vertex is stranded."""
        if not self.unvisited >> vertex & 1:
            return False
        rest = self.unvisited ^ (1 << vertex)
        second = self.vertices[1] if len(self.vertices) > 1 else vertex
        could_be_last = self.neighbours[0] & (rest or 1 << vertex)
        if could_be_last.bit_length() - 1 <= second:  # that is the greatest of them
            return False
        usable = self.unvisited | 1
        for other in self.next_vertices():  # each one passed by still needs a way in and out
            if rest >> other & 1 and (self.neighbours[other] & usable).bit_count() < 2:
                return False
        return True

    def step(self, vertex: int) -> None:
        self.vertices.append(vertex)
        self.unvisited ^= 1 << vertex

    def step_back(self) -> None:
        self.unvisited ^= 1 << self.vertices.pop()

    def is_cycle(self) -> bool:
        """Whether the path is whole. `can_step` has made sure that it closes, the right way."""
        return not self.unvisited and len(self.vertices) >= 3


def recursive(n: int, edges: Edges, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack by recursion, never stranding a vertex."""
    path = _Path(n, edges)

    def extend() -> Iterator[Solution]:
        if visit:
            visit()
        if path.is_cycle():
            yield tuple(path.vertices)
            return
        for vertex in path.next_vertices():
            if path.can_step(vertex):
                path.step(vertex)
                yield from extend()
                path.step_back()

    return extend()


def stack(n: int, edges: Edges, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    path = _Path(n, edges)
    untried = [iter(path.next_vertices())]  # the neighbours left at each vertex of the path
    if visit:
        visit()
    while untried:
        for vertex in untried[-1]:
            if path.can_step(vertex):
                path.step(vertex)
                if visit:
                    visit()
                if path.is_cycle():
                    yield tuple(path.vertices)
                    path.step_back()
                else:
                    untried.append(iter(path.next_vertices()))
                    break
        else:
            untried.pop()
            path.step_back()


class Hamiltonian(Tree):
    """The same search for the template. The prefix is the path without home."""

    def __init__(self, n: int, edges: Edges) -> None:
        self.prefix: list[int] = []
        self.path = _Path(n, edges)

    def candidates(self) -> list[int]:
        return self.path.next_vertices()

    def accepts(self, vertex: int) -> bool:
        return self.path.can_step(vertex)

    def choose(self, vertex: int) -> None:
        self.path.step(vertex)
        self.prefix.append(vertex)

    def undo(self) -> None:
        self.path.step_back()
        self.prefix.pop()

    def solution(self) -> Solution | None:
        return tuple(self.path.vertices) if self.path.is_cycle() else None

    def variable(self) -> int:
        return len(self.path.vertices)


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


def main(side: int) -> None:
    """Number a grid's vertices along the first cycle, and count the cycles and the nodes."""
    n = side * side
    edges = [(vertex, vertex + 1) for vertex in range(n) if (vertex + 1) % side]  # across
    edges += [(vertex, vertex + side) for vertex in range(n - side)]  # down
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    count = 0
    for cycle in recursive(n, edges, visit):
        count += 1
        if count == 1:
            for row in range(side):
                print(*(f"{cycle.index(row * side + column):2}" for column in range(side)))
    print(f"Solutions: {count:,}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(4)
        case [number] if number.isdecimal() and 1 <= int(number) <= 10:
            main(int(number))
        case _:
            sys.exit("usage: python hamiltonian.py [N], with the side of the grid N from 1 to 10")
