"""One search for every problem: depth first, breadth first or best first.

A problem describes its state-space *tree*. A *prefix* is the list of choices that leads from
the root to a *node*. The tree stands at one node at a time, and moves by `choose` and `undo`.

A tree with a `bound` is searched by branch and bound: a node is *cut* when its bound cannot
beat the best solution so far. Each solution yielded is then better than the one before, and the
last is optimal.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from enum import Enum
from functools import partial
from heapq import heappop, heappush
from itertools import islice
from math import inf

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


class Tree(ABC):
    """A problem as the template sees it."""

    def __init__(self) -> None:
        self.prefix: list[int] = []

    @abstractmethod
    def candidates(self) -> Iterable[int]:
        """The choices to try at this node, in order."""

    @abstractmethod
    def accepts(self, choice: int) -> bool:
        """Whether a candidate is consistent with the prefix."""

    @abstractmethod
    def choose(self, choice: int) -> None:
        """Move down to a child: append the choice to the prefix."""

    @abstractmethod
    def undo(self) -> None:
        """Move back up to the parent."""

    @abstractmethod
    def solution(self) -> Solution | None:
        """The solution at this node, if it is one. Such a node has no children."""

    def bound(self) -> float | None:
        """A cost that no solution below this node is under, and a solution's own cost.

        None means that every solution is wanted. To maximise, negate.
        """
        return None

    def variable(self) -> int:
        """Which variable the next choice gives a value to. Only pictures ask."""
        return len(self.prefix)

    def move_to(self, prefix: Sequence[int]) -> None:
        """Go to another node, by way of the deepest ancestor that the two share."""
        shared = 0
        for mine, theirs in zip(self.prefix, prefix, strict=False):
            if mine != theirs:
                break
            shared += 1
        while len(self.prefix) > shared:
            self.undo()
        for choice in prefix[shared:]:
            self.choose(choice)


class Event(Enum):
    """What a search tells its watcher, while the tree stands at the node concerned."""

    NODE = "the node is generated"
    EXPAND = "its candidates are about to be tried"
    REJECT = "one of its candidates is inconsistent"  # the only event that comes with a choice
    CUT = "its bound cannot beat the best so far"
    ANSWER = "it is a solution"
    DIVE = "it is the solution that breadth-first branch and bound starts from"


Watch = Callable[[Event, int | None], object] | None


def depth_first(tree: Tree, watch: Watch = None) -> Iterator[Solution]:
    """Backtrack: search below the node where the tree stands, always from the newest node."""
    best = inf
    untried: list[Iterator[int]] = []  # the candidates left at each node on the path
    while True:
        if watch:
            watch(Event.NODE, None)
        bound = tree.bound()
        if bound is not None and bound >= best:
            if watch:
                watch(Event.CUT, None)
            untried.append(iter(()))
        elif (solution := tree.solution()) is not None:
            if watch:
                watch(Event.ANSWER, None)
            best = inf if bound is None else bound
            yield solution
            untried.append(iter(()))
        else:
            if watch:
                watch(Event.EXPAND, None)
            untried.append(iter(tree.candidates()))

        while not _descend(tree, untried[-1], watch):
            untried.pop()
            if not untried:
                return
            tree.undo()


def breadth_first(tree: Tree, watch: Watch = None) -> Iterator[Solution]:
    """Always expand the oldest live node. A whole level waits in the queue, hence the memory.

    This order meets solutions only at the end, too late to cut anything by them. So branch and
    bound first dives to one solution, whose cost is a *ceiling* on the bounds worth keeping.
    """
    ceiling = inf
    if tree.bound() is not None:
        start = tuple(tree.prefix)
        for solution in islice(depth_first(tree), 1):
            if watch:
                watch(Event.DIVE, None)
            ceiling = tree.bound() or 0
            yield solution
        tree.move_to(start)
    queue: deque[_Live] = deque()
    yield from _by_frontier(tree, queue, queue.append, queue.popleft, watch, ceiling)


def best_first(tree: Tree, watch: Watch = None) -> Iterator[Solution]:
    """Always expand the live node with the least bound, and of those the deepest."""
    heap: list[_Live] = []
    return _by_frontier(tree, heap, partial(heappush, heap), partial(heappop, heap), watch)


_Live = tuple[float, int, tuple[int, ...]]  # bound, minus the depth, prefix


def _by_frontier(
    tree: Tree,
    frontier: Sized,
    put: Callable[[_Live], None],
    take: Callable[[], _Live],
    watch: Watch,
    ceiling: float = inf,
) -> Iterator[Solution]:
    """Generate all of a node's children at once. They are *live* until their own turn comes."""
    best = inf

    def generate() -> Iterator[Solution]:
        nonlocal best
        if watch:
            watch(Event.NODE, None)
        bound = tree.bound()
        if bound is not None and (bound >= best or bound > ceiling):
            if watch:
                watch(Event.CUT, None)
        elif (solution := tree.solution()) is not None:
            if watch:
                watch(Event.ANSWER, None)
            best = inf if bound is None else bound
            if bound != ceiling:  # or it is no better than the dive's
                yield solution
        else:
            put((bound or 0, -len(tree.prefix), tuple(tree.prefix)))

    yield from generate()
    while frontier:
        bound, _, prefix = take()
        if bound >= best:  # a better solution was found while the node waited
            if watch:
                tree.move_to(prefix)
                watch(Event.CUT, None)
            continue
        tree.move_to(prefix)
        if watch:
            watch(Event.EXPAND, None)
        untried = iter(tree.candidates())
        while _descend(tree, untried, watch):
            yield from generate()
            tree.undo()


def _descend(tree: Tree, untried: Iterator[int], watch: Watch) -> bool:
    """Move down by the next candidate that the tree accepts, if one is left."""
    for choice in untried:
        if tree.accepts(choice):
            tree.choose(choice)
            return True
        if watch:
            watch(Event.REJECT, choice)
    return False
