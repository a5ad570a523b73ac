"""Arrange 1, 1, 2, 2, ..., n, n so that k numbers stand between the two copies of k.

The pairs are placed from n down to 1, since a wide pair has the fewest places to go. A *prefix*
lists the *start* of each pair placed: the pair k fills slots start and start + k + 1.

Of a sequence and its reversal we want the one that begins with the smaller end. Larger numbers
are placed first, so no pair may take the first slot while the last is empty.

Run `python langford.py 7` to print an arrangement of 7 pairs and count them all.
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
    """Backtrack by recursion, the widest pair first."""
    slots = [0] * (2 * n)  # 0 is empty

    def place(k: int) -> Iterator[Solution]:
        if visit:
            visit()
        if k == 0:
            yield tuple(slots)
            return
        for start in range(2 * n - k - 1):
            if not (slots[start] or slots[start + k + 1]) and (start or slots[-1]):
                slots[start] = slots[start + k + 1] = k
                yield from place(k - 1)
                slots[start] = slots[start + k + 1] = 0

    return place(n)


def stack(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    slots = [0] * (2 * n)
    prefix: list[int] = []  # the stack: a popped start says where its pair resumes
    resume = 0
    if visit:
        visit()
    while True:
        k = n - len(prefix)
        if k == 0:
            yield tuple(slots)
            resume = 2 * n
        for start in range(resume, 2 * n - k - 1):
            if not (slots[start] or slots[start + k + 1]) and (start or slots[-1]):
                slots[start] = slots[start + k + 1] = k
                prefix.append(start)
                resume = 0
                if visit:
                    visit()
                break
        else:  # this pair fits nowhere else: lift the one before
            if not prefix:
                return
            k, start = k + 1, prefix.pop()
            slots[start] = slots[start + k + 1] = 0
            resume = start + 1


class Langford(Tree):
    """The same search for the template."""

    def __init__(self, n: int) -> None:
        self.prefix: list[int] = []
        self.slots = [0] * (2 * n)
        self.k = n  # the pair to place next

    def candidates(self) -> range:
        return range(len(self.slots) - self.k - 1)

    def accepts(self, start: int) -> bool:
        slots = self.slots
        return not (slots[start] or slots[start + self.k + 1]) and (start > 0 or slots[-1] > 0)

    def choose(self, start: int) -> None:
        self.slots[start] = self.slots[start + self.k + 1] = self.k
        self.k -= 1
        self.prefix.append(start)

    def undo(self) -> None:
        start = self.prefix.pop()
        self.k += 1
        self.slots[start] = self.slots[start + self.k + 1] = 0

    def solution(self) -> Solution | None:
        return tuple(self.slots) if self.k == 0 else None


def main(n: int) -> None:
    """Print the first arrangement, and count the arrangements and the nodes."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    count = 0
    for solution in recursive(n, visit):
        count += 1
        if count == 1:
            print(*solution)
    print(f"Solutions: {count:,}")
    print(f"Nodes: {nodes:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(7)
        case [number] if number.isdecimal() and 1 <= int(number) <= 30:
            main(int(number))
        case _:
            sys.exit("usage: python langford.py [N], with the number of pairs N from 1 to 30")
