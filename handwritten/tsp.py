"""Find the shortest tour that visits every city once and returns.

A tour starts at city 0, and a *prefix* lists the cities that follow. `unvisited` has a bit for
each of the others. A node's bound is the length of its path and a spanning-tree bound on the
rest, which tsp_bound.py explains. Near cities are tried first, so that good tours come early.

The three styles here search the same tree, in the same order, with the same bound.
"""

from collections.abc import Iterator
from math import inf

from .template import Solution, Tree, Visit
from .tsp_bound import Matrix, SpanningBound


def recursive(distances: Matrix, visit: Visit = None) -> Iterator[Solution]:
    """Branch and bound by recursion, with a spanning-tree bound."""
    spanning = SpanningBound(distances)
    tour = [0]
    best = inf

    def extend(last: int, length: int, unvisited: int) -> Iterator[Solution]:
        nonlocal best
        if visit:
            visit()
        bound = length + spanning.rest(last, unvisited)
        if bound >= best:
            return
        if not unvisited:
            best = bound
            yield tuple(tour)
            return
        for city in spanning.nearest(last, unvisited):
            tour.append(city)
            yield from extend(city, length + distances[last][city], unvisited ^ (1 << city))
            tour.pop()

    return extend(0, 0, (1 << len(distances)) - 2)


def stack(distances: Matrix, visit: Visit = None) -> Iterator[Solution]:
    """Branch and bound with an explicit stack and no recursion."""
    spanning = SpanningBound(distances)
    tour: list[int] = []
    best = inf
    waiting = [(0, 0, 0, (1 << len(distances)) - 2)]  # place in the tour, city, length, unvisited
    while waiting:
        place, last, length, unvisited = waiting.pop()
        if visit:
            visit()
        bound = length + spanning.rest(last, unvisited)
        if bound >= best:
            continue
        tour[place:] = [last]
        if not unvisited:
            best = bound
            yield tuple(tour)
            continue
        for city in reversed(spanning.nearest(last, unvisited)):  # the last one pushed comes first
            further = length + distances[last][city]
            waiting.append((place + 1, city, further, unvisited ^ (1 << city)))


class Tours(Tree):
    """The same search for the template: `best_first(Tours(distances))`."""

    def __init__(self, distances: Matrix) -> None:
        super().__init__()
        self.distances = distances
        self.spanning = SpanningBound(distances)
        self.path = [(0, 0)]  # each city so far, and the length up to it
        self.unvisited = (1 << len(distances)) - 2

    def candidates(self) -> list[int]:
        return self.spanning.nearest(self.path[-1][0], self.unvisited)

    def accepts(self, city: int) -> bool:
        return bool(self.unvisited >> city & 1)

    def choose(self, city: int) -> None:
        last, length = self.path[-1]
        self.path.append((city, length + self.distances[last][city]))
        self.unvisited ^= 1 << city
        self.prefix.append(city)

    def undo(self) -> None:
        self.path.pop()
        self.unvisited ^= 1 << self.prefix.pop()

    def solution(self) -> Solution | None:
        return None if self.unvisited else (0, *self.prefix)

    def bound(self) -> int:
        last, length = self.path[-1]
        return length + self.spanning.rest(last, self.unvisited)

    def variable(self) -> int:
        return len(self.path)
