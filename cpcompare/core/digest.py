"""Checks a stream of solutions and sums their digest, in bounded memory."""

from collections import defaultdict
from hashlib import blake2b

from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Solution

BUCKETS = 1024
REMEMBERED = 100_000  # solutions whose hashes are kept, to notice a repeat
MOST_CLASSES = 1_000_000  # whose hashes are kept, to tell a new class from one already met
_AWAITED = 1000  # canonical forms that are kept until they come as solutions

Sums = dict[int, int]  # of the hashes in each bucket that holds any


def hash_of(solution: Solution) -> int:
    """Hash a solution to 128 bits. Python's own hash gives (-1,) and (-2,) the same value."""
    return int.from_bytes(blake2b(repr(solution).encode(), digest_size=16).digest())


class Fault(Exception):
    """A solver gave a solution that is invalid or repeated."""

    def __init__(self, kind: str, solution: Solution, note: str) -> None:
        super().__init__(kind, solution, note)
        self.kind, self.solution, self.note = kind, solution, note


def verify(problem: Problem, solution: Solution, instance: Instance) -> None:
    if (rule := problem.check(solution, instance)) is not None:
        raise Fault("invalid", solution, f"gave an invalid solution: {rule}")


def text_of(sums: Sums) -> str:
    return f"{sum(sums.values()) % 2**128:032x}"


class ClassDigest:
    """Counts the classes that solutions meet, and sums the hashes of their canonical forms."""

    def __init__(self) -> None:
        self.sums: Sums = defaultdict(int)
        self.complete = True  # False once there are too many classes to remember
        self._met: set[int] = set()
        self._representatives = 0  # solutions that are their own canonical form
        self._awaited: dict[int, Solution] = {}

    def add(self, solution: Solution, form: Solution) -> None:
        value = hash_of(form)
        if self.complete and value not in self._met:
            self._met.add(value)
            self.sums[value % BUCKETS] += value
            self.complete = len(self._met) <= MOST_CLASSES
            if len(self._awaited) < _AWAITED:
                self._awaited[value] = form
        if form == solution:
            self._representatives += 1
            self._awaited.pop(value, None)

    def count(self, whole: bool) -> int | None:
        """The classes met. Past the limit, only a `whole` set of solutions still shows that."""
        if self.complete:
            return len(self._met)
        return self._representatives if whole else None

    @property
    def left_out(self) -> Solution | None:
        """A canonical form that never came itself, though a copy of it did."""
        return next(iter(self._awaited.values()), None)


class SolutionDigest:
    """Checks each solution that is added, and sums their hashes, so order does not matter.

    The digest is summed in buckets. Two solvers that differ do so in some bucket, and listing
    that one shows a solution that they differ by.
    """

    def __init__(self, problem: Problem, instance: Instance) -> None:
        self.problem, self.instance = problem, instance
        self.count = 0
        self.classes = ClassDigest()
        self.sums: Sums = defaultdict(int)
        self.first: Solution | None = None
        self._last: Solution = ()
        self._seen: set[int] = set()
        self._rising = self._falling = True

    def add(self, solution: Solution) -> None:
        verify(self.problem, solution, self.instance)
        value = hash_of(solution)
        if value in self._seen or (self.count and solution == self._last):
            raise Fault("repeated", solution, "gave one solution twice")
        if self.count < REMEMBERED:
            self._seen.add(value)
        if self.count == 0:
            self.first = solution
        elif self._rising or self._falling:
            self._follow_order(solution)
        if symmetry := self.problem.symmetry:
            self.classes.add(solution, symmetry.canonical(solution, self.instance))
        self.sums[value % BUCKETS] += value
        self.count += 1
        self._last = solution

    @property
    def text(self) -> str:
        return text_of(self.sums)

    @property
    def distinct(self) -> bool:
        """Whether a repeat is ruled out: all were remembered, or they came in order."""
        return self.count <= REMEMBERED + 1 or self._rising or self._falling

    def _follow_order(self, solution: Solution) -> None:
        try:
            self._rising &= solution > self._last
            self._falling &= solution < self._last
        except TypeError:  # a user's solutions need not have an order
            self._rising = self._falling = False
