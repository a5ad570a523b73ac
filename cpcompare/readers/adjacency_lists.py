"""The formats that list each vertex with its neighbours."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from cpcompare.readers.decimals import is_number
from cpcompare.readers.edges import Graph, GraphSheet
from cpcompare.readers.matrices import split_titles
from cpcompare.readers.sheet import Row, quote
from cpcompare.readers.vertex_names import Pair, graph_of_labels

_NEIGHBOURS = re.compile(r"([\w.]+) ?:([\w.,;\s]*)")


def lists_neighbours(sheet: GraphSheet) -> bool:
    if sheet.by_networkx:
        return False
    rows = sheet.body
    colons = len(rows) > 1 and all(row.filled[0].endswith(":") for row in rows)
    return colons or bool(_NEIGHBOURS.fullmatch(rows[-1].text))


def read_neighbours(sheet: GraphSheet) -> Graph:
    """Read lines such as `a: b c d`."""
    listed: dict[str, int] = {}
    pairs: list[Pair] = []
    for row in sheet.body:
        if match := _NEIGHBOURS.fullmatch(row.text):
            listed.setdefault(match[1], row.line)
            pairs += [(row.line, match[1], v) for v in re.findall(r"[\w.]+", match[2])]
        elif listed:
            raise sheet.row_error(row, "is not like 'vertex: its neighbours'")
        elif row.filled[0].endswith(":"):
            sheet.warn_of_row(row, "is taken for a title, not for data")
        else:
            sheet.skip_titles([row])
    sheet.require(listed, "line like 'vertex: its neighbours'")
    sheet.warn_of_comments_like(r"\S*:.*")
    _check_listed(sheet, pairs, listed, strict=False)
    return graph_of_labels(sheet, pairs, listed)


def is_adjacency_list(sheet: GraphSheet) -> bool:
    """Recognise lines such as `a b c d`. Refuse those that could as well be edges."""
    if sheet.by_networkx or sheet.has_pairs:
        return sheet.has_networkx_header
    lists = [row.filled for row in _without_titles(sheet)[1]]
    if len(lists) < 3 or max(map(len, lists)) == 1 or not _are_lists(lists):
        return False
    if all(len(cells) == len(lists) and cells[i] == "0" for i, cells in enumerate(lists)):
        return False  # a matrix of weights
    # Counts or titles may stand above edges, and the last edge may be cut short.
    top = 1 if len(lists[0]) == 2 and len(lists[1]) == len(lists[-1]) == 3 else 0
    while top < 2 and len(lists[top]) == 1:
        top += 1
    widths = {len(cells) for cells in lists[top:-1]}
    weighted = widths == {3} and all(is_number(cells[2]) for cells in lists[top:-1])
    if weighted and len(lists[-1]) == 3 and not top:
        raise sheet.row_error(
            sheet.body[-len(lists)],
            "could be a vertex and its two neighbours, or an edge and its weight: "
            "choose with --input-format adjacency-list or --input-format edge-list",
        )
    return not weighted and widths != {2} and bool(widths)


def _are_lists(lists: Sequence[Sequence[str]]) -> bool:
    """Has each vertex one line, and has no line a vertex twice?"""
    heads = {cells[0] for cells in lists}
    return len(heads) == len(lists) and all(
        heads.issuperset(cells) and len(set(cells)) == len(cells) for cells in lists
    )


def _without_titles(sheet: GraphSheet) -> tuple[Sequence[Row], Sequence[Row]]:
    """Split off a count, words above numbers, or a first line whose names never recur."""
    rows = sheet.body
    if sheet.by_networkx:
        return (), rows
    if rows[0].filled == (str(len(rows) - 1),):
        lists = [row.filled for row in rows[1:]]
        if any(len(cells) != 3 for cells in lists) and _are_lists(lists):  # not weighted edges
            return rows[:1], rows[1:]
    if not sheet.is_mostly_names:
        return split_titles(rows)
    words = set(rows[0].filled)
    if len(words) > 1 and rows[1:] and all(words.isdisjoint(row.cells) for row in rows[1:]):
        return rows[:1], rows[1:]
    return (), rows


def read_adjacency_list(sheet: GraphSheet) -> Graph:
    if sheet.data_lines or sheet.has_pairs:
        raise sheet.error(None, "the lines hold edges or their data, not lists of neighbours")
    titles, rows = _without_titles(sheet)
    for row in titles:
        sheet.warn_of_row(row, "is taken for a title, not for data")
    first, *others = rows[0].filled
    if not (others or sheet.by_networkx or any(first in row.cells for row in rows[1:])):
        sheet.warn_of_row(rows[0], "is read as a vertex, not as a title or a count")
    return _from_lists(sheet, rows, strict=sheet.has_networkx_header)


def is_multiline(sheet: GraphSheet) -> bool:
    """Recognise `a 2 / b {} / c {}`: a vertex and its degree, then a line for each neighbour."""
    rows = sheet.body
    if sheet.data_lines:
        return any(len(row.filled) == 1 and row.line in sheet.data_lines for row in rows)
    if not sheet.has_networkx_header or any(row.filled[1:] != ("0",) for row in rows):
        return False
    if rows[-1].filled == ("0", "0") and rows[1:]:
        raise sheet.row_error(
            rows[0],
            "could be a vertex and its neighbour, or a vertex and its degree: choose with "
            "--input-format adjacency-list or --input-format multiline-adjacency-list",
        )
    return True


def read_multiline(sheet: GraphSheet) -> Graph:
    lists = []
    rows = iter(sheet.body)
    for head in rows:
        if len(head.filled) != 2 or head.line in sheet.data_lines:
            raise sheet.row_error(head, "is not a vertex and the number of its neighbours")
        vertex, degree = head.filled
        count = sheet.whole(head.line, degree, "the number of neighbours", len(sheet.body))
        below = list(islice(rows, count))
        sheet.expect(head.line, count, len(below), "neighbours")
        for row in below:
            if len(row.filled) != 1:
                raise sheet.row_error(row, f"is not one neighbour of {quote(vertex)}")
        lists.append(head._replace(cells=(vertex, *(row.filled[0] for row in below))))
    return _from_lists(sheet, lists, strict=True)


def _from_lists(sheet: GraphSheet, rows: Sequence[Row], *, strict: bool) -> Graph:
    import networkx

    listed: dict[str, int] = {}
    for row in rows:
        if (first := listed.setdefault(row.filled[0], row.line)) != row.line:
            raise sheet.error(row.line, f"vertex {quote(row.filled[0])} has a list on line {first}")
    # No cell holds a control character, so these marks leave every name whole.
    lines = ["\x1f".join(row.filled) for row in rows]
    arcs = networkx.parse_adjlist(lines, "\0", "\x1f", networkx.DiGraph).edges
    pairs = [(listed[u], u, v) for u, v in arcs]
    _check_listed(sheet, pairs, listed, strict=strict)
    # An undirected graph has each edge under both of its ends, or under the earlier one.
    backward = [(u, v) for line, u, v in pairs if listed.get(v, line) < line]
    one_way = [(line, u, v) for line, u, v in pairs if (v, u) not in arcs]
    if backward and one_way:
        line, u, v = one_way[0]
        sheet.warn(line, f"{quote(u)} lists {quote(v)} but not the reverse: read as an edge")
    sheet.warn_of_comments_like(r"\S.*")
    return graph_of_labels(sheet, pairs, listed)


def _check_listed(
    sheet: GraphSheet, pairs: Sequence[Pair], listed: Mapping[str, int], *, strict: bool
) -> None:
    """Point out a neighbour that has no list, or refuse it if the format gives each vertex one."""
    for line, _, v in pairs:
        if v not in listed:
            message = f"vertex {quote(v)} has no line of its own: is the file cut short"
            if strict:
                raise sheet.error(line, f"{message}, or does a name hold a space or begin with #?")
            sheet.warn(line, f"{message}?")
            return
