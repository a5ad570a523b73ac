"""Find the shortest tour that visits every city once and returns.

A tour starts at city 0, and a *prefix* lists the cities that follow. `unvisited` has a bit for
each of the others. A node's bound is the length of its path and a spanning-tree bound on the
rest, which `SpanningBound` explains. Near cities are tried first, so that good tours come early.

The three styles here search the same tree, in the same order, with the same bound.

Run `python tsp.py 0,0 4,3 0,3 4,0` to find the shortest tour of four cities, each written as x,y.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, inf

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted
Matrix = Sequence[Sequence[int]]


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
        self.prefix: list[int] = []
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


_SCALE = 1000  # tolls are in thousandths of a unit of distance
_ROUNDS_PER_CITY = 20
_LAST_STEP = 0.001  # as a share of the first, which is the mean arc of the tree
_EFFORT = 5_000_000  # arcs priced in all rounds together: a large instance gets fewer rounds


class SpanningBound:
    """A lower bound on the rest of a tour: a spanning tree, sharpened by tolls.

    The rest of a tour is an arc into the unvisited cities, a path through them and an arc home. A
    path is a spanning tree, so that is no shorter than the two cheapest such arcs and a minimum
    spanning tree, whose edges may point whichever way is cheaper.

    Now charge a *toll* for leaving each city and one for entering it. Every tour pays each toll
    once, so the best tour stays the best. A tree does not: tolls on the cities that it uses too
    often push it towards the shape of a tour, and the bound rises (the idea of Held and Karp). Any
    tolls give a true bound. They are tuned once, before the search, and are integers, so that
    nothing is rounded.
    """

    def __init__(self, distances: Matrix) -> None:
        self.distances = distances
        self.leave, self.enter = _tune(distances)
        self.prices = _prices(distances, self.leave, self.enter)
        self.edges = _cheaper_way(self.prices)
        self._through = lru_cache(1 << 15)(self._through_and_home)  # many paths leave the same set

    def rest(self, last: int, unvisited: int) -> int:
        """A lower bound on the way from `last` through all of `unvisited` to city 0."""
        if not unvisited:
            return self.distances[last][0]
        cities, price = self._through(unvisited)
        price += min(map(self.prices[last].__getitem__, cities)) - self.leave[last]
        return -(-price // _SCALE)  # rounded up, as a length is whole

    def nearest(self, last: int, unvisited: int) -> list[int]:
        """The unvisited cities, the cheapest to reach first."""
        return sorted(self._through(unvisited)[0], key=self.prices[last].__getitem__)

    def _through_and_home(self, unvisited: int) -> tuple[list[int], int]:
        """The unvisited cities, and the price of their tree and an arc home, less the tolls."""
        cities = [city for city in range(len(self.prices)) if unvisited >> city & 1]
        tree = sum(self.edges[a][b] for a, b in _spanning_tree(self.edges, cities))
        home = min(self.prices[city][0] for city in cities)
        tolls = self.enter[0] + sum(self.leave[city] + self.enter[city] for city in cities)
        return cities, tree + home - tolls


def _prices(distances: Matrix, leave: list[int], enter: list[int]) -> Matrix:
    """Each arc's distance with the tolls at its two ends added."""
    return [
        [_SCALE * distance + out + into for distance, into in zip(row, enter, strict=True)]
        for row, out in zip(distances, leave, strict=True)
    ]


def _cheaper_way(prices: Matrix) -> Matrix:
    """For each two cities, the price of the cheaper of the two arcs between them."""
    return [
        [there if there < back else back for there, back in zip(row, column, strict=True)]
        for row, column in zip(prices, zip(*prices, strict=True), strict=True)
    ]


def _spanning_tree(edges: Matrix, cities: Sequence[int]) -> list[tuple[int, int]]:
    """A minimum spanning tree, by Prim's algorithm: keep joining the nearest city to the tree."""
    gap = {city: edges[cities[0]][city] for city in cities[1:]}
    link = dict.fromkeys(gap, cities[0])
    while gap:
        joined = min(gap, key=gap.__getitem__)
        del gap[joined]
        row = edges[joined]
        for city, old in gap.items():
            if row[city] < old:
                gap[city], link[city] = row[city], joined
    return list(link.items())


def _relaxed_tour(prices: Matrix) -> list[tuple[int, int]]:
    """The arcs of the bound at the root: out of city 0, a tree on the others, and home."""
    others = range(1, len(prices))
    tree = _spanning_tree(_cheaper_way(prices), others)
    arcs = [(a, b) if prices[a][b] <= prices[b][a] else (b, a) for a, b in tree]
    first = min(others, key=lambda city: prices[0][city])
    last = min(others, key=lambda city: prices[city][0])
    return [(0, first), *arcs, (last, 0)]


def _tune(distances: Matrix) -> tuple[list[int], list[int]]:
    """Find the tolls for leaving and entering each city that give the highest bound.

    Each round raises them where the tree has too many arcs, by a smaller step than the last.
    """
    n = len(distances)
    leave, enter = [0] * n, [0] * n
    if n == 1:
        return leave, enter
    symmetric = all(distances[a][b] == distances[b][a] for a in range(n) for b in range(a))
    rounds = min(_ROUNDS_PER_CITY * n, _EFFORT // n**2 + 1)
    tried: list[tuple[int, list[int], list[int]]] = []  # a bound, and the tolls that gave it
    for done in range(rounds):
        prices = _prices(distances, leave, enter)
        arcs = _relaxed_tour(prices)
        tried.append((sum(prices[a][b] for a, b in arcs) - sum(leave) - sum(enter), leave, enter))
        if symmetric:  # direction means nothing: an edge leaves and enters both its ends
            arcs += [(b, a) for a, b in arcs]
        leaving, entering = Counter(a for a, _ in arcs), Counter(b for _, b in arcs)
        fair = len(arcs) // n
        if all(leaving[city] == entering[city] == fair for city in range(n)):
            break  # the tree is a tour, and no bound can be higher
        mean_arc = max(abs(tried[0][0]) // n, _SCALE)
        step = round(mean_arc * _LAST_STEP ** (done / rounds))
        leave = [toll + step * (leaving[city] - fair) for city, toll in enumerate(leave)]
        enter = [toll + step * (entering[city] - fair) for city, toll in enumerate(enter)]
    return max(tried)[1:]


def main(cities: Sequence[tuple[int, int]]) -> None:
    """Print the shortest tour, with distances rounded to whole numbers, and count the nodes."""
    distances = [[round(dist(a, b)) for b in cities] for a in cities]
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    *_, best = recursive(distances, visit)  # each beats the one before
    print(" -> ".join(str(cities[city]) for city in (*best, 0)))
    print(f"Shortest length: {sum(distances[a][b] for a, b in pairwise((*best, 0)))}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "0,0 60,10 20,50 90,40 30,20 70,80 10,90"
    if not re.fullmatch(r"\d{1,6},\d{1,6}( \d{1,6},\d{1,6}){0,98}", line):
        sys.exit("usage: python tsp.py [X,Y ...] (1-99 cities, whole numbers of 1-6 digits)")
    numbers = [int(number) for number in re.split("[ ,]", line)]
    main(list(zip(numbers[::2], numbers[1::2], strict=True)))
