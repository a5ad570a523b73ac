"""Listen to the template or the ladder's engine, and write down what it does."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any

from cpcompare.tracing.recording import Action, Kind, Node, Step

if TYPE_CHECKING:
    from handwritten import template
    from handwritten.csp import report

_LONGEST_RUN = 16  # of rejected candidates that are drawn one by one
_MOST_REJECTED = 500_000
_NAMED = 6  # values kept of a folded run
_MOST_DOMAINS = 256  # variables whose domains are kept at every node


@dataclass(frozen=True)
class Limits:
    nodes: int
    seconds: float
    rejections: int | None  # drawn one by one; past that, runs are folded. None hides them

    @property
    def timeout(self) -> str:
        return f"--timeout {self.seconds:g}"


class Stop(BaseException):
    """A limit is reached. Like Ctrl-C, it passes through whatever is searching."""


class Crowded(BaseException):
    """There are too many rejected candidates to draw each: record again, and fold them."""


class Recorder:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.deadline = monotonic() + limits.seconds
        self.nodes: list[Node] = []
        self.steps: list[Step] = []
        self.path: list[Node] = []  # from the root to where the search stands
        self.size = self.rejected = 0
        self.dive: float | None = None

    def check_time(self) -> None:
        if self.nodes and monotonic() > self.deadline:
            raise Stop(self.limits.timeout)

    def enter(self, variable: Any, value: Any) -> Node:
        if self.size == self.limits.nodes:
            raise Stop(f"--max-nodes {self.size}")
        self.size += 1
        self.path.append(self._meet(variable, value, self.size, Kind.LIVE))
        return self.path[-1]

    def reject(self, variable: Any, value: Any, culprit: Any = None) -> None:
        if self.rejected == _MOST_REJECTED:
            raise Stop(f"{_MOST_REJECTED:,} rejected candidates")
        self.rejected += 1
        self.path[-1].rejects = True
        most, siblings = self.limits.rejections, self.path[-1].children
        if most is None:
            return
        if most == 0 and siblings and siblings[-1].kind is Kind.REJECTED:
            siblings[-1].count += 1
            siblings[-1].values[_NAMED - 1 :] = [value]
            return
        self._meet(variable, value, None, Kind.REJECTED).culprit = culprit
        run = siblings[-_LONGEST_RUN - 1 :]
        too_long = len(run) > _LONGEST_RUN and not any(node.number for node in run)
        if most and (too_long or self.rejected > most):
            raise Crowded

    def _meet(self, variable: Any, value: Any, number: int | None, kind: Kind) -> Node:
        parent = self.path[-1] if self.path else None
        node = Node(parent, len(self.path), variable, [value], number, kind, len(self.steps))
        if parent:
            parent.branch = variable
            parent.children.append(node)
        self.nodes.append(node)
        self.steps.append(Step(Action.MEET, node))
        return node

    def settle(self, node: Node, kind: Kind) -> None:
        """The latest step has shown what the node is."""
        node.kind, node.settled = kind, len(self.steps) - 1

    def close(self, node: Node, target: Node | None = None, quietly: bool = False) -> None:
        """The search has done with a node."""
        if node.kind is Kind.LIVE:
            fertile = any(child.number for child in node.children)
            if not (fertile and quietly):
                self.steps.append(Step(Action.LEAVE, node, target))
            self.settle(node, Kind.INNER if fertile else Kind.DEAD_END)

    def back_up(self, depth: int) -> None:
        """Leave only `depth` nodes on the path."""
        while len(self.path) > depth:
            self.close(self.path.pop())

    def finish(self) -> None:
        """The search has run out of nodes."""
        self.back_up(0)

    def rest(self) -> None:
        """The search has the one solution that it wanted, and leaves the path to it as it is."""
        for node in self.path:
            if node.kind is Kind.LIVE:
                self.settle(node, Kind.INNER)


class TreeRecorder(Recorder):
    """The watcher of `depth_first`."""

    def __init__(self, limits: Limits, rename: Callable[[int], Any]) -> None:
        super().__init__(limits)
        self.rename = rename
        self.best: float | None = None

    def watch(self, tree: "template.Tree", event: "template.Event", choice: int | None) -> None:
        self.check_time()
        depth = len(tree.prefix)
        if event.name == "REJECT":
            self.back_up(depth + 1)
            self.reject(self.path[-1].branch, choice)
        elif event.name == "NODE":
            self.back_up(depth)
            node = self.enter(*(self.path[-1].branch, tree.prefix[-1]) if depth else (None, None))
            node.bound = tree.bound()
        elif event.name == "EXPAND":
            self.subject(tree, event).branch = self.rename(tree.variable())
        elif event.name == "DIVE":
            self.best = self.dive = tree.bound()
        elif event.name == "CUT":
            node = self.subject(tree, event)
            node.best = self.best
            self.settle(node, Kind.CUT)
        else:
            self.best = self.path[-1].bound
            self.settle(self.path[-1], Kind.ANSWER)

    def subject(self, tree: "template.Tree", event: "template.Event") -> Node:
        """The node that is expanded or cut."""
        return self.path[-1]


class QueueRecorder(TreeRecorder):
    """The watcher of `breadth_first` and `best_first`, which hop about the tree."""

    expanding: Node | None = None

    def back_up(self, depth: int) -> None:
        del self.path[depth:]  # a child waits in the queue: it is not done with

    def subject(self, tree: "template.Tree", event: "template.Event") -> Node:
        path = self.nodes[:1]
        for choice in tree.prefix:
            path.append(next(n for n in path[-1].children if n.number and n.value == choice))
        node = path[-1]
        if event.name == "CUT" and node.born == len(self.steps) - 1:
            return node  # nothing was found since it was generated, so it never joined the queue
        self.finish()
        self.path, self.expanding, node.taken = path, node, len(self.steps)
        self.steps.append(Step(Action.TAKE, node))
        return node

    def finish(self) -> None:
        if self.expanding:
            self.close(self.expanding, quietly=True)


class LadderRecorder(Recorder):
    """The listener of the ladder's engine."""

    def listen(self, variables: int, step: "report.Step") -> None:
        self.check_time()
        event = step.event.name
        if event == "NODE":
            self.enter(step.variable, step.value)
        node = self.path[-1]
        if event in ("NODE", "PRUNE", "WIPE_OUT") and variables <= _MOST_DOMAINS:
            node.domains = lambda: step.domains
        if event == "REJECT":
            self.reject(step.variable, step.value, step.other)
        elif event == "PRUNE":
            node.pruned += len(step.values)
        elif event == "WIPE_OUT":
            node.culprit = step.variable
            self.settle(node, Kind.DEAD_END)
        elif event == "SOLUTION":
            self.settle(node, Kind.ANSWER)
        elif event in ("BACK", "JUMP"):
            node.branch = step.variable
            undone = next(n for n in reversed(self.path) if n.variable == step.other)
            self.close(node, undone.parent if event == "JUMP" else None)
        elif event == "UNDO":
            self.close(self.path.pop(), quietly=True)

    def finish(self) -> None:
        """With backjumping, the search may end far from the root."""
        self.close(self.path.pop())
        while self.path:
            self.close(self.path.pop(), quietly=True)
