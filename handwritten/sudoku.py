"""Fill a sudoku grid so that every row, column and box holds each value once.

*Cells* are numbered row by row, and 0 is a blank. A *unit* is a row, a column or a box. A blank's
*options* are the values that its three units lack, as a bit mask. A *hidden single* is a value
that has only one place left in some unit.

`plain` is the search that a course starts with. The three styles after it share a much smaller
tree. What makes it small is the choice of the cell to fill next, in `_Board.branch`.

Run `python sudoku.py` to solve an example, or give it a puzzle: 81 digits, with . for a blank.
"""

import re
import sys
from collections.abc import Callable, Iterator, Sequence

try:
    from .template import Tree
except ImportError:  # this file is on its own, and its class works without a base
    Tree = object  # type: ignore[assignment, misc]

Solution = tuple[int, ...]
Visit = Callable[[], object] | None  # a search calls it once for each node, to be counted


def plain(grid: Sequence[int], box: tuple[int, int], visit: Visit = None) -> Iterator[Solution]:
    """Backtrack on the first blank cell, trying its values in order."""
    height, width = box
    side = height * width
    cells = list(grid)

    def fits(cell: int, value: int) -> bool:
        """Whether no other cell in the same row, column or box holds the value."""
        row, column = divmod(cell, side)
        top, left = row - row % height, column - column % width  # the corner of the box
        for i in range(side):
            in_row = row * side + i
            in_column = i * side + column
            in_box = (top + i // width) * side + left + i % width
            for other in (in_row, in_column, in_box):
                if cells[other] == value and other != cell:
                    return False
        return True

    def extend() -> Iterator[Solution]:
        if visit:
            visit()
        if 0 not in cells:
            yield tuple(cells)
            return
        cell = cells.index(0)
        for value in range(1, side + 1):
            if fits(cell, value):
                cells[cell] = value
                yield from extend()
                cells[cell] = 0

    if all(fits(cell, value) for cell, value in enumerate(grid) if value):
        yield from extend()
    elif visit:  # two givens clash, so the root is the only node
        visit()


_Branch = tuple[int, Sequence[int]]  # a cell, and the values to try in it


class _Board:
    """The grid so far, with the choice of cell and the test that all three styles use."""

    def __init__(self, grid: Sequence[int], box: tuple[int, int]) -> None:
        height, width = box
        side = height * width
        self.values = range(1, side + 1)
        self.grid = [0] * len(grid)
        self.blanks = [cell for cell, value in enumerate(grid) if not value]
        self.units_of = [
            (row, side + column, 2 * side + row // height * height + column // width)
            for row in range(side)
            for column in range(side)
        ]
        self.lacks = [sum(1 << value for value in self.values)] * (3 * side)  # by unit
        self.givens_clash = False
        for cell, value in enumerate(grid):
            if value:
                self.givens_clash |= not self.allows(cell, value)
                self.fill(cell, value)

    def allows(self, cell: int, value: int) -> bool:
        row, column, box = self.units_of[cell]
        return self.lacks[row] & self.lacks[column] & self.lacks[box] & (1 << value) != 0

    def fill(self, cell: int, value: int) -> None:
        self.grid[cell] = value
        for unit in self.units_of[cell]:
            self.lacks[unit] ^= 1 << value

    def erase(self, cell: int) -> None:
        for unit in self.units_of[cell]:
            self.lacks[unit] ^= 1 << self.grid[cell]
        self.grid[cell] = 0

    def branch(self) -> _Branch | None:
        """Pick a forced cell, or else the one with the fewest options. None if all are filled."""
        if self.givens_clash:
            return 0, ()
        lacks = self.lacks
        options = {}
        for cell in self.blanks:
            if not self.grid[cell]:
                row, column, box = self.units_of[cell]
                options[cell] = mask = lacks[row] & lacks[column] & lacks[box]
                if mask.bit_count() <= 1:
                    return cell, self.values
        if not options:
            return None
        return self._hidden_single(options) or (
            min(options, key=lambda cell: options[cell].bit_count()),
            self.values,
        )

    def _hidden_single(self, options: dict[int, int]) -> _Branch | None:
        """Find a hidden single. If a value has no place in some unit, give nothing to try."""
        once = [0] * len(self.lacks)  # the values with at least one place in each unit
        twice = [0] * len(self.lacks)  # and with at least two
        for cell, mask in options.items():
            for unit in self.units_of[cell]:
                twice[unit] |= once[unit] & mask
                once[unit] |= mask
        if once != self.lacks:
            return next(iter(options)), ()
        if once != twice:
            for cell, mask in options.items():
                row, column, box = self.units_of[cell]
                if single := mask & ~(twice[row] & twice[column] & twice[box]):
                    return cell, (single.bit_length() - 1,)
        return None


def recursive(grid: Sequence[int], box: tuple[int, int], visit: Visit = None) -> Iterator[Solution]:
    """Backtrack by recursion, the most constrained cell first."""
    board = _Board(grid, box)

    def extend() -> Iterator[Solution]:
        if visit:
            visit()
        branch = board.branch()
        if branch is None:
            yield tuple(board.grid)
            return
        cell, values = branch
        for value in values:
            if board.allows(cell, value):
                board.fill(cell, value)
                yield from extend()
                board.erase(cell)

    return extend()


def stack(grid: Sequence[int], box: tuple[int, int], visit: Visit = None) -> Iterator[Solution]:
    """Backtrack with an explicit stack and no recursion."""
    board = _Board(grid, box)
    trail: list[tuple[int, Iterator[int]]] = []  # the cells chosen, each with its untried values

    def advance() -> bool:
        """Give the newest cell its next value, dropping the cells that have run out."""
        while trail:
            cell, untried = trail[-1]
            if board.grid[cell]:
                board.erase(cell)
            for value in untried:
                if board.allows(cell, value):
                    board.fill(cell, value)
                    return True
            trail.pop()
        return False

    while True:
        if visit:
            visit()
        branch = board.branch()
        if branch is None:
            yield tuple(board.grid)
        else:
            trail.append((branch[0], iter(branch[1])))
        if not advance():
            return


class Sudoku(Tree):
    """The same search for the template. The prefix holds values; `variable` says their cells."""

    def __init__(self, grid: Sequence[int], box: tuple[int, int]) -> None:
        self.prefix: list[int] = []
        self.board = _Board(grid, box)
        self.branches = [self.board.branch()]  # at each node from the root to here

    def variable(self) -> int:
        branch = self.branches[-1]
        return branch[0] if branch else len(self.board.grid)

    def candidates(self) -> Sequence[int]:
        branch = self.branches[-1]
        return branch[1] if branch else ()

    def accepts(self, value: int) -> bool:
        return self.board.allows(self.variable(), value)

    def choose(self, value: int) -> None:
        self.board.fill(self.variable(), value)
        self.branches.append(self.board.branch())
        self.prefix.append(value)

    def undo(self) -> None:
        self.prefix.pop()
        self.branches.pop()
        self.board.erase(self.variable())

    def solution(self) -> Solution | None:
        return None if self.branches[-1] else tuple(self.board.grid)


def main(grid: Sequence[int]) -> None:
    """Print a solution of a 9 x 9 puzzle, and the nodes that two searches take to find one."""
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        nodes += 1

    solution = next(recursive(grid, (3, 3), visit), None)
    if solution is None:
        print("No solution")
    else:
        for row in range(9):
            print(*solution[9 * row : 9 * row + 9])
    print(f"Nodes: {nodes:,}")
    nodes = 0
    next(plain(grid, (3, 3), visit), None)  # on a hard puzzle this can take minutes
    print(f"Nodes of the plain search: {nodes:,}")


if __name__ == "__main__":
    example = "..9...2..1....9.48.8.74.9..3..2....4...5..196...1.4...2....5.1..316..........1.7."
    line = "".join(sys.argv[1:]) or example
    if not re.fullmatch(r"[0-9.]{81}", line):
        sys.exit("usage: python sudoku.py [PUZZLE], with 81 digits row by row and . for a blank")
    main([int(digit) for digit in line.replace(".", "0")])
