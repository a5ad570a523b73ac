"""What the models of problems on graphs share."""

from collections.abc import Sequence

Edges = Sequence[tuple[int, int]]


def neighbours(n: int, edges: Edges) -> list[set[int]]:
    near: list[set[int]] = [set() for _ in range(n)]
    for a, b in edges:
        near[a].add(b)
        near[b].add(a)
    return near


def palettes(n: int, edges: Edges, colors: int, minimize: bool) -> dict[int, range]:
    """The colours that each vertex may take, the vertices with the most neighbours first.

    When only the number of colours matters, renaming them changes nothing. So a *clique*, whose
    vertices are all neighbours, goes first and takes 0, 1, 2, ..., which shows that no fewer
    will do. And a vertex with d neighbours always finds one of the first d + 1 colours free.
    """
    near = neighbours(n, edges)
    busiest = sorted(range(n), key=lambda vertex: -len(near[vertex]))
    if not minimize:
        return dict.fromkeys(busiest, range(colors))
    allowed = {vertex: range(min(colors, len(near[vertex]) + 1)) for vertex in busiest}
    clique: list[int] = []
    for start in busiest[:50]:
        if start not in clique:
            clique = max(clique, _clique_around(start, near), key=len)
    fixed = {vertex: allowed.pop(vertex)[color : color + 1] for color, vertex in enumerate(clique)}
    return fixed | allowed


def _clique_around(start: int, near: Sequence[set[int]]) -> list[int]:
    """Offer a place to each neighbour, first to those that share the most others with `start`."""
    clique = [start]
    for vertex in sorted(near[start], key=lambda other: -len(near[other] & near[start])):
        if near[vertex].issuperset(clique):
            clique.append(vertex)
    return clique
