"""Checks a stream of solutions and sums their digest, in constant memory."""

from hashlib import blake2b

from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Solution

BUCKETS = 1024
REMEMBERED = 100_000  # solutions whose hashes are kept, to notice a repeat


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


class SolutionDigest:
    """Checks each solution that is added, and sums their hashes, so order does not matter.

    The digest is summed in buckets. Two solvers that differ do so in some bucket, and listing
    that one shows a solution that they differ by.
    """

    def __init__(self, problem: Problem, instance: Instance) -> None:
        self.problem, self.instance = problem, instance
        self.count = 0
        self.classes = 0
        self.sums = [0] * BUCKETS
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
        if self.problem.symmetry and self.problem.symmetry.is_representative(solution):
            self.classes += 1
        self.sums[value % BUCKETS] += value
        self.count += 1
        self._last = solution

    @property
    def text(self) -> str:
        return f"{sum(self.sums) % 2**128:032x}"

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
