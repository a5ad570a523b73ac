"""Predict a search's nodes, solutions and time: Knuth's probes, and a short run of the search."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, count
from math import inf
from random import Random
from time import perf_counter, process_time
from typing import Any

from cpcompare.backends.tree import TreeSearch
from cpcompare.core.errors import InputError
from cpcompare.core.problem import Instance, Problem
from cpcompare.core.solutions import Mode
from cpcompare.core.solver import Solver
from cpcompare.core.wording import amount
from cpcompare.tracing.searches import handwritten, running
from cpcompare.tracing.time_limit import finishes

_Z = Decimal("1.96")  # standard errors in a 95% interval
_HEAD_START = 2000  # nodes of branch and bound, searched to get a solution to beat
_TIMED_SECONDS = (0.25, 1, 4, 16)  # the next is tried if too few nodes were reached
_FEWEST_TIMED = 10


@dataclass(frozen=True)
class Guess:
    """A mean and its 95% interval. Decimals, since a tree may outgrow a float."""

    mean: Decimal
    low: Decimal
    high: Decimal
    lopsided: bool = False  # a few probes carry it, so the interval is not to be trusted


@dataclass(frozen=True)
class Probes:
    nodes: Guess
    solutions: Guess
    count: int  # 0 if branch and bound was over before they could start
    hits: int  # the probes that reached a solution
    bounded: bool  # by branch and bound, so that these are upper limits


@dataclass(frozen=True)
class Timing:
    solver: str
    nodes: int
    solutions: int
    seconds: float
    finished: bool
    set_up: float = 0  # the seconds before the root, which are spent only once

    def predict(self, nodes: Guess) -> Guess:
        """The seconds that the whole search takes."""
        if self.finished:
            return exactly(self.seconds)
        once, each = Decimal(self.set_up), Decimal(self.seconds - self.set_up) / self.nodes
        mean, low, high = (once + each * size for size in (nodes.mean, nodes.low, nodes.high))
        return Guess(mean, low, high, nodes.lopsided)


def exactly(value: float) -> Guess:
    return Guess(Decimal(value), Decimal(value), Decimal(value))


def guess(samples: Sequence[int], known: int = 0) -> Guess:
    """The mean of the samples, plus a part that is known. The sums are exact."""
    k, total, squares = len(samples), sum(samples), sum(sample**2 for sample in samples)
    mean = known + Decimal(total) / k
    margin = _Z * (Decimal(k * squares - total**2) / (k * k * (k - 1))).sqrt()
    lopsided = total**2 < 30 * squares  # the effective number of samples is under 30
    return Guess(mean, max(mean - margin, Decimal(known)), mean + margin, lopsided)


class _Enough(BaseException):
    """The head start is over."""


class _Prober:
    def __init__(self, make_tree: Callable[[], Any], wanted: int, seed: int) -> None:
        self.make_tree, self.wanted, self.random = make_tree, wanted, Random(seed)
        self.samples: list[tuple[int, int]] = []
        self.searched = self.found = 0
        self.beat = inf
        self.bounded = self.exact = False

    def head_start(self, tree: Any) -> bool:
        """Find a solution that the rest of the search must beat. True if there is no rest."""

        def watch(event: Any, choice: object) -> None:
            if event.name == "NODE":
                if self.searched == _HEAD_START:
                    raise _Enough
                self.searched += 1

        try:
            for _ in handwritten("template").depth_first(tree, watch):
                self.beat, self.found = tree.bound(), self.found + 1
        except _Enough:
            tree.move_to(())
            return False
        return True

    def run(self) -> None:
        tree, probe = self.make_tree(), handwritten("estimate").probe
        self.bounded = tree.bound() is not None
        self.exact = self.bounded and self.head_start(tree)
        for _ in range(0 if self.exact else self.wanted):
            self.samples.append(probe(tree, self.random, self.beat))


def probe_tree(
    problem: Problem, tree: Solver, instance: Instance, wanted: int, seed: int, seconds: float
) -> Probes:
    """Make the probes wanted, or as many as there is time for."""
    make = problem.prepare(tree, Mode.COUNT).function
    prober = _Prober(lambda: make(**instance.args), wanted, seed)
    with running(problem, tree):
        finishes(prober.run, seconds)
    if prober.exact:
        return Probes(exactly(prober.searched), exactly(prober.found), 0, 0, False)
    if len(prober.samples) < 2:
        raise InputError(
            f"this tree is too large to probe twice within {seconds:g} s: "
            "take a smaller instance, or raise --timeout"
        )
    nodes, solutions = zip(*prober.samples, strict=True)
    return Probes(
        guess(nodes, prober.searched),
        guess(solutions, prober.found),
        len(nodes),
        sum(map(bool, solutions)),
        prober.bounded,
    )


def time_search(problem: Problem, solver: Solver, tree: Solver, instance: Instance) -> Timing:
    """Run the start of the real search, to learn what a node costs.

    Where recursion cannot go as deep as the tree does, the template is timed in its place.
    """
    with running(problem, solver):
        try:
            return _timed_past_set_up(problem, solver, instance)
        except RecursionError:
            return _timed_past_set_up(problem, tree, instance)


def _timed_past_set_up(problem: Problem, solver: Solver, instance: Instance) -> Timing:
    for seconds in _TIMED_SECONDS:
        timing = _timed(problem, solver, instance, seconds)
        if timing.finished or timing.nodes >= _FEWEST_TIMED:
            return timing
    raise InputError(
        f"{solver.name} reached only {amount(timing.nodes, 'node')} in {seconds:g} s, "
        "too few to time: take a smaller instance"
    )


def _timed(problem: Problem, solver: Solver, instance: Instance, limit: float) -> Timing:
    function, template = problem.prepare(solver, Mode.COUNT).function, handwritten("template")
    at_root: list[float] = []

    def root() -> Iterator[int]:
        at_root.append(process_time())
        yield 0

    later, solutions = count(1), count()
    visit = chain(root(), later).__next__  # no Python runs at the later nodes

    def watch(event: object, choice: object) -> None:
        if event is template.Event.NODE:
            visit()

    def search() -> None:
        if issubclass(solver.backend, TreeSearch):
            stream = template.depth_first(function(**instance.args), watch)
        else:
            stream = function(**instance.args, visit=visit)
        deque(zip(stream, solutions, strict=False), maxlen=0)

    processor, wall = process_time(), perf_counter()
    finished = finishes(search, limit)
    seconds = process_time() - processor or perf_counter() - wall  # Windows counts in 16 ms
    nodes, set_up = (next(later), at_root[0] - processor) if at_root else (0, seconds)
    return Timing(solver.name, nodes, next(solutions), seconds, finished, set_up)
