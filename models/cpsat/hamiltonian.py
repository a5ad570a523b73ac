"""Hamiltonian cycles for CP-SAT: one Boolean per *arc*, an edge taken in one direction."""

from itertools import compress

from ortools.sat.python.cp_model import CpModel, IntVar

from .._graphs import Edges
from ._common import BARE, Decode, Settings, Solution, impossible


def model(n: int, edges: Edges) -> tuple[CpModel, list[IntVar], Decode]:
    """The textbook model: a circuit constraint, and one of its two directions."""
    if n < 3:
        return *impossible(), tuple
    cycle = CpModel()
    arcs = [*edges, *((b, a) for a, b in edges)]
    used = {arc: cycle.new_bool_var(f"{arc[0]} to {arc[1]}") for arc in arcs}
    # The constraint ignores a vertex with no arcs, so each one gets a loop that is never used.
    loops = [(vertex, vertex, False) for vertex in range(n)]
    cycle.add_circuit([*((a, b, used[a, b]) for a, b in arcs), *loops])
    around = [b for a, b in arcs if a == 0]
    cycle.add(sum(b * used[0, b] for b in around) < sum(b * used[b, 0] for b in around))

    def walk(flags: Solution) -> Solution:
        after, vertex = dict(compress(arcs, flags)), 0
        return 0, *(vertex := after[vertex] for _ in range(n - 1))

    return cycle, list(used.values()), walk


def tuned(n: int, edges: Edges) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """The same circuit, with no presolve, probing or linear relaxation.

    With no distances to minimise, these prune little that the circuit constraint would not. A
    fixed search order counts faster still, but can take far longer to find a first cycle.
    """
    return *model(n, edges), BARE
