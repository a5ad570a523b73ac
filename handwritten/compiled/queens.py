"""Count the solutions of n queens by a compiled search.

A *part* fixes the queens on the four borders. One arrangement of each class under the 8
symmetries is searched, and its count is multiplied by the size of the class.
"""

from functools import lru_cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .cache import remember, remembers

SPLIT = "borders-1"
_LIMIT = 27
_BATCH = 256


def compiled(n: int) -> int:
    """Bitmask search compiled by Numba, with the board's symmetries."""
    return sum(int(_search(n, part)) for part in _parts(n))


def split(n: int) -> int:
    """The number of parts."""
    return len(_remembered_parts(n))


def count_part(index: int, n: int) -> int:
    """One part's share of the total."""
    return int(_search(n, _remembered_parts(n)[index]))


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    compiled(6)
    remember(_search, "queens")


def is_cached() -> bool:
    """Whether `warm_up` has nothing to compile."""
    return remembers(_search, "queens")


def _parts(n: int) -> NDArray[np.int64]:
    """Rows of (top, bottom, left, right, weight)."""
    if n > _LIMIT:
        raise NotImplementedError(f"it counts boards of up to {_LIMIT} queens")
    m = n - 1
    t, b, left, r = np.indices((n,) * 4, np.int64).reshape(4, -1)
    queens = [(0 * t, t), (0 * t + m, b), (left, 0 * t), (r, 0 * t + m)]
    keep = np.ones(len(t), bool)
    for i, (y, x) in enumerate(queens):
        for v, u in queens[:i]:
            keep &= ((y == v) & (x == u)) | ((y != v) & (x != u) & (abs(y - v) != abs(x - u)))
    t, b, left, r = t[keep], b[keep], left[keep], r[keep]
    codes = []
    for _ in range(4):
        codes += [((t * n + b) * n + left) * n + r, ((left * n + r) * n + t) * n + b]
        t, b, left, r = m - left, m - r, b, t
    images = np.array(codes)
    weight = 8 // (images == images[0]).sum(axis=0)
    return np.asarray(np.stack([t, b, left, r, weight], axis=1)[images.min(axis=0) == images[0]])


_remembered_parts = lru_cache(maxsize=4)(_parts)


@njit(cache=True, nogil=True)
def _search(n: int, part: NDArray[np.int64]) -> int:
    allowed = np.full(n, (1 << n) - 1)
    for y, x in ((0, part[0]), (n - 1, part[1]), (part[2], 0), (part[3], n - 1)):
        for row in range(n):
            attacked = (1 << x) | (1 << x << abs(row - y)) | (1 << x >> abs(row - y))
            allowed[row] &= 1 << x if row == y else ~attacked
    boards = np.zeros((n + 1, 2 * _BATCH + 1, 4), np.int64)
    size = np.zeros(n + 1, np.int64)
    boards[0, 0, 3], size[0] = allowed[0], 1
    row = first = count = 0
    while first < n:
        if row == n - 1:
            count += size[row]
            size[row] = 0
        if size[row] == 0:
            first += row == first
            row = max(row - 1, first)
            continue
        kept, made = max(size[row] - _BATCH, 0), size[row + 1]
        for i in range(kept, size[row]):
            taken, rising, falling, free = boards[row, i]
            bit = free & -free
            boards[row, kept] = taken, rising, falling, free ^ bit
            kept += free != bit
            taken, rising, falling = taken | bit, (rising | bit) >> 1, (falling | bit) << 1
            free = allowed[row + 1] & ~(taken | rising | falling)
            boards[row + 1, made] = taken, rising, falling, free
            made += free != 0
        size[row], size[row + 1] = kept, made
        row += made >= _BATCH
    return int(count * part[4])
