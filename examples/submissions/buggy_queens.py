"""A solver with one slip. It finds both boards of side 4 and all four of side 6, yet it is wrong.

cpcompare check examples/submissions/buggy_queens.py --problem queens
"""


def solve(n: int) -> list[list[int]]:
    solutions: list[list[int]] = []
    columns: list[int] = []

    def is_safe(row: int, column: int) -> bool:
        return all(
            column != other and abs(column - other) != row - above
            for above, other in enumerate(columns)
        )

    def place(row: int) -> None:
        if row == n:
            solutions.append(columns.copy())
            return
        first = 1 if row == 0 and n > 1 else 0  # "a queen in the corner never works"
        for column in range(first, n):
            if is_safe(row, column):
                columns.append(column)
                place(row + 1)
                columns.pop()

    place(0)
    return solutions
