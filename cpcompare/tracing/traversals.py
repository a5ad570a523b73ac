"""Depth-first and breadth-first order on a tree or a graph, as tables of steps."""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cpcompare.core.bundled import traversal
from cpcompare.core.errors import InputError
from cpcompare.core.wording import amount
from cpcompare.readers.edges import Graph
from cpcompare.reporting.shapes import one_line
from cpcompare.tracing.bracket_tree import parse_tree
from cpcompare.tracing.text import encodable, outline, side_by_side

_MOST_WAITING = 12  # entries of a stack or queue that are spelled out
_Way = Callable[..., None]
_WAYS: dict[_Way, tuple[str, str]] = {
    traversal.by_recursion: ("Depth first, recursive", "calls, newest last"),
    traversal.by_stack: ("Depth first, by stack", "stack, top last"),
    traversal.by_queue: ("Breadth first", "queue, front first"),
}


class Subject(NamedTuple):
    """What is traversed."""

    names: Sequence[str]
    neighbours: Sequence[Sequence[int]]
    graph_title: str | None = None  # None for a tree


def tree_subject(brackets: str) -> Subject:
    names, children = parse_tree(brackets)
    return Subject([one_line(name) for name in names], children)


def graph_subject(graph: Graph) -> Subject:
    if not graph.n:
        raise InputError(f"{graph.title} has no vertices to traverse")
    neighbours: list[list[int]] = [[] for _ in range(graph.n)]
    for a, b in graph.edges:  # they are sorted, so each list will be
        neighbours[a].append(b)
        neighbours[b].append(a)
    vertices = "1 vertex" if graph.n == 1 else f"{graph.n:,} vertices"
    title = f"{one_line(graph.title)}: {vertices}, {amount(len(graph.edges), 'edge')}"
    return Subject([one_line(name) for name in graph.names], neighbours, title)


def render(subject: Subject, start: str | None, most: int) -> str:
    """The subject and its three traversals, with `most` steps each, for standard output."""
    names = subject.names
    if start is not None and start not in names:
        known = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
        raise InputError(f"--start: there is no vertex {start!r}; the names are {known}")
    starts = [0 if start is None else names.index(start)]
    if subject.graph_title:  # the first vertex may not lead to all the others
        starts += range(len(names))
    sections = [_introduction(subject, starts[0], most)]
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + len(names))  # Python calls use no C stack
    try:
        sections += [list(_traversal(subject, starts, way, most)) for way in _WAYS]
    finally:
        sys.setrecursionlimit(limit)
    return encodable("\n\n".join("\n".join(lines) for lines in sections) + "\n")


def _introduction(subject: Subject, start: int, most: int) -> list[str]:
    """The tree, or each vertex's neighbours in the order in which they are tried."""
    names, neighbours = subject.names, subject.neighbours
    if subject.graph_title is None:
        heading = [f"The subtree of {names[start]}:"] if start else []
        lines = outline(start, neighbours.__getitem__, names.__getitem__)
    else:
        heading = [subject.graph_title]
        lines = (
            f"  {name}: {_listed(subject, near, from_end=False)}"
            for name, near in zip(names, neighbours, strict=True)
        )
    return [*heading, *islice(lines, most), *("…" for _ in islice(lines, 1))]


def _traversal(subject: Subject, starts: list[int], way: _Way, most: int) -> Iterator[str]:
    title, container = _WAYS[way]
    components: list[list[str]] = []
    rows = [("step", "visit", container)]
    reached: set[int] = set()

    def visit(vertex: int, waiting: Sequence[int]) -> None:
        if vertex not in reached:
            components.append([])
        reached.update(subject.neighbours[vertex])
        components[-1].append(subject.names[vertex])
        if len(rows) <= most:
            listed = _listed(subject, waiting, from_end=way is not traversal.by_queue)
            rows.append((f"{len(rows):>4}", encodable(subject.names[vertex]), encodable(listed)))

    way(subject.neighbours, starts, visit)
    yield f"{title}: {' | '.join(map(' '.join, components))}"
    if len(components) > 1:
        yield f"  The graph has {len(components):,} components: it starts again at each |."
    if most:
        yield from (f"  {line}" for line in side_by_side(list(zip(*rows, strict=True)), "  "))
        if (unshown := sum(map(len, components)) - most) > 0:
            yield f"  … and {unshown:,} more: raise --max-steps to see them"


def _listed(subject: Subject, vertices: Sequence[int], from_end: bool) -> str:
    """The vertices by name. Of a long list, only the end at which things happen."""
    nearest = islice(reversed(vertices) if from_end else vertices, _MOST_WAITING)
    shown = [subject.names[vertex] for vertex in nearest]
    if len(vertices) > len(shown):
        shown.append(f"({len(vertices) - len(shown):,} more)")
    return " ".join(reversed(shown) if from_end else shown) or "(empty)"
