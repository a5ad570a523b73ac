"""Read a graph, telling the format from the file's contents."""

import re
from collections.abc import Sequence

from cpcompare.readers import edge_lists, graph_formats
from cpcompare.readers.contents import Graph
from cpcompare.readers.decimals import is_number, quote
from cpcompare.readers.edges import simple_graph, vertex_count
from cpcompare.readers.matrices import (
    Matrix,
    asymmetry,
    bare_matrix,
    named_matrix,
    pass_titles,
    split_titles,
    unbracketed,
)
from cpcompare.readers.sheet import Row, Sheet
from cpcompare.readers.source import Source
from cpcompare.readers.tsplib import is_tsplib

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
_NEIGHBOURS = re.compile(r"([\w.]+) ?:([\w.,;\s]*)")


def read_graph(source: Source) -> Graph:
    sheet = Sheet(source)
    if is_tsplib(sheet):
        return graph_formats.read_hcp(sheet)
    if graph_formats.is_dimacs(sheet):
        return graph_formats.read_dimacs(sheet)
    if graph_formats.is_matrix_market(sheet):
        return graph_formats.read_matrix_market(sheet)
    _refuse_foreign(sheet)
    rows = [_unadorned(sheet, row) for row in unbracketed(sheet, sheet.rows)]
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise sheet.error(None, "there is no graph in this file")
    if ":" in rows[-1].text and _NEIGHBOURS.fullmatch(rows[-1].text):
        return _read_neighbours(sheet, rows)
    if table := edge_lists.edge_table(sheet, rows):
        return edge_lists.read_edge_table(sheet, table)
    if matrix := named_matrix(sheet, rows):
        return _read_matrix(sheet, matrix)
    titles, body = split_titles(rows)
    if len(titles) > len(body) and not (body and all(row.numeric for row in body)):
        return edge_lists.read_named_edges(sheet, rows)
    pass_titles(sheet, titles, body)
    return _read_numbers(sheet, titles, body)


def _refuse_foreign(sheet: Sheet) -> None:
    for line, text in sheet.lines[:1]:
        for sign, name in _FOREIGN.items():
            if re.match(sign, text.strip(), re.IGNORECASE):
                raise sheet.error(
                    line, f"{name} is not read: save the graph as DIMACS or as a list of edges"
                )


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


def _read_neighbours(sheet: Sheet, rows: Sequence[Row]) -> Graph:
    """Read lines such as `a: b c d`."""
    vertices: list[str] = []
    pairs: list[edge_lists.Pair] = []
    for row in rows:
        if match := _NEIGHBOURS.fullmatch(row.text):
            vertices.append(match[1])
            pairs += [(row.line, match[1], v) for v in re.findall(r"[\w.]+", match[2])]
        elif vertices:
            raise sheet.error(row.line, f"{quote(row.text)} is not like 'vertex: its neighbours'")
        else:
            sheet.skip_titles([row])
    listed = set(vertices)
    for line, _, v in pairs:
        if v not in listed:
            sheet.warn(line, f"vertex {quote(v)} has no line of its own: is the file cut short?")
            break
    return edge_lists.graph_of_labels(sheet, pairs, vertices)


def _read_numbers(sheet: Sheet, titles: Sequence[Row], rows: Sequence[Row]) -> Graph:
    """Read rows of numbers, which are either a matrix or edges."""
    last = rows[-1].text
    if len(last) > 1 and all(re.fullmatch("[01]+", row.text) for row in rows[len(rows) > 1 :]):
        rows = [row if row.text.strip("01") else row._replace(cells=(*row.text,)) for row in rows]
    head = rows[0].filled
    sized = (
        len(rows) > 1 and len(head) == 2 and head == (str(len(rows[1].filled)),) * 2 != ("2", "2")
    )
    counted = sized or (len(head) == 1 and len(rows) > 1)
    body = rows[counted:]
    if not _is_matrix(body, head[0] if counted else None):
        if titles and len(head) == len(titles[-1].filled) == 3 and sheet.delimiter != " ":
            raise sheet.error(titles[-1].line, "name the columns of the two ends source and target")
        return edge_lists.read_numbered_edges(sheet, rows)
    if counted:
        n = vertex_count(sheet, rows[0].line, rows[0].filled[0])
        sheet.expect(rows[0].line, n, len(body), "rows")
    return _read_matrix(sheet, bare_matrix(sheet, body, titles))


def _is_matrix(rows: Sequence[Row], count: str | None) -> bool:
    width = len(rows[0].filled)
    if width > 3:
        return True
    if len(rows) == 4 and width == 3 and {c for row in rows[1:] for c in row.filled} <= {"0", "1"}:
        return True  # below a row of names
    if len(rows) > 3 or (count and count != str(width)):
        return False
    cells = [row.filled for row in rows]
    square = all(len(row) == len(cells) == width for row in cells)
    if all(cell in ("0", "1") for row in cells for cell in row):
        return width == 3 or (square and (width == 2 or cells[0] == ("0",)))
    hollow = square and all(row[i].strip("0.") == "" for i, row in enumerate(cells))
    return width == 3 and hollow and all(map(is_number, cells[0]))


def _read_matrix(sheet: Sheet, matrix: Matrix) -> Graph:
    names, rows = matrix.names, matrix.rows
    entries = [
        [
            0 if cell in ("", "0", "-") else sheet.amount(row.line, cell, "the entry")
            for cell in row.cells
        ]
        for row in rows
    ]
    if odd := asymmetry(entries):
        i, j = odd
        u, v = names[i][:40], names[j][:40]
        raise sheet.error(
            rows[i].line,
            f"the matrix is not symmetric: row {u}, column {v} is {rows[i].cells[j] or 0} "
            f"but row {v}, column {u} is {rows[j].cells[i] or 0}",
        )
    edges = [(rows[i].line, i, j) for i, row in enumerate(entries) for j in range(i + 1) if row[j]]
    if weighted := next((line for line, i, j in edges if entries[i][j] != 1), None):
        sheet.warn(weighted, "read as a matrix in which every entry other than 0 is an edge")
    return simple_graph(sheet, names, edges)
