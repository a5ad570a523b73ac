"""Find the shortest ruler with n marks on which no two pairs of marks are equally far apart.

A *prefix* lists the marks after 0, in ascending order. Two sets of distances are kept as bits:
`used` holds those between any two marks, and `back` those from the last mark to each mark, itself
included. A new mark, one *gap* further on, measures the distances `back << gap`.

The three styles here search the same tree, in the same order, with the same bound.
"""

from collections.abc import Iterator
from math import inf

from .template import Solution, Tree, Visit


def _bound(last: int, used: int, missing: int) -> int:
    """The gaps still missing all differ, so at best they are the smallest unused distances."""
    used |= 1
    for _ in range(missing):
        smallest = ~used & (used + 1)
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
        super().__init__()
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
