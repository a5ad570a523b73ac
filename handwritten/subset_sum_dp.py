"""Subset sum by dynamic programming.

Subsets of the first few numbers that leave the same amount *missing* from the target have the
same future, so one entry stands for them all. The table is a dict of the amounts that occur and
that the later numbers could still supply: huge numbers cost no more room than small ones.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized

from .subset_sum import _steps
from .template import Solution

MAX_SUMS = 2_000_000


def dp(numbers: Sequence[int], target: int) -> int:
    """Dynamic programming: one table entry for all subsets with the same sum."""
    ways = {target: 1}  # by the amount missing
    for _, number, least, most in _steps(numbers):
        following: dict[int, int] = defaultdict(int)
        for missing, count in ways.items():
            if least <= missing <= most:
                following[missing] += count
            if least <= missing - number <= most:
                following[missing - number] += count
        ways = following
        _require_room(ways)
    return ways.get(0, 0)


def dp_first(numbers: Sequence[int], target: int) -> Iterator[Solution]:
    """Find one subset: note which number first led to each amount, then trace back from 0."""
    last_taken = {target: -1}  # a position, by the amount missing
    for position, number, least, most in _steps(numbers):
        if 0 in last_taken:
            break
        for missing in list(last_taken):
            if least <= missing - number <= most:
                last_taken.setdefault(missing - number, position)
        _require_room(last_taken)
    if 0 in last_taken:
        flags = [0] * len(numbers)
        missing = 0
        while missing != target:
            position = last_taken[missing]
            flags[position] = 1
            missing += numbers[position]
        yield tuple(flags)


def _require_room(table: Sized) -> None:
    if len(table) > MAX_SUMS:
        raise NotImplementedError(f"the table would hold more than {MAX_SUMS:,} different sums")
