"""Plain lists of edges, between numbers or between names."""

import re
from collections.abc import Sequence

from cpcompare.readers.columns import NamedColumns, check_layout, find_table
from cpcompare.readers.decimals import has_digit, is_number
from cpcompare.readers.edges import Graph, GraphSheet
from cpcompare.readers.python_text import has_tuple
from cpcompare.readers.sheet import Row, cells_of
from cpcompare.readers.vertex_names import Pair, graph_of_labels

_END = "(?:node|vertex|end|endpoint|id|v|n|city|course|person|country|state|region)"
_ROLES = {
    "first end": (rf"(?:source|src|from|origin)(?: ?{_END})*|{_END} ?[1a]", "u|start|tail"),
    "second end": (rf"(?:target|dst|dest|destination|to)(?: ?{_END})*|{_END} ?[2b]", "v|end|head"),
}
_IF_EDGE = "it is an edge, give --input-format edge-list"


def edge_table(sheet: GraphSheet) -> NamedColumns | None:
    """Find the header that names the two ends of an edge."""
    table = None if sheet.by_networkx else find_table(sheet, sheet.body, _ROLES, list(_ROLES))
    if table is None or (has_tuple(table.header.text) and sheet.has_tuples):
        return None
    # Names like u, v or v1, v2 that turn up again below are vertices.
    names = {table.header.cells[column] for column in table.columns.values()}
    return None if any(names.intersection(row.cells) for row in table.rows) else table


def read_edge_table(sheet: GraphSheet) -> Graph:
    table = sheet.require(edge_table(sheet), "header such as 'source,target'")
    first, second = _ROLES
    pairs = [(row.line, table.cell(row, first), table.cell(row, second)) for row in table.rows]
    if not pairs:
        raise sheet.error(table.header.line, "there are no edges below the header")
    check_layout(sheet, table)
    for row in table.titles:
        if len(row.filled) == len(table.header.filled):
            sheet.warn_of_row(row, "is taken for a title, not for an edge")
    if _could_be_vertex(table.cell(table.header, first), pairs[0][1]):
        sheet.warn(table.header.line, "this line is taken for a header, not for an edge")
    if any(row.filled[2:] for row in table.rows):
        sheet.warn(table.header.line, "only the two ends of each edge are used")
    return graph_of_labels(sheet, pairs)


def _could_be_vertex(name: str, vertex: str) -> bool:
    """Whether a column's name, such as `u` or `Course A`, is like a vertex below it."""
    if re.fullmatch(r"[uvn]\d?", name):
        return not is_number(vertex)
    return name[-1] in "1aA" and vertex.casefold().startswith(name[:-1].strip().casefold())


def read_edge_list(sheet: GraphSheet) -> Graph:
    """Read an edge from each line, below any titles."""
    if sheet.has_networkx_header:
        raise sheet.error(None, "this is one of networkx's adjacency lists, not a list of edges")
    if sheet.by_networkx:
        return graph_of_labels(sheet, _pairs(sheet, sheet.body))
    if sheet.is_mostly_names:
        return _read_named_edges(sheet)
    edges = (sheet.read_edge(*pair) for pair in _pairs(sheet, _numbered_rows(sheet)))
    return graph_of_labels(sheet, [(line, str(u), str(v)) for line, u, v in edges])


def read_pairs(sheet: GraphSheet) -> Graph:
    sheet.require(sheet.has_pairs, "pair of numbers in brackets")
    return read_edge_list(sheet)


def _numbered_rows(sheet: GraphSheet) -> Sequence[Row]:
    titles, rows = sheet.numbers
    if titles and len(rows[0].filled) == len(titles[-1].filled) == 3 and sheet.delimiter != " ":
        raise sheet.error(titles[-1].line, "name the columns of the two ends source and target")
    return rows


def has_counts(sheet: GraphSheet) -> bool:
    if sheet.by_networkx or sheet.is_mostly_names:
        return False
    head, *body = _numbered_rows(sheet)
    return len(head.filled) == 1 or _is_header(sheet, head, body)


def read_counted_edges(sheet: GraphSheet) -> Graph:
    """Read pairs of numbers below `n`, `n m`, or those two on a line each."""
    head, *body = _numbered_rows(sheet)
    counts = cells_of([head])
    if len(counts) > 2 or head.line in sheet.data_lines:
        raise sheet.row_error(head, "is not the number of vertices, nor of vertices and edges")
    n = sheet.vertex_count(*counts[0])
    if len(counts) == 1 and body and len(body[0].filled) == 1:
        counts += cells_of([body.pop(0)])
    if len(counts) == 2:
        sheet.expect_count(counts[1], len(body), "edges")
    elif not body:
        sheet.warn(head.line, f"no edges follow: this is read as {n:,} lone vertices")
    numbered = [sheet.read_edge(*pair) for pair in _pairs(sheet, body)]
    return sheet.numbered_graph(n, numbered, from_one=False)


