"""Visit every vertex of a tree or graph: depth first in two styles, and breadth first.

`neighbours[v]` lists, in order, where one can go from v: in a tree, its children. A traversal
begins again at each of `starts` that it has not reached, so it can cover a disconnected graph.
It calls `visit(vertex, waiting)` once for each vertex, with its stack or queue at that moment.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

Neighbours = Sequence[Sequence[int]]
Visitor = Callable[[int, Sequence[int]], object]


def by_recursion(neighbours: Neighbours, starts: Iterable[int], visit: Visitor) -> None:
    """Depth first. The only stack is that of the calls, which `path` mirrors to be shown."""
    visited: set[int] = set()
    path: list[int] = []

    def explore(vertex: int) -> None:
        visited.add(vertex)
        path.append(vertex)
        visit(vertex, path)
        for other in neighbours[vertex]:
            if other not in visited:
                explore(other)
        path.pop()

    for start in starts:
        if start not in visited:
            explore(start)


def by_stack(neighbours: Neighbours, starts: Iterable[int], visit: Visitor) -> None:
    """Depth first, in the same order: push the last neighbour first, so the first is on top."""
    visited: set[int] = set()
    for start in starts:
        stack = [start]
        while stack:
            vertex = stack.pop()
            # A vertex may be on the stack twice. Marking it when pushed would prevent that,
            # but in a graph with cycles the order would no longer be depth first.
            if vertex not in visited:
                visited.add(vertex)
                stack.extend(v for v in reversed(neighbours[vertex]) if v not in visited)
                visit(vertex, stack)


def by_queue(neighbours: Neighbours, starts: Iterable[int], visit: Visitor) -> None:
    """Breadth first: level by level."""
    reached: set[int] = set()
    for start in starts:
        if start in reached:
            continue
        reached.add(start)
        queue = deque([start])
        while queue:
            vertex = queue.popleft()
            for other in neighbours[vertex]:
                if other not in reached:
                    reached.add(other)
                    queue.append(other)
            visit(vertex, queue)
