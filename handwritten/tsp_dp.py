"""The shortest tour by the dynamic programme of Bellman, Held and Karp.

Two paths from city 0 that visit the same set and end at the same city can be finished in the same
ways, so only the shorter matters. That leaves n * 2**n paths out of n!, whatever the distances.
"""

from collections.abc import Iterator, Sequence
from math import inf
from operator import add

from .template import Solution

MAX_CITIES = 21


def dp(distances: Sequence[Sequence[int]]) -> Iterator[Solution]:
    """Held-Karp dynamic programming over sets of cities; up to 21 cities."""
    n = len(distances)
    if n > MAX_CITIES:
        raise NotImplementedError(
            f"its table doubles with each city, so it takes at most {MAX_CITIES} cities"
        )
    into = list(zip(*distances, strict=True))
    bits = [(city, 1 << (city - 1)) for city in range(1, n)]

    # shortest[visited][city]: from city 0 through the set `visited`, ending at `city`.
    shortest: list[list[float]] = [[0] + [inf] * (n - 1)]
    for visited in range(1, 1 << (n - 1)):
        ending_at = [inf] * n
        for city, bit in bits:
            if visited & bit:
                ending_at[city] = min(map(add, shortest[visited ^ bit], into[city]))
        shortest.append(ending_at)

    backwards = []
    city, visited = 0, len(shortest) - 1
    while visited:
        lengths = list(map(add, shortest[visited], into[city]))
        city = lengths.index(min(lengths))
        backwards.append(city)
        visited ^= 1 << (city - 1)
    yield (0, *reversed(backwards))
