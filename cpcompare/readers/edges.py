"""What the formats of graphs share: a file's rows, its edges, and the simple graph they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cpcompare.core.values import ReadAs
from cpcompare.core.wording import amount
from cpcompare.readers.matrices import (
    counting,
    is_bracketed,
    pass_titles,
    split_titles,
    unbracketed,
)
from cpcompare.readers.python_text import cut_data, depth, has_tuple, split_vertices
from cpcompare.readers.sheet import Row, Sheet, quote

MAX_VERTICES = 100_000
MAX_EDGES = 2_000_000

_FOREIGN = {
    r"<[?!a-z]": "XML other than GraphML",
    r"(strict\s+)?(di)?graph\b[^{]*\{": "Graphviz DOT",
    r"\*vertices|\*network": "Pajek",
    r">>(graph|sparse)6<<": "graph6",
    r"\{|\[\s*\{": "JSON",
}
_JOINED = re.compile(r"([\w.]+)(?: ?-- ?| - |(?<=\d)-(?=\d))([\w.]+)[;,]?")
_REMARK = re.compile(r"\s# ")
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
        for line, text in [] if self.by_networkx else self.lines[:1]:
            for sign, name in _FOREIGN.items():
                if re.match(sign, text.strip(), re.IGNORECASE):
                    advice = "save the graph as DIMACS or as a list of edges"
                    raise self.error(line, f"{name} is not read: {advice}")
        if self.has_tuples or self.data_lines:
            rows = [self._python_row(line, text.strip()) for line, text in self.lines]
        else:
            rows = unbracketed(self, self.rows)
        if not self.by_networkx:
            rows = [_unadorned(self, row) for row in rows]
        rows = [row for row in rows if any(row.cells)]
        hint = " (a line that begins with #, % or // is a comment)" if self.comments else ""
        if not rows:
            raise self.error(None, f"there is no graph in this file{hint}")
        return rows

    @cached_property
    def data_lines(self) -> set[int]:
        """The lines that end in a dict of data, as networkx writes it after an edge."""
        return {line for line, text in self.lines if "{" in text and cut_data(text.strip())[2]}

    @cached_property
    def has_networkx_header(self) -> bool:
        """Whether it begins as networkx's adjacency lists do: a command, and then the time."""
        times = (re.fullmatch(r"GMT \w{3} \w{3} [ \d:]+", text) for _, text in self.comments[1:2])
        return any(times)

    @cached_property
    def by_networkx(self) -> bool:
        """Whether networkx surely wrote it, so that there are no titles, counts or slips."""
        return self.has_networkx_header or len(self.data_lines) == len(self.lines)

    @property
    def _has_title(self) -> bool:
        """Whether it begins like `Graph (5 nodes, 6 edges)`, with words that no other line has."""
        words = re.match(r"[^\W\d][^(]*(?=\()", self.lines[0][1]) if self.lines[1:] else None
        return bool(words and not any(words[0].strip() in text for _, text in self.lines[1:]))

    @cached_property
    def has_tuples(self) -> bool:
        """Whether `(1, 2)` is a vertex here, and not an edge."""
        lines = self.lines[1:] if self._has_title else self.lines
        bare = ((line, _without_remark(cut_data(text)[0])) for line, text in lines if "(" in text)
        texts = {line: text for line, text in bare if has_tuple(text)}
        if not texts or self.by_networkx or self.data_lines:
            return bool(texts)
        if self.format == "pairs":
            return False
        if any(text[0] == "[" or text[-1] == "," or depth(text) for text in texts.values()):
            return False
        if all(text.rfind("(") == 0 and text[-1] == ")" for text in texts.values()):
            return False  # one tuple to a line
        rows = {line: split_vertices(text) for line, text in texts.items()}
        line = next((line for line, cells in rows.items() if cells[1:]), None)
        if line is None or self.forced:
            return line is not None
        tuples = [cell for cells in rows.values() for cell in cells if has_tuple(cell)]
        alone = all(is_bracketed(cell) for cells in rows.values() for cell in cells)
        could_be_edges = all(re.fullmatch(r"\([^(),]+(,[^(),]+){1,2}\)", cell) for cell in tuples)
        if not tuples or not could_be_edges:
            return bool(tuples) and (len(rows) > 1 or len(rows[line]) == 2)
        # A vertex recurs in a list of edges, but an edge does not.
        if not alone or (len(rows) > 1 and len(set(tuples)) < len(tuples)):
            other = "; if it is an edge, give --input-format pairs" if alone else ", not as an edge"
            self.warn(line, f"{quote(tuples[0])} is read as one vertex{other}")
            return True
        if all(len(cells) == 2 for cells in rows.values()):
            other = "if it is one vertex, give --input-format edge-list"
            self.warn(line, f"{quote(tuples[0])} is read as an edge; {other}")
        return False

    @cached_property
    def has_pairs(self) -> bool:
        """Whether the numbers are in brackets, as in `[(0, 1), (0, 2)]`."""
        first = next((row.line for row in self.body if row.numeric), None)
        texts = (text.strip() for line, text in self.lines if line == first)
        return any(map(is_bracketed, texts)) and not self.has_tuples

    def _python_row(self, line: int, text: str) -> Row:
        vertices, separator, data = cut_data(text)
        vertices = _without_remark(vertices)
        if data and not re.search(r"\}(\s+#.*|[\s,;]*)$", data):
            raise self.error(line, "a brace is never closed: is the file cut short?")
        if not data and depth(vertices) > 0:
            raise self.error(line, "a bracket is never closed: is the file cut short?")
        if (
            not data
            and line == self.lines[-1][0]
            and len(self.data_lines) == len(self.lines) - 1 > 0
        ):
            self.warn(line, "only the last line has no dict of data: is the file cut short?")
        if separator == " " and re.search(r"[\t;]|^[^(]*, ", vertices):
            separator = ""  # in `a, b {}` the ends have a separator of their own
        cells = split_vertices(vertices, separator)
        if not has_tuple(vertices) and (len(cells) != 2 or not data or '"' in vertices):
            return self.split(line, vertices)
        return Row(line, vertices, cells)

    def comment_cells(self, line: int, text: str) -> tuple[str, ...]:
        vertices, separator, data = cut_data(text)
        if data or self.has_tuples:
            return split_vertices(vertices, separator)
        return super().comment_cells(line, text)

    def warn_of_comments_like(self, form: str) -> None:
        """Point out the comments that have this form right after their mark."""
        for line, text in self.commented[3 if self.has_networkx_header else 0 :]:
            if re.fullmatch(f"[#%/]++{form}", text):
                self.warn_of_comment(line, text)

    @cached_property
    def is_mostly_names(self) -> bool:
        titles, rows = split_titles(self.body)
        return len(titles) > len(rows) and not (rows and all(row.numeric for row in rows))

    @cached_property
    def numbers(self) -> tuple[Sequence[Row], Sequence[Row]]:
        """The titles, and the rows of numbers below them.

        A row such as `0110` has four cells, and an empty cell of a matrix is 0.
        """
        titles, rows = split_titles(self.body)
        pass_titles(self, titles, rows)
        last = self.require(rows, "row of numbers")[-1].text
        if len(last) > 1 and all(re.fullmatch("[01]+", row.text) for row in rows[1:] or rows):
            rows = [
                row if row.text.strip("01") else row._replace(cells=(*row.text,)) for row in rows
            ]
        if _is_gapped_matrix(rows):
            rows = [row._replace(cells=tuple(cell or "0" for cell in row.cells)) for row in rows]
        return titles, rows

    def read_edge(self, line: int, u: str, v: str) -> Edge:
        return line, self.whole(line, u, "the vertex"), self.whole(line, v, "the vertex")

    def vertex_count(self, line: int, text: str) -> int:
        n = self.whole(line, text, "the number of vertices", MAX_VERTICES)
        if n == 0:
            raise self.error(line, "the graph has no vertices")
        return n

    def require_both_ways(self, arcs: list[Edge], names: Sequence[str] = ()) -> None:
        """Refuse a directed graph, unless every arc has its reverse."""
        pairs = {(u, v) for _, u, v in arcs}
        for line, u, v in arcs:
            if (v, u) not in pairs:
                ends = (quote(names[u]), quote(names[v])) if names else (u, v)
                cause = "it has an arc from {} to {} but none back".format(*ends)
                raise self.error(line, f"the graph is directed: {cause}")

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


