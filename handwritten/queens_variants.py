"""Three other ways to test a square. Each searches the same tree as `queens.recursive`."""

from collections.abc import Iterator

from .template import Solution, Visit


def scan(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Test a square against each earlier queen."""
    prefix: list[int] = []

    def safe(row: int, column: int) -> bool:
        for other_row, other in enumerate(prefix):
            if other == column or abs(other - column) == row - other_row:
                return False
        return True

    def extend(row: int) -> Iterator[Solution]:
        if visit:
            visit()
        if row == n:
            yield tuple(prefix)
            return
        for column in range(n):
            if safe(row, column):
                prefix.append(column)
                yield from extend(row + 1)
                prefix.pop()

    return extend(0)


def board(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Keep a 0/1 matrix, and test a square by looking along the three lines above it."""
    squares = [[0] * n for _ in range(n)]

    def safe(row: int, column: int) -> bool:
        for slope in (0, -1, 1):
            above, across = row - 1, column + slope
            while above >= 0 and 0 <= across < n:
                if squares[above][across]:
                    return False
                above, across = above - 1, across + slope
        return True

    def extend(row: int) -> Iterator[Solution]:
        if visit:
            visit()
        if row == n:
            yield tuple(line.index(1) for line in squares)
            return
        for column in range(n):
            if safe(row, column):
                squares[row][column] = 1
                yield from extend(row + 1)
                squares[row][column] = 0

    return extend(0)


def bitmask(n: int, visit: Visit = None) -> Iterator[Solution]:
    """Hold a row's attacked squares as bits, and find all the free ones at once."""
    prefix: list[int] = []
    full = (1 << n) - 1

    def extend(taken: int, rising: int, falling: int) -> Iterator[Solution]:
        if visit:
            visit()
        if taken == full:
            yield tuple(prefix)
            return
        free = full & ~(taken | rising | falling)
        while free:
            bit = free & -free  # the lowest one
            free ^= bit
            prefix.append(bit.bit_length() - 1)
            # One row down, a diagonal's attack moves one column aside.
            yield from extend(taken | bit, (rising | bit) >> 1, (falling | bit) << 1)
            prefix.pop()

    return extend(0, 0, 0)
