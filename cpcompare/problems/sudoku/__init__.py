"""Sudoku. A solution is the full grid, row by row, with values from 1."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from pathlib import PurePath
from typing import Any

from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Published, Solution
from cpcompare.problems.common.text import first_outside
from cpcompare.problems.sudoku.solvers import SOLVERS
from cpcompare.readers.options import file_parameters
from cpcompare.readers.source import Source

_DEFAULT = "000006080600020075000509006300005200180000067007600009200804000810060004040200000"
_FULL_GRIDS = {(2, 2): 288, (3, 3): 6670903752021072936960}


def _instances(options: Options, mode: Mode) -> Iterator[Instance]:
    from cpcompare.problems.sudoku.reader import read_puzzles

    source = options["input"] or Source("built-in puzzle", _DEFAULT)
    for puzzle in read_puzzles(source, options["input_format"]):
        published = None
        if puzzle.stated_count is not None:
            published = Published(puzzle.stated_count, f"the file {PurePath(source.name).name}")
        elif not any(puzzle.grid) and puzzle.box in _FULL_GRIDS:
            published = Published(_FULL_GRIDS[puzzle.box], "OEIS A107739")
        clash = next(_clashes(puzzle.grid, puzzle.box, puzzle.symbols), None)
        yield Instance(
            puzzle.title,
            {},
            {"grid": puzzle.grid, "box": puzzle.box},
            view={"symbols": puzzle.symbols},
            published=published,
            notes=(f"the givens clash: {clash}",) if clash else (),
            warnings=puzzle.warnings,
            read_as=puzzle.read_as if options["input"] else None,
        )


@cache
def _units(height: int, width: int) -> list[tuple[str, list[int], Any]]:
    """Every row, column and box by name, with its cells and a getter of them. Boxes go by rows."""
    side = height * width
    rows = [list(range(start, start + side)) for start in range(0, side * side, side)]
    columns = [[row[column] for row in rows] for column in range(side)]
    boxes = [
        [cell for row in rows[top : top + height] for cell in row[left : left + width]]
        for top in range(0, side, height)
        for left in range(0, side, width)
    ]
    kinds = (("row", rows), ("column", columns), ("box", boxes))
    return [
        (f"{kind} {k}", cells, itemgetter(*cells))
        for kind, units in kinds
        for k, cells in enumerate(units, 1)
    ]


def _place(cell: int, side: int) -> str:
    return f"row {cell // side + 1}, column {cell % side + 1}"


def _clashes(grid: Sequence[int], box: tuple[int, int], symbols: Sequence[str]) -> Iterator[str]:
    side = len(symbols)
    for name, cells, values_in in _units(*box):
        values = values_in(grid)
        if len({0, *values}) - 1 + values.count(0) == side:
            continue
        first_with: dict[int, int] = {}
        for cell in cells:
            if grid[cell] and (other := first_with.setdefault(grid[cell], cell)) != cell:
                places = f"{_place(other, side)} and {_place(cell, side)}"
                yield f"{name} has {symbols[grid[cell] - 1]} twice ({places})"


def _check(solution: Solution, instance: Instance) -> str | None:
    givens, symbols = instance.args["grid"], instance.view["symbols"]
    side = len(symbols)
    if len(solution) != len(givens):
        return f"it has {len(solution)} cells, not {len(givens)}"
    if (stray := first_outside(solution, range(1, side + 1))) is not None:
        return f"{_place(stray, side)} holds {solution[stray]!r}, not a value from 1 to {side}"
    for cell, (given, value) in enumerate(zip(givens, solution, strict=True)):
        if given and given != value:
            held, wanted = symbols[value - 1], symbols[given - 1]
            return f"{_place(cell, side)} holds {held}, but the puzzle gives {wanted}"
    return next(_clashes(solution, instance.args["box"], symbols), None)


def _grid(solution: Solution, instance: Instance) -> str:
    symbols, (height, width) = instance.view["symbols"], instance.args["box"]
    room = max(map(len, symbols))
    cells = [symbols[value - 1].rjust(room) for value in solution]
    runs = [" ".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    rows = [" | ".join(runs[start : start + height]) for start in range(0, len(runs), height)]
    bands = ["\n".join(rows[start : start + height]) for start in range(0, len(rows), height)]
    rule = "-+-".join(["-" * len(runs[0])] * height)
    return f"\n{rule}\n".join(bands)


def _line(solution: Solution, instance: Instance) -> str:
    symbols = instance.view["symbols"]
    separator = "," if max(map(len, symbols)) > 1 else ""
    return separator.join(symbols[value - 1] for value in solution)


PROBLEM = Problem(
    name="sudoku",
    summary="Fill a grid so that every row, column and box holds each value once",
    parameters=file_parameters("a file of puzzles, 4x4 to 16x16", f"{__name__}.reader"),
    modes=(Mode.COUNT, Mode.FIRST),
    instances=_instances,
    check=_check,
    styles={"grid": _grid, "line": _line},
    solvers=SOLVERS,
    in_memory={"puzzle": None, "grid": None},
)