def _is_gapped_matrix(rows: Sequence[Row]) -> bool:
    """Could the rows be those of a matrix whose zeros are left out, its first corner among them?"""
    width = len(rows[0].cells)
    square = 2 < width >= len(rows) and all(len(row.cells) == width for row in rows)
    return square and not rows[0].cells[0] and any(row.cells[0] for row in rows)


def _without_remark(text: str) -> str:
    return (_REMARK.split(text)[0] if "#" in text else text).strip()


def _unadorned(sheet: Sheet, row: Row) -> Row:
    """Reduce `1 -- 2`, `vertices: 5` and `1 2 # a remark` to their cells."""
    text = row.text
    if not any(row.cells):
        return row
    if text[-1].isdigit() and text[0].isdigit() and "-" not in text and "#" not in text:
        return row
    if "->" in text:
        raise sheet.error(row.line, "the graph is directed: write an edge as two vertices alone")
    if joined := _JOINED.fullmatch(text):
        return row._replace(cells=joined.groups())
    if count := _COUNT.fullmatch(text):
        return row._replace(text=count[1], cells=count.groups())
    if remark := _REMARK.search(text):
        return sheet.split(row.line, text[: remark.start()])
    if text[0] in "([" and depth(row.cells[0]) > 0 and row.cells[1:] and not row.numeric:
        raise sheet.row_error(row, "is in brackets: write each edge on a line as two names alone")
    if re.search(r"\s\{", text) and '"' not in text and not has_tuple(text):
        raise sheet.row_error(row, "holds a set: write the vertices without braces")
    return row
