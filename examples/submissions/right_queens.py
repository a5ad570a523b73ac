"""A right solver, in a form of its own: it yields each board as (row, column) pairs from 1.

cpcompare check examples/submissions/right_queens.py --problem queens
"""

from collections.abc import Iterator

Square = tuple[int, int]


def attacks(one: Square, other: Square) -> bool:
    down, across = one[0] - other[0], one[1] - other[1]
    return across in (0, down, -down)


def boards(n: int, placed: tuple[Square, ...] = ()) -> Iterator[tuple[Square, ...]]:
    if len(placed) == n:
        yield placed
        return
    for column in range(1, n + 1):
        square = len(placed) + 1, column
        if not any(attacks(square, queen) for queen in placed):
            yield from boards(n, (*placed, square))


if __name__ == "__main__":
    for board in boards(int(input("Side of the board: "))):
        print(board)
