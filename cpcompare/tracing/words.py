"""All that a picture says: labels, a sentence on each step, and a summary."""

from dataclasses import dataclass
from functools import cached_property

from cpcompare.core.wording import amount
from cpcompare.problems.common.scene import Scene
from cpcompare.reporting.shapes import one_line
from cpcompare.tracing.recording import Action, Kind, Node, Order, Recording, Step

_LONGEST_NAME = 24


@dataclass(frozen=True)
class Words:
    """The words for one recording."""

    recording: Recording
    scene: Scene
    maximize: bool

    def variable(self, variable: object) -> str:
        return one_line(self.scene.variable(variable), _LONGEST_NAME)

    def values(self, node: Node) -> str:
        """The value that leads to a node, or those of a run of rejected candidates."""
        names = [one_line(self.scene.value(value), _LONGEST_NAME) for value in node.values]
        if node.count > len(names):
            return f"{names[0]}, {names[1]}, …, {names[-1]} ({node.count:,})"
        return ", ".join(names)

    def label(self, node: Node) -> str:
        """The same, short enough for an edge."""
        if node.parent is None:
            return ""
        if node.count > 2:
            return f"{self.scene.value(node.value)}…{self.scene.value(node.values[-1])}"[:20]
        return one_line(self.values(node).replace(", ", ","), 14)

    def assignment(self, node: Node) -> str:
        return f"{self.variable(node.variable)} = {self.values(node)}" if node.parent else "root"

    def cost(self, cost: float) -> str:
        """The template minimises, in whole numbers; the user may do neither."""
        return self.scene.amount(-cost if self.maximize else cost)

    def bound(self, node: Node) -> str:
        if node.bound is None:
            return ""
        relation = "=" if node.kind is Kind.ANSWER else "≤" if self.maximize else "≥"
        return f"{relation} {self.cost(node.bound)}"

    def entry(self, node: Node) -> str:
        """How a node is listed in the stack or queue."""
        ranked = self.recording.order is not Order.DEPTH_FIRST and node.bound is not None
        return self.assignment(node) + f" ({self.bound(node).replace(' ', '')})" * ranked

    def emptied(self, node: Node) -> str:
        """What inference found, at a node where it wiped out a variable."""
        if node.kind is not Kind.DEAD_END or node.culprit is None:
            return ""
        return f"{self.variable(node.culprit)} has no {self.scene.noun} left"

    def fate(self, node: Node) -> str:
        """What became of a node, in a few words."""
        bound = self.bound(node)
        if node.kind is Kind.ANSWER:
            return f"answer {bound}".strip()
        if node.kind is Kind.CUT:
            rival = "dive" if self._against_dive(node.settled) else "best"
            best = "" if node.best is None else f", {rival} {self.cost(node.best)}"
            return f"cut: bound {bound}{best}"
        what = {Kind.DEAD_END: "dead end", Kind.LIVE: "unfinished"}.get(node.kind, "")
        return ": ".join(filter(None, (what, self.emptied(node), bound and f"bound {bound}")))

    def tally(self) -> list[str]:
        recording = self.recording
        answers = [node for node in recording.nodes if node.kind is Kind.ANSWER]
        parts = [amount(recording.size, "node"), amount(len(answers), "solution")]
        if answers and (best := answers[-1].bound) is not None:
            parts.append(f"{'optimum' if recording.exhausted else 'best so far'} {self.cost(best)}")
        if recording.dive is not None:
            parts.append(f"dive {self.cost(recording.dive)}")
        if dead_ends := recording.count(Kind.DEAD_END):
            parts.append(amount(dead_ends, "dead end"))
        for kind in (Kind.CUT, Kind.REJECTED):
            if count := recording.count(kind):
                parts.append(f"{count:,} {kind}")
        return parts

    def summary(self) -> str:
        return ", ".join(self.tally())

    def stopped(self) -> str:
        why = self.recording.stopped
        return f"Cut off at {why}: the search goes on." if why else ""

    def dive(self) -> list[str]:
        """The sentences that say where breadth first got something to cut by."""
        if (cost := self.recording.dive) is None:
            return []
        return [
            f"{self.recording.solver} first dives depth first to a solution {self._worth(cost)}.",
            "The dive is not drawn or counted. What is worse is cut, and what ties is kept.",
        ]

    def _worth(self, cost: float) -> str:
        return f"{'worth' if self.maximize else 'of cost'} {self.cost(cost)}"

    def _against_dive(self, step: int | None) -> bool:
        """Whether the dive's solution was all that the search knew before this step."""
        return self.recording.dive is not None and step is not None and step <= self._first_answer

    @cached_property
    def _first_answer(self) -> int:
        answers = (node.born for node in self.recording.nodes if node.kind is Kind.ANSWER)
        return next(answers, len(self.recording.steps))

    def sentence(self, step: Step, objection: str | None) -> str:
        """`objection` is the scene's reason, if the step is a rejection and it has one."""
        node = step.node
        if step.action is Action.END:
            text = self._end()
        elif step.action is Action.LEAVE:
            text = self._leave(node, step.target)
        elif step.action is Action.TAKE:
            text = self._take(node)
        elif node.kind is Kind.REJECTED:
            text = self._reject(node, objection)
        else:
            text = self._meet(node)
        return one_line(text, 400)

    def _end(self) -> str:
        if self.recording.stopped:
            return f"{self.stopped()} So far: {self.summary()}."
        how = "is over" if self.recording.exhausted else "stops at its first solution"
        return f"The search {how}: {self.summary()}."

    def _meet(self, node: Node) -> str:
        start, dive = "Start at the root, with nothing chosen", self.recording.dive
        ties = node.bound == dive and self._against_dive(node.born)
        if node.parent:
            choice = self.scene.choice(node.variable, node.value)
            start = choice[0].upper() + choice[1:]
        elif dive is not None:
            start = f"A depth-first dive found a solution {self._worth(dive)}. Start at the root"
        if node.kind is Kind.ANSWER:
            rank = "as good as the dive's" if ties else "the best so far"
            worth = "" if node.bound is None else f", {rank} at {self.cost(node.bound)}"
            return f"{start}: a solution{worth}."
        if node.kind is Kind.CUT and node.taken is None:
            return f"{start}: {self._cut(node)}."
        if emptied := self.emptied(node):
            return f"{start}: now {emptied}, so this is a dead end."
        remarks = []
        if node.bound is not None:
            kept = ", no worse than the dive's solution" * ties
            remarks.append(f"the bound is {self.cost(node.bound)}{kept}")
        if node.pruned:
            remarks.append(f"{self.recording.method} removes {amount(node.pruned, 'value')}")
        if self.recording.order is not Order.DEPTH_FIRST:
            remarks.append(f"node {node.number} joins the queue")
        return f"{start}: {', and '.join(remarks)}." if remarks else f"{start}."

    def _cut(self, node: Node) -> str:
        if node.bound is None or node.best is None:
            return "its bound leaves room for no solution, so it is cut"
        bound, best = self.cost(node.bound), self.cost(node.best)
        if self._against_dive(node.settled):
            return f"the bound {bound} is worse than the dive's {best}, so the node is cut"
        return f"the bound {bound} cannot beat the best so far, {best}, so the node is cut"

    def _take(self, node: Node) -> str:
        oldest = self.recording.order is Order.BREADTH_FIRST
        start = f"Take node {node.number}, the {'oldest' if oldest else 'most promising'} waiting"
        if node.kind is Kind.CUT:
            return f"{start}: {self._cut(node)}."
        return f"{start}, and try each {self.scene.noun} for {self.variable(node.branch)}."

    def _reject(self, node: Node, objection: str | None) -> str:
        if node.count > 1:
            run = f"{amount(node.count, 'candidate')} for {self.variable(node.variable)}"
            objection = f"{run} ({self.label(node)}) clash with the choices so far"
        elif objection is None:
            other = "the choices so far" if node.culprit is None else self.variable(node.culprit)
            objection = f"{self.assignment(node)} clashes with {other}"
        else:
            objection = objection[0].upper() + objection[1:]
        parent = node.parent
        was_last = parent and parent.children[-1] is node and parent.kind is not Kind.LIVE
        return f"{objection}: {'that was the last candidate' if was_last else 'try the next'}."

    def _leave(self, node: Node, target: Node | None) -> str:
        noun, variable = self.scene.noun, self.variable(node.branch)
        if node.kind is Kind.DEAD_END:
            reason = f"no {noun} suits {variable}" if node.rejects else self.scene.no_candidates
            start = f"Dead end: {reason}"
        else:
            start = f"Every {noun} for {variable} has been tried"
        if target:
            return f"{start}. The latest choices are not to blame: jump to node {target.number}."
        if node.parent and self.recording.order is Order.DEPTH_FIRST:
            return f"{start}. Back up to node {node.parent.number}."
        return f"{start}."
