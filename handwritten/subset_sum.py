"""Choose some of the numbers so that they add up to the target.

A solution has a *flag* for each position: 1 if that number is taken, 0 if not. The numbers are
decided from the largest in size to the smallest, so that a bad choice shows early. What is
*missing* is the target less the numbers taken. A choice is consistent if the undecided numbers
could still supply it: no less than all their negatives, no more than all their positives.

Reaching the target does not end a branch, since zeros or numbers that cancel may follow.

Run `python subset_sum.py 9 2 3 4 5` to list the ways to make 9 from 2, 3, 4 and 5.
"""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


def recursive(numbers: Sequence[int], target: int, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack by recursion: take each number, then leave it."""
    steps = _steps(numbers)
    flags = [0] * len(numbers)

    def decide(depth: int, missing: int) -> Iterator[Solution]:
        if visit:
            visit()
        if depth == len(steps):
            if missing == 0:
                yield tuple(flags)
            return
        position, number, least, most = steps[depth]
        for flag in (1, 0):
            if least <= missing - flag * number <= most:
                flags[position] = flag
                yield from decide(depth + 1, missing - flag * number)

    return decide(0, target)


def stack(numbers: Sequence[int], target: int, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    steps = _steps(numbers)
    flags = [0] * len(numbers)
    waiting = [(0, 0, target)]  # nodes to visit: depth, the flag that led there, missing
    while waiting:
        depth, flag, missing = waiting.pop()
        if visit:
            visit()
        if depth:
            flags[steps[depth - 1][0]] = flag
        if depth < len(steps):
            _, number, least, most = steps[depth]
            for flag in (0, 1):  # the last one in is the first one out
                if least <= missing - flag * number <= most:
                    waiting.append((depth + 1, flag, missing - flag * number))
        elif missing == 0:
            yield tuple(flags)


class SubsetSum(Tree):
    """The same search for the template."""

    def __init__(self, numbers: Sequence[int], target: int) -> None:
        self.prefix: list[int] = []
        self.steps = _steps(numbers)
        self.flags = [0] * len(numbers)
        self.missing = target

    def candidates(self) -> tuple[int, ...]:
        return (1, 0) if len(self.prefix) < len(self.steps) else ()

    def accepts(self, flag: int) -> bool:
        _, number, least, most = self.steps[len(self.prefix)]
        return least <= self.missing - flag * number <= most

    def choose(self, flag: int) -> None:
        position, number, _, _ = self.steps[len(self.prefix)]
        self.flags[position] = flag
        self.missing -= flag * number
        self.prefix.append(flag)

    def undo(self) -> None:
        flag = self.prefix.pop()
        self.missing += flag * self.steps[len(self.prefix)][1]

    def solution(self) -> Solution | None:
        complete = len(self.prefix) == len(self.steps) and self.missing == 0
        return tuple(self.flags) if complete else None

    def variable(self) -> int:
        depth = len(self.prefix)
        return self.steps[depth][0] if depth < len(self.steps) else depth


def _steps(numbers: Sequence[int]) -> list[tuple[int, int, int, int]]:
    """For each depth: a position, its number, and the least and most that later numbers add."""
    least = sum(number for number in numbers if number < 0)
    most = sum(number for number in numbers if number > 0)
    steps = []
    for position, number in sorted(enumerate(numbers), key=lambda item: -abs(item[1])):
        least -= min(number, 0)
        most -= max(number, 0)
        steps.append((position, number, least, most))
    return steps


def main(numbers: Sequence[int], target: int) -> None:
    """Print each way to make the target, and count the ways and the nodes."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    count = 0
    for flags in recursive(numbers, target, visit):
        count += 1
        print(" + ".join(map(str, compress(numbers, flags))) or "(no numbers)", "=", target)
    print(f"Solutions: {count:,}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    line = " ".join(sys.argv[1:]) or "30 3 5 6 8 11 13 16 19"
    if not re.fullmatch(r"-?\d{1,6}( -?\d{1,6}){1,99}", line):
        sys.exit("usage: python subset_sum.py [TARGET NUMBER ...] (1-99 integers of 1-6 digits)")
    wanted, *given = map(int, line.split())
    main(given, wanted)
