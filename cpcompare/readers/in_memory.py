"""A value from Python as the text of a file, so that it is read and checked as a file is."""

import csv
import io
import operator
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.inputs import InMemory
from cpcompare.readers.source import Source


def source_of(held: InMemory) -> Source:
    """Write a graph as GraphML, and rows as CSV. A string stays as it is."""
    value = held.value
    for convert in ("toarray", "to_numpy", "tolist"):  # SciPy, pandas, NumPy
        value = getattr(value, convert)() if hasattr(value, convert) else value
    if held.keyword == "graph" and _is_neighbours(value):
        value = dict(enumerate(value))
        if {len(row) for row in value.values()} == {2} and len(value) > 3:
            raise InputError(
                "graph: these pairs may be edges or each vertex's neighbours: give "
                "networkx.Graph(rows) for the first, or dict(enumerate(rows)) for the second"
            )
    if held.keyword == "clauses":
        text = _dimacs(value)
    elif isinstance(value, Mapping) or hasattr(value, "edges") or _is_edges(held.keyword, value):
        text = _graphml(held, value)
    elif isinstance(value, str):
        text = value
    elif isinstance(value, Iterable) and not isinstance(value, bytes):
        text = _lines(list(value))
    else:
        raise InputError(f"{held.keyword}: {value!r} is not a file name, a graph, rows or text")
    if not text.strip():
        raise InputError(f"{held.keyword}: it is empty")
    return Source(str(held), text.replace("\r\n", "\n"))


def _is_neighbours(value: Any) -> bool:
    """Whether row i lists the neighbours of vertex i, each of which lists i in turn."""
    if not (isinstance(value, list) and all(isinstance(row, list | set) for row in value)):
        return False
    if not all(type(end) is int for row in value for end in row):
        return False
    arcs = [(vertex, end) for vertex, row in enumerate(value) for end in row if end != vertex]
    each_once = len(set(arcs)) == sum(map(len, value)) > 0
    return each_once and set(arcs) == {(end, vertex) for vertex, end in arcs}


def _dimacs(clauses: Any) -> str:
    try:
        rows = [
            list(map(operator.index, clause)) for clause in getattr(clauses, "clauses", clauses)
        ]
    except TypeError:
        raise InputError(
            "clauses: give lists of whole numbers, such as [[1, -2], [2, 3]]"
        ) from None
    if any(0 in row for row in rows):
        raise InputError("clauses: 0 is no literal, since variables are numbered from 1")
    variables = max((abs(literal) for row in rows for literal in row), default=0)
    return "\n".join(
        [f"p cnf {variables} {len(rows)}", *(" ".join(map(str, [*row, 0])) for row in rows)]
    )


def _is_edges(keyword: str, value: Any) -> bool:
    """Pairs are a graph's edges, unless they are the two rows of a matrix."""
    if keyword not in ("graph", "edges") or not isinstance(value, Collection):
        return False
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in value):
        return False
    return len(value) != 2 or any(end not in (0, 1) for pair in value for end in pair)


def _graphml(held: InMemory, value: Any) -> str:
    import networkx

    try:
        lists = value.values() if isinstance(value, Mapping) else ()
        if any(isinstance(row, str) or hasattr(row, "edges") for row in lists):
            raise TypeError  # networkx would take its letters, or its vertices, for neighbours
        graph = value if hasattr(value, "edges") else networkx.Graph(value)
        bare: Any = networkx.DiGraph() if graph.is_directed() else networkx.Graph()
    except (networkx.NetworkXError, TypeError, AttributeError):
        raise InputError(
            f"{held.keyword}: give a networkx graph, pairs, or a list of neighbours for each key"
        ) from None
    bare.add_nodes_from(map(str, graph))
    if len(bare) < len(graph):
        raise InputError(f"{held.keyword}: two vertices print alike, as 1 and '1' do: rename one")
    bare.add_edges_from((str(u), str(v)) for u, v in graph.edges())
    return "\n".join(networkx.generate_graphml(bare))


def _lines(items: list[Any]) -> str:
    if all(isinstance(item, str) for item in items):
        return "\n".join(items)
    rows = items if all(isinstance(item, Iterable) for item in items) else [items]
    csv.writer(text := io.StringIO()).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    value = value.item() if getattr(value, "ndim", None) == 0 else value
    whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return int(value) if whole else value
