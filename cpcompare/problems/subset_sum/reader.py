"""Read the numbers and the target of a subset-sum instance."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice

from cpcompare.core.errors import InputError
from cpcompare.readers.columns import MISSING, data_rows, find_table, read_column
from cpcompare.readers.decimals import Exact, is_number
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.labels import only_value, split_numbers, take_labelled
from cpcompare.readers.matrices import split_titles
from cpcompare.readers.sheet import Cell, Row, Sheet, quote, tidy
from cpcompare.readers.source import Source
from cpcompare.readers.units import Measure, has_known_unit, require_one_unit, without_unit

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

_Entry = tuple[int | None, str]  # a number's line, if it is in a file, and its text
_Column = tuple[list[Cell], Measure]  # a file's numbers, and their unit


@dataclass(frozen=True)
class Numbers:
    """A subset-sum instance. The integers are the user's numbers times 10**decimals."""

    numbers: tuple[int, ...]
    target: int
    decimals: int = 0
    warnings: tuple[str, ...] = ()
    format: str = field(default="", compare=False)  # of their file


class NumberSheet(Sheet):
    @cached_property
    def labelled(self) -> tuple[list[Cell], list[Row]]:
        """The targets that the file states, and its other rows."""
        return take_labelled(self, self.rows, _TARGET)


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


def read_numbers(source: Source, target: object = None, input_format: str | None = None) -> Numbers:
    """Read a file of numbers. A `target` given here replaces one that the file states."""
    sheet = NumberSheet(source)
    cells, measure = read_sheet(sheet, FORMATS, input_format)
    if not cells:
        raise sheet.error(None, "found neither a list of numbers nor a column named 'value'")
    own, unit = only_value(sheet, sheet.labelled[0], "the target")
    if target is None:
        if own is None:
            raise sheet.error(None, "there is no target: give --target, or add a line 'target: 15'")
        require_one_unit(sheet, [measure, (own[0], "the target", unit)], strict=False)
        return _scaled(sheet, cells, sheet.number(*own, "the target"))
    goal = _option(target)
    if own and sheet.number(*own, "the target") != goal:
        sheet.warn(own[0], f"--target replaces the file's target of {own[1]}")
    for line, text in () if own else (cells[0], cells[-1]):
        alone = sum(line == other for other, _ in cells) == 1
        if alone and sheet.number(line, text, "the entry") == goal:
            sheet.warn(line, f"{text} is read as one of the numbers, though it equals the target")
    return _scaled(sheet, cells, goal)


def _is_table(sheet: NumberSheet) -> bool:
    """Tell a header of several columns from a title such as `my numbers`."""
    table = find_table(sheet, sheet.labelled[1], _ROLES, ["number"])
    if not table or len(table.header.cells) == 1:
        return False
    delimited = sheet.delimiter != " " and sheet.delimiter in table.header.text
    return len(table.columns) > 1 or delimited


def _read_table(sheet: NumberSheet) -> _Column:
    targets, rows = sheet.labelled
    table = sheet.require(find_table(sheet, rows, _ROLES, ["number"]), "column named 'value'")
    body = data_rows(sheet, table, ["number"])
    targets += [(row.line, cell) for row in body if (cell := table.cell(row, "target"))]
    return read_column(sheet, table, body, "number")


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


def _scaled(sheet: Sheet, cells: Sequence[_Entry], target: Exact) -> Numbers:
    sheet.limit(None, len(cells), MAX_NUMBERS, "numbers")
    numbers = [sheet.number(line, text, "the entry") for line, text in cells]
    scaled, decimals = sheet.scaled([*numbers, target], "numbers and the target")
    return Numbers(scaled[:-1], scaled[-1], decimals, sheet.warnings, sheet.format)


