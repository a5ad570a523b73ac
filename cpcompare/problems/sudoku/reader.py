"""The formats of a file of sudokus, which are written one to a line or row by row."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cpcompare.core.values import ReadAs
from cpcompare.core.wording import amount
from cpcompare.problems.sudoku.grids import GridRow, grids, is_row, split_row
from cpcompare.problems.sudoku.symbols import BLANKS, BOXES, Line, decode
from cpcompare.readers.columns import plain
from cpcompare.readers.decimals import is_digits
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.sheet import Sheet, quote
from cpcompare.readers.source import Source

MAX_PUZZLES = 100_000

_LENGTHS = {side * side for side in BOXES}
_FIELD = re.compile(rf"[0-9A-Za-z{re.escape(BLANKS)}]+")
_SMALL = re.compile(rf"[0-4{re.escape(BLANKS)}]*")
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


def read_puzzles(source: Source, input_format: str | None = None) -> list[Puzzle]:
    return read_sheet(Sheet(source), FORMATS, input_format)


def _read_lines(sheet: Sheet, lines: Sequence[tuple[int, str]]) -> list[Puzzle]:
    """Read puzzles of one line and grids of several, which a file may mix."""
    counted = _count_line(lines)
    found: list[_Written] = []
    for written in _scan(sheet, lines[1:] if counted else lines):
        found.append(written)
        sheet.limit(written.lines[0][0], len(found), MAX_PUZZLES, "puzzles")
    title, many = sheet.title, len(sheet.require(found, "sudoku")) > 1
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


def _read_sdk(sheet: Sheet) -> list[Puzzle]:
    """Read a SadMan file's [Puzzle] section. The others hold a saved game and pencil marks."""
    lines, inside = [], False
    for line, text in sheet.lines:
        if re.fullmatch(r"\[[A-Za-z ]+\]", text.strip()):
            inside = text.strip().lower() == "[puzzle]"
        elif inside:
            lines.append((line, text))
    return _read_lines(sheet, lines)


def _count_line(lines: Sequence[tuple[int, str]]) -> tuple[int, int] | None:
    """Read a first line that gives the number of puzzles, or the size of the only one."""
    if len(lines) < 2:
        return None
    first, second = (text.strip(" ") for _, text in lines[:2])
    if is_digits(first) and len(first) < 7 and (len(first) < 4 or len(second) > 15):
        return lines[0][0], int(first)
    return None


def _scan(sheet: Sheet, lines: Sequence[tuple[int, str]]) -> Iterator[_Written]:
    block: list[GridRow] = []
    title: tuple[int, str] | None = None
    column: int | None = None
    started = False
    for line, text in lines:
        whole = _one_line(sheet, line, text, column)
        row = None if whole else split_row(line, text)
        if row and is_row(row):
            block.append(row)
            continue
        for written in _from_block(sheet, block, title[1] if title else ""):
            yield written
            title, started = None, True
        block = []
        if whole:
            yield whole
            title, started = None, True
        else:
            title = line, text.strip(' \t,;:"')[:80]
            column = column if started else _puzzle_column(sheet, line, text)
            if any(len(field) >= 36 and _is_cells(field) for field in _FIELD.findall(text)):
                raise sheet.error(line, f"{quote(text)} is neither a puzzle nor a title")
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
        if len(chosen) not in _LENGTHS and (fields or len(cells) > 1) and len(cells) not in BOXES:
            fields = [chosen]
        elif len(chosen) in _LENGTHS:
            return _Written("", [(line, chosen.upper())])
        if fields:
            raise sheet.error(line, f"the puzzle has {len(chosen)} cells, not 81 or another square")
    size = max(map(len, fields), default=0)
    if size not in _LENGTHS or (size == 16 and not re.search(r"[^\s,;][\s,;:]+[^\s,;]", text)):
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
    if small or (rows and lengths <= _LENGTHS - {16}):
        if small and len(rows) % 16 == 0:
            sheet.warn(rows[0].line, "no cell is above 4, so each line is read as a 4x4 puzzle")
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


FORMATS: tuple[Format[Sheet, list[Puzzle]], ...] = (
    Format("sdk", "SadMan's .sdk", _read_sdk, _is_sdk, unmistakable=True),
    Format(
        "lines-or-grids",
        "a puzzle on each line, or row by row",
        lambda sheet: _read_lines(sheet, sheet.lines),
    ),
)
