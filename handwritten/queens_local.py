"""Find one placement of n queens by local search, where backtracking is hopeless.

The board is always a permutation, so no two queens share a row or a column, and swapping the
columns of two rows keeps it so. Only diagonals can hold a *collision*: a queen beyond the first.
A greedy start leaves few collisions however large n is, and swaps then remove them. The idea is
that of Sosic and Gu's QS4.

A local search proves nothing when it fails: it can only give up.
"""

from collections.abc import Callable, Iterator
from random import Random

from .template import Solution, Visit

_STARTS = 1000  # on the hardest boards, n = 6 and about 10 to 50, one start in ten succeeds
_TRIES_PER_ROW = 128  # in the greedy start
_PATIENCE = 4  # failed swaps in a row, per queen, before starting afresh


def local_search(n: int, seed: int, visit: Visit = None) -> Iterator[Solution]:
    """Start greedily, then swap attacked queens until none is left."""
    random = Random(seed).random
    for _ in range(_STARTS):
        board = _Board(n)
        if _repair(board, _start(board, random, visit), random, visit):
            yield tuple(board.columns)
            return


class _Board:
    """One queen in each row and column, with the number of queens on each diagonal."""

    def __init__(self, n: int) -> None:
        self.columns = list(range(n))
        self.rising = [0] * (2 * n)
        self.falling = [0] * (2 * n)  # a negative index counts from the end

    def attackers(self, row: int) -> int:
        column = self.columns[row]
        return self.rising[row + column] + self.falling[row - column] - 2

    def swap(self, row: int, other: int) -> None:
        columns = self.columns
        for lifted, placed in ((row, other), (other, row)):
            self.rising[lifted + columns[lifted]] -= 1
            self.falling[lifted - columns[lifted]] -= 1
            self.rising[lifted + columns[placed]] += 1
            self.falling[lifted - columns[placed]] += 1
        columns[row], columns[other] = columns[other], columns[row]


def _start(board: _Board, random: Callable[[], float], visit: Visit) -> list[int]:
    """Give each row a random unused column, a safe one if that is soon found.

    Returns the rows that got none. Of two queens that collide, the later is among them.
    """
    columns, rising, falling = board.columns, board.rising, board.falling
    n = len(columns)
    unsafe = []
    tries = range(min(n, _TRIES_PER_ROW))
    for row in range(n):
        if visit:
            visit()
        for _ in tries:
            other = row + int(random() * (n - row))  # the unused columns lie from `row` on
            column = columns[other]
            if not (rising[row + column] or falling[row - column]):
                break
        else:
            unsafe.append(row)
        columns[row], columns[other] = column, columns[row]
        rising[row + column] += 1
        falling[row - column] += 1
    return unsafe


def _repair(board: _Board, unsafe: list[int], random: Callable[[], float], visit: Visit) -> bool:
    """Swap each attacked queen with a random other, keeping the swap if both end up safe.

    Such a swap makes no new collision, so one pass is enough. Returns False if it gets stuck.
    """
    n = len(board.columns)
    for row in unsafe:
        patience = _PATIENCE * n
        while board.attackers(row):
            if not patience:
                return False
            patience -= 1
            if visit:
                visit()
            other = int(random() * n)
            board.swap(row, other)
            if board.attackers(row) or board.attackers(other):
                board.swap(row, other)
    return True
