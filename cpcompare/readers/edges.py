"""From the edges that a file lists to a simple graph."""

from collections.abc import Sequence

from cpcompare.readers.contents import Graph
from cpcompare.readers.decimals import quote
from cpcompare.readers.matrices import counting
from cpcompare.readers.sheet import Sheet

MAX_VERTICES = 100_000
MAX_EDGES = 2_000_000

Edge = tuple[int, int, int]  # its line and its two ends


def simple_graph(
    sheet: Sheet, names: Sequence[str], edges: Sequence[Edge], title: str = ""
) -> Graph:
    """Merge repeated edges and drop loops. The ends are indices of `names`."""
    sheet.limit(None, len(names), MAX_VERTICES, "vertices")
    loops = [(line, u) for line, u, v in edges if u == v]
    if loops:
        line, vertex = loops[0]
        others = len({u for _, u in loops}) - 1
        more = f", and so are those at {others:,} more" if others else ""
        sheet.warn(line, f"the self-loop at vertex {quote(names[vertex])} is dropped{more}")
    pairs = {(u, v) if u < v else (v, u) for _, u, v in edges if u != v}
    sheet.limit(None, len(pairs), MAX_EDGES, "edges")
    title = title or sheet.source.title
    return Graph(title, len(names), tuple(sorted(pairs)), tuple(names), sheet.warnings)


def numbered_graph(
    sheet: Sheet, n: int, edges: Sequence[Edge], *, from_one: bool, title: str = ""
) -> Graph:
    """Make a graph of `n` vertices, numbered from 0 if a 0 occurs and else from 1.

    `from_one` says that the format prescribes the latter.
    """
    zero = next((line for line, u, v in edges if u == 0 or v == 0), None)
    first = 0 if zero else 1
    for line, u, v in edges:
        if max(u, v) >= n + first:
            because = f", since line {zero} has a vertex 0" if zero else ""
            raise sheet.error(
                line,
                f"vertex {max(u, v)} is out of range: "
                f"the {n:,} vertices run from {first} to {n + first - 1}{because}",
            )
    if zero and from_one:
        sheet.warn(zero, "there is a vertex 0, so vertices are read as numbered from 0")
    shifted = [(line, u - 1, v - 1) for line, u, v in edges] if first else edges
    return simple_graph(sheet, counting(n, first), shifted, title)


def read_edge(sheet: Sheet, line: int, u: str, v: str) -> Edge:
    return line, sheet.whole(line, u, "the vertex"), sheet.whole(line, v, "the vertex")


def vertex_count(sheet: Sheet, line: int, text: str) -> int:
    n = sheet.whole(line, text, "the number of vertices", MAX_VERTICES)
    if n == 0:
        raise sheet.error(line, "the graph has no vertices")
    return n
