"""Pack the most value into a knapsack, taking each item whole or not at all.

The items are ranked by value per unit of weight. A *prefix* says of the first few whether they
are taken (1) or left (0), and `room` is the capacity that they leave. No way of finishing the
prefix gains more than the *fractional* one, which takes the next items while they fit and then
a slice of the first that does not.

The three styles here search the same tree, in the same order, with the same bound.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from .template import Solution, Tree, Visit


class Ranking:
    """The items, densest first. All is exact: a rounding error could cut the optimum."""

    def __init__(self, values: Sequence[int], weights: Sequence[int]) -> None:
        scale = max(weights, default=0) ** 2  # two densities that differ do so by 1 / scale or more
        self.order = sorted(
            range(len(values)),
            key=lambda item: (weights[item] > 0, -values[item] * scale // (weights[item] or 1)),
        )
        self.values = [values[item] for item in self.order]
        self.weights = [weights[item] for item in self.order]
        self.value_before = [0, *accumulate(self.values)]
        self.weight_before = [0, *accumulate(self.weights)]

    def fractional(self, rank: int, room: int) -> int:
        """The most that the items from `rank` on could add if they could be sliced."""
        limit = self.weight_before[rank] + room
        sliced = bisect_right(self.weight_before, limit) - 1
        gain = self.value_before[sliced] - self.value_before[rank]
        if sliced == len(self.order):
            return gain
        left = limit - self.weight_before[sliced]
        return gain + self.values[sliced] * left // self.weights[sliced]

    def solution(self, prefix: Sequence[int]) -> Solution:
        """Put a whole prefix back into the items' own order."""
        return tuple(taken for _, taken in sorted(zip(self.order, prefix, strict=True)))


def recursive(
    values: Sequence[int], weights: Sequence[int], capacity: int, visit: Visit = None
) -> Iterator[Solution]:
    """Branch and bound by recursion, with the fractional bound."""
    items = Ranking(values, weights)
    prefix: list[int] = []
    best = -1

    def extend(rank: int, value: int, room: int) -> Iterator[Solution]:
        nonlocal best
        if visit:
            visit()
        if value + items.fractional(rank, room) <= best:
            return
        if rank == len(values):
            best = value
            yield items.solution(prefix)
            return
        if items.weights[rank] <= room:
            prefix.append(1)
            yield from extend(rank + 1, value + items.values[rank], room - items.weights[rank])
            prefix.pop()
        prefix.append(0)
        yield from extend(rank + 1, value, room)
        prefix.pop()

    return extend(0, 0, capacity)


def stack(
    values: Sequence[int], weights: Sequence[int], capacity: int, visit: Visit = None
) -> Iterator[Solution]:
    """Branch and bound with an explicit stack and no recursion."""
    items = Ranking(values, weights)
    prefix: list[int] = []  # the stack: a popped 1 has a sibling left to try, a popped 0 has none
    best, value, room = -1, 0, capacity
    while True:
        if visit:
            visit()
        rank = len(prefix)
        if value + items.fractional(rank, room) > best:
            if rank < len(values):
                if items.weights[rank] <= room:
                    value, room = value + items.values[rank], room - items.weights[rank]
                    prefix.append(1)
                else:
                    prefix.append(0)
                continue
            best = value
            yield items.solution(prefix)

        while prefix and not prefix[-1]:  # back up to the last item taken, and leave it instead
            prefix.pop()
        if not prefix:
            return
        rank = len(prefix) - 1
        value, room = value - items.values[rank], room + items.weights[rank]
        prefix[rank] = 0


class Knapsack(Tree):
    """The same search for the template, which minimises: the cost is minus the value."""

    def __init__(self, values: Sequence[int], weights: Sequence[int], capacity: int) -> None:
        super().__init__()
        self.items = Ranking(values, weights)
        self.value = 0
        self.room = capacity

    def candidates(self) -> tuple[int, int]:
        return 1, 0

    def accepts(self, taken: int) -> bool:
        return not taken or self.items.weights[len(self.prefix)] <= self.room

    def choose(self, taken: int) -> None:
        if taken:
            self.value += self.items.values[len(self.prefix)]
            self.room -= self.items.weights[len(self.prefix)]
        self.prefix.append(taken)

    def undo(self) -> None:
        if self.prefix.pop():
            self.value -= self.items.values[len(self.prefix)]
            self.room += self.items.weights[len(self.prefix)]

    def solution(self) -> Solution | None:
        whole = len(self.prefix) == len(self.items.order)
        return self.items.solution(self.prefix) if whole else None

    def bound(self) -> int:
        return -(self.value + self.items.fractional(len(self.prefix), self.room))

    def variable(self) -> int:
        return self.items.order[len(self.prefix)]
