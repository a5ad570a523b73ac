"""Golomb rulers for CP-SAT: one variable per mark, whose value is its position."""

from itertools import combinations, pairwise

from ortools.sat.python.cp_model import CpModel, IntVar

from ._common import BARE, Settings


def model(n: int) -> tuple[CpModel, list[IntVar]]:
    """The textbook model: ascending marks whose distances all differ."""
    ruler = CpModel()
    marks = [ruler.new_int_var(0, n * n if mark else 0, f"mark {mark}") for mark in range(n)]
    for left, right in pairwise(marks):
        ruler.add(left < right)
    distances = []
    for left, right in combinations(marks, 2):
        distances.append(ruler.new_int_var(1, n * n, f"{left} to {right}"))
        ruler.add(distances[-1] == right - left)
    ruler.add_all_different(distances)
    if n > 2:  # of a ruler and its mirror image, keep the one that starts with the smaller gap
        ruler.add(distances[0] < distances[-1])
    ruler.minimize(marks[-1])
    return ruler, marks


def tuned(n: int) -> tuple[CpModel, list[IntVar], Settings]:
    """The same model with no linear relaxation, presolve or probing.

    A relaxation of all-different bounds the length too weakly to cut much, and solving it at each
    node is most of the cost.
    """
    return *model(n), BARE
