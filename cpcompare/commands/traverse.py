"""Traverse a tree or a graph depth first and breadth first, showing the stack or queue."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from cpcompare.core.errors import InputError
from cpcompare.core.files import show
from cpcompare.core.parameters import parsed, whole_number
from cpcompare.core.wording import amount, printable

_MOST_WAITING = 12  # entries of a stack or queue that are spelled out
_WAYS = {  # the functions in handwritten/traversal.py
    "by_recursion": ("Depth first, recursive", "calls, newest last"),
    "by_stack": ("Depth first, by stack", "stack, top last"),
    "by_queue": ("Breadth first", "queue, front first"),
}


@dataclass(frozen=True)
class _Subject:
    names: Sequence[str]
    neighbours: Sequence[Sequence[int]]
    is_tree: bool
    title: str = ""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", nargs="?", metavar="TREE", help='a tree in brackets, such as "A(B(D,E),C(F,G))"')
    add("--graph", metavar="NAME", help="a graph by name, such as petersen, grid:3x3 or cycle:7")
    add("--input", metavar="FILE", help="a graph file (- is standard input)")
    add("--seed", metavar="S", default=0, help="for a random graph (default: 0)")
    add("--start", metavar="NAME", help="the vertex to start from (default: the first)")
    add("--max-steps", metavar="N", default=50, help="steps shown in each table (default: 50)")


def run(args: Namespace) -> int:
    from cpcompare.tracing.terminal import encodable

    most = parsed("max_steps", whole_number(0, 1_000_000), args.max_steps)
    subject = _subject(args)
    starts = _starts(subject, args.start)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + len(subject.names))  # Python calls use no C stack
    try:
        sections = [list(_traversal(subject, starts, way, most)) for way in _WAYS]
    finally:
        sys.setrecursionlimit(limit)
    sections.insert(0, _introduction(subject, starts[0], most))
    show(encodable("\n\n".join("\n".join(lines) for lines in sections) + "\n"))
    return 0


def _subject(args: Namespace) -> _Subject:
    from cpcompare.reporting.shapes import one_line

    if [args.tree, args.graph, args.input].count(None) != 2:
        raise InputError('give one of a tree such as "A(B,C)", --graph NAME and --input FILE')
    if args.tree is not None:
        from cpcompare.tracing.expression import parse_tree

        names, children = parse_tree(args.tree)
        return _Subject([one_line(name) for name in names], children, True)
    if args.graph is not None:
        from cpcompare.readers.named_graphs import named_graph

        graph = named_graph(args.graph, parsed("seed", whole_number(0, 2**63), args.seed))
    else:
        from cpcompare.readers.graphs import read_graph
        from cpcompare.readers.source import open_source

        graph = read_graph(open_source(args.input))
    if not graph.n:
        raise InputError(f"{graph.title} has no vertices to traverse")
    for warning in graph.warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)
    neighbours: list[list[int]] = [[] for _ in range(graph.n)]
    for a, b in graph.edges:  # they are sorted, so each list will be
        neighbours[a].append(b)
        neighbours[b].append(a)
    vertices = "1 vertex" if graph.n == 1 else f"{graph.n:,} vertices"
    title = f"{one_line(graph.title)}: {vertices}, {amount(len(graph.edges), 'edge')}"
    return _Subject([one_line(name) for name in graph.names], neighbours, False, title)


def _starts(subject: _Subject, name: str | None) -> list[int]:
    """In a graph, every other vertex follows, in case the first does not lead to it."""
    names = subject.names
    if name is not None and name not in names:
        known = ", ".join(names[:10]) + ", ..." * (len(names) > 10)
        raise InputError(f"--start: there is no vertex {name!r}; the names are {known}")
    first = 0 if name is None else names.index(name)
    return [first] if subject.is_tree else [first, *range(len(names))]


def _introduction(subject: _Subject, start: int, most: int) -> list[str]:
    """The tree, or each vertex's neighbours in the order in which they are tried."""
    from cpcompare.tracing.terminal import outline

    names, neighbours = subject.names, subject.neighbours
    if subject.is_tree:
        heading = [f"The subtree of {names[start]}:"] if start else []
        lines = outline(start, neighbours.__getitem__, names.__getitem__)
    else:
        heading = [subject.title]
        lines = (
            f"  {name}: {_listed(subject, near, from_end=False)}"
            for name, near in zip(names, neighbours, strict=True)
        )
    return [*heading, *islice(lines, most), *("…" for _ in islice(lines, 1))]


def _traversal(subject: _Subject, starts: list[int], way: str, most: int) -> Iterator[str]:
    from cpcompare.tracing.searches import handwritten
    from cpcompare.tracing.terminal import side_by_side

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
            listed = _listed(subject, waiting, from_end=way != "by_queue")
            rows.append((f"{len(rows):>4}", subject.names[vertex], listed))

    getattr(handwritten("traversal"), way)(subject.neighbours, starts, visit)
    yield f"{title}: {' | '.join(map(' '.join, components))}"
    if len(components) > 1:
        yield f"  The graph has {len(components):,} components: it starts again at each |."
    if most:
        yield from (f"  {line}" for line in side_by_side(list(zip(*rows, strict=True)), "  "))
        if (unshown := sum(map(len, components)) - most) > 0:
            yield f"  … and {unshown:,} more: raise --max-steps to see them"


def _listed(subject: _Subject, vertices: Sequence[int], from_end: bool) -> str:
    """Of a long list, only the end at which things happen."""
    shown = [
        subject.names[v]
        for v in islice(reversed(vertices) if from_end else vertices, _MOST_WAITING)
    ]
    if len(vertices) > len(shown):
        shown.append(f"({len(vertices) - len(shown):,} more)")
    return " ".join(reversed(shown) if from_end else shown) or "(empty)"
