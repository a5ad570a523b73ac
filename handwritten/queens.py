"""Place n queens on an n x n board so that none attacks another.

Each row holds one queen, so a *prefix* lists the columns of the queens in the first rows, and
a solution is a prefix of length n. Squares on one *rising* diagonal (/) have the same
row + column; those on one *falling* diagonal have the same row - column.

The four styles here search the same tree, in the same order, with the same test.

Run `python queens.py 8` to draw a solution for 8 queens and count them all.
"""

import sys
from collections.abc import Callable, Iterator

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


def recursive(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack by recursion: choose, explore, undo."""
    prefix: list[int] = []
    taken = [False] * n
    rising = [False] * (2 * n)
    falling = [False] * (2 * n)  # a negative index counts from the end, which nothing else uses

    def extend(row: int) -> Iterator[Solution]:
        if visit:
            visit()
        if row == n:
            yield tuple(prefix)  # a copy: the list changes as soon as we return
            return
        for column in range(n):
            if not (taken[column] or rising[row + column] or falling[row - column]):
                taken[column] = rising[row + column] = falling[row - column] = True
                prefix.append(column)
                yield from extend(row + 1)
                prefix.pop()
                taken[column] = rising[row + column] = falling[row - column] = False

    return extend(0)


def callback(n: int, found: Callable[[Solution], object], visit: Visit = None) -> None:
    """Backtrack by the same recursion, but call `found(solution)` in place of yielding it.

    This is quicker than `recursive`, where every node makes a generator, and `yield from` hands
    a solution found at depth d up through d generators. Here a node is one ordinary call, and a
    solution goes straight to `found`. The price: only an exception can stop the search early.
    """
    prefix: list[int] = []
    taken = [False] * n
    rising = [False] * (2 * n)
    falling = [False] * (2 * n)

    def extend(row: int) -> None:
        if visit:
            visit()
        if row == n:
            found(tuple(prefix))
            return
        for column in range(n):
            if not (taken[column] or rising[row + column] or falling[row - column]):
                taken[column] = rising[row + column] = falling[row - column] = True
                prefix.append(column)
                extend(row + 1)
                prefix.pop()
                taken[column] = rising[row + column] = falling[row - column] = False

    extend(0)


def stack(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    prefix: list[int] = []  # the stack: a popped column says where its row resumes
    taken = [False] * n
    rising = [False] * (2 * n)
    falling = [False] * (2 * n)
    start = 0
    if visit:
        visit()
    while True:
        row = len(prefix)
        if row == n:
            yield tuple(prefix)
            start = n
        for column in range(start, n):
            if not (taken[column] or rising[row + column] or falling[row - column]):
                taken[column] = rising[row + column] = falling[row - column] = True
                prefix.append(column)
                start = 0
                if visit:
                    visit()
                break
        else:  # no column is left in this row: take back the queen above
            if not prefix:
                return
            row, column = row - 1, prefix.pop()
            taken[column] = rising[row + column] = falling[row - column] = False
            start = column + 1


class Queens(Tree):
    """The same search for the template: `depth_first(Queens(8))`."""

    def __init__(self, n: int) -> None:
        self.prefix: list[int] = []
        self.n = n
        self.taken = [False] * n
        self.rising = [False] * (2 * n)
        self.falling = [False] * (2 * n)

    def candidates(self) -> range:
        return range(self.n)

    def accepts(self, column: int) -> bool:
        row = len(self.prefix)
        return not (self.taken[column] or self.rising[row + column] or self.falling[row - column])

    def choose(self, column: int) -> None:
        row = len(self.prefix)
        self.taken[column] = self.rising[row + column] = self.falling[row - column] = True
        self.prefix.append(column)

    def undo(self) -> None:
        column = self.prefix.pop()
        row = len(self.prefix)
        self.taken[column] = self.rising[row + column] = self.falling[row - column] = False

    def solution(self) -> Solution | None:
        return tuple(self.prefix) if len(self.prefix) == self.n else None


def main(n: int) -> None:
    """Draw the first solution, and count the solutions and the nodes."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    count = 0
    for solution in recursive(n, visit):
        count += 1
        if count == 1:
            for column in solution:
                print(" ".join("Q" if square == column else "." for square in range(n)))
    print(f"Solutions: {count:,}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(8)
        case [number] if number.isdecimal() and 1 <= int(number) <= 30:
            main(int(number))
        case _:
            sys.exit("usage: python queens.py [N], with the number of queens N from 1 to 30")
