"""Count the pairs of a top and a bottom half-board that share no diagonal: top & bottom == 0.

Trying each pair would be slower than plain backtracking. Two ideas make it much faster:

- Divide. The bottoms that take some diagonal need only meet the tops that leave it free.
- Test a *block* of 512 bottoms at once. Turned on its side, a block is one vector per diagonal,
  with a bit for each bottom that takes it. The union of those vectors over a top's diagonals
  marks every bottom that it clashes with.
"""

import numpy as np

from .jit import helper
from .vectors import (
    LANES,
    Vector,
    Words,
    lane_numbers,
    load,
    ones_by_lane,
    pack,
    spread,
    store,
    total,
)

_BLOCK = 64 * LANES
_TABLES = 6
_SAMPLE = 64  # at most 255: a count must fit in a byte


@helper
def count_pairs(tops: Words, bottoms: Words, n: int) -> int:
    """How many pairs of a top and a bottom make a solution."""
    width = (2 * n - 2 + _TABLES - 1) // _TABLES  # only bits 1 to 2n - 2 can clash
    block, tables = _aligned(_BLOCK), _aligned(_TABLES * LANES << width)
    count = 0
    pending = [(tops, bottoms)]
    while pending:
        tops, bottoms = pending.pop()
        if len(tops) == 0:
            continue
        diagonal = _busiest(tops, bottoms, n, block) if len(bottoms) > _BLOCK else 0
        if diagonal:
            parted = np.empty(len(bottoms) + LANES, np.int64)
            takers = _sift(bottoms, diagonal, diagonal, parted)
            # Whole blocks only. The takers left over lose nothing by meeting every top.
            cut = takers - takers % _BLOCK
            if cut:
                _sift(bottoms, diagonal, 0, parted[takers:])
                pending.append((tops, parted[cut : len(bottoms)]))
                pending.append((avoiding(tops, diagonal), parted[:cut]))
                continue
        for at in range(0, len(bottoms), _BLOCK):
            _turn(bottoms[at : at + _BLOCK], block)
            _tabulate(block, width, tables)
            count -= _count_clashes(tops, width, tables)
        count += len(tops) * len(bottoms)
    return count


@helper
def avoiding(boards: Words, diagonals: int) -> Words:
    """A new array of the boards that take none of these diagonals."""
    kept = np.empty(len(boards) + LANES, np.int64)
    return kept[: _sift(boards, diagonals, 0, kept)]


@helper
def _sift(boards: Words, mask: int, wanted: int, kept: Words) -> int:
    """Copy the boards where board & mask == wanted to `kept`, and say how many there are."""
    at = size = 0
    while at < len(boards):
        some = load(boards, at)
        size = pack(kept, size, some, some & mask ^ wanted, len(boards) - at)
        at += LANES
    return size


@helper
def _busiest(tops: Words, bottoms: Words, n: int, counts: Words) -> int:
    """The diagonal on which most pairs of a sample clash, or 0 if none is worth dividing by."""
    store(counts, 0, _census(tops))
    store(counts, LANES, _census(bottoms))
    best = 0
    for bit in range(2 * n):
        lane, shift = bit % 8, bit // 8 * 8
        top, bottom = counts[lane] >> shift & 255, counts[LANES + lane] >> shift & 255
        fills_a_block = bottom * len(bottoms) >= _BLOCK * _SAMPLE
        clashes = top * bottom if fills_a_block else 0
        best = max(best, clashes << 6 | bit)
    return 1 << (best & 63) if best >> 6 else 0


@helper
def _census(boards: Words) -> Vector:
    """How many boards of a sample take each diagonal: byte j of lane k counts bit 8j + k."""
    counts = spread(0)
    for i in range(_SAMPLE):
        board = spread(boards[np.uint64(i * len(boards)) // np.uint64(_SAMPLE)])
        counts = counts + (board >> lane_numbers() & 0x0101010101010101)
    return counts


@helper
def _turn(bottoms: Words, block: Words) -> None:
    """Make vector d of `block` hold bit d of every bottom.

    Each lane of the 64 vectors is a 64 x 64 matrix of bits. To transpose it, swap its two
    off-diagonal quarters, then do the same inside all four quarters, and so on down to single bits.
    """
    for i in range(len(bottoms)):
        block[i] = bottoms[i]
    for i in range(len(bottoms), _BLOCK):
        block[np.uint64(i)] = 0  # clashes with nothing
    span, low = 32, 0xFFFFFFFF
    while span:
        for pair in range(32):
            first = (pair + (pair & -span)) * LANES
            second = first + span * LANES
            upper, lower = load(block, first), load(block, second)
            differ = (upper >> span ^ lower) & low
            store(block, first, upper ^ differ << span)
            store(block, second, lower ^ differ)
        span //= 2
        low ^= low << span


@helper
def _tabulate(block: Words, width: int, tables: Words) -> None:
    """Deal the diagonals into groups of `width`, and store the union for each subset of a group."""
    for table in range(_TABLES):
        start = table * LANES << width
        store(tables, start, spread(0))
        for bit in range(width):
            takers = load(block, (1 + table * width + bit) * LANES)
            known = LANES << bit
            at = start
            while at < start + known:
                store(tables, at + known, load(tables, at) | takers)
                at += LANES


@helper
def _count_clashes(tops: Words, width: int, tables: Words) -> int:
    """The inner loop: a few look-ups settle one top against 512 bottoms."""
    counts = spread(0)
    entry = ((1 << width) - 1) * LANES
    for i in range(len(tops)):
        bits = (tops[i] >> 1) * LANES
        clashes = spread(0)
        for table in range(_TABLES):
            clashes = clashes | load(tables, (table * LANES << width) + (bits & entry))
            bits >>= width
        counts = counts + ones_by_lane(clashes)
    return int(total(counts))


@helper
def _aligned(size: int) -> Words:
    """Room that starts on a cache line, so that no vector in it straddles two."""
    room = np.empty(size + LANES, np.int64)
    return room[-np.int64(room.ctypes.data) // 8 % LANES :]
