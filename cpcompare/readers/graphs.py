"""The formats of a graph file, and adjacency matrices."""

from collections.abc import Sequence

from cpcompare.readers import edge_lists, standard_graphs
from cpcompare.readers.decimals import is_number
from cpcompare.readers.edges import Graph, GraphSheet
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.matrices import Matrix, asymmetry, bare_matrix, named_matrix
from cpcompare.readers.sheet import Row
from cpcompare.readers.source import Source
from cpcompare.readers.tsplib import is_tsplib


def read_graph(source: Source, input_format: str | None = None) -> Graph:
    return read_sheet(GraphSheet(source), FORMATS, input_format)


def _split_size(rows: Sequence[Row]) -> tuple[str | None, Sequence[Row]]:
    """Take a line `n` or `n n` from above the rows of a matrix."""
    head = rows[0].filled
    if len(rows) > 1:
        width = str(len(rows[1].filled))
        if len(head) == 1 or head == (width, width) != ("2", "2"):
            return head[0], rows[1:]
    return None, rows


def _is_matrix(sheet: GraphSheet) -> bool:
    """Tell a matrix from edges, which have two or three numbers to a row."""
    size, rows = _split_size(sheet.numbers[1])
    width = len(rows[0].filled)
    if width > 3 or len(rows) > 4:
        return width > 3
    cells = [row.filled for row in rows]
    if len(rows) == 4:  # the first may hold names
        return width == 3 and all(cell in ("0", "1") for row in cells[1:] for cell in row)
    if size and size != str(width):
        return False
    square = all(len(row) == len(cells) == width for row in cells)
    if all(cell in ("0", "1") for row in cells for cell in row):
        return width == 3 or (square and (width == 2 or cells[0] == ("0",)))
    hollow = square and all(row[i].strip("0.") == "" for i, row in enumerate(cells))
    return width == 3 and hollow and all(map(is_number, cells[0]))


def _read_matrix(sheet: GraphSheet) -> Graph:
    titles, rows = sheet.numbers
    size, body = _split_size(rows)
    if size:
        sheet.expect(rows[0].line, sheet.vertex_count(rows[0].line, size), len(body), "rows")
    return _from_matrix(sheet, bare_matrix(sheet, body, titles))


def _named_matrix(sheet: GraphSheet) -> Matrix | None:
    return named_matrix(sheet, sheet.body)


def _from_matrix(sheet: GraphSheet, matrix: Matrix | None) -> Graph:
    names, rows = sheet.require(matrix, "matrix with names")
    entries = [
        [0 if cell in ("", "0", "-") else sheet.amount(line, cell, "the entry") for cell in cells]
        for line, _, cells in rows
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
    return sheet.simple_graph(names, edges)


FORMATS: tuple[Format[GraphSheet, Graph], ...] = (
    Format("hcp", "hcp", standard_graphs.read_hcp, is_tsplib),
    Format("dimacs", "dimacs", standard_graphs.read_dimacs, standard_graphs.is_dimacs),
    Format(
        "matrix-market",
        "matrix-market",
        standard_graphs.read_matrix_market,
        standard_graphs.is_matrix_market,
    ),
    Format("neighbours", "neighbours", edge_lists.read_neighbours, edge_lists.lists_neighbours),
    Format("edge-table", "edge-table", edge_lists.read_edge_table, edge_lists.edge_table),
    Format(
        "named-matrix",
        "named-matrix",
        lambda sheet: _from_matrix(sheet, _named_matrix(sheet)),
        _named_matrix,
    ),
    Format("named-edges", "named-edges", edge_lists.read_named_edges, edge_lists.is_mostly_names),
    Format("matrix", "matrix", _read_matrix, _is_matrix),
    Format("numbered-edges", "numbered-edges", edge_lists.read_numbered_edges),
)
