"""List the half-boards on a set of columns, a level at a time and with no branch on a queen.

A *half-board* has a queen in each of the n // 2 rows nearest the top edge, or the bottom edge,
none attacking another. All that matters about it to the rest of the board is which diagonals it
takes, so it is one word: n bits for falling diagonals (\\), and n more for rising ones (/).

There are 2n - 1 diagonals each way, but only n cross any one row. So, as we move from the edge
towards the middle, a diagonal that runs off one side of the board hands its bit to the one that
comes in at the other. What is left at the end are the diagonals that reach the other half, and
top and bottom give each of those the same bit.
"""

import numpy as np

from .jit import helper
from .vectors import LANES, Words, load, lowest, ones, pack


def diagonals(n: int) -> Words:
    """The two bits of each square. Bits 0 and 2n - 1 go to diagonals that miss a half."""
    row, column = np.indices((n, n), np.int64)
    down = row - n // 2
    squares: Words = 1 << (column - down) % n | 1 << n + (column + down) % n
    return squares


def rows_inwards(n: int) -> Words:
    """For the top half and then the bottom, its rows from the edge inwards.

    A row is the bits of its n squares, followed by the bits whose diagonals end in it.
    """
    squares, falling = diagonals(n), (1 << n) - 1
    left, right = squares[:, :1], squares[:, -1:]
    downwards = np.hstack([squares, right & falling | left & ~falling])
    upwards = np.hstack([squares, left & falling | right & ~falling])[::-1]
    return np.stack([downwards[: n // 2], upwards[: n // 2]])


def subsets_by_size(size: int) -> Words:
    """Every subset of range(size) as a bitmask, the smaller ones first."""
    return np.array(sorted(range(1 << size), key=int.bit_count), np.int64)


@helper
def half_boards(rows: Words, columns: int, subsets: Words, workspace: list[Words]) -> Words:
    """The half-boards that use just these columns, and no square that is 0 in `rows`.

    The result is a view of the one array in `workspace`, which grows to fit.
    """
    # `rows` less the other columns. Each row also gains a last word: which squares are not 0.
    queens = np.empty((len(rows), len(rows) + 2), np.int64)
    for row in range(len(rows)):
        left, usable = columns, 0
        for kept in range(len(rows)):
            queens[row, kept] = square = rows[row, lowest(left)]
            usable |= (square != 0) << kept
            left &= left - 1
        queens[row, -2], queens[row, -1] = rows[row, -1], usable
    while True:
        start, stop = _fill(queens, subsets, workspace[0])
        if stop >= 0:
            return workspace[0][start:stop]
        workspace[0] = np.empty(2 * len(workspace[0]), np.int64)


@helper
def _fill(queens: Words, subsets: Words, boards: Words) -> tuple[int, int]:
    """For each subset of k columns, list the ways to fill the first k rows with them.

    Row k takes one of those columns, and the rows before it the others: a subset whose list is
    already made. Every board of that list tries the same square, so eight can try it at once.
    Returns where the last list lies in `boards`, or (-1, -1) if there is too little room.
    """
    lists = np.empty((len(subsets), 2), np.int64)  # where each starts and stops
    boards[0], lists[0, 0], lists[0, 1] = 0, 0, 1  # the empty board
    start, size = 0, 1
    for subset in subsets[1:]:
        row = queens[np.uint64(ones(subset) - 1)]
        going_on, usable = ~row[-2], row[-1]
        start, untried = size, subset & usable
        while untried:
            queen = row[np.uint64(lowest(untried))]
            others = np.uint64(subset ^ untried & -untried)
            untried &= untried - 1
            at, stop = lists[others, 0], lists[others, 1]
            if size + stop - at + LANES > len(boards):
                return -1, -1
            while True:  # even for an empty list, which is cheaper than a wrong guess at it
                parents = load(boards, at)
                size = pack(boards, size, (parents | queen) & going_on, parents & queen, stop - at)
                at += LANES
                if at >= stop:
                    break
        lists[subset, 0], lists[subset, 1] = start, size
    return start, size
