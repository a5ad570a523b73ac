"""Count the solutions of n queens by joining half-boards.

Backtracking searches the bottom half of the board again under every top half. Here each half is
searched once. A *deal* gives half of the columns to the top rows and half to the bottom rows; if
n is odd, the one left over goes to the middle row. For each deal:

1. List the top half-boards on their columns, and the bottom ones on theirs (halves.py).
2. No top shares a row or a column with a bottom, so count the pairs that share no diagonal
   either (join.py).

Mirroring the board or turning it upside down maps a deal onto one with as many solutions. Only
the least of those images is searched, and its count is multiplied by their number, its *weight*.

An odd board can use all 8 symmetries. Unless one queen is at the centre, the queens of the middle
row and middle column are at different distances from it, or they would share a diagonal. So just
one image has the farther of them left of the centre and the nearer below it.

A set of columns is a bitmask. Deals whose top sets differ only in the first few columns form a
*batch*, whose half-boards are listed together. Part i of k holds batches i, i + k, and so on.
"""

import numpy as np

from .halves import diagonals, half_boards, rows_inwards
from .jit import helper, is_stored, kernel
from .join import avoiding, count_pairs
from .vectors import Words, ones

SPLIT = "deals-3"

_LIMIT = 27  # the largest board whose count is known; that count is below 2**58


def compiled(n: int) -> int:
    """Join half-boards with vector instructions, compiled by Numba."""
    calls = max(split(n) // 81, 1)  # each needs fresh memory, but Ctrl-C waits for the one running
    tables = _tables(n)
    return sum(_count_deals(n, index, calls, *tables) for index in range(calls))


def split(n: int) -> int:
    """The number of parts. It is odd, so that each part gets a fair mix of columns."""
    if n < 1:
        raise ValueError("n must be at least 1")
    if n > _LIMIT:
        raise NotImplementedError(f"it counts boards of up to {_LIMIT} queens")
    return int(3 ** max(n // 2 - 4, 1))


def count_part(index: int, n: int) -> int:
    """One part's share of the total."""
    parts = split(n)
    if not 0 <= index < parts:
        raise IndexError(f"there is no part {index} among {parts}")
    return _count_deals(n, index, parts, *_tables(n))


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    compiled(4)


def is_cached() -> bool:
    """Whether `warm_up` has nothing to compile."""
    return is_stored(_count_deals)


def _tables(n: int) -> tuple[Words, Words, int]:
    """The rows of both halves, the middle row, and how many columns vary within a batch.

    Those were found by timing: from n = 20, a batch's memory costs more than its sharing saves.
    """
    varying = n // 2 if n <= 16 else {17: 11, 18: 6, 19: 6}.get(n, 0)
    return rows_inwards(n), diagonals(n)[n // 2], varying


@kernel
def _count_deals(
    n: int, index: int, parts: int, rows: Words, middle_row: Words, varying: int
) -> int:
    count, workspace = 0, [np.empty(256 << n // 2, np.int64)]
    bottom_sets = np.empty(1 << varying, np.int64)
    for start in range(index << varying, 1 << n, parts << varying):
        top_sets, weights = _batch(n, start, 1 << varying)
        if len(top_sets) == 0:
            continue
        tops, top_ends = half_boards(rows[0], top_sets, workspace)
        tops = avoiding(tops, 0)  # a copy, since the bottoms reuse the workspace
        for middle in range(len(weights)):
            deals = 0
            for i in range(len(top_sets)):
                bottom_sets[deals] = (1 << n) - 1 & ~top_sets[i] & ~(n % 2 << middle)
                deals += weights[middle, i] > 0
            if deals == 0:
                continue
            below = _below_middle(rows[1], middle, n) if n % 2 else rows[1]
            bottoms, ends = half_boards(below, bottom_sets[:deals], workspace)
            deal = 0
            for i in range(len(top_sets)):
                weight = weights[middle, i]
                if weight:
                    fitting = tops[top_ends[i] : top_ends[i + 1]]
                    if n % 2:
                        fitting = avoiding(fitting, middle_row[middle])
                    count += weight * count_pairs(fitting, bottoms[ends[deal] : ends[deal + 1]], n)
                    deal += 1
    return count


@helper
def _below_middle(rows: Words, middle: int, n: int) -> Words:
    """The bottom rows of an odd board, with 0 on the squares that the middle queen rules out."""
    rows, centre = rows.copy(), n // 2
    for row in range(centre):
        distance = centre - row
        for column in range(n):
            too_far = column == centre and distance > centre - middle
            if too_far or abs(column - middle) == distance:
                rows[row, column] = 0
    return rows


@helper
def _batch(n: int, start: int, size: int) -> tuple[Words, Words]:
    """The top sets in a range that have a deal to search, and weights[middle column, top set].

    The middle queen is never right of the centre. An even board has none, and one row of weights.
    """
    middles = n // 2 + 1 if n % 2 else 1
    top_sets, weights = np.empty(size, np.int64), np.empty((middles, size), np.int64)
    kept = 0
    for top in range(start, start + size):
        if ones(top) == n // 2:
            top_sets[kept], searched = top, False
            for middle in range(middles):
                bottom = (1 << n) - 1 & ~top & ~(n % 2 << middle)
                weights[middle, kept] = weight = _weight(top, bottom, n)
                searched |= weight > 0
            kept += searched
    return top_sets[:kept], weights


@helper
def _weight(top: int, bottom: int, n: int) -> int:
    """How many solutions each one found in this deal stands for; 0 if it is not searched."""
    centre = n // 2
    if ones(bottom) != centre:  # the top has the middle queen's column
        return 0
    if n % 2 and (top | bottom) >> centre & 1:
        return 8 if bottom >> centre & 1 else 0
    deal, upside_down = top << n | bottom, bottom << n | top
    turned = 0  # by half a turn: all 2n bits in reverse
    for bit in range(2 * n):
        turned = turned << 1 | deal >> bit & 1
    mirrored = turned >> n | (turned & (1 << n) - 1) << n
    if min(upside_down, turned, mirrored) < deal:
        return 0
    return 4 // (1 + (upside_down == deal) + (turned == deal) + (mirrored == deal))
