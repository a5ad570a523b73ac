"""Choose some of the numbers so that they add up to the target.

A solution has a *flag* for each position: 1 if that number is taken, 0 if not. The numbers are
decided from the largest in size to the smallest, so that a bad choice shows early. What is
*missing* is the target less the numbers taken. A choice is consistent if the undecided numbers
could still supply it: no less than all their negatives, no more than all their positives.

Reaching the target does not end a branch, since zeros or numbers that cancel may follow.
"""

from collections.abc import Iterator, Sequence

from .template import Solution, Tree, Visit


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
        super().__init__()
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
