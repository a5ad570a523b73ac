"""The travelling salesman for CP-SAT: one Boolean per arc, true if the tour uses it."""

from collections.abc import Sequence
from itertools import compress, permutations

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ._common import Decode, Settings, Solution


def model(
    distances: Sequence[Sequence[int]],
) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """The textbook model: a circuit constraint, with its cuts in the linear relaxation."""
    n = len(distances)
    arcs = list(permutations(range(n), 2)) or [(0, 0)]  # add_circuit raises if it gets no arc
    lengths = [distances[a][b] for a, b in arcs]
    if sum(map(abs, lengths)) >= 2**60:
        raise NotImplementedError("CP-SAT needs the sum of all distances to stay below 2^60")
    tours = CpModel()
    used = [tours.new_bool_var(f"{a} to {b}") for a, b in arcs]
    tours.add_circuit([(a, b, arc) for (a, b), arc in zip(arcs, used, strict=True)])
    tours.minimize(LinearExpr.weighted_sum(used, lengths))

    def follow(flags: Solution) -> Solution:
        successor = dict(compress(arcs, flags))
        tour = [0]
        while len(tour) < n:
            tour.append(successor[tour[-1]])
        return tuple(tour)

    # Below level 2, a single worker leaves the circuit out of its linear relaxation and proves
    # little. The gap is measured in floats, which past 2^53 would take a small one for none.
    return tours, used, follow, {"linearization_level": 2, "absolute_gap_limit": 0}
