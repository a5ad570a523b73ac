"""What a search did: the nodes that it met, and its steps. Every picture is made from this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any

from cpcompare.problems.common.scene import Domains


class Kind(StrEnum):
    INNER = "inner"
    REJECTED = "rejected"
    DEAD_END = "dead-end"
    CUT = "cut"
    ANSWER = "answer"
    LIVE = "live"  # the search stopped before it had finished with the node


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A node, or (with no number) a rejected candidate, or a run of them."""

    parent: "Node | None"
    depth: int
    variable: Any
    values: list[Any]  # the choice that leads here; of a run, the first few and the last
    number: int | None
    kind: Kind
    born: int  # the step that generates it
    settled: int | None = None  # the step that shows its kind
    taken: int | None = None  # the step that takes it from the queue
    count: int = 1  # of the candidates in a run
    children: list["Node"] = field(default_factory=list)
    branch: Any = None  # the variable that its children give a value to
    rejects: bool = False  # some candidate was tried in vain, whether it is drawn or not
    bound: float | None = None
    best: float | None = None  # the cost to beat, when it was cut
    culprit: Any = None  # the variable that it clashes with, or that inference leaves empty
    pruned: int = 0
    domains: Callable[[], Domains] | None = None

    @property
    def value(self) -> Any:
        return self.values[0]

    def descendants(self) -> Iterator["Node"]:
        """Itself and all below it, each before its children."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))


class Action(Enum):
    MEET = auto()  # a node is generated, or a candidate rejected
    TAKE = auto()  # from the queue, to be expanded or cut
    LEAVE = auto()  # its candidates are used up
    END = auto()


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    node: Node
    target: Node | None = None  # where a backjump lands


class Order(StrEnum):
    DEPTH_FIRST = "depth first"
    BREADTH_FIRST = "breadth first"
    BEST_FIRST = "most promising first"


@dataclass(frozen=True)
class Recording:
    solver: str
    method: str  # "depth first", "forward checking"
    order: Order
    nodes: list[Node]  # in the order met, rejected candidates included
    steps: list[Step]
    stopped: str | None  # why the picture is not of the whole search
    exhausted: bool  # the search ran out of nodes, and did not stop at its first solution
    dive: float | None = None  # the cost of the solution that breadth first starts from

    @property
    def title(self) -> str:
        return f"{self.solver} ({self.method})"

    def count(self, *kinds: Kind) -> int:
        return sum(node.count for node in self.nodes if node.kind in kinds)

    @property
    def size(self) -> int:
        """Its nodes, as a comparison counts them."""
        return sum(node.number is not None for node in self.nodes)
