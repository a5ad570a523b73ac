"""Graph colouring. A solution lists each vertex's colour, from 0."""

from collections.abc import Iterator

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import size
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Solution
from cpcompare.core.wording import amount
from cpcompare.problems.coloring.published import chromatic_number, colorings
from cpcompare.problems.coloring.solvers import SOLVERS
from cpcompare.problems.common import graphs
from cpcompare.problems.common.text import first_outside, one_line, wrapped

_DEFAULT_GRAPH = "petersen"
_DEFAULT_COLORS = 3  # to count the colourings of the default graph


def _instances(options: Options, mode: Mode) -> Iterator[Instance]:
    graph, naming = graphs.chosen_graph(options, _DEFAULT_GRAPH)
    colors, minimize = options["colors"], mode is Mode.BEST
    if colors is None and not minimize:
        if naming != {"graph": _DEFAULT_GRAPH} or options["graph"] is not None:
            raise InputError(f"--mode {mode} needs --colors K; --mode best finds the least K")
        colors = _DEFAULT_COLORS
    title = graph.title
    if colors is None:
        colors = graph.n
    else:
        naming["colors"] = colors
        title += f", {'at most ' if minimize else ''}{amount(colors, 'colour')}"
    yield Instance(
        title,
        naming,
        {"n": graph.n, "edges": graph.edges, "colors": colors, "minimize": minimize},
        view={"names": graph.names},
        published=chromatic_number(graph, colors) if minimize else colorings(graph, colors),
        warnings=graph.warnings,
        read_as=graph.read_as,
    )


def _check(solution: Solution, instance: Instance) -> str | None:
    n, colors, names = instance.args["n"], instance.args["colors"], instance.view["names"]
    if len(solution) != n:
        return f"it colours {len(solution)} vertices, not {n}"
    if (stray := first_outside(solution, range(colors))) is not None:
        palette = f"the colours are 0 to {colors - 1}" if colors else "there are no colours"
        return f"vertex {names[stray]} has colour {solution[stray]!r}, but {palette}"
    for a, b in instance.args["edges"]:
        if solution[a] == solution[b]:
            return f"vertices {names[a]} and {names[b]} are joined, yet share colour {solution[a]}"
    return None


def _classes(solution: Solution, instance: Instance) -> str:
    members: dict[int, list[str]] = {color: [] for color in sorted(solution)}
    for name, color in zip(instance.view["names"], solution, strict=True):
        members[color].append(name)
    lines = (wrapped(f"colour {color}:", names) for color, names in members.items())
    return "\n".join(lines) or "no vertices to colour"


PROBLEM = Problem(
    name="coloring",
    summary="Colour a graph's vertices so that neighbours differ, or find the fewest colours",
    parameters=(
        *graphs.graph_parameters(_DEFAULT_GRAPH),
        size(
            "number of colours (without it, find the fewest)", 0, graphs.MAX_VERTICES, name="colors"
        ),
    ),
    modes=(Mode.COUNT, Mode.FIRST, Mode.BEST),
    instances=_instances,
    check=_check,
    styles={"classes": _classes, "line": one_line},
    solvers=SOLVERS,
    objective=lambda solution, _: len(set(solution)),
    default_mode=lambda options: Mode.BEST if options.get("colors") is None else Mode.COUNT,
    aliases=("colouring",),
    in_memory=graphs.IN_MEMORY,
)
