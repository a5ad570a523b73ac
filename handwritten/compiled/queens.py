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

A set of columns is a bitmask. Part i of k holds the deals whose top set is i modulo k.
"""

from functools import lru_cache

import numpy as np

from .halves import diagonals, half_boards, rows_inwards, subsets_by_size
from .jit import helper, is_stored, kernel
from .join import avoiding, count_pairs
from .vectors import Words, lowest, ones

SPLIT = "deals-2"

_LIMIT = 27  # the largest board whose count is known; that count is below 2**58


def compiled(n: int) -> int:
    """Join half-boards with vector instructions, compiled by Numba."""
    parts, tables = split(n), _tables(n)
    return sum(_count_deals(n, index, parts, *tables) for index in range(parts))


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
    return _count_deals(n, index, parts, *_remembered_tables(n))


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    compiled(4)


def is_cached() -> bool:
    """Whether `warm_up` has nothing to compile."""
    return is_stored(_count_deals)


def _tables(n: int) -> tuple[Words, Words, Words]:
    return rows_inwards(n), diagonals(n)[n // 2], subsets_by_size(n // 2)


_remembered_tables = lru_cache(maxsize=4)(_tables)


@kernel
def _count_deals(
    n: int, index: int, parts: int, rows: Words, middle_row: Words, subsets: Words
) -> int:
    workspace = [np.empty(128 << n // 2, np.int64)]
    count, listed, tops = 0, -1, workspace[0]
    for top, bottom, weight in _deals(n, index, parts):
        if top != listed:  # copied, by avoiding nothing, since the bottoms reuse the workspace
            listed, tops = top, avoiding(half_boards(rows[0], top, subsets, workspace), 0)
        fitting, below = tops, rows[1]
        if n % 2:
            middle = lowest(~(top | bottom))
            fitting, below = avoiding(tops, middle_row[middle]), _below_middle(below, middle, n)
        count += weight * count_pairs(fitting, half_boards(below, bottom, subsets, workspace), n)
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
def _deals(n: int, index: int, parts: int) -> list[tuple[int, int, int]]:
    """One part's (top, bottom, weight). Deals with the same top set come together."""
    deals = []
    for top in range(index, 1 << n, parts):
        if ones(top) == n // 2:
            for middle in range(n if n % 2 else 1):
                bottom = (1 << n) - 1 & ~top & ~(n % 2 << middle)
                weight = _weight(top, bottom, n) if ones(bottom) == n // 2 else 0
                if weight:
                    deals.append((top, bottom, weight))
    return deals


@helper
def _weight(top: int, bottom: int, n: int) -> int:
    """How many solutions each one found in this deal stands for; 0 if it is not searched."""
    centre = n // 2
    if n % 2 and (top | bottom) >> centre & 1:
        return 8 if bottom >> centre & 1 and lowest(~(top | bottom)) < centre else 0
    deal, upside_down = top << n | bottom, bottom << n | top
    turned = 0  # by half a turn: all 2n bits in reverse
    for bit in range(2 * n):
        turned = turned << 1 | deal >> bit & 1
    mirrored = turned >> n | (turned & (1 << n) - 1) << n
    if min(upside_down, turned, mirrored) < deal:
        return 0
    return 4 // (1 + (upside_down == deal) + (turned == deal) + (mirrored == deal))
