"""Plain lists of edges, between numbers or between names."""

import re
from collections.abc import Sequence

from cpcompare.readers.columns import MISSING, Table, check_layout, find_table
from cpcompare.readers.contents import Graph
from cpcompare.readers.decimals import is_number, quote
from cpcompare.readers.edges import numbered_graph, read_edge, simple_graph, vertex_count
from cpcompare.readers.sheet import Row, Sheet

_END = "(?:node|vertex|end|endpoint|id|v|n|city|course|person|country|state|region)"
_ROLES = {
    "first end": (rf"(?:source|src|from|origin)(?: ?{_END})*|{_END} ?[1a]", "u|start|tail"),
    "second end": (
        rf"(?:target|dst|dest|destination|to)(?: ?{_END})*|{_END} ?[2b]",
        "v|end|head",
    ),
}
_NAME_BOTH = "if it is an edge, put the line 'source target' above it"

Pair = tuple[int, str, str]  # an edge's line and its ends as they are written


def edge_table(sheet: Sheet, rows: Sequence[Row]) -> Table | None:
    table = find_table(sheet, rows, _ROLES, list(_ROLES))
    if table is None:
        return None
    # Names like u, v or v1, v2 that turn up again below are vertices.
    names = {table.header.cells[column] for column in table.columns.values()}
    return None if any(names.intersection(row.cells) for row in table.rows) else table


def read_edge_table(sheet: Sheet, table: Table) -> Graph:
    pairs = [(r.line, table.cell(r, "first end"), table.cell(r, "second end")) for r in table.rows]
    if not pairs:
        raise sheet.error(table.header.line, "there are no edges below the header")
    check_layout(sheet, table)
    if _could_be_vertex(table.cell(table.header, "first end"), pairs[0][1]):
        sheet.warn(table.header.line, "this line is taken for a header, not for an edge")
    if any(row.filled[2:] for row in table.rows):
        sheet.warn(table.header.line, "only the two ends of each edge are used")
    return graph_of_labels(sheet, pairs)


def _could_be_vertex(name: str, vertex: str) -> bool:
    """Whether a column's name, such as `u` or `Course A`, is like a vertex below it."""
    if re.fullmatch(r"[uvn]\d?", name):
        return not is_number(vertex)
    return name[-1] in "1aA" and vertex.casefold().startswith(name[:-1].strip().casefold())


def read_numbered_edges(sheet: Sheet, rows: Sequence[Row]) -> Graph:
    """Read pairs of numbers, which may follow a line `n` or `n m`."""
    head, *body = rows
    if len(head.filled) == 1:
        n = vertex_count(sheet, head.line, head.filled[0])
        if body and len(body[0].filled) == 1:
            count = body.pop(0)
            stated = sheet.whole(count.line, count.filled[0], "the number of edges")
            sheet.expect(count.line, stated, len(body), "edges")
        elif not body:
            sheet.warn(head.line, f"no edges follow: this is read as {n:,} lone vertices")
    elif _is_header(sheet, head, body):
        n = vertex_count(sheet, head.line, head.filled[0])
    else:
        edges = (read_edge(sheet, *pair) for pair in _pairs(sheet, rows))
        return graph_of_labels(sheet, [(line, str(u), str(v)) for line, u, v in edges])
    numbered = [read_edge(sheet, *pair) for pair in _pairs(sheet, body)]
    return numbered_graph(sheet, n, numbered, from_one=False)


def _is_header(sheet: Sheet, head: Row, body: Sequence[Row]) -> bool:
    """Does the first line count the vertices and edges, or is it an edge itself?"""
    if len(head.filled) != 2:
        return False
    _, n, m = read_edge(sheet, head.line, *head.filled)
    if body and len(body[0].filled) == 3:
        sheet.expect(head.line, m, len(body), "edges")
        return True
    top = max((max(read_edge(sheet, *pair)[1:]) for pair in _pairs(sheet, body)), default=0)
    counts = f"{n:,} vertices and {m:,} edges"
    if n < max(top, 1) or m > n * (n - 1):
        if m == len(body) and n > 2:
            sheet.warn(head.line, f"read as an edge, not as {counts}: there is a vertex {top}")
        return False
    if m == len(body):
        sheet.warn(head.line, f"read as a header, {counts}; {_NAME_BOTH}")
        return True
    if m > len(body) or n > top + 1 or m > top:
        hint = "is the file cut short? " if m > len(body) else ""
        raise sheet.error(
            head.line,
            f"this seems to promise {counts}, but {len(body):,} edges follow: {hint}"
            + (_NAME_BOTH.capitalize() if hint else _NAME_BOTH),
        )
    sheet.warn(head.line, f"read as an edge, not as {counts}: {len(body):,} edges follow")
    return False


