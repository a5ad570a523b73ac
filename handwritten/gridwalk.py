"""Walk n steps on an endless grid, and never stand on one square twice.

`moves` holds the directions allowed, in the order of the compass "ENSW". A *prefix* lists the
first steps, each as its place in that compass, and a solution is a prefix of length n.

A square (x, y) is kept as the one number x + y * (2n + 1). No walk strays further than n from
its start, so no two squares share a number, and a step is an addition.

Run `python gridwalk.py 6 ENW` to show a walk of 6 steps east, north or west, and count them all.
"""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import islice

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


def _shifts(n: int, moves: str) -> dict[int, int]:
    """What each allowed step adds to a square's number."""
    width = 2 * n + 1
    compass = zip("ENSW", (1, width, -width, -1), strict=True)
    return {step: shift for step, (letter, shift) in enumerate(compass) if letter in moves}


def recursive(n: int, moves: str = "ENW", visit: Visit = None) -> Iterator[Solution]:
    """Backtrack by recursion: step, explore, step back."""
    steps = list(_shifts(n, moves).items())
    prefix: list[int] = []
    visited = {0}

    def extend(here: int) -> Iterator[Solution]:
        if visit:
            visit()
        if len(prefix) == n:
            yield tuple(prefix)
            return
        for step, shift in steps:
            if (there := here + shift) not in visited:
                visited.add(there)
                prefix.append(step)
                yield from extend(there)
                prefix.pop()
                visited.remove(there)

    return extend(0)


def callback(n: int, moves: str, found: Callable[[Solution], object], visit: Visit = None) -> None:
    """Backtrack by the same recursion, but call `found(solution)` in place of yielding it.

    This is quicker than `recursive`, where every node makes a generator, and `yield from` hands
    a solution found at depth d up through d generators. That costs much here, since a node does
    little else and, with three or four directions, most nodes are solutions.
    """
    steps = list(_shifts(n, moves).items())
    prefix: list[int] = []
    visited = {0}

    def extend(here: int) -> None:
        if visit:
            visit()
        if len(prefix) == n:
            found(tuple(prefix))
            return
        for step, shift in steps:
            if (there := here + shift) not in visited:
                visited.add(there)
                prefix.append(step)
                extend(there)
                prefix.pop()
                visited.remove(there)

    extend(0)


def stack(n: int, moves: str = "ENW", visit: Visit = None) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    shifts = _shifts(n, moves)
    steps = list(shifts.items())
    prefix: list[int] = []
    visited = {here := 0}
    untried = [iter(steps)]  # the stack: the steps left to try from each square of the walk
    if visit:
        visit()
    while True:
        if len(prefix) == n:
            yield tuple(prefix)
            untried[-1] = iter(())
        for step, shift in untried[-1]:
            if (there := here + shift) not in visited:
                visited.add(here := there)
                prefix.append(step)
                untried.append(iter(steps))
                if visit:
                    visit()
                break
        else:  # no step is left from this square: go back one
            if not prefix:
                return
            untried.pop()
            visited.remove(here)
            here -= shifts[prefix.pop()]


class Walk(Tree):
    """The same search for the template: `depth_first(Walk(5))`."""

    def __init__(self, n: int, moves: str = "ENW") -> None:
        self.prefix: list[int] = []
        self.n = n
        self.shifts = _shifts(n, moves)
        self.here = 0
        self.visited = {0}

    def candidates(self) -> dict[int, int]:
        return self.shifts

    def accepts(self, step: int) -> bool:
        return self.here + self.shifts[step] not in self.visited

    def choose(self, step: int) -> None:
        self.here += self.shifts[step]
        self.visited.add(self.here)
        self.prefix.append(step)

    def undo(self) -> None:
        self.visited.remove(self.here)
        self.here -= self.shifts[self.prefix.pop()]

    def solution(self) -> Solution | None:
        return tuple(self.prefix) if len(self.prefix) == self.n else None


def _draw(walk: Solution) -> None:
    """Print the squares of a walk, numbered from 0, with north at the top."""
    squares = [(0, 0)]
    for step in walk:
        x, y = squares[-1]
        squares.append([(x + 1, y), (x, y + 1), (x, y - 1), (x - 1, y)][step])
    labels = {square: f"{time:2}" for time, square in enumerate(squares)}
    xs, ys = zip(*squares, strict=True)
    for y in range(max(ys), min(ys) - 1, -1):
        print(*(labels.get((x, y), " .") for x in range(min(xs), max(xs) + 1)))


def main(n: int, moves: str) -> None:
    """Count the walks and the nodes, and draw one walk."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    count = sum(1 for _ in recursive(n, moves, visit))
    _draw(next(islice(recursive(n, moves), count * 2 // 5, None)))  # the first is a straight line
    print(f"Solutions: {count:,}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    given = re.fullmatch(r"(\d\d?)(?: ([ENSW]+))?", " ".join(sys.argv[1:]) or "6")
    if not given:
        sys.exit("usage: python gridwalk.py [N [MOVES]], with N under 100 and MOVES some of ENSW")
    main(int(given[1]), "".join(sorted(set(given[2] or "ENW"))))
