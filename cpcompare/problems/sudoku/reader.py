"""The formats of a file of sudokus, which are written one to a line or row by row."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from cpcompare.core.values import ReadAs
from cpcompare.core.wording import amount
from cpcompare.problems.sudoku.blanks import with_usual_blanks
from cpcompare.problems.sudoku.grids import GridRow, grids, is_row, numbered_titles, split_row
from cpcompare.problems.sudoku.symbols import BLANKS, BOXES, LENGTHS, Line, decode
from cpcompare.readers.columns import plain
from cpcompare.readers.decimals import is_digits
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.sheet import Sheet, quote
from cpcompare.readers.source import Source

MAX_PUZZLES = 100_000

_FIELD = re.compile(rf"[0-9A-Za-z{re.escape(BLANKS)}]+")
_SMALL = re.compile(rf"[0-4{re.escape(BLANKS)}]*")
_SPOILT = re.compile(r"[0-4]{12}|\.\.[1-4]\.\.")  # most of a 4x4 on one line
_PUZZLE_COLUMN = re.compile("puzzles?|quiz|quizzes|questions?|sudokus?|givens|problems?")


@dataclass(frozen=True)
class Puzzle:
    title: str
    grid: tuple[int, ...]  # row by row; 0 is blank, values start at 1
    box: tuple[int, int]  # rows and columns of one box; their product is the grid's side
    symbols: tuple[str, ...]  # how the user writes the values 1, 2, ...
    stated_count: int | None = None  # of solutions, if the file says
    warnings: tuple[str, ...] = ()
    read_as: ReadAs | None = None


@dataclass(frozen=True)
class _Written:
    """One puzzle as the file has it."""

    title: str
    lines: Sequence[Line]
    box_width: int | None = None
    stated_count: int | None = None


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
    def written(self) -> list[_Written]:
        lines = self.puzzle_lines
        found: list[_Written] = []
        for written in _scan(self, lines[1:] if _count_line(lines) else lines):
            found.append(written)
            self.limit(written.lines[0][0], len(found), MAX_PUZZLES, "puzzles")
        return self.require(found, "sudoku")


def read_puzzles(source: Source, input_format: str | None = None) -> list[Puzzle]:
    return read_sheet(SudokuSheet(source), FORMATS, input_format)


def _misfit(sheet: SudokuSheet, one_line: bool) -> _Written | None:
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


def _split_lines(
    sheet: Sheet, lines: Sequence[tuple[int, str]]
) -> Iterator[tuple[int, str, _Written | GridRow | None]]:
    """Yield each line with the whole puzzle or the row that it holds, if any."""
    column: int | None = None
    started = False
    for line, text in lines:
        if whole := _one_line(sheet, line, text, column):
            started = True
            yield line, text, whole
        elif is_row(row := split_row(line, text)):
            yield line, text, row
        else:
            column = column if started else _puzzle_column(sheet, line, text)
            yield line, text, None


def _scan(sheet: Sheet, lines: Sequence[tuple[int, str]]) -> Iterator[_Written]:
    split = list(_split_lines(sheet, lines))
    numbered = numbered_titles(
        [held if isinstance(held, GridRow) else None for _, _, held in split if held]
    )
    block: list[GridRow] = []
    title: tuple[int, str] | None = None
    started = False
    for line, text, row in split:
        if isinstance(row, GridRow) and line not in numbered:
            block.append(row)
            continue
        for written in _from_block(sheet, block, title[1] if title else ""):
            yield written
            title, started = None, True
        block = []
        if isinstance(row, _Written):
            yield row
            title, started = None, True
        else:
            title = line, text.strip(' \t,;:"')[:80]
            if any(len(field) >= 36 and _is_cells(field) for field in _FIELD.findall(text)):
                raise sheet.error(line, f"{quote(text)} is neither a puzzle nor a title")
            if line in numbered or _SPOILT.search(text):
                sheet.warn(line, f"{quote(title[1])} is taken for a title, not for cells")
    last = list(_from_block(sheet, block, title[1] if title else ""))
    if title and started and not last:
        sheet.warn(title[0], f"no puzzle follows {quote(title[1])}: is the file cut short?")
    yield from last


def _puzzle_column(sheet: Sheet, line: int, text: str) -> int | None:
    if sheet.delimiter == " " or sheet.delimiter not in text:
        return None
    names = sheet.split(line, text).cells
    return next((i for i, name in enumerate(names) if _PUZZLE_COLUMN.fullmatch(plain(name))), None)


def _one_line(sheet: Sheet, line: int, text: str, column: int | None) -> _Written | None:
    """Read a line that holds a whole puzzle, perhaps beside its solution or other fields."""
    if damaged := re.search(r"\b\d[.,]\d+E\+\d\d", text):
        raise sheet.error(
            line, f"a spreadsheet has rounded a puzzle to {quote(damaged[0])}: keep it as text"
        )
    fields = [field for field in _FIELD.findall(text) if len(field) >= 12 and _is_cells(field)]
    if column is not None and (cells := sheet.split(line, text).cells) and any(cells):
        chosen = cells[column] if column < len(cells) else ""
        if len(chosen) not in LENGTHS and (fields or len(cells) > 1) and len(cells) not in BOXES:
            fields = [chosen]
        elif len(chosen) in LENGTHS:
            return _Written("", [(line, chosen.upper())])
        if fields:
            raise sheet.error(line, f"the puzzle has {len(chosen)} cells, not 81 or another square")
    size = max(map(len, fields), default=0)
    if size not in LENGTHS or (size == 16 and not re.search(r"[^\s,;][\s,;:]+[^\s,;]", text)):
        return None  # 16 cells alone may be a row of a larger grid
    for field in fields:
        if size // 2 < len(field) < size:
            raise sheet.error(line, f"one field has {size} cells, but another has {len(field)}")
    full = [field.upper() for field in fields if len(field) == size]
    full.sort(key=_blank_count, reverse=True)
    if len(full) > 1 and _blank_count(full[1]) > (16 if size > 81 else 0):
        raise sheet.error(line, "two fields could be the puzzle: name its column 'puzzle'")
    count = re.match(r"\s*[^\s:]{16,}:(\d{1,30})(:|\s*$)", text)
    return _Written("", [(line, full[0])], stated_count=int(count[1]) if count else None)


def _is_cells(field: str) -> bool:
    """Tell a run of cells from a long word or a drawn rule."""
    return bool(field.strip("-*_")) and (len(field) >= 36 or not re.search("[h-wyz]", field))


def _blank_count(field: str) -> int:
    return sum(map(field.count, BLANKS + "0"))


def _from_block(sheet: Sheet, block: Sequence[GridRow], title: str) -> list[_Written]:
    rows = [row for row in block if any(row.cells) and not row.maybe_rule]
    lengths = {len(row.cells) for row in rows}
    text = "".join(cell for row in rows for cell in row.cells)
    empty_16x16 = len(rows) == 16 and not text.strip(BLANKS + "0")
    small = lengths == {16} and _SMALL.fullmatch(text) and not empty_16x16
    small = small and not (sheet.format == "grids" and len(rows) % 16 == 0)
    if small or (rows and lengths <= LENGTHS - {16}):
        if small and len(rows) % 16 == 0 and not sheet.forced:
            other = "for a 16x16, give --input-format grids"
            sheet.warn(rows[0].line, f"no cell is above 4, so each line is read as a 4x4; {other}")
        found = [_Written("", [(row.line, row.cells)]) for row in rows]
    else:
        found = [
            _Written("", [(row.line, row.cells) for row in grid], width)
            for grid, width in grids(sheet, block)
        ]
    return [replace(found[0], title=title)] if len(found) == 1 else found


def _puzzle(sheet: Sheet, written: _Written, title: str) -> Puzzle:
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
