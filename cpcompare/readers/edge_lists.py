"""Plain lists of edges or of neighbours, between numbers or between names."""

import re
from collections.abc import Sequence

from cpcompare.readers.columns import MISSING, NamedColumns, check_layout, find_table
from cpcompare.readers.decimals import has_digit, is_number
from cpcompare.readers.edges import Graph, GraphSheet
from cpcompare.readers.matrices import split_titles
from cpcompare.readers.sheet import Row, quote

_END = "(?:node|vertex|end|endpoint|id|v|n|city|course|person|country|state|region)"
_ROLES = {
    "first end": (rf"(?:source|src|from|origin)(?: ?{_END})*|{_END} ?[1a]", "u|start|tail"),
    "second end": (rf"(?:target|dst|dest|destination|to)(?: ?{_END})*|{_END} ?[2b]", "v|end|head"),
}
_NEIGHBOURS = re.compile(r"([\w.]+) ?:([\w.,;\s]*)")
_NAME_BOTH = "if it is an edge, put the line 'source target' above it"

Pair = tuple[int, str, str]  # an edge's line and its ends as they are written


def edge_table(sheet: GraphSheet) -> NamedColumns | None:
    """Find the header that names the two ends of an edge."""
    table = find_table(sheet, sheet.body, _ROLES, list(_ROLES))
    if table is None:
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
    if _could_be_vertex(table.cell(table.header, first), pairs[0][1]):
        sheet.warn(table.header.line, "this line is taken for a header, not for an edge")
    if any(row.filled[2:] for row in table.rows):
        sheet.warn(table.header.line, "only the two ends of each edge are used")
    return _graph_of_labels(sheet, pairs)


def _could_be_vertex(name: str, vertex: str) -> bool:
    """Whether a column's name, such as `u` or `Course A`, is like a vertex below it."""
    if re.fullmatch(r"[uvn]\d?", name):
        return not is_number(vertex)
    return name[-1] in "1aA" and vertex.casefold().startswith(name[:-1].strip().casefold())


def read_numbered_edges(sheet: GraphSheet) -> Graph:
    """Read pairs of numbers, which may follow a line `n` or `n m`."""
    titles, rows = sheet.numbers
    head, *body = rows
    if titles and len(head.filled) == len(titles[-1].filled) == 3 and sheet.delimiter != " ":
        raise sheet.error(titles[-1].line, "name the columns of the two ends source and target")
    if len(head.filled) == 1:
        n = sheet.vertex_count(head.line, head.filled[0])
        if body and len(body[0].filled) == 1:
            count = body.pop(0)
            sheet.expect_count((count.line, count.filled[0]), len(body), "edges")
        elif not body:
            sheet.warn(head.line, f"no edges follow: this is read as {n:,} lone vertices")
    elif _is_header(sheet, head, body):
        n = sheet.vertex_count(head.line, head.filled[0])
    else:
        edges = (sheet.read_edge(*pair) for pair in _pairs(sheet, rows))
        return _graph_of_labels(sheet, [(line, str(u), str(v)) for line, u, v in edges])
    numbered = [sheet.read_edge(*pair) for pair in _pairs(sheet, body)]
    return sheet.numbered_graph(n, numbered, from_one=False)


def _is_header(sheet: GraphSheet, head: Row, body: Sequence[Row]) -> bool:
    """Does the first line count the vertices and edges, or is it an edge itself?"""
    if len(head.filled) != 2:
        return False
    _, n, m = sheet.read_edge(head.line, *head.filled)
    if body and len(body[0].filled) == 3:
        sheet.expect(head.line, m, len(body), "edges")
        return True
    top = max((max(sheet.read_edge(*pair)[1:]) for pair in _pairs(sheet, body)), default=0)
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


