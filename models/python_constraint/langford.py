"""Langford pairings for python-constraint: one variable per pair, whose value is its first slot."""

from itertools import combinations

from constraint import Problem

from .._langford import sequence, starts
from ._common import Decode, impossible


def model(n: int) -> tuple[Problem, range, Decode]:
    """The textbook model: no two pairs share a slot."""
    if n == 1:  # the pair has nowhere to start
        return *impossible(), tuple
    pairs = Problem()
    for k, slots in starts(n).items():
        pairs.addVariable(k, slots)
    for j, k in combinations(range(1, n + 1), 2):
        # The default argument fixes the offsets now; a closure would see only the last pair's.
        meeting = frozenset((0, j + 1, -k - 1, j - k))
        pairs.addConstraint(lambda a, b, meeting=meeting: b - a not in meeting, (j, k))
    return pairs, range(1, n + 1), sequence
