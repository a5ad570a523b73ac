"""Langford pairings for python-constraint: one variable per pair, whose value is its first slot.

The pair k fills the slots *start* and start + k + 1.

Run `python langford.py 7` to print an arrangement of 7 pairs and count them all.
It needs `pip install python-constraint2`.
"""

import sys
from collections.abc import Callable
from itertools import combinations

from constraint import Problem

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution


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


def starts(n: int) -> dict[int, range]:
    """Where each pair may start, from the pair 1 to the pair n.

    A pair with odd k never sits exactly in the middle, so keeping one such pair to the left keeps
    exactly one of each sequence and its reversal. The widest cuts the search soonest.
    """
    choices = {k: 2 * n - k - 1 for k in range(1, n + 1)}
    choices[n if n % 2 else n - 1] //= 2
    return {k: range(count) for k, count in choices.items()}


def sequence(chosen: Solution) -> Solution:
    """Write out the pairs from their starts, with the smaller end first."""
    slots = [0] * (2 * len(chosen))
    for k, start in enumerate(chosen, 1):
        slots[start] = slots[start + k + 1] = k
    return tuple(min(slots, slots[::-1]))


def impossible() -> tuple[Problem, range]:
    """A model with no solution. An empty domain will not do: the library raises an error."""
    nothing = Problem()
    nothing.addVariable(0, [0])
    nothing.addConstraint(lambda _: False, [0])
    return nothing, range(1)


def main(n: int) -> None:
    """Solve the textbook model: print one arrangement, and count them all."""
    pairs, numbers, decode = model(n)
    count = 0
    for assignment in pairs.getSolutionIter():  # one at a time; each maps variables to values
        count += 1
        if count == 1:
            print(*decode(tuple(assignment[k] for k in numbers)))
    print(f"Solutions: {count:,}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(7)
        case [number] if number.isdecimal() and 1 <= int(number) <= 30:
            main(int(number))
        case _:
            sys.exit("usage: python langford.py [N], with the number of pairs N from 1 to 30")