def _read_list(sheet: NumberSheet) -> _Column:
    """Read numbers that stand one or several to a line."""
    bare = [row._replace(text=_LABEL.sub("", row.text).strip()) for row in sheet.labelled[1]]
    titles, rows = split_titles(bare, _is_data)
    sheet.skip_titles(titles)
    bracketed = _check_brackets(sheet, rows)
    split = (row._replace(cells=tuple(split_numbers(sheet, row.line, row.text))) for row in rows)
    lists = [row for row in split if row.cells]
    sheet.limit(None, sum(len(row.cells) for row in lists), MAX_NUMBERS, "numbers")
    if len(lists) > 1 and not bracketed:
        _check_shape(sheet, titles, lists)
    elif len(lists) == 1 and _is_one(lists[0]) and not _ROUND_LIST.fullmatch(rows[0].text):
        sheet.warn_of_row(rows[0], "is read as several numbers, not as one")
    cells, unit = without_unit(
        sheet, [(row.line, cell) for row in lists for cell in row.cells], "the entry"
    )
    return cells, (0, "the numbers", unit)


def _is_data(row: Row) -> object:
    """Tell a list from a title. A list with a slip in it is still a list, and gets its message."""
    words = re.findall(r"[^\s,;\[\]]+", row.text)
    spoilt = MISSING.fullmatch(row.text) or re.match(r"[$\u20ac\u00a3]", row.text)
    mostly = 2 * sum(map(is_number, words)) > len(words) or re.fullmatch(r"\d\S*", row.text)
    measured = all(map(has_known_unit, row.filled)) or has_known_unit(row.text)
    return (
        _NUMERIC.fullmatch(row.text) or measured or mostly or spoilt or row.text in ("[", "{", "(")
    )


def _check_brackets(sheet: Sheet, rows: Sequence[Row]) -> bool:
    """Say whether the list is in brackets; if so, nothing may stand outside them."""
    opened = [row.line for row in rows if row.text[:1] in ("[", "(", "{")]
    closed = [row.line for row in rows if row.text.rstrip(",; ")[-1:] in ("]", ")", "}")]
    if len(opened) > len(closed):
        raise sheet.error(opened[-1], "a bracket is never closed: is the file cut short?")
    for row in rows:
        if opened and not opened[0] <= row.line <= closed[0]:
            advice = "remove it, or write 'target:' before it if it is the target"
            raise sheet.row_error(row, f"is outside the list on line {opened[0]}: {advice}")
    return bool(opened)


def _check_shape(sheet: Sheet, titles: Sequence[Row], lists: Sequence[Row]) -> None:
    """Refuse what looks like a count, a target or several columns among the numbers."""
    top, first, second = lists[0], lists[0].cells, lists[1].cells
    doubtful = [row for row in lists if _is_one(row)]
    if len(first) <= 2 and len(second) > len(first) and not doubtful:
        advice = "write 'target:' before a target, remove a count, or move it into the list"
        raise sheet.row_error(top, f"stands apart from the other numbers: {advice}")
    if doubtful and all(len(row.cells) == 1 or _is_one(row) for row in lists):
        raise sheet.row_error(
            doubtful[0],
            "could be one number or several: write decimals with a point, "
            "thousands without a separator, and lists with a space after each comma",
        )
    if len(first) > 1 and all(len(row.cells) == len(first) for row in lists):
        if titles and len(titles[-1].filled) == len(first):
            raise sheet.error(titles[-1].line, "name the column that holds the numbers 'value'")
        sheet.warn(top.line, f"all {len(first)} columns are read as numbers")
    elif len(first) == 1 and first[0] == str(sum(len(row.cells) for row in lists[1:])) != "1":
        sheet.warn(top.line, f"{first[0]} is read as one of the numbers, not as their count")
    elif len(lists) == 2 and len(second) == 1 < len(first):
        sheet.warn(lists[1].line, f"{quote(second[0])} is read as one of the numbers")


def _is_one(row: Row) -> bool:
    """Was the line split at a comma or a space that could belong to a number?"""
    return len(row.cells) > 1 and (is_number(row.text) or bool(_SPACED.fullmatch(row.text)))


FORMATS: tuple[Format[NumberSheet, _Column], ...] = (
    Format("table", "a column named value, number or amount", _read_table, _is_table),
    Format("list", "numbers alone, one or several to a line", _read_list),
)
