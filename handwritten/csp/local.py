"""Min-conflicts: give every variable a value, then repair one that is in conflict, and repeat.

It can circle for ever among assignments that no single change improves, so it gives up at a
limit. That says nothing about whether a solution exists.
"""

from bisect import bisect_left, insort
from collections.abc import Iterator
from random import Random

from .network import Network, Solution, each
from .report import Counters


def step_limit(network: Network) -> int:
    """How many repairs are made before giving up."""
    return 10_000 + 10 * len(network.variables)


def min_conflicts(
    network: Network, seed: int, counters: Counters | None = None
) -> Iterator[Solution]:
    """Yield one solution, or nothing on giving up. The same seed gives the same run."""
    if not all(network.full):
        return
    random = Random(seed)
    assignment = _Assignment(network, random, counters)
    for x in range(len(network.variables)):
        assignment.place(x)
    for _ in range(step_limit(network)):
        if not assignment.conflicted:
            break
        if counters:
            counters.steps += 1
        assignment.place(random.choice(assignment.conflicted))
    if not assignment.conflicted:
        yield network.solution(assignment.values)


class _Assignment:
    """A value for each variable, and which variables are in conflict."""

    def __init__(self, network: Network, random: Random, counters: Counters | None) -> None:
        self.network, self.random, self.counters = network, random, counters
        self.values = [0] * len(network.variables)  # 0 until the variable is first placed
        self.conflicts = [0] * len(self.values)  # how many neighbours each clashes with
        self.conflicted: list[int] = []  # those with any, in ascending order

    def place(self, x: int) -> None:
        """Give x the value that clashes with the fewest neighbours. Chance breaks ties."""
        arcs, full, values = self.network.arcs, self.network.full[x], self.values
        ruled_out = {y: full & ~arcs[y][x][values[y]] for y in arcs[x] if values[y]}
        clashes = [0] * full.bit_length()
        for mask in ruled_out.values():
            for value in each(mask):
                clashes[value.bit_length() - 1] += 1
        if self.counters:
            self.counters.checks += len(clashes) * len(ruled_out)
        fewest = min(clashes)
        best = [i for i, count in enumerate(clashes) if count == fewest]
        old, values[x] = values[x], 1 << self.random.choice(best)
        for y, mask in ruled_out.items():
            if change := bool(mask & values[x]) - bool(mask & old):
                self._add_conflicts(x, change)
                self._add_conflicts(y, change)

    def _add_conflicts(self, x: int, change: int) -> None:
        if not self.conflicts[x]:
            insort(self.conflicted, x)
        self.conflicts[x] += change
        if not self.conflicts[x]:
            del self.conflicted[bisect_left(self.conflicted, x)]
