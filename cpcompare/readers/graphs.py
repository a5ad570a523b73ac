"""The formats of a graph file, and adjacency matrices."""

from collections.abc import Sequence

from cpcompare.readers import adjacency_lists, edge_lists, networkx_graphs, standard_graphs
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
    if sheet.by_networkx:
        return False
    if named_matrix(sheet, sheet.body):
        return True
    if sheet.is_mostly_names:
        return False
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
    if named := named_matrix(sheet, sheet.body):
        return _from_matrix(sheet, named)
    titles, rows = sheet.numbers
    size, body = _split_size(rows)
    if size:
        sheet.expect(rows[0].line, sheet.vertex_count(rows[0].line, size), len(body), "rows")
    matrix = bare_matrix(sheet, body, titles)
    looped = any(row.cells[i] != "0" for i, row in enumerate(matrix.rows))
    doubtful = len(body) == 2 and body[0].text == body[1].text
    if (doubtful or (looped and len(body) <= 3)) and not sheet.forced:
        sheet.warn(body[0].line, "read as a matrix; for edges, give --input-format edge-list")
    return _from_matrix(sheet, matrix)


def _from_matrix(sheet: GraphSheet, matrix: Matrix) -> Graph:
    names, rows = matrix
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
    Format(
        "graphml",
        "GraphML",
        networkx_graphs.read_graphml,
        networkx_graphs.is_graphml,
        unmistakable=True,
    ),
    Format("gml", "GML", networkx_graphs.read_gml, networkx_graphs.is_gml, unmistakable=True),
    Format("hcp", "TSPLIB's .hcp", standard_graphs.read_hcp, is_tsplib, unmistakable=True),
    Format(
        "dimacs",
        "DIMACS: 'p edge', then 'e 1 2'",
        standard_graphs.read_dimacs,
        standard_graphs.is_dimacs,
        unmistakable=True,
    ),
    Format(
        "matrix-market",
        "Matrix Market's coordinate layout",
        standard_graphs.read_matrix_market,
        standard_graphs.is_matrix_market,
        unmistakable=True,
    ),
    Format(
        "multiline-adjacency-list",
        "a vertex and its degree, then a line for each neighbour",
        adjacency_lists.read_multiline,
        adjacency_lists.is_multiline,
    ),
    Format(
        "neighbours",
        "a vertex, a colon and its neighbours on each line",
        adjacency_lists.read_neighbours,
        adjacency_lists.lists_neighbours,
    ),
    Format(
        "edge-table",
        "columns named source and target",
        edge_lists.read_edge_table,
        edge_lists.edge_table,
    ),
    Format(
        "adjacency-list",
        "a vertex and its neighbours on each line",
        adjacency_lists.read_adjacency_list,
        adjacency_lists.is_adjacency_list,
    ),
    Format("matrix", "an adjacency matrix, with or without names", _read_matrix, _is_matrix),
    Format(
        "pairs",
        "edges in brackets: [(0, 1), (0, 2)]",
        edge_lists.read_pairs,
        lambda sheet: sheet.has_pairs,
    ),
    Format(
        "counted-edges",
        "the number of vertices, and perhaps of edges, above the edges",
        edge_lists.read_counted_edges,
        edge_lists.has_counts,
    ),
    Format("edge-list", "an edge on each line", edge_lists.read_edge_list),
)
