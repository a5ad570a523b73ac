"""Finding the puzzles and their titles among the lines of a file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cpcompare.problems.sudoku.grids import GridRow, grids, is_row, numbered_titles, split_row
from cpcompare.problems.sudoku.symbols import BLANKS, BOXES, LENGTHS, Line
from cpcompare.readers.columns import plain
from cpcompare.readers.sheet import Sheet, quote

_FIELD = re.compile(rf"[0-9A-Za-z{re.escape(BLANKS)}]+")
_SMALL = re.compile(rf"[0-4{re.escape(BLANKS)}]*")
_SPOILT = re.compile(r"[0-4]{12}|\.\.[1-4]\.\.")  # most of a 4x4 on one line
_PUZZLE_COLUMN = re.compile("puzzles?|quiz|quizzes|questions?|sudokus?|givens|problems?")


@dataclass(frozen=True)
class Written:
    """One puzzle as the file has it."""

    title: str
    lines: Sequence[Line]
    box_width: int | None = None
    stated_count: int | None = None


def _split_lines(
    sheet: Sheet, lines: Sequence[tuple[int, str]]
) -> Iterator[tuple[int, str, Written | GridRow | None]]:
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


def scan(sheet: Sheet, lines: Sequence[tuple[int, str]]) -> Iterator[Written]:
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
        if isinstance(row, Written):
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


def _one_line(sheet: Sheet, line: int, text: str, column: int | None) -> Written | None:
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
            return Written("", [(line, chosen.upper())])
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
    return Written("", [(line, full[0])], stated_count=int(count[1]) if count else None)


def _is_cells(field: str) -> bool:
    """Tell a run of cells from a long word or a drawn rule."""
    return bool(field.strip("-*_")) and (len(field) >= 36 or not re.search("[h-wyz]", field))


def _blank_count(field: str) -> int:
    return sum(map(field.count, BLANKS + "0"))


def _from_block(sheet: Sheet, block: Sequence[GridRow], title: str) -> list[Written]:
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
        found = [Written("", [(row.line, row.cells)]) for row in rows]
    else:
        found = [
            Written("", [(row.line, row.cells) for row in grid], width)
            for grid, width in grids(sheet, block)
        ]
    return [replace(found[0], title=title)] if len(found) == 1 else found
