"""Count the self-avoiding walks of n steps on the square grid, by a compiled search.

Two things save work over a plain depth-first search:

- Rotations and reflections that map the set of moves onto itself map walks onto walks. So of the
  *openings* (the first few steps) that are images of each other, only one is searched, and its
  count is multiplied by their number, its *weight*. Each opening is one *part* of the count.
- The last steps are not taken: the free squares within reach are added up, with no branch.

The grid is one flat array, so a move is an *offset* to add to the index of a square.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .jit import is_stored, kernel

SPLIT = "openings-1"

_LONGEST_OPENING = 10
_LIMIT = _LONGEST_OPENING + 39  # a step has at most 3 sequels, and 3**39 < 2**63
_STRAIGHT_LIMIT = 10_000_000  # walks that cannot turn are few, and only memory limits them

_COMPASS = "ENWS"
_STEPS = {"E": 1, "N": 1j, "W": -1, "S": -1j}  # a square is a complex number

Opening = tuple[str, int]  # its moves and its weight


def compiled(n: int, moves: str = "ENW") -> int:
    """Depth-first search compiled by Numba, of one opening from each symmetry class."""
    return sum(_count(opening, n, moves) for opening in _openings(n, moves))


def split(n: int, moves: str = "ENW") -> int:
    """The number of parts."""
    return len(_remembered_openings(n, moves))


def count_part(index: int, n: int, moves: str = "ENW") -> int:
    """One part's share of the total."""
    openings = _remembered_openings(n, moves)
    if not 0 <= index < len(openings):
        raise IndexError(f"there is no part {index} among {len(openings)}")
    return _count(openings[index], n, moves)


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    compiled(6)


def is_cached() -> bool:
    """Whether `warm_up` has nothing to compile."""
    return is_stored(_search)


def _symmetries(moves: str) -> list[dict[str, str]]:
    """The rotations and reflections of the compass that keep the set of moves."""
    images = [ring[turn:] + ring[:turn] for ring in (_COMPASS, _COMPASS[::-1]) for turn in range(4)]
    symmetries = [dict(zip(_COMPASS, image, strict=True)) for image in images]
    return [symmetry for symmetry in symmetries if all(symmetry[move] in moves for move in moves)]


def _openings(n: int, moves: str) -> list[Opening]:
    if not moves or len(set(moves) & set(_COMPASS)) != len(moves) or n < 0:
        raise ValueError("n must be at least 0, and moves distinct letters from ENSW")
    can_turn = set(moves) & set("EW") and set(moves) & set("NS")
    if n > (limit := _LIMIT if can_turn else _STRAIGHT_LIMIT):
        raise NotImplementedError(f"with moves {moves} it counts walks of up to {limit:,} steps")
    length = min(n // 3, _LONGEST_OPENING)

    def extend(
        walk: str, squares: list[complex], weight: int, symmetries: list[dict[str, str]]
    ) -> Iterator[Opening]:
        """`symmetries` are those that leave the walk so far as it is."""
        if len(walk) == length:
            yield walk, weight
            return
        for move in sorted(moves):
            images = {symmetry[move] for symmetry in symmetries}
            square = squares[-1] + _STEPS[move]
            if move == min(images) and square not in squares:
                kept = [symmetry for symmetry in symmetries if symmetry[move] == move]
                yield from extend(walk + move, [*squares, square], weight * len(images), kept)

    return list(extend("", [0], 1, _symmetries(moves)))


_remembered_openings = lru_cache(maxsize=4)(_openings)


def _count(opening: Opening, n: int, moves: str) -> int:
    walk, weight = opening
    if n < 2:  # too short for the kernel, and for a walk to meet itself
        return len(moves) if n else 1
    east, north, west, south = (n if move in moves else 0 for move in _COMPASS)
    width = west + 1 + east
    offsets = {"E": 1, "N": width, "W": -1, "S": -width}
    free = np.ones(width * (south + 1 + north), np.uint8)
    square = south * width + west
    for move in walk:
        free[square] = 0
        square += offsets[move]
    unsigned = np.array([offsets[move] for move in moves], np.int64).view(np.uint64)
    return weight * _search(free, square, unsigned, n - len(walk))


@kernel
def _search(free: NDArray[np.uint8], start: int, offsets: NDArray[np.uint64], steps: int) -> int:
    """Count the ways to take `steps` more steps, at least 2, from `start`.

    Squares are unsigned, which spares Numba a test for a negative index at each look-up. Adding
    a negative offset wraps round to the right square.
    """
    path = np.empty(steps, np.uint64)
    tried = np.zeros(steps, np.uint8)  # how many moves, from each square of the path
    path[0], free[start] = start, 0
    depth = count = 0
    while depth >= 0:
        square = path[depth]
        if depth == steps - 2:
            for first in offsets:
                for second in offsets:
                    count += free[square + first] & free[square + first + second]
        elif tried[depth] < len(offsets):
            square += offsets[tried[depth]]
            tried[depth] += 1
            if free[square]:
                depth += 1
                path[depth], tried[depth], free[square] = square, 0, 0
            continue
        free[square] = 1
        depth -= 1
    return count
