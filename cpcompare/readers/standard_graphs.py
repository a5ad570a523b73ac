"""The standard formats of graphs: DIMACS, TSPLIB's .hcp and Matrix Market."""

import re

from cpcompare.readers.edges import MAX_VERTICES, Edge, Graph, GraphSheet
from cpcompare.readers.sheet import Cell, cells_of, quote
from cpcompare.readers.tsplib import Tsplib

_PROBLEM_LINE = re.compile(r"\s*p[\s,;]+[a-z]\w+[\s,;]+\d", re.IGNORECASE)
_EDGE_LINE = re.compile(r"\s*e\s+\d+\s+\d+\s*$", re.IGNORECASE)
_COMMENT = re.compile(r"\s*c(\s|$)")


def is_dimacs(sheet: GraphSheet) -> bool:
    texts = [text for _, text in sheet.lines[:5000]]
    if any(map(_PROBLEM_LINE.match, texts)):
        return True
    # One that has lost its p line must not pass for a list of edges between letters.
    return bool(texts) and all(_EDGE_LINE.match(text) or _COMMENT.match(text) for text in texts)


def read_dimacs(sheet: GraphSheet) -> Graph:
    header: tuple[int, int, int] | None = None
    edges: list[Edge] = []
    arcs: list[Edge] = []
    extra = None
    for line, text in sheet.lines:
        kind, *rest = text.replace(",", " ").replace(";", " ").lower().split() or ["c"]
        if kind.isdigit() and header:  # the PACE challenges leave out the e
            kind, rest = "e", [kind, *rest]
        if kind in ("e", "a") and header:
            if len(rest) not in (2, 3):
                raise sheet.error(line, f"{quote(text)} is not an edge: write e, then two vertices")
            (edges if kind == "e" else arcs).append(sheet.read_edge(line, *rest[:2]))
            extra = extra or (line if len(rest) == 3 else None)
        elif kind == "p" and header:
            raise sheet.error(line, "a second p line: a file holds one graph")
        elif kind == "p":
            header = _problem_line(sheet, line, rest)
        elif _EDGE_LINE.match(text):
            raise sheet.error(line, "an edge comes before the line 'p edge VERTICES EDGES'")
        elif kind in ("n", "v", "d", "x", "f") and header:
            extra = extra or line
        elif header and not kind.startswith("c") and kind != "eof":
            raise sheet.error(line, f"{quote(text)} is not a DIMACS line (c, p, e or n)")
    if header is None:
        raise sheet.error(None, "there is no line 'p edge VERTICES EDGES': is the file cut short?")
    if extra:
        sheet.warn(extra, "weights and other data on vertices and edges are ignored")
    line, n, m = header
    _check_count(sheet, line, m, edges + arcs)
    sheet.require_both_ways(arcs)
    return sheet.numbered_graph(n, edges + arcs, from_one=True)


def _problem_line(sheet: GraphSheet, line: int, words: list[str]) -> tuple[int, int, int]:
    if words[:1] in (["cnf"], ["wcnf"]):
        raise sheet.error(line, "this is a formula in CNF, not a graph")
    if len(words) != 3:
        raise sheet.error(line, "the p line must be 'p edge VERTICES EDGES'")
    n = sheet.vertex_count(line, words[1])
    return line, n, sheet.whole(line, words[2], "the number of edges")


def _check_count(sheet: GraphSheet, line: int, stated: int, edges: list[Edge]) -> None:
    """Check the header's count. Published files list and count each edge once or twice."""
    if stated == len(edges):
        return
    distinct = len({(u, v) if u < v else (v, u) for _, u, v in edges})
    if stated == 2 * len(edges) == 2 * distinct:
        sheet.warn(
            line,
            f"{stated:,} edges are promised and {distinct:,} listed: the header is taken to count "
            "each twice, but the file could also be cut short",
        )
    elif stated != distinct:
        sheet.expect(line, stated, len(edges), "edges")


def read_hcp(sheet: GraphSheet) -> Graph:
    file = Tsplib(sheet, ("HCP",), MAX_VERTICES)
    cells = cells_of(file.section("EDGE_DATA_SECTION"))
    layout = file.word("EDGE_DATA_FORMAT") or "EDGE_LIST"
    if layout not in ("EDGE_LIST", "ADJ_LIST"):
        raise sheet.error(file.line("EDGE_DATA_FORMAT"), f"unknown layout {quote(layout)}")
    end = sheet.lines[-1]
    if not (cells and cells[-1][1] == "-1") and "EOF" not in end[1].upper():
        sheet.warn(end[0], "the edges end without -1 or EOF: the file could be cut short")
    edges = _edge_list(sheet, cells) if layout == "EDGE_LIST" else _adjacency_lists(sheet, cells)
    return sheet.numbered_graph(file.n, edges, from_one=True)


def _edge_list(sheet: GraphSheet, cells: list[Cell]) -> list[Edge]:
    while cells and cells[-1][1] == "-1":
        cells.pop()
    edges = []
    for (line, u), (other, v) in zip(cells[::2], [*cells[1::2], (0, "")], strict=False):
        if line != other:
            raise sheet.error(line, f"the edge at vertex {quote(u)} has only one end")
        edges.append(sheet.read_edge(line, u, v))
    return edges


def _adjacency_lists(sheet: GraphSheet, cells: list[Cell]) -> list[Edge]:
    edges = []
    vertex = None
    for line, cell in cells:
        if cell == "-1":
            vertex = None
        elif vertex is None:
            vertex = cell
        else:
            edges.append(sheet.read_edge(line, vertex, cell))
    if vertex is not None:
        raise sheet.error(cells[-1][0], "the last list lacks its -1: is the file cut short?")
    return edges


def is_matrix_market(sheet: GraphSheet) -> bool:
    return any(text.lower().startswith("matrixmarket") for _, text in sheet.comments[:1])


def read_matrix_market(sheet: GraphSheet) -> Graph:
    sheet.require(is_matrix_market(sheet), "%%MatrixMarket line")
    line, banner = sheet.comments[0]
    if "coordinate" not in banner.lower() or not sheet.rows or len(sheet.rows[0].filled) != 3:
        raise sheet.error(line, "only Matrix Market's coordinate layout is read, with its sizes")
    sizes, *rows = sheet.rows
    n, columns = (sheet.vertex_count(sizes.line, cell) for cell in sizes.filled[:2])
    if n != columns:
        raise sheet.error(sizes.line, f"a matrix of {n} rows and {columns} columns is not square")
    sheet.expect_count((sizes.line, sizes.filled[2]), len(rows), "entries")
    edges = [
        sheet.read_edge(row.line, *(*row.filled, "")[:2])
        for row in rows
        if len(row.filled) < 3 or sheet.number(row.line, row.filled[2], "the entry")
    ]
    if "general" in banner.lower():
        sheet.require_both_ways(edges)
    return sheet.numbered_graph(n, edges, from_one=True)
