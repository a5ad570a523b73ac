"""Count Hamiltonian cycles by the dynamic programme of Held and Karp.

Paths from vertex 0 that have *visited* the same vertices and *end* at the same one have the same
future, so one entry counts them all: at most n * 2**n entries in place of (n - 1)! paths.
"""

from collections import defaultdict

from .hamiltonian import Edges, adjacency

MAX_VERTICES = 24


def dp(n: int, edges: Edges) -> int:
    """Held-Karp: one table entry for all paths with the same vertices and the same end."""
    if n > MAX_VERTICES:
        raise NotImplementedError(f"Held-Karp takes at most {MAX_VERTICES} vertices, not {n:,}")
    if n < 3:
        return 0
    adjacent = adjacency(n, edges)
    paths: list[dict[int, int]] = [{} for _ in range(n)]  # paths[end][visited, as a bit mask]
    paths[0][1] = 1
    for _ in range(n - 1):
        longer: list[dict[int, int]] = [defaultdict(int) for _ in range(n)]
        for end, counts in enumerate(paths):
            for vertex in adjacent[end]:
                bit, arriving = 1 << vertex, longer[vertex]
                for visited, count in counts.items():
                    if not visited & bit:
                        arriving[visited | bit] += count
        paths = longer
    return sum(sum(paths[end].values()) for end in adjacent[0]) // 2  # each was walked both ways
