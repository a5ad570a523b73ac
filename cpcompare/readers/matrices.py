"""Square tables, bare or with names along the top and down the side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from cpcompare.readers.decimals import is_number, quote
from cpcompare.readers.sheet import Row, Sheet


@dataclass(frozen=True)
class Matrix:
    names: tuple[str, ...]
    rows: Sequence[Row]  # as many as there are names, each with that many cells


def counting(count: int, first: int = 1) -> tuple[str, ...]:
    """Names for things that have none."""
    return tuple(map(str, range(first, first + count)))


def is_counting(cells: Sequence[str]) -> bool:
    return tuple(cells) in (counting(len(cells), 0), counting(len(cells), 1))


def named_matrix(sheet: Sheet, rows: Sequence[Row]) -> Matrix | None:
    """Read a matrix whose top row repeats the names that begin the rows below it."""
    for i, (top, first) in enumerate(pairwise(rows[:50])):
        cornered = len(top.cells) > 2 and not is_number(top.cells[0])
        names = top.filled[1:] if cornered and top.cells[0] else top.filled
        if cornered and top.cells[0] == first.cells[0] and len(first.cells) > len(top.cells):
            names = top.filled
        elif not cornered and len(first.filled) != len(names) + 1:
            continue
        body = rows[i + 1 :]
        side = tuple(row.cells[0] for row in body[: len(names)])
        agreed = side == names[: len(side)] or sorted(side) == sorted(names)
        if len(names) < 2 or not agreed or not _has_entries(body):
            continue
        if is_number(names[0]) and not (cornered or is_counting(names)):
            continue
        sheet.expect(top.line, len(names), len(body), "rows")
        return Matrix(names, _entries(sheet, names, body))
    return None


def _has_entries(body: Sequence[Row]) -> bool:
    return any(is_number(cell) for row in body[:2] for cell in row.cells[1:])


def _entries(sheet: Sheet, names: tuple[str, ...], body: Sequence[Row]) -> list[Row]:
    """The rows without their names, in the order of the columns."""
    by_name = {row.cells[0]: row for row in body}
    if len(by_name) < len(names):
        raise sheet.error(body[0].line, "two rows of the matrix have the same name")
    n = len(names)
    for row in body:
        if len(row.cells) <= n or any(row.cells[n + 1 :]):
            raise sheet.error(
                row.line, f"the row {quote(row.cells[0])} has {len(row.cells) - 1} entries, not {n}"
            )
    return [by_name[name]._replace(cells=by_name[name].cells[1 : n + 1]) for name in names]


def bare_matrix(sheet: Sheet, rows: Sequence[Row], above: Sequence[Row]) -> Matrix:
    """Read rows of entries alone. The last row `above` them may name the columns."""
    n = len(rows[0].filled)
    for row in rows:
        if len(row.filled) != n:
            raise sheet.error(
                row.line, f"{len(row.filled)} entries, but line {rows[0].line} has {n}"
            )
    if len(rows) == n + 1 and is_counting(rows[0].filled):
        above, rows = rows[:1], rows[1:]
    if len(rows) != n:
        hint = ": is the file cut short?" if len(rows) < n else ""
        raise sheet.error(
            rows[-1].line, f"a matrix of {n} columns needs {n} rows, not {len(rows)}{hint}"
        )
    # The words of a title are no names, even if there are as many as there are columns.
    top = above[-1] if above else None
    if top and len(set(top.filled)) == len(top.filled) == n:
        named = sheet.delimiter != " " or max(map(len, top.filled)) <= 3
        names = top.filled if named else counting(n)
    else:
        names = counting(n)
    return Matrix(names, [row._replace(cells=row.filled) for row in rows])


def split_titles(rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    """Split the rows before the first that holds only numbers."""
    start = next((i for i, row in enumerate(rows) if row.numeric), len(rows))
    return rows[:start], rows[start:]


def asymmetry(entries: Sequence[Sequence[object]]) -> tuple[int, int] | None:
    """The first row and column whose entry differs from its mirror image."""
    pairs = ((i, j) for i, row in enumerate(entries) for j in range(i) if row[j] != entries[j][i])
    return next(pairs, None)
