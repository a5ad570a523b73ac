"""List the half-boards on sets of columns, a level at a time and with no branch on a queen.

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


@helper
def half_boards(rows: Words, sets: Words, workspace: list[Words]) -> tuple[Words, Words]:
    """For each set of columns, the half-boards that use just those and no square that is 0.

    Sets that overlap share the work on their common subsets. Returns `boards` and `ends`: list i
    is boards[ends[i] : ends[i + 1]]. They lie in the array in `workspace`, which grows to fit.
    """
    used = 0
    for i in range(len(sets)):
        used |= sets[i]
    # Drop the other columns, so that a subset of those left is small enough to be an index.
    width = ones(used)
    queens, subsets = np.empty((len(rows), width + 2), np.int64), np.empty(2 << width, np.int64)
    for row in range(len(rows)):
        left, usable = used, 0
        for kept in range(width):
            queens[row, kept] = square = rows[row, lowest(left)]
            usable |= (square != 0) << kept
            left &= left - 1
        queens[row, -2], queens[row, -1] = rows[row, -1], usable  # which squares are not 0
    for i in range(len(sets)):
        subset, left = 0, sets[i]
        while left:
            subset |= 1 << ones(used & (left & -left) - 1)
            left &= left - 1
        subsets[len(sets) - 1 - i] = subset

    subsets, lists = _with_subsets(subsets, len(sets)), np.empty((1 << width, 2), np.int64)
    while not _fill(queens, subsets, lists, workspace[0]):
        workspace[0] = np.empty(2 * len(workspace[0]), np.int64)
    ends, start = np.empty(len(sets) + 1, np.int64), lists[subsets[len(sets) - 1], 0]
    ends[0] = 0
    for i in range(len(sets)):
        ends[i + 1] = lists[subsets[len(sets) - 1 - i], 1] - start
    return workspace[0][start : start + ends[-1]], ends


@helper
def _with_subsets(found: Words, size: int) -> Words:
    """Follow the sets in found[:size] with all their subsets, once each and the larger first."""
    seen = np.empty(len(found), np.int64)
    for i in range(len(seen)):  # np.zeros would add a second to compiling
        seen[i] = 0
    at = 0
    while at < size:
        subset = untried = found[at]
        at += 1
        while untried:
            smaller = subset ^ untried & -untried
            untried &= untried - 1
            found[np.uint64(size)] = smaller
            size += 1 - seen[np.uint64(smaller)]
            seen[np.uint64(smaller)] = 1
    return found[:size]


@helper
def _fill(queens: Words, subsets: Words, lists: Words, boards: Words) -> bool:
    """For each subset of k columns, list the ways to fill the first k rows with them.

    Row k takes one of those columns, and the rows before it the others: a subset whose list is
    already made. Every board of that list tries the same square, so eight can try it at once.
    `lists` gets each list's start and stop in `boards`. Returns False if there is too little room.
    """
    boards[0], lists[0, 0], lists[0, 1] = 0, 0, 1  # the empty board
    size = 1
    for i in range(len(subsets) - 2, -1, -1):  # the smallest first
        subset = subsets[i]
        row = queens[np.uint64(ones(subset) - 1)]
        going_on, usable = ~row[-2], row[-1]
        start, untried = size, subset & usable
        while untried:
            queen = row[np.uint64(lowest(untried))]
            others = np.uint64(subset ^ untried & -untried)
            untried &= untried - 1
            at, stop = lists[others, 0], lists[others, 1]
            if size + stop - at + LANES > len(boards):
                return False
            while True:  # even for an empty list, which is cheaper than a wrong guess at it
                parents = load(boards, at)
                size = pack(boards, size, (parents | queen) & going_on, parents & queen, stop - at)
                at += LANES
                if at >= stop:
                    break
        lists[subset, 0], lists[subset, 1] = start, size
    return True
