"""Sudokus written row by row: in blocks, with drawn boxes or as CSV."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cpcompare.problems.sudoku.symbols import BLANKS, BOXES, LENGTHS
from cpcompare.readers.sheet import Sheet, quote

_BARS = str.maketrans(dict.fromkeys("!\u2502\u2503\u2551\u2506\u250a", "|"))
_WORD = re.compile(r"(?:^| )(?=[a-z]*[h-wyz])[a-z]{4,}(?: |$)")
_RULE = re.compile(r"[-=+|*:.'\s\u2500-\u257f]*(?:(?<=\S{3})[,;\s]*)?")  # perhaps in a CSV cell


@dataclass(frozen=True)
class GridRow:
    line: int
    text: str
    cells: tuple[str, ...]
    box_width: int | None  # if bars show it

    @property
    def maybe_rule(self) -> bool:
        """Is it a drawn line, unless dashes are this grid's blanks?"""
        return bool(_RULE.fullmatch(self.text) and re.search("[-=+\u2500\u2501\u2550]", self.text))


def split_row(line: int, text: str) -> GridRow:
    bare = re.sub(r"""[\[\](){}"']""", "", text.translate(_BARS)).upper()
    segments = bare.strip().replace("||", "|").strip("|").split("|")
    delimiter = next((mark for mark in ";,\t" if mark in bare.strip(" ")), None)
    if delimiter and len(segments) == 1:
        cells = [cell.strip() for cell in bare.split(delimiter)]
        long = sum(len(cell.removesuffix(".0")) > 2 for cell in cells)
        if not long or (len(cells) in BOXES and 2 * long < sum(map(bool, cells))):
            return GridRow(line, text.strip(), tuple(cells), None)
    if len(segments) in BOXES and all(len(segment.strip()) <= 1 for segment in segments):
        cells = [segment.strip() for segment in segments]
        boxes = bare.strip().strip("|").count("||") + 1
        return GridRow(line, text.strip(), tuple(cells), len(cells) // boxes if boxes > 1 else None)
    groups = [re.findall(r"[^\s,;]+", segment) for segment in segments]
    words = [word for group in groups for word in group]
    if len(words) < 10 or max(map(len, words)) > 2:  # not cells that stand apart
        groups = [list("".join(group)) for group in groups]
        if len(segments) == 1:
            groups = [list(word) for word in words]
    sizes = {len(group) for group in groups if group}
    width = sizes.pop() if len(sizes) == 1 and len(groups) > 1 else None
    joined = tuple(cell for group in groups for cell in group)
    return GridRow(line, text.strip(), joined, width if width != 1 else None)


def is_row(row: GridRow) -> bool:
    """Tell cells from a title. A row with a slip in it is still a row, and gets its message."""
    cells = row.cells
    if row.maybe_rule or not any(cells):
        return True
    if len(cells) < 30 and _WORD.search(row.text):
        return False
    plain = sum(not cell.strip(BLANKS + "0123456789") for cell in cells)
    letters = sum(cell.isalpha() and len(cell) == 1 and cell <= "G" for cell in cells)
    if len(cells) >= 10 and 5 * (plain + letters) >= 4 * len(cells):
        return True
    lettered = len(cells) in BOXES and re.fullmatch(r"[A-P.|,;\s]*", row.text) and plain
    return bool(lettered) or 3 * plain > 2 * len(cells)


def numbered_titles(rows: Sequence[GridRow | None]) -> set[int]:
    """Find the titles that pass for rows, such as dates, by the whole puzzles that follow them.

    Among the rows, None stands for a puzzle on one line. The result holds the titles' lines.
    """
    titles = set()
    side = sure = doubtful = 0  # the length of the rows below, and how many have it
    for i in reversed(range(len(rows))):
        row, above = rows[i], rows[i - 1] if i else None
        if row is None or len(row.cells) in LENGTHS - {16}:
            side, sure, doubtful = 1, 1, 0
        elif row.maybe_rule or not any(row.cells):
            doubtful += len(row.cells) == side
        elif _heads(row, above, side) and sure and -sure % side <= doubtful:
            titles.add(row.line)
        elif len(row.cells) == side and sure:
            sure += 1
        else:
            side, sure, doubtful = len(row.cells), 1, 0
    return titles


def _heads(row: GridRow, above: GridRow | None, side: int) -> bool:
    """Is a row unlike those of this length below it, and unlike the end of a grid above it?"""
    length = len(row.cells)
    if length >= 30 or side not in (1, *BOXES):
        return False
    # Letters up to P may be values, but not beside digits.
    if re.search("[H-WYZ:/]" if re.search("[1-9]", row.text) else "[Q-WYZ:/]", row.text.upper()):
        return not above or len(above.cells) != length or length == side or length not in BOXES
    ends_grid = above is not None and len(above.cells) == length and length in BOXES
    return length not in (side, 16) and not ends_grid


def grids(sheet: Sheet, block: Sequence[GridRow]) -> Iterator[tuple[list[GridRow], int | None]]:
    """Cut consecutive rows into grids; yield each with its boxes' width, if that is drawn."""
    rows = _without_padding(block)
    dashed = any("-" in row.cells for row in rows if not row.maybe_rule)
    side = next((len(row.cells) for row in rows if not row.maybe_rule), 0)
    grid: list[GridRow] = []
    bands: list[int] = []
    for row in rows:
        if row.maybe_rule and not (dashed and row.cells == ("-",) * side):
            bands.append(len(grid))
            continue
        if not grid:
            side = len(row.cells)
            if side not in BOXES:
                raise sheet.error(row.line, _wrong_length(row))
        elif len(row.cells) != side:
            raise sheet.error(
                row.line, f"{len(row.cells)} cells, but the row on line {grid[0].line} has {side}"
            )
        grid.append(row)
        if len(grid) == side:
            yield grid, _box_width(sheet, grid, bands)
            grid, bands = [], []
    if grid:
        raise sheet.error(
            grid[-1].line,
            f"the grid that starts on line {grid[0].line} has {len(grid)} of its {side} rows: "
            "is it cut short?"
            + (" Write 0 in an empty row or column." if "" in grid[0].cells else ""),
        )


def _wrong_length(row: GridRow) -> str:
    count = len(row.cells)
    if count in (25, 625):
        return "a 25x25 sudoku is beyond the limit of 16x16"
    return (
        f"{quote(row.text)} has {count} cells: neither a row (4, 6, 8, 9, 10, 12, 14, 15 or 16) "
        "nor a whole puzzle (81 for 9x9)"
    )


def _without_padding(block: Sequence[GridRow]) -> list[GridRow]:
    """Drop the empty cells and rows of a spreadsheet, unless they are the puzzle's blanks."""
    filled = [row for row in block if any(row.cells) and not row.maybe_rule]
    marked = any(not cell.strip(BLANKS + "0") for row in filled for cell in row.cells if cell)
    gapped = any("" in _stripped(row.cells) for row in filled)
    if not filled or (marked and not gapped):
        rows = (replace(row, cells=_stripped(row.cells)) for row in block)
        return [row for row in rows if row.cells or row.maybe_rule]
    side = len(filled[0].cells)
    if side - 1 == len(block) and not any(any(row.cells[side - 1 :]) for row in block):
        return [replace(row, cells=row.cells[: side - 1]) for row in block]
    if framed := _framed(block):
        return framed
    padded = any(block[0].cells) and not any(any(row.cells) for row in block[side:])
    return list(block[:side] if padded else block)


def _framed(block: Sequence[GridRow]) -> list[GridRow]:
    """The rows of whole grids that have empty rows or columns around them, if that is so."""
    used = [i for row in block for i, cell in enumerate(row.cells) if cell]
    left, right, width = min(used), max(used) + 1, len(block[0].cells)
    if right - left != 9 and width in BOXES:  # the empty columns are part of the puzzle
        left, right = 0, width
    runs = [list(run) for filled, run in groupby(block, lambda row: any(row.cells)) if filled]
    uneven = any(len(row.cells) != width for row in block)
    if uneven or right - left not in BOXES or any(len(run) % (right - left) for run in runs):
        return []
    return [replace(row, cells=row.cells[left:right]) for run in runs for row in run]


def _stripped(cells: tuple[str, ...]) -> tuple[str, ...]:
    used = [i for i, cell in enumerate(cells) if cell]
    return cells[used[0] : used[-1] + 1] if used else ()


def _box_width(sheet: Sheet, grid: Sequence[GridRow], bands: Sequence[int]) -> int | None:
    side = len(grid)
    widths = {row.box_width for row in grid if row.box_width}
    inner = sorted(set(bands) - {0})
    height = inner[0] if inner else 1
    if height > 1 and inner == list(range(height, side, height)) and side % height == 0:
        widths.add(side // height)
    if len(widths) > 1 or any(side % width for width in widths):
        raise sheet.error(grid[0].line, f"the boxes drawn here do not hold {side} cells each")
    return widths.pop() if widths else None
