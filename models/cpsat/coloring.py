"""Graph colouring for CP-SAT: one variable per vertex, whose value is its colour.

Run `python coloring.py 5` to colour the squares of a 5 x 5 board with the fewest colours, so that
no row, column or diagonal repeats one.
It needs `pip install ortools`.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import combinations, compress, pairwise

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

Edges = Sequence[tuple[int, int]]  # the vertices are 0 to n - 1
Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]  # the solver's parameters, by name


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


# Settings that turn off presolve, probing, linear relaxations and clause upkeep. Those pay on one
# hard question. On thousands of easy ones in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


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


def neighbours(n: int, edges: Edges) -> list[set[int]]:
    """The set of each vertex's neighbours."""
    near: list[set[int]] = [set() for _ in range(n)]
    for a, b in edges:
        near[a].add(b)
        near[b].add(a)
    return near


def palettes(n: int, edges: Edges, colors: int, minimize: bool) -> dict[int, range]:
    """The colours that each vertex may take, the vertices with the most neighbours first.

    When only the number of colours matters, renaming them changes nothing. So a *clique*, whose
    vertices are all neighbours, goes first and takes 0, 1, 2, ..., which shows that no fewer
    will do. And a vertex with d neighbours always finds one of the first d + 1 colours free.
    """
    near = neighbours(n, edges)
    busiest = sorted(range(n), key=lambda vertex: -len(near[vertex]))
    if not minimize:
        return dict.fromkeys(busiest, range(colors))
    allowed = {vertex: range(min(colors, len(near[vertex]) + 1)) for vertex in busiest}
    clique: list[int] = []
    for start in busiest[:50]:
        if start not in clique:
            clique = max(clique, _clique_around(start, near), key=len)
    fixed = {vertex: allowed.pop(vertex)[color : color + 1] for color, vertex in enumerate(clique)}
    return fixed | allowed


def _clique_around(start: int, near: Sequence[set[int]]) -> list[int]:
    """Grow a clique from `start`, trying first the vertices that share most of its neighbours."""
    clique = [start]
    for vertex in sorted(near[start], key=lambda other: -len(near[other] & near[start])):
        if near[vertex].issuperset(clique):
            clique.append(vertex)
    return clique


def impossible() -> tuple[CpModel, list[IntVar]]:
    """A model with no solution. An empty domain will not do: that makes a model invalid."""
    nothing = CpModel()
    never = nothing.new_bool_var("never")
    nothing.add(never > 1)
    return nothing, [never]


def _queen_graph(side: int) -> Edges:
    """Join every two squares of a board that share a row, a column or a diagonal."""
    edges = []
    for a, b in combinations(range(side * side), 2):
        down, across = b // side - a // side, abs(b % side - a % side)
        if down == 0 or across == 0 or down == across:
            edges.append((a, b))
    return edges


def main(side: int) -> None:
    """Solve the textbook model, and draw a colouring of the board with the fewest colours."""
    n = side * side
    graph, variables = model(n, _queen_graph(side), colors=n, minimize=True)
    solver = cp_model.CpSolver()
    status = solver.solve(graph)
    if status != cp_model.OPTIMAL:  # FEASIBLE means that a better solution may exist
        sys.exit(f"The search did not finish: its status is {solver.status_name(status)}")
    best = [solver.value(variable) for variable in variables]
    for row in range(side):
        print(*(f"{color:2}" for color in best[row * side : (row + 1) * side]))
    print(f"Fewest colours: {len(set(best))}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(5)
        case [number] if number.isdecimal() and 1 <= int(number) <= 10:
            main(int(number))
        case _:
            sys.exit("usage: python coloring.py [N], with the side of the board N from 1 to 10")
