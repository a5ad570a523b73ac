"""The formats of a file of sudokus, which are written one to a line or row by row."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from cpcompare.core.values import ReadAs
from cpcompare.core.wording import amount
from cpcompare.problems.sudoku.blanks import with_usual_blanks
from cpcompare.problems.sudoku.scanning import Written, scan
from cpcompare.problems.sudoku.symbols import BOXES, decode
from cpcompare.readers.decimals import is_digits
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.sheet import Sheet
from cpcompare.readers.source import Source

MAX_PUZZLES = 100_000


@dataclass(frozen=True)
class Puzzle:
    title: str
    grid: tuple[int, ...]  # row by row; 0 is blank, values start at 1
    box: tuple[int, int]  # rows and columns of one box; their product is the grid's side
    symbols: tuple[str, ...]  # how the user writes the values 1, 2, ...
    stated_count: int | None = None  # of solutions, if the file says
    warnings: tuple[str, ...] = ()
    read_as: ReadAs | None = None


class SudokuSheet(Sheet):
    @cached_property
    def puzzle_lines(self) -> list[tuple[int, str]]:
        """The lines that may hold puzzles. A SadMan file's other sections hold a saved game."""
        lines, inside = [], not _is_sdk(self)
        for line, text in with_usual_blanks(self):
            if self.format == "sdk" and re.fullmatch(r"\[[A-Za-z ]+\]", text.strip()):
                inside = text.strip().lower() == "[puzzle]"
            elif inside:
                lines.append((line, text))
        return lines

    @cached_property
    def written(self) -> list[Written]:
        lines = self.puzzle_lines
        found: list[Written] = []
        for written in scan(self, lines[1:] if _count_line(lines) else lines):
            found.append(written)
            self.limit(written.lines[0][0], len(found), MAX_PUZZLES, "puzzles")
        return self.require(found, "sudoku")


def read_puzzles(source: Source, input_format: str | None = None) -> list[Puzzle]:
    return read_sheet(SudokuSheet(source), FORMATS, input_format)


def _misfit(sheet: SudokuSheet, one_line: bool) -> Written | None:
    """The first puzzle that is not written on one line, or else the first that is."""
    return next((each for each in sheet.written if (len(each.lines) == 1) != one_line), None)


def _read_alike(sheet: SudokuSheet, one_line: bool) -> list[Puzzle]:
    if misfit := _misfit(sheet, one_line):
        how = "row by row" if one_line else "on one line"
        raise sheet.error(misfit.lines[0][0], f"this puzzle is written {how}")
    return _read_puzzles(sheet)


def _read_puzzles(sheet: SudokuSheet) -> list[Puzzle]:
    counted, found = _count_line(sheet.puzzle_lines), sheet.written
    title, many = sheet.title, len(found) > 1
    puzzles = [
        _puzzle(sheet, written, written.title or (f"{title} #{number}" if many else title))
        for number, written in enumerate(found, 1)
    ]
    if counted and (many or counted[1] not in (puzzles[0].box[0], len(puzzles[0].symbols))):
        sheet.expect(counted[0], counted[1], len(puzzles), "puzzles")
    for written, puzzle in zip(found, puzzles, strict=True):
        if len(puzzle.grid) != len(puzzles[0].grid):
            sheet.warn(written.lines[0][0], "this puzzle differs in size from the first")
            break
    shared = sheet.warnings
    return [replace(puzzle, warnings=shared + puzzle.warnings) for puzzle in puzzles]


def _is_sdk(sheet: Sheet) -> bool:
    return any(text.strip().lower() == "[puzzle]" for _, text in sheet.lines)


def _read_sdk(sheet: SudokuSheet) -> list[Puzzle]:
    sheet.require(_is_sdk(sheet), "line '[Puzzle]'")
    return _read_puzzles(sheet)


def _count_line(lines: Sequence[tuple[int, str]]) -> tuple[int, int] | None:
    """Read a first line that gives the number of puzzles, or the size of the only one."""
    if len(lines) < 2:
        return None
    first, second = (text.strip(" ") for _, text in lines[:2])
    if is_digits(first) and len(first) < 7 and (len(first) < 4 or len(second) > 15):
        return lines[0][0], int(first)
    return None


def _puzzle(sheet: Sheet, written: Written, title: str) -> Puzzle:
    side = math.isqrt(sum(len(cells) for _, cells in written.lines))
    warnings: list[str] = []
    grid, symbols = decode(sheet, written.lines, side, warnings)
    box = (side // written.box_width, written.box_width) if written.box_width else BOXES[side]
    if box[0] != box[1] and not written.box_width:
        shape = f"boxes are taken to be {box[0]} rows by {box[1]} columns; draw others with |"
        warnings.append(sheet.source.at(None, shape))
    read_as = sheet.read_as(f"a {side}x{side} grid with {amount(sum(map(bool, grid)), 'given')}")
    return Puzzle(title, grid, box, symbols, written.stated_count, tuple(warnings), read_as)


FORMATS: tuple[Format[SudokuSheet, list[Puzzle]], ...] = (
    Format("sdk", "SadMan's .sdk", _read_sdk, _is_sdk, unmistakable=True),
    Format(
        "lines",
        "a puzzle on each line",
        partial(_read_alike, one_line=True),
        lambda sheet: not _misfit(sheet, one_line=True),
    ),
    Format(
        "grids",
        "a row on each line",
        partial(_read_alike, one_line=False),
        lambda sheet: not _misfit(sheet, one_line=False),
    ),
    Format("lines-and-grids", "some puzzles of each kind", _read_puzzles),
)
