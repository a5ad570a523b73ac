"""Permutations of 0..n-1 that leave no item in its own place.

python compare.py --problem examples/derangements.py --n 4..8
"""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from cpcompare.handwritten.template import Tree

PARAMETERS = {"n": 6}


def check(solution: tuple[int, ...], n: int) -> str | None:
    """The rule that a solution breaks, or None."""
    if sorted(solution) != list(range(n)):
        return "it is not a permutation"
    for place, item in enumerate(solution):
        if item == place:
            return f"item {item} is in its own place"
    return None


def brute_force(n: int) -> Iterator[tuple[int, ...]]:
    """Try every permutation."""
    for order in permutations(range(n)):
        if all(item != place for place, item in enumerate(order)):
            yield order


class Search(Tree):
    """Fill the places in turn. `self.prefix` must hold the choices made so far."""

    def __init__(self, n: int) -> None:
        super().__init__()
        self.n = n

    def candidates(self) -> range:
        return range(self.n)

    def accepts(self, item: int) -> bool:
        return item != len(self.prefix) and item not in self.prefix

    def choose(self, item: int) -> None:
        self.prefix.append(item)

    def undo(self) -> None:
        self.prefix.pop()

    def solution(self) -> tuple[int, ...] | None:
        return tuple(self.prefix) if len(self.prefix) == self.n else None


def formula(n: int) -> int:
    """Count by d(n) = n d(n-1) + (-1)^n."""
    count = 1
    for size in range(1, n + 1):
        count = size * count + (1 if size % 2 == 0 else -1)
    return count


def cpsat(n: int) -> tuple[Any, list[Any]]:
    """A variable for each place."""
    from ortools.sat.python.cp_model import CpModel  # here, so the other rows run without it

    model = CpModel()
    items = [model.new_int_var(0, n - 1, f"place {place}") for place in range(n)]
    model.add_all_different(items)
    for place, item in enumerate(items):
        model.add(item != place)
    return model, items


SOLVERS = [brute_force, Search, formula, cpsat]
