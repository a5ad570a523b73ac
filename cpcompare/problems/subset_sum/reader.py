"""Read the numbers and the target of a subset-sum instance."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice, takewhile

from cpcompare.core.errors import InputError
from cpcompare.readers.columns import (
    MISSING,
    Table,
    data_rows,
    find_table,
    only_value,
    take_labelled,
)
from cpcompare.readers.contents import Numbers
from cpcompare.readers.decimals import Exact, is_number, quote
from cpcompare.readers.number_lists import split_numbers
from cpcompare.readers.sheet import Row, Sheet, tidy
from cpcompare.readers.source import Source

MAX_NUMBERS = 100_000

_TARGET = "target(?:[ _]sum| value| amount)?|goal"
_ROLES = {
    "target": (_TARGET,),
    "number": ("numbers?|values?|amounts?", "weights?|prices?|sizes?|costs?|elements?"),
    "name": ("name|item|label|description|invoice", "id|no|index"),
}
_LABEL = re.compile(
    r"^(?:numbers|values|weights|amounts|set|s) *(?:[:=]|[,;\t](?=[-\d]))", re.IGNORECASE
)
_NUMERIC = re.compile(r'[\[({"\s,;]*[-+]?\.?\d[-+\deE.,;\'_"\s\])}]*')
_SPACED = re.compile(r'"?-?[1-9]\d{0,2}( \d{3}){1,2}([.,]\d+)?"?')  # 1 250 000
_ROUND_LIST = re.compile(r"[1-9]\d\d( [1-9]\d\d)+")  # 100 250 400

Cell = tuple[int | None, str]  # a number's line and its text


def parse_numbers(numbers: object, target: object) -> Numbers:
    """Read `--numbers` and `--target`, given as text or as Python values."""
    sheet = Sheet(Source("--numbers", numbers if isinstance(numbers, str) else ""))
    if isinstance(numbers, str):
        cells = split_numbers(sheet, None, tidy(numbers))
    elif isinstance(numbers, Iterable) and not isinstance(numbers, bytes | Mapping):
        cells = [_written(number) for number in islice(numbers, MAX_NUMBERS + 1)]
    else:
        cells = [_written(numbers)]
    if target is None:
        raise InputError("the target is missing: give it with --target")
    return _scaled(sheet, [(None, cell) for cell in cells], _option(target))


def read_numbers(source: Source, target: object = None) -> Numbers:
    """Read a file of numbers. A `target` given here replaces one that the file states."""
    sheet = Sheet(source)
    stated, rows = take_labelled(sheet, sheet.rows, _TARGET)
    table = find_table(sheet, rows, _ROLES, ["number"])
    cells: list[Cell]
    if table and _is_tabular(table, sheet.delimiter):
        body = data_rows(sheet, table, ["number"])
        stated += [(row.line, cell) for row in body if (cell := table.cell(row, "target"))]
        cells = [(row.line, table.cell(row, "number")) for row in body]
    else:
        cells = _listed(sheet, rows)
    if not cells:
        raise sheet.error(None, "found neither a list of numbers nor a column named 'value'")
    own = only_value(sheet, stated, "the target")
    if target is None:
        if own is None:
            raise sheet.error(None, "there is no target: give --target, or add a line 'target: 15'")
        return _scaled(sheet, cells, sheet.number(*own, "the target"))
    goal = _option(target)
    if own and sheet.number(*own, "the target") != goal:
        sheet.warn(own[0], f"--target replaces the file's target of {own[1]}")
    for line, text in () if own else (cells[0], cells[-1]):
        alone = sum(line == other for other, _ in cells) == 1
        if alone and sheet.number(line, text, "the entry") == goal:
            sheet.warn(line, f"{text} is read as one of the numbers, though it equals the target")
    return _scaled(sheet, cells, goal)


def _is_tabular(table: Table, delimiter: str) -> bool:
    """Tell a header of several columns from a title such as `my numbers`."""
    if len(table.header.cells) == 1:
        return False
    return len(table.columns) > 1 or (delimiter != " " and delimiter in table.header.text)


def _written(number: object) -> str:
    """A Python value as text; a float counts as the decimal that it prints as."""
    if isinstance(number, int | Fraction) and not isinstance(number, bool):
        if max(abs(number.numerator), number.denominator) > 10**40:
            raise InputError("a number is beyond the limit of 10^18")
        if number.denominator > 1 and (digits := number * 10**18).denominator == 1:
            return f"{digits}e-18"
    return tidy(str(number)).strip()


def _option(target: object) -> Exact:
    return Sheet(Source("--target", "")).number(None, _written(target), "the target")


def _scaled(sheet: Sheet, cells: Sequence[Cell], target: Exact) -> Numbers:
    sheet.limit(None, len(cells), MAX_NUMBERS, "numbers")
    numbers = [sheet.number(line, text, "the entry") for line, text in cells]
    scaled, decimals = sheet.scaled([*numbers, target], "numbers and the target")
    return Numbers(scaled[:-1], scaled[-1], decimals, sheet.warnings)


def _listed(sheet: Sheet, rows: Sequence[Row]) -> list[Cell]:
    """Read numbers that stand one or several to a line."""
    rows = [row._replace(text=_LABEL.sub("", row.text, count=1).strip()) for row in rows]
    titles = list(takewhile(_is_title, rows))
    rows = rows[len(titles) :]
    sheet.skip_titles(titles)
    bracketed = _check_brackets(sheet, rows)
    lists = [(row, split_numbers(sheet, row.line, row.text)) for row in rows]
    lists = [(row, cells) for row, cells in lists if cells]
    sheet.limit(None, sum(len(cells) for _, cells in lists), MAX_NUMBERS, "numbers")
    if len(lists) > 1 and not bracketed:
        _check_shape(sheet, titles, lists)
    elif len(lists) == 1 and _is_one(lists[0]) and not _ROUND_LIST.fullmatch(rows[0].text):
        sheet.warn(rows[0].line, f"{quote(rows[0].text)} is read as several numbers, not as one")
    return [(row.line, cell) for row, cells in lists for cell in cells]


def _is_title(row: Row) -> bool:
    # A list with a slip in it must get its message, and not pass for a title.
    words = re.findall(r"[^\s,;\[\]]+", row.text)
    spoilt = MISSING.fullmatch(row.text) or re.match(r"[$\u20ac\u00a3]", row.text)
    mostly = 2 * sum(map(is_number, words)) > len(words) or re.fullmatch(r"\d\S*", row.text)
    return not (_NUMERIC.fullmatch(row.text) or mostly or spoilt or row.text in ("[", "{", "("))


def _check_brackets(sheet: Sheet, rows: Sequence[Row]) -> bool:
    """Say whether the list is in brackets; if so, nothing may stand outside them."""
    opened = [row.line for row in rows if row.text[:1] in ("[", "(", "{")]
    closed = [row.line for row in rows if row.text.rstrip(",; ")[-1:] in ("]", ")", "}")]
    if len(opened) > len(closed):
        raise sheet.error(opened[-1], "a bracket is never closed: is the file cut short?")
    if opened:
        for row in rows:
            if not opened[0] <= row.line <= closed[0]:
                raise sheet.error(
                    row.line,
                    f"{quote(row.text)} is outside the list on line {opened[0]}: remove it, "
                    "or write 'target:' before it if it is the target",
                )
    return bool(opened)


def _check_shape(sheet: Sheet, titles: Sequence[Row], lists: list[tuple[Row, list[str]]]) -> None:
    """Refuse what looks like a count, a target or several columns among the numbers."""
    (row, first), (_, second) = lists[:2]
    if len(first) <= 2 and len(second) > len(first) and not any(map(_is_one, lists)):
        raise sheet.error(
            row.line,
            f"{quote(row.text)} stands apart from the other numbers: write 'target:' before a "
            "target, remove a count, or move it into the list",
        )
    if all(len(cells) == 1 or _is_one((row, cells)) for row, cells in lists):
        for row, _ in filter(_is_one, lists):
            raise sheet.error(
                row.line,
                f"{quote(row.text)} could be one number or several: write decimals with a point, "
                "thousands without a separator, and lists with a space after each comma",
            )
    widths = {len(cells) for _, cells in lists}
    if len(widths) == 1 and len(first) > 1:
        if titles and len(titles[-1].filled) == len(first):
            raise sheet.error(titles[-1].line, "name the column that holds the numbers 'value'")
        sheet.warn(row.line, f"all {len(first)} columns are read as numbers")
    elif len(first) == 1 and first[0] == str(sum(len(cells) for _, cells in lists) - 1) != "1":
        sheet.warn(row.line, f"{first[0]} is read as one of the numbers, not as their count")
    elif len(lists) == 2 and len(second) == 1 < len(first):
        sheet.warn(lists[1][0].line, f"{quote(second[0])} is read as one of the numbers")


def _is_one(pair: tuple[Row, list[str]]) -> bool:
    """Was the line split at a comma or a space that could belong to a number?"""
    row, cells = pair
    return len(cells) > 1 and (is_number(row.text) or bool(_SPACED.fullmatch(row.text)))
