"""A lower bound on the rest of a tour: a spanning tree, sharpened by tolls.

The rest of a tour is an arc into the unvisited cities, a path through them and an arc home. A
path is a spanning tree, so that is no shorter than the two cheapest such arcs and a minimum
spanning tree, whose edges may point whichever way is cheaper.

Now charge a *toll* for leaving each city and one for entering it. Every tour pays each toll once,
so the best tour stays the best. A tree does not: tolls on the cities that it uses too often push
it towards the shape of a tour, and the bound rises (the idea of Held and Karp). Any tolls give a
true bound. They are tuned once, before the search, and are integers, so that nothing is rounded.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

Matrix = Sequence[Sequence[int]]

_SCALE = 1000  # tolls are in thousandths of a unit of distance
_ROUNDS_PER_CITY = 20
_LAST_STEP = 0.001  # as a share of the first, which is the mean arc of the tree
_EFFORT = 5_000_000  # arcs priced in all rounds together: a large instance gets fewer rounds


class SpanningBound:
    """Bounds for one instance. A set of cities is an integer, with a bit for each."""

    def __init__(self, distances: Matrix) -> None:
        self.distances = distances
        self.leave, self.enter = _tune(distances)
        self.prices = _prices(distances, self.leave, self.enter)
        self.edges = _cheaper_way(self.prices)
        self._through = lru_cache(1 << 15)(self._through_and_home)  # many paths leave the same set

    def rest(self, last: int, unvisited: int) -> int:
        """No way from `last` through all of `unvisited` to city 0 is shorter than this."""
        if not unvisited:
            return self.distances[last][0]
        cities, price = self._through(unvisited)
        price += min(map(self.prices[last].__getitem__, cities)) - self.leave[last]
        return -(-price // _SCALE)  # rounded up, as a length is whole

    def nearest(self, last: int, unvisited: int) -> list[int]:
        """The unvisited cities, the cheapest to reach first."""
        return sorted(self._through(unvisited)[0], key=self.prices[last].__getitem__)

    def _through_and_home(self, unvisited: int) -> tuple[list[int], int]:
        cities = [city for city in range(len(self.prices)) if unvisited >> city & 1]
        tree = sum(self.edges[a][b] for a, b in _spanning_tree(self.edges, cities))
        home = min(self.prices[city][0] for city in cities)
        tolls = self.enter[0] + sum(self.leave[city] + self.enter[city] for city in cities)
        return cities, tree + home - tolls


def _prices(distances: Matrix, leave: list[int], enter: list[int]) -> Matrix:
    return [
        [_SCALE * distance + out + into for distance, into in zip(row, enter, strict=True)]
        for row, out in zip(distances, leave, strict=True)
    ]


def _cheaper_way(prices: Matrix) -> Matrix:
    return [
        [there if there < back else back for there, back in zip(row, column, strict=True)]
        for row, column in zip(prices, zip(*prices, strict=True), strict=True)
    ]


def _spanning_tree(edges: Matrix, cities: Sequence[int]) -> list[tuple[int, int]]:
    """Prim's algorithm: keep joining the city that is nearest to the tree."""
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
    """Raise the tolls where the tree has too many arcs, by ever smaller steps. Keep the best."""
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
