"""What the formats of graphs share: a file's rows, its edges, and the simple graph they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cpcompare.core.values import ReadAs
from cpcompare.core.wording import amount
from cpcompare.readers.matrices import counting, pass_titles, split_titles, unbracketed
from cpcompare.readers.sheet import Row, Sheet, quote

MAX_VERTICES = 100_000
MAX_EDGES = 2_000_000

_FOREIGN = {
    r"<[?!a-z]": "XML or HTML",
    r"(strict\s+)?(di)?graph\b[^{]*\{": "Graphviz DOT",
    r'graph\s*\[|creator\s+"': "GML",
    r"\*vertices|\*network": "Pajek",
    r">>(graph|sparse)6<<": "graph6",
    r"\{|\[\s*\{": "JSON",
}
_JOINED = re.compile(r"([\w.]+)(?: ?-- ?| - |(?<=\d)-(?=\d))([\w.]+)[;,]?")
_COUNT = re.compile(r"(?:n ?=|(?:vertices|nodes|edges) ?[:=]) ?(\d+)", re.IGNORECASE)

Edge = tuple[int, int, int]  # its line and its two ends


@dataclass(frozen=True)
class Graph:
    """A simple graph, whose vertices are numbered from 0."""

    title: str
    n: int
    edges: tuple[tuple[int, int], ...]  # sorted, each once, the lower end first, no loops
    names: tuple[str, ...]  # each vertex as the user wrote it
    warnings: tuple[str, ...] = ()
    read_as: ReadAs | None = None  # if it came from a file


class GraphSheet(Sheet):
    """A graph file being read."""

    @cached_property
    def body(self) -> list[Row]:
        """The rows of a free-form file, without brackets and other adornment."""
        for line, text in self.lines[:1]:
            for sign, name in _FOREIGN.items():
                if re.match(sign, text.strip(), re.IGNORECASE):
                    advice = "save the graph as DIMACS or as a list of edges"
                    raise self.error(line, f"{name} is not read: {advice}")
        rows = (_unadorned(self, row) for row in unbracketed(self, self.rows))
        return self.require([row for row in rows if any(row.cells)], "graph")

    @cached_property
    def numbers(self) -> tuple[Sequence[Row], Sequence[Row]]:
        """The titles, and the rows of numbers below them. A row such as `0110` has four cells."""
        titles, rows = split_titles(self.body)
        pass_titles(self, titles, rows)
        last = self.require(rows, "row of numbers")[-1].text
        if len(last) > 1 and all(re.fullmatch("[01]+", row.text) for row in rows[1:] or rows):
            rows = [
                row if row.text.strip("01") else row._replace(cells=(*row.text,)) for row in rows
            ]
        return titles, rows

    def read_edge(self, line: int, u: str, v: str) -> Edge:
        return line, self.whole(line, u, "the vertex"), self.whole(line, v, "the vertex")

    def vertex_count(self, line: int, text: str) -> int:
        n = self.whole(line, text, "the number of vertices", MAX_VERTICES)
        if n == 0:
            raise self.error(line, "the graph has no vertices")
        return n

    def simple_graph(self, names: Sequence[str], edges: list[Edge]) -> Graph:
        """Merge repeated edges and drop loops. The ends are indices of `names`."""
        self.limit(None, len(names), MAX_VERTICES, "vertices")
        loops = [(line, u) for line, u, v in edges if u == v]
        if loops:
            line, vertex = loops[0]
            others = len({u for _, u in loops}) - 1
            more = f", and so are those at {others:,} more" if others else ""
            self.warn(line, f"the self-loop at vertex {quote(names[vertex])} is dropped{more}")
        pairs = {(u, v) if u < v else (v, u) for _, u, v in edges if u != v}
        self.limit(None, len(pairs), MAX_EDGES, "edges")
        n = len(names)
        held = f"{n:,} {'vertex' if n == 1 else 'vertices'} and {amount(len(pairs), 'edge')}"
        return Graph(
            self.title, n, tuple(sorted(pairs)), tuple(names), self.warnings, self.read_as(held)
        )

    def numbered_graph(self, n: int, edges: list[Edge], *, from_one: bool) -> Graph:
        """Make a graph of `n` vertices, numbered from 0 if a 0 occurs and else from 1.

        `from_one` says that the format prescribes the latter.
        """
        zero = next((line for line, u, v in edges if u == 0 or v == 0), None)
        first = 0 if zero else 1
        for line, u, v in edges:
            if max(u, v) >= n + first:
                because = f", since line {zero} has a vertex 0" if zero else ""
                raise self.error(
                    line,
                    f"vertex {max(u, v)} is out of range: "
                    f"the {n:,} vertices run from {first} to {n + first - 1}{because}",
                )
        if zero and from_one:
            self.warn(zero, "there is a vertex 0, so vertices are read as numbered from 0")
        shifted = [(line, u - 1, v - 1) for line, u, v in edges] if first else edges
        return self.simple_graph(counting(n, first), shifted)


def _unadorned(sheet: Sheet, row: Row) -> Row:
    """Reduce `1 -- 2`, `vertices: 5` and networkx's `1 2 {}` to their cells."""
    text = row.text
    if text[-1].isdigit() and text[0].isdigit() and "-" not in text and "#" not in text:
        return row
    if "->" in text:
        raise sheet.error(row.line, "the graph is directed: write an edge as two vertices alone")
    if joined := _JOINED.fullmatch(text):
        return row._replace(cells=joined.groups())
    if count := _COUNT.fullmatch(text):
        return row._replace(text=count[1], cells=count.groups())
    if remark := re.search(r"\s(\{|# )", text):
        return sheet.split(row.line, text[: remark.start()])
    return row
