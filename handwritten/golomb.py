"""Find the shortest ruler with n marks on which no two pairs of marks are equally far apart.

A *prefix* lists the marks after 0, in ascending order. Two sets of distances are kept as bits:
`used` holds those between any two marks, and `back` those from the last mark to each mark, itself
included. A new mark, one *gap* further on, measures the distances `back << gap`.

The three styles here search the same tree, in the same order, with the same bound.

Run `python golomb.py 6` to find the shortest ruler with 6 marks.
"""

import sys
from collections.abc import Callable, Iterator
from math import inf

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


def _bound(last: int, used: int, missing: int) -> int:
    """A lower bound on the ruler's length: the missing gaps are at best the smallest unused."""
    used |= 1
    for _ in range(missing):
        smallest = ~used & (used + 1)  # the lowest bit that is 0
        used |= smallest
        last += smallest.bit_length() - 1
    return last


def _limits(n: int) -> list[int]:
    """For each number of marks missing, a position that the next one must stay below.

    The best ruler is no longer than the greedy one, which always takes the first mark that fits.
    """
    length, used, back = 0, 0, 1
    for _ in range(n - 1):
        while back & used or back & 1:
            back, length = back << 1, length + 1
        used, back = used | back, back | 1
    return [length + 1 - _bound(0, 0, missing - 1) for missing in range(n)]


def recursive(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Branch and bound by recursion, with the smallest unused distances as the bound."""
    limits = _limits(n)
    marks = [0]
    best = inf

    def extend(last: int, used: int, back: int) -> Iterator[Solution]:
        nonlocal best
        if visit:
            visit()
        missing = n - len(marks)
        if _bound(last, used, missing) >= best:
            return
        if not missing:
            best = last
            yield tuple(marks)
            return
        for mark in range(last + 1, limits[missing]):
            measured = back << (mark - last)
            if not measured & used:
                marks.append(mark)
                yield from extend(mark, used | measured, measured | 1)
                marks.pop()

    return extend(0, 0, 1)


def stack(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Branch and bound with an explicit stack and no recursion."""
    limits = _limits(n)
    best = inf
    marks: list[int] = []
    # The stack: for each node on the path, the children that it has left. It starts above the root.
    untried: list[Iterator[tuple[int, int, int]]] = [iter([(0, 0, 1)])]

    def children(last: int, used: int, back: int, limit: int) -> Iterator[tuple[int, int, int]]:
        for mark in range(last + 1, limit):
            measured = back << (mark - last)
            if not measured & used:
                yield mark, used | measured, measured | 1

    while untried:
        for last, used, back in untried[-1]:
            if visit:
                visit()
            missing = n - len(untried)
            if _bound(last, used, missing) >= best:
                continue
            if missing:
                marks.append(last)
                untried.append(children(last, used, back, limits[missing]))
                break
            best = last
            yield (*marks, last)
        else:
            untried.pop()
            del marks[-1:]


class Golomb(Tree):
    """The same search for the template: `best_first(Golomb(6))`."""

    def __init__(self, n: int) -> None:
        self.prefix: list[int] = []
        self.n = n
        self.limits = _limits(n)
        self.path = [(0, 0, 1)]  # last, used and back at each node from the root to here

    def candidates(self) -> range:
        return range(self.path[-1][0] + 1, self.limits[self.n - len(self.path)])

    def accepts(self, mark: int) -> bool:
        last, used, back = self.path[-1]
        return not (back << (mark - last)) & used

    def choose(self, mark: int) -> None:
        last, used, back = self.path[-1]
        measured = back << (mark - last)
        self.path.append((mark, used | measured, measured | 1))
        self.prefix.append(mark)

    def undo(self) -> None:
        self.path.pop()
        self.prefix.pop()

    def solution(self) -> Solution | None:
        return (0, *self.prefix) if len(self.path) == self.n else None

    def bound(self) -> int:
        last, used, _ = self.path[-1]
        return _bound(last, used, self.n - len(self.path))

    def variable(self) -> int:
        return len(self.path)


def main(n: int) -> None:
    """Print each ruler that beats the one before, and count the nodes."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    for marks in recursive(n, visit):
        print("Marks:", *marks)
    print(f"Shortest length: {marks[-1]}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(6)
        case [number] if number.isdecimal() and 1 <= int(number) <= 20:
            main(int(number))
        case _:
            sys.exit("usage: python golomb.py [N], with the number of marks N from 1 to 20")