def _pairs(sheet: Sheet, rows: Sequence[Row]) -> list[Pair]:
    """The two ends in each row. Either every row has a weight after them or none has."""
    weighted = bool(rows) and len(rows[0].filled) == 3 and is_number(rows[0].filled[2])
    pairs = []
    for row in rows:
        cells = row.filled
        if len(cells) != 2 + weighted or (weighted and not is_number(cells[2])):
            shape = "two vertices and a weight" if weighted else "two vertices"
            raise sheet.error(row.line, f"{quote(row.text)} is not an edge: expected {shape}")
        pairs.append((row.line, cells[0], cells[1]))
    if weighted:
        sheet.warn(rows[0].line, "the third column is taken for weights and ignored")
    return pairs


def read_named_edges(sheet: Sheet, rows: Sequence[Row]) -> Graph:
    width = len(rows[-1].filled)
    start = next(i for i, row in enumerate(rows) if len(row.filled) == width)
    if width not in (2, 3) or 2 * start > len(rows):
        start = 0
    first, rest = rows[start], rows[start + 1 :]
    if not any(end in row.cells for row in rest for end in first.filled[:2]):
        if rest and _stands_out(sheet, first, rest):
            start += 1
        else:
            sheet.warn(first.line, f"{quote(first.text)} is read as an edge, not as a title")
    for row in rows[:start]:
        sheet.warn(row.line, f"{quote(row.text)} is taken for a title, not for an edge")
    return graph_of_labels(sheet, _pairs(sheet, rows[start:]))


def _stands_out(sheet: Sheet, row: Row, below: Sequence[Row]) -> bool:
    """Is the row set apart from those below, or written in another way?"""

    def manner(text: str) -> tuple[bool, ...]:
        marks = (mark in text for mark in (sheet.delimiter, ":"))
        return *marks, any(map(str.isdigit, text))

    apart = len(below) > 1 and below[0].line - row.line > below[1].line - below[0].line
    return apart or all(manner(row.text) != manner(other.text) for other in below)


def graph_of_labels(sheet: Sheet, pairs: Sequence[Pair], lone: Sequence[str] = ()) -> Graph:
    """Make the graph whose vertices are the labels that occur."""
    lines = dict.fromkeys(lone, 0)
    for line, *ends in pairs:
        for end in ends:
            if not end or (end not in lines and MISSING.fullmatch(end)):
                raise sheet.error(line, "an end of this edge is missing")
            lines.setdefault(end, line)
    values = {x: sheet.number(line, x, "the vertex") for x, line in lines.items() if is_number(x)}
    whole = {label: value for label, value in values.items() if isinstance(value, int)}
    if len(whole) == len(lines):
        numbers = sorted(set(whole.values()))
        position = {number: i for i, number in enumerate(numbers)}
        index = {label: position[number] for label, number in whole.items()}
        names = list(map(str, numbers))
        if numbers[-1] - min(numbers[0], 1) >= len(numbers):
            sheet.warn(
                None,
                f"only the {len(numbers):,} numbers that occur are vertices: to keep the unused "
                "ones too, put the number of vertices on the first line",
            )
    else:
        names = list(lines)
        index = {label: i for i, label in enumerate(names)}
        _check_names(sheet, lines, whole)
    return simple_graph(sheet, names, [(line, index[u], index[v]) for line, u, v in pairs])


def _check_names(sheet: Sheet, lines: dict[str, int], whole: dict[str, int]) -> None:
    """Point out the names that look like slips."""
    if 2 * len(whole) > len(lines):
        label = next(label for label in lines if label not in whole)
        raise sheet.error(lines[label], f"the vertex {quote(label)} is not a number as others are")
    folded: dict[str, str] = {}
    for label, line in lines.items():
        if (twin := folded.setdefault(label.casefold(), label)) != label:
            sheet.warn(line, f"{quote(twin)} and {quote(label)} are read as two vertices")
