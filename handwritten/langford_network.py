"""Langford pairings for the ladder: a variable for each number, the largest first.

The value of k is the place of its first copy, from 0. The second copy is k + 1 places later.
"""

from collections.abc import Callable
from itertools import combinations

from .csp.network import Constraint, Solution, Test, Values


def network(n: int) -> tuple[dict[int, range], list[Constraint], Callable[[Values], Solution]]:
    """No two numbers share a place, and the sequence starts lower than it ends."""
    numbers = range(n, 0, -1)
    last = 2 * n - 1

    def fit(large: int, small: int) -> Test:
        def test(a: int, b: int) -> bool:
            a_again, b_again = a + large + 1, b + small + 1
            if a == 0 and b_again == last:  # its reversal is the one that is counted
                return False
            return a not in (b, b_again) and a_again not in (b, b_again)

        return test

    def decode(places: Values) -> Solution:
        sequence = [0] * (2 * n)
        for k, place in zip(numbers, places, strict=True):
            sequence[place] = sequence[place + k + 1] = k
        return tuple(sequence)

    domains = {k: range(last - k) for k in numbers}
    return domains, [(j, k, fit(j, k)) for j, k in combinations(numbers, 2)], decode
