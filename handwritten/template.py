"""One search for every problem: depth first, breadth first or best first.

A problem describes its state-space *tree*. A *prefix* is the list of choices that leads from
the root to a *node*. The tree stands at one node at a time, and moves by `choose` and `undo`.

Any object with the five methods of `Searchable` can be searched. `Tree` is a base class that you
may start from: it adds a `prefix`, and defaults for the methods that are optional.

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
from typing import Any, Protocol

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


class Searchable(Protocol):
    """The five methods that a search needs. `Tree` says what each does.

    An object may also have `bound` and `variable`, which then mean what they do in a `Tree`.
    """

    def candidates(self) -> Iterable[int]: ...
    def accepts(self, choice: int, /) -> bool: ...
    def choose(self, choice: int, /) -> None: ...
    def undo(self) -> None: ...
    def solution(self) -> Solution | None: ...


class Tree(ABC):
    """A problem as the template sees it: the five methods, and the prefix of the current node."""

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


def depth_first(tree: Searchable, watch: Watch = None) -> Iterator[Solution]:
    """Backtrack: search below the node where the tree stands, always from the newest node."""
    tree = as_tree(tree)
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


def breadth_first(tree: Searchable, watch: Watch = None) -> Iterator[Solution]:
    """Always expand the oldest live node. A whole level waits in the queue, hence the memory.

    This order meets solutions only at the end, too late to cut anything by them. So branch and
    bound first dives to one solution, whose cost is a *ceiling* on the bounds worth keeping.
    """
    tree = as_tree(tree)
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


def best_first(tree: Searchable, watch: Watch = None) -> Iterator[Solution]:
    """Always expand the live node with the least bound, and of those the deepest."""
    tree = as_tree(tree)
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


def as_tree(tree: Searchable) -> Tree:
    """Return a `Tree` as it is, and wrap any other object with the five methods in one."""
    if isinstance(tree, Tree):
        return tree
    needed = ("candidates", "accepts", "choose", "undo", "solution")
    if missing := [name for name in needed if not _has_method(tree, name)]:
        raise TypeError(f"{type(tree).__name__} cannot be searched: it lacks {', '.join(missing)}")
    return _Wrapper(tree)


class _Wrapper(Tree):
    """A `Tree` that passes each call on to another object, and supplies what that one lacks.

    Its root is the node where the object stands, unless the object has a `prefix` and a `move_to`
    of its own: then those are used.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.moves_itself = hasattr(inner, "prefix") and _has_method(inner, "move_to")
        self.has_bound = _has_method(inner, "bound")
        self.choices: list[int] = []

    @property
    def prefix(self) -> list[int]:  # type: ignore[override]
        return self.inner.prefix if self.moves_itself else self.choices

    def candidates(self) -> Any:
        return self.inner.candidates()

    def accepts(self, choice: int) -> Any:
        return self.inner.accepts(choice)

    def choose(self, choice: int) -> None:
        self.inner.choose(choice)
        if not self.moves_itself:
            self.choices.append(choice)

    def undo(self) -> None:
        self.inner.undo()
        if not self.moves_itself:
            self.choices.pop()

    def solution(self) -> Any:
        return self.inner.solution()

    def bound(self) -> Any:
        return self.inner.bound() if self.has_bound else None

    def variable(self) -> Any:
        return self.inner.variable() if _has_method(self.inner, "variable") else len(self.prefix)

    def move_to(self, prefix: Sequence[int]) -> None:
        if self.moves_itself:
            self.inner.move_to(prefix)
        else:
            super().move_to(prefix)


def _has_method(thing: object, name: str) -> bool:
    return callable(getattr(thing, name, None))