def _is_header(sheet: GraphSheet, head: Row, body: Sequence[Row]) -> bool:
    """Does the first line count the vertices and edges, or is it an edge itself?"""
    if len(head.filled) != 2 or head.line in sheet.data_lines:
        return False
    _, n, m = sheet.read_edge(head.line, *head.filled)
    if body and len(body[0].filled) == 3:
        _pairs(sheet, body)
        if m != len(body):
            cause = f"this seems to promise {m:,} edges, but {len(body):,} follow"
            raise sheet.error(head.line, f"{cause}: is the file cut short? If {_IF_EDGE}")
        sheet.warn(head.line, f"read as a header, not as an edge with no weight; if {_IF_EDGE}")
        return True
    top = max((max(sheet.read_edge(*pair)[1:]) for pair in _pairs(sheet, body)), default=0)
    counts = f"{n:,} vertices and {m:,} edges"
    if n < max(top, 1) or m > n * (n - 1):
        if m == len(body) and n > 2:
            sheet.warn(head.line, f"read as an edge, not as {counts}: there is a vertex {top}")
        return False
    if m == len(body):
        sheet.warn(head.line, f"read as a header, {counts}; if {_IF_EDGE}")
        return True
    if m > len(body) or n > top + 1 or m > top:
        hint = "is the file cut short? If" if m > len(body) else "if"
        cause = f"this seems to promise {counts}, but {len(body):,} edges follow"
        raise sheet.error(head.line, f"{cause}: {hint} {_IF_EDGE}")
    sheet.warn(head.line, f"read as an edge, not as {counts}: {len(body):,} edges follow")
    return False


def _pairs(sheet: GraphSheet, rows: Sequence[Row]) -> list[Pair]:
    """The two ends in each row. Either every row has a weight after them or none has."""
    sheet.warn_of_comments(rows)
    weighted = bool(rows) and len(rows[0].filled) == 3 and is_number(rows[0].filled[2])
    odd = [row for row in rows if not _is_edge(row.filled, weighted)]
    if odd and sheet.forced and sheet.format == "edge-list" and _have_data(rows):
        sheet.warn(odd[0].line, "all that follows the two ends of an edge is ignored")
    elif odd:
        shape = "two vertices and a weight" if weighted else "two vertices"
        raise sheet.row_error(odd[0], f"is not an edge: expected {shape}{_advice(sheet, rows)}")
    elif weighted:
        lists = not sheet.forced and len({row.filled[0] for row in rows}) == len(rows)
        other = "; if it holds neighbours, give --input-format adjacency-list" if lists else ""
        sheet.warn(rows[0].line, f"the third column is taken for weights and ignored{other}")
    return [(row.line, row.filled[0], row.filled[1]) for row in rows]


def _is_edge(cells: Sequence[str], weighted: bool) -> bool:
    return len(cells) == 3 and is_number(cells[2]) if weighted else len(cells) == 2


def _have_data(rows: Sequence[Row]) -> bool:
    """Could these be edges with data after them, and neither a matrix nor names with spaces?"""
    width = len(rows[-1].filled)
    square = (
        width > 3
        and abs(len(rows) - width) <= 1
        and all(len(row.filled) == width for row in rows[1:])
    )
    return not square and all(
        len(cells) > 1 and (all(map(is_number, cells[:2])) or all(map(is_number, cells[2:])))
        for cells in (row.filled for row in rows)
    )


def _advice(sheet: GraphSheet, rows: Sequence[Row]) -> str:
    """Name the formats in which rows that are no plain edges could be read."""
    if sheet.forced or sheet.by_networkx:
        return ""
    readings = []
    if len({row.filled[0] for row in rows}) == len(rows):
        readings.append("a vertex and its neighbours, give --input-format adjacency-list")
    if _have_data(rows):
        readings.append("an edge and its data, give --input-format edge-list")
    return "".join(f"; if each line is {reading}" for reading in readings)


def _read_named_edges(sheet: GraphSheet) -> Graph:
    rows = sheet.body
    width = len(rows[-1].filled)
    start = next(i for i, row in enumerate(rows) if len(row.filled) == width)
    if width not in (2, 3) or 2 * start > len(rows):
        start = 0
    first, rest = rows[start], rows[start + 1 :]
    if not any(end in row.cells for row in rest for end in first.filled[:2]):
        if rest and not sheet.forced and _stands_out(sheet, first, rest):
            start += 1
        else:
            sheet.warn_of_row(first, "is read as an edge, not as a title")
    for row in rows[:start]:
        sheet.warn_of_row(row, "is taken for a title, not for an edge")
    return graph_of_labels(sheet, _pairs(sheet, rows[start:]))


def _stands_out(sheet: GraphSheet, row: Row, below: Sequence[Row]) -> bool:
    """Is the row set apart from those below, or written in another way?"""

    def manner(text: str) -> tuple[bool, ...]:
        return sheet.delimiter in text, ":" in text, has_digit(text)

    apart = len(below) > 1 and below[0].line - row.line > below[1].line - below[0].line
    return apart or all(manner(row.text) != manner(other.text) for other in below)
