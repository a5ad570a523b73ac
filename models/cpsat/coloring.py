"""Graph colouring for CP-SAT: one variable per vertex, whose value is its colour."""

from itertools import compress, pairwise

from ortools.sat.python.cp_model import CpModel, IntVar

from .._graphs import Edges, palettes
from ._common import BARE, Decode, Settings, Solution, impossible


def model(n: int, edges: Edges, colors: int, minimize: bool) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: the ends of each edge differ; to optimise, a clique is fixed."""
    allowed = palettes(n, edges, colors, minimize)
    if not all(allowed.values()):
        graph, never = impossible()
        if minimize:
            graph.minimize(never[0])
        return graph, never
    graph = CpModel()
    color = [graph.new_int_var(allowed[v][0], allowed[v][-1], f"vertex {v}") for v in range(n)]
    for a, b in edges:
        graph.add(color[a] != color[b])
    if minimize:
        used = graph.new_constant(0)
        for vertex in allowed:  # colours come into use in turn, so none is skipped
            graph.add(color[vertex] <= used)
            before, used = used, graph.new_int_var(1, colors, f"colours up to vertex {vertex}")
            graph.add_max_equality(used, [before, color[vertex] + 1])
        graph.minimize(used)
    return graph, color


def tuned(
    n: int, edges: Edges, colors: int, minimize: bool
) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """A Boolean for each vertex and colour, with no presolve or linear relaxation.

    Edges become plain clauses, which the solver propagates and learns from directly. A linear
    relaxation is no help: half of each of two colours satisfies every edge.
    """
    allowed = palettes(n, edges, colors, minimize)
    graph = CpModel()
    has = [{color: graph.new_bool_var("") for color in allowed[vertex]} for vertex in range(n)]
    for choices in has:
        graph.add_exactly_one(choices.values())
    for a, b in edges:
        for color in has[a].keys() & has[b].keys():
            graph.add_at_most_one(has[a][color], has[b][color])
    flags = [flag for choices in has for flag in choices.values()]
    meanings = [color for choices in has for color in choices]
    if minimize:
        needed = [graph.new_bool_var("") for _ in range(max(meanings, default=0) + 1)]
        for color, is_needed in enumerate(needed):
            takers = [choices[color] for choices in has if color in choices]
            graph.add_bool_or(takers).only_enforce_if(is_needed)
            graph.add_bool_and(~flag for flag in takers).only_enforce_if(~is_needed)
        for lower, higher in pairwise(needed):  # no colour is skipped
            graph.add_implication(higher, lower)
        graph.minimize(sum(needed))

    def paint(values: Solution) -> Solution:
        return tuple(compress(meanings, values))

    return graph, flags, paint, BARE
