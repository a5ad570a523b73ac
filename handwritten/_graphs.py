"""A graph's edges in the forms that searches want. Vertices are 0 to n - 1."""

from collections.abc import Sequence

Edges = Sequence[tuple[int, int]]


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
