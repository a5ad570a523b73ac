"""Pack the most value into a knapsack, taking each item whole or not at all.

The items are ranked by value per unit of weight. A *prefix* says of the first few whether they
are taken (1) or left (0), and `room` is the capacity that they leave. No way of finishing the
prefix gains more than the *fractional* one, which takes the next items while they fit and then
a slice of the first that does not.

The three styles here search the same tree, in the same order, with the same bound.

Run `python knapsack.py 10 7:4 9:6 8:5` to pack a capacity of 10 from three items, each written
as value:weight.
"""

import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


class Ranking:
    """The items, most value per unit of weight first. In integers: rounding could cut the best."""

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
        self.prefix: list[int] = []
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


def main(values: Sequence[int], weights: Sequence[int], capacity: int) -> None:
    """Print the best packing, and count the nodes."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    *_, best = recursive(values, weights, capacity, visit)  # each beats the one before
    for value, weight in compress(zip(values, weights, strict=True), best):
        print(f"Take the item of value {value} and weight {weight}")
    print(f"Greatest value: {sum(compress(values, best))}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "20 18:6 25:9 11:4 30:12 7:3 13:7"
    if not re.fullmatch(r"\d{1,6}( \d{1,6}:\d{1,6}){1,99}", line):
        sys.exit("usage: python knapsack.py [CAPACITY VALUE:WEIGHT ...] (1-99 items, 1-6 digits)")
    numbers = [int(number) for number in re.split("[ :]", line)]
    main(values=numbers[1::2], weights=numbers[2::2], capacity=numbers[0])
