"""What the sudoku models share. Cells are numbered row by row, and 0 is a blank."""

from collections.abc import Sequence


def units(box: tuple[int, int]) -> list[list[int]]:
    """The cells of every row, column and box."""
    height, width = box
    side = height * width
    cells: dict[tuple[str | int, ...], list[int]] = {}
    for cell in range(side * side):
        row, column = divmod(cell, side)
        for unit in (("row", row), ("column", column), ("box", row // height, column // width)):
            cells.setdefault(unit, []).append(cell)
    return list(cells.values())


def options(grid: Sequence[int], box: tuple[int, int]) -> list[list[int]]:
    """Each cell's given value, or else the values that no given in its units holds."""
    left = [set(range(1, box[0] * box[1] + 1)) for _ in grid]
    for unit in units(box):
        givens = {grid[cell] for cell in unit}
        for cell in unit:
            left[cell] -= givens
    return [[given] if given else sorted(free) for given, free in zip(grid, left, strict=True)]
