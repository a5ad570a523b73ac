"""What the problems on graphs share: where the graph comes from, and which known graph it is."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import share, size
from cpcompare.core.problem import Parameter
from cpcompare.core.values import Options
from cpcompare.readers.options import file_parameters

if TYPE_CHECKING:
    from cpcompare.readers.edges import Graph

MAX_VERTICES = 10_000  # the searches keep n sets of n bits
IN_MEMORY = {"graph": None, "edges": None, "matrix": "matrix"}


def graph_parameters(default: str) -> tuple[Parameter, ...]:
    """Make the parameters that choose a graph: by name, at random, or from a file."""
    kinds = "petersen, complete:6, cycle:7, grid:4x4, cube:3 or random:20,0.3"
    return (
        Parameter("graph", f"a graph by name: {kinds} ({default} if there is no file)", str.strip),
        size("a random graph's vertices", 1, 5000),
        share("density", "the chance of each of its edges", also=("p",)),
        *file_parameters("a graph file, such as DIMACS or edges", "cpcompare.readers.graphs"),
    )


def chosen_graph(options: Options, default: str) -> "tuple[Graph, dict[str, Any]]":
    """The user's graph, and the options that name it."""
    from cpcompare.readers.named_graphs import named_graph

    spec, source = options["graph"], options["input"]
    naming: dict[str, Any] = {}
    if options["n"] is not None or options["density"] is not None:
        naming = {name: options[name] for name in ("n", "density", "seed")}
        if None in naming.values() or spec is not None or source is not None:
            raise InputError(
                "a random graph takes both --n and --density, and no --graph or --input"
            )
        graph = named_graph(f"random:{naming['n']},{naming['density']!r}", naming["seed"])
        graph = replace(graph, title="n={n}, density={density:.12g}, seed {seed}".format(**naming))
    elif source is None:
        naming["graph"] = spec = default if spec is None else spec
        if spec.lower().startswith("random"):
            naming["seed"] = options["seed"]
        graph = named_graph(spec, options["seed"])
    elif spec is None:
        from cpcompare.readers.graphs import read_graph

        graph = read_graph(source, options["input_format"])
    else:
        raise InputError("give --graph for a named graph or --input for a file, not both")
    if graph.n > MAX_VERTICES:
        raise InputError(f"{graph.title} has {graph.n:,} vertices: the limit is {MAX_VERTICES:,}")
    return graph, naming


def is_complete(graph: "Graph") -> bool:
    return len(graph.edges) == graph.n * (graph.n - 1) // 2


def is_ring(graph: "Graph") -> bool:
    """Whether the graph is one cycle, numbered in order."""
    n = graph.n
    return n >= 3 and len(graph.edges) == n and all(b - a in (1, n - 1) for a, b in graph.edges)


def is_petersen(graph: "Graph") -> bool:
    """Whether it is the one cubic graph of 10 vertices that has every pair within two steps."""
    if (graph.n, len(graph.edges)) != (10, 15):
        return False
    near = [{end for edge in graph.edges if vertex in edge for end in edge} for vertex in range(10)]
    return all(len(group) == 4 and all(group & other for other in near) for group in near)
