"""Square tables, bare or with names along the top and down the side."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cpcompare.readers.columns import MISSING
from cpcompare.readers.decimals import has_digit, is_number
from cpcompare.readers.sheet import Row, Sheet, quote
from cpcompare.readers.units import has_known_unit


class Matrix(NamedTuple):
    names: tuple[str, ...]
    rows: Sequence[Row]  # as many as there are names, each with that many cells


def counting(count: int, first: int = 1) -> tuple[str, ...]:
    """Number things that have no names."""
    return tuple(map(str, range(first, first + count)))


def is_counting(cells: Sequence[str]) -> bool:
    return tuple(cells) in (counting(len(cells), 0), counting(len(cells), 1))


def named_matrix(sheet: Sheet, rows: Sequence[Row]) -> Matrix | None:
    """Read a matrix whose rows begin with names, which a row above them may repeat."""
    for i, (top, first) in enumerate(pairwise(rows[:50])):
        names, body = _top_names(top, first), rows[i + 1 :]
        _refuse_ticks(sheet, top, body)
        side = tuple(row.cells[0] for row in body[: len(names)])
        agreed = side == names[: len(side)] or sorted(side) == sorted(names)
        has_entries = any(
            is_number(cell) or has_known_unit(cell) for row in body[:2] for cell in row.cells[1:]
        )
        if len(set(names)) == len(names) > 1 and agreed and has_entries:
            sheet.expect(top.line, len(names), len(body), "rows")
            return Matrix(names, _entries(sheet, names, body))
    n = len(rows[-1].cells) - 1 if rows else 0
    body = rows[-n:]
    if 2 < n == len(body) and all(_is_named_row(row, n) for row in body):
        if any(map(is_number, rows[-n - 1].cells[1:] if len(rows) > n else ())):
            return None
        names = tuple(row.cells[0] for row in body)
        return Matrix(names, _entries(sheet, names, body))
    return None


def _refuse_ticks(sheet: Sheet, top: Row, body: Sequence[Row]) -> None:
    """Refuse a matrix of ticks and blanks, which would pass for a list of names."""
    names = top.filled[1:] if top.cells[0] else top.filled
    if len(names) == len(body) > 2 and names == tuple(row.cells[0] for row in body):
        entries = {cell for row in body for cell in row.cells[1:]}
        if not entries & set(names) and not any(map(has_digit, entries)):
            raise sheet.error(body[0].line, "write the entries of this matrix as numbers")


def _top_names(top: Row, first: Row) -> tuple[str, ...]:
    """The names in a row, if it could stand above the `first` row of a matrix."""
    corner = top.cells[0]
    if len(first.filled) == len(top.filled) + 1 and corner:
        return top.filled if is_counting(top.filled) or not is_number(corner) else ()
    names = tuple(filter(None, top.cells[1:]))
    numbered = set(map(is_number, names))
    if is_number(corner) or len(numbered) != 1:
        return ()
    # In a bare symmetric matrix, too, the first row repeats the first column.
    if numbered == {True} and first.cells[1:2] == (corner,):
        return names if not corner and is_counting(names) else ()
    return names


def _is_named_row(row: Row, n: int) -> bool:
    name, *entries = row.cells
    return len(entries) == n and not is_number(name) and all(map(is_number, entries))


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
    first, n = rows[0].line, len(rows[0].filled)
    for row in rows:
        if len(row.filled) != n:
            raise sheet.error(row.line, f"{len(row.filled)} entries, but line {first} has {n}")
    if len(rows) == n + 1 and is_counting(rows[0].filled):
        above, rows = rows[:1], rows[1:]
    if len(rows) != n:
        hint = ": is the file cut short?" if len(rows) < n else ""
        raise sheet.error(
            rows[-1].line, f"a matrix of {n} columns needs {n} rows, not {len(rows)}{hint}"
        )
    # The words of a title are no names, even if there are as many as there are columns.
    top = above[-1].filled if above else ()
    named = len(set(top)) == len(top) == n and (sheet.delimiter != " " or max(map(len, top)) <= 3)
    return Matrix(top if named else counting(n), [row._replace(cells=row.filled) for row in rows])


def is_bracketed(text: str) -> bool:
    """Whether a line holds only numbers in brackets, or a part of such a list."""
    return text[:1] in "([])" and bool(re.fullmatch(r"[-+\deE.,\s()\[\]]+", text))


def unbracketed(sheet: Sheet, rows: Sequence[Row]) -> list[Row]:
    """Make a row of each innermost list of numbers, as in `[(0, 1), (1, 2)]`."""
    plain: list[Row] = []
    depth = nested = 0
    for row in rows:
        if is_bracketed(row.text):
            for bracket in re.findall(r"\(\s*(?=\()|[()\[\]]", row.text.replace("((", "( (")):
                depth += 1 if bracket[0] in "([" else -1
                nested += len(bracket) > 1
                if depth > 2 or nested > 1:
                    advice = "write each edge or city on a line, with no brackets around it"
                    raise sheet.error(row.line, f"these lists are nested too deeply: {advice}")
            lists = (re.findall(r"[^\s,]+", text) for text in re.split(r"[()\[\]]", row.text))
            plain += [Row(row.line, " ".join(cells), tuple(cells)) for cells in lists if cells]
        else:
            plain.append(row)
    if depth > 0:
        raise sheet.error(rows[-1].line, "a bracket is never closed: is the file cut short?")
    return plain


def split_titles(
    rows: Sequence[Row], is_data: Callable[[Row], object] = lambda row: row.numeric
) -> tuple[Sequence[Row], Sequence[Row]]:
    """Split the rows above the first row of data from the rest."""
    start = next((i for i, row in enumerate(rows) if is_data(row)), len(rows))
    return rows[:start], rows[start:]


def pass_titles(sheet: Sheet, titles: Sequence[Row], rows: Sequence[Row]) -> None:
    """Make sure that a first row with a spoilt cell passes for neither a title nor a count."""
    top = [*titles[-1:], *rows[:2]]
    alike = len(top) > 1 and len(top[0].cells) == len(top[1].cells)
    if alike and any(map(is_number, top[0].cells)):
        delimited = sheet.delimiter != " " and sheet.delimiter in top[0].text
        for cell, model in zip(top[0].cells, top[1].cells, strict=True):
            if titles:
                spoilt = MISSING.fullmatch(cell) or (cell and delimited)
            else:
                spoilt = not top[0].cells[0] and len(top[0].filled) == 1
            if spoilt and is_number(model):
                sheet.number(top[0].line, cell, "the entry")
    sheet.skip_titles(titles)


def asymmetry(entries: Sequence[Sequence[object]]) -> tuple[int, int] | None:
    """The first row and column whose entry differs from its mirror image."""
    pairs = ((i, j) for i, row in enumerate(entries) for j in range(i) if row[j] != entries[j][i])
    return next(pairs, None)