def _pairs(sheet: GraphSheet, rows: Sequence[Row]) -> list[Pair]:
    """The two ends in each row. Either every row has a weight after them or none has."""
    weighted = bool(rows) and len(rows[0].filled) == 3 and is_number(rows[0].filled[2])
    pairs = []
    for row in rows:
        cells = row.filled
        if len(cells) != (3 if weighted else 2) or (weighted and not is_number(cells[2])):
            shape = "two vertices and a weight" if weighted else "two vertices"
            raise sheet.row_error(row, f"is not an edge: expected {shape}")
        pairs.append((row.line, cells[0], cells[1]))
    if weighted:
        sheet.warn(rows[0].line, "the third column is taken for weights and ignored")
    return pairs


def is_mostly_names(sheet: GraphSheet) -> bool:
    titles, rows = split_titles(sheet.body)
    return len(titles) > len(rows) and not (rows and all(row.numeric for row in rows))


def read_named_edges(sheet: GraphSheet) -> Graph:
    rows = sheet.body
    width = len(rows[-1].filled)
    start = next(i for i, row in enumerate(rows) if len(row.filled) == width)
    if width not in (2, 3) or 2 * start > len(rows):
        start = 0
    first, rest = rows[start], rows[start + 1 :]
    if not any(end in row.cells for row in rest for end in first.filled[:2]):
        if rest and _stands_out(sheet, first, rest):
            start += 1
        else:
            sheet.warn_of_row(first, "is read as an edge, not as a title")
    for row in rows[:start]:
        sheet.warn_of_row(row, "is taken for a title, not for an edge")
    return _graph_of_labels(sheet, _pairs(sheet, rows[start:]))


def _stands_out(sheet: GraphSheet, row: Row, below: Sequence[Row]) -> bool:
    """Is the row set apart from those below, or written in another way?"""

    def manner(text: str) -> tuple[bool, ...]:
        return sheet.delimiter in text, ":" in text, has_digit(text)

    apart = len(below) > 1 and below[0].line - row.line > below[1].line - below[0].line
    return apart or all(manner(row.text) != manner(other.text) for other in below)


def lists_neighbours(sheet: GraphSheet) -> bool:
    return bool(_NEIGHBOURS.fullmatch(sheet.body[-1].text))


def read_neighbours(sheet: GraphSheet) -> Graph:
    """Read lines such as `a: b c d`."""
    vertices: list[str] = []
    pairs: list[Pair] = []
    for row in sheet.body:
        if match := _NEIGHBOURS.fullmatch(row.text):
            vertices.append(match[1])
            pairs += [(row.line, match[1], v) for v in re.findall(r"[\w.]+", match[2])]
        elif vertices:
            raise sheet.row_error(row, "is not like 'vertex: its neighbours'")
        else:
            sheet.skip_titles([row])
    listed = set(sheet.require(vertices, "line like 'vertex: its neighbours'"))
    for line, _, v in pairs:
        if v not in listed:
            sheet.warn(line, f"vertex {quote(v)} has no line of its own: is the file cut short?")
            break
    return _graph_of_labels(sheet, pairs, vertices)


def _graph_of_labels(sheet: GraphSheet, pairs: Sequence[Pair], lone: Sequence[str] = ()) -> Graph:
    """Make the graph whose vertices are the labels that occur."""
    lines = dict.fromkeys(lone, 0)
    for line, *ends in pairs:
        for end in ends:
            if not end or (end not in lines and MISSING.fullmatch(end)):
                raise sheet.error(line, "an end of this edge is missing")
            lines.setdefault(end, line)
    numerals = filter(is_number, lines)
    values = {label: sheet.number(lines[label], label, "the vertex") for label in numerals}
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
    return sheet.simple_graph(names, [(line, index[u], index[v]) for line, u, v in pairs])


def _check_names(sheet: GraphSheet, lines: dict[str, int], whole: dict[str, int]) -> None:
    """Point out the names that look like slips."""
    if 2 * len(whole) > len(lines):
        label = next(label for label in lines if label not in whole)
        raise sheet.error(lines[label], f"the vertex {quote(label)} is not a number as others are")
    folded: dict[str, str] = {}
    for label, line in lines.items():
        if (twin := folded.setdefault(label.casefold(), label)) != label:
            sheet.warn(line, f"{quote(twin)} and {quote(label)} are read as two vertices")
