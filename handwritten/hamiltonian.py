"""Find the cycles that pass through every vertex of a graph once.

A *path* starts at vertex 0, which is *home*, and grows by a neighbour of its last vertex. A cycle
can be walked in two directions; we want the one whose second vertex is less than its last. Sets
of vertices are bit masks.
"""

from collections.abc import Iterator

from ._graphs import Edges, adjacency, masks
from .template import Solution, Tree, Visit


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
        """The last step was allowed only if it closes the cycle, in the right direction."""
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
        super().__init__()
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
