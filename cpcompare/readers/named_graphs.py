"""Graphs given by name, such as `petersen` or `grid:4x4`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from cpcompare.core.errors import InputError, unknown
from cpcompare.readers.edges import MAX_EDGES, MAX_VERTICES, Graph
from cpcompare.readers.sheet import quote

MAX_RANDOM_VERTICES = 5000  # every pair is drawn


@dataclass(frozen=True)
class _Family:
    generator: str  # in networkx
    example: str = ""  # of its arguments
    size: Callable[..., tuple[float, float]] = lambda: (0, 0)  # vertices and edges
    least: int = 1


_FAMILIES = {
    "petersen": _Family("petersen_graph"),
    "complete": _Family("complete_graph", "6", lambda n: (n, n * (n - 1) // 2)),
    "cycle": _Family("cycle_graph", "7", lambda n: (n, n), least=3),
    "grid": _Family("grid_2d_graph", "4x4", lambda a, b: (a * b, 2 * a * b)),
    "cube": _Family("hypercube_graph", "3", lambda d: (2 ** min(d, 64), 0)),
    "random": _Family("gnp_random_graph", "20,0.3", lambda n, p: (n, p * n * (n - 1) / 2)),
    "path": _Family("path_graph", "5", lambda n: (n, n)),
    "star": _Family("star_graph", "5", lambda n: (n + 1, n)),
    "wheel": _Family("wheel_graph", "6", lambda n: (n, 2 * n), least=4),
    "empty": _Family("empty_graph", "4", lambda n: (n, 0)),
    "bipartite": _Family("complete_bipartite_graph", "3x3", lambda a, b: (a + b, a * b)),
    "mycielski": _Family("mycielski_graph", "4", lambda k: (k, 3 ** min(k, 64) * 7 // 18)),
    "tetrahedron": _Family("tetrahedral_graph"),
    "octahedron": _Family("octahedral_graph"),
    "dodecahedron": _Family("dodecahedral_graph"),
    "icosahedron": _Family("icosahedral_graph"),
    "chvatal": _Family("chvatal_graph"),
    "heawood": _Family("heawood_graph"),
    "tutte": _Family("tutte_graph"),
}


def named_graph(spec: str, seed: int) -> Graph:
    """Build the graph that `spec` names. Only `random` uses the seed."""
    name, _, rest = (part.strip() for part in spec.lower().partition(":"))
    name = {"hypercube": "cube"}.get(name, name)
    if name not in _FAMILIES:
        if re.search(r"[/\\]|\.[a-z]+$", spec):
            raise InputError(f"{quote(spec)} is not the name of a graph: give a file with --input")
        examples = {key: f"{key}:{family.example}".rstrip(":") for key, family in _FAMILIES.items()}
        if close := get_close_matches(name[:40], examples, n=1):
            raise InputError(f"unknown graph {name[:40]!r}: did you mean {examples[close[0]]!r}?")
        raise unknown("graph", name[:40], examples.values())
    family = _FAMILIES[name]
    arguments = _arguments(name, rest)
    vertices, edges = family.size(*arguments)
    most = MAX_RANDOM_VERTICES if name == "random" else MAX_VERTICES
    if vertices > most or edges > MAX_EDGES:
        raise InputError(
            f"{quote(spec)} is too large: the limits are {most:,} vertices and {MAX_EDGES:,} edges"
        )

    import networkx

    generate = getattr(networkx, family.generator)
    graph = generate(*arguments, seed) if name == "random" else generate(*arguments)
    nodes = sorted(graph)
    index = {node: i for i, node in enumerate(nodes)}
    ends = ((index[u], index[v]) for u, v in graph.edges)
    pairs = sorted((min(pair), max(pair)) for pair in ends)
    title = f"{name}:{''.join(rest.split())}".rstrip(":")
    return Graph(title, len(nodes), tuple(pairs), tuple(_name(name, node) for node in nodes))


def _arguments(name: str, text: str) -> list[float]:
    family = _FAMILIES[name]
    words = re.split(r"[x\u00d7,:]", text) if text else []
    forms = [
        r"\d*\.?\d+(e-\d{1,2})?" if "." in word else r"\d+"
        for word in re.findall(r"[\d.]+", family.example)
    ]
    if len(words) != len(forms) or not all(
        len(word) < 40 and re.fullmatch(form, word.strip(), re.ASCII)
        for form, word in zip(forms, words, strict=True)
    ):
        usage = f"is written like {name}:{family.example}" if forms else "takes no size"
        raise InputError(f"the graph {name} {usage}, not {quote(f'{name}:{text}'.rstrip(':'))}")
    sizes: list[float] = [int(word) for word in words[: 1 if name == "random" else None]]
    if any(size < family.least for size in sizes):
        raise InputError(f"the size of the graph {name} must be at least {family.least}")
    if name == "random":
        if float(words[1]) > 1:
            raise InputError(f"the probability of an edge must be from 0 to 1, not {words[1]}")
        sizes.append(float(words[1]))
    return sizes


def _name(family: str, node: Any) -> str:
    """Name a vertex as networkx numbers it, but a cube's corner by its bits."""
    if isinstance(node, tuple):
        return ("" if family == "cube" else ",").join(map(str, node))
    return str(node)
