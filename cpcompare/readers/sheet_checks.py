"""What must be refused before python-calamine reads a workbook.

It sets aside memory for the whole rectangle around the cells, and ends the process if it cannot.
It also reads an error, or a formula with no saved result, as an empty cell.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from cpcompare.core.errors import InputError
from cpcompare.readers.decimals import is_digits
from cpcompare.readers.xml_text import elements, local

MAX_UNPACKED = 64 * 2**20
MAX_CELLS = 2_000_000  # from A1 to the last row and column in use, in all sheets together

_NO_RESULT = "a formula with no saved result: recalculate in a spreadsheet program, and save"


class _Cell(NamedTuple):
    """A filled cell, or the last of a block of equal ones. Rows and columns count from 1."""

    sheet: object
    row: int
    column: int
    size: int  # of the text in the whole block
    fault: str

    @property
    def address(self) -> str:
        letters, rest = "", self.column
        while rest > 0:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"


def check_sheets(parts: Mapping[str, str]) -> None:
    """Check a workbook, given its XML files by name."""
    extents: dict[object, tuple[int, int]] = {}
    area = size = 0
    for cell in _xlsx_cells(parts) if "xl/workbook.xml" in parts else _ods_cells(parts):
        if cell.fault:
            raise InputError(f"cell {cell.address} holds {cell.fault}")
        rows, columns = extents.get(cell.sheet, (0, 0))
        height, width = extents[cell.sheet] = max(rows, cell.row), max(columns, cell.column)
        area += height * width - rows * columns
        size += cell.size
        if area > MAX_CELLS:
            raise InputError(
                f"with cell {cell.address}, the workbook spans more than the limit of "
                f"{MAX_CELLS:,} cells: delete any stray cell far from the data"
            )
        if size > MAX_UNPACKED:
            raise InputError(
                f"the cells hold more text than the limit of {MAX_UNPACKED // 2**20} MB"
            )


def _count(text: str) -> int:
    if not is_digits(text) or len(text) > 12:
        raise InputError("the workbook is damaged")
    return int(text)


@lru_cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,9}", letters):
        raise InputError("the workbook is damaged")
    return sum((ord(letter) - 64) * 26**i for i, letter in enumerate(letters.upper()[::-1]))


def _error(text: str) -> str:
    return f"the error {text[:20]!r}: mend its formula"


def _xlsx_cells(parts: Mapping[str, str]) -> Iterator[_Cell]:
    lengths: dict[int, int] = {}  # of the strings that cells share
    for name, element in elements(parts.get("xl/sharedStrings.xml", "<sst/>")):
        if name == "si":
            lengths[len(lengths)] = sum(map(len, element.itertext()))
            element.clear()
    # Some programs save 0 for every formula, and ask for it to be worked out on opening.
    unworked = re.search('fullCalcOnLoad="(1|true)"', parts["xl/workbook.xml"])
    for sheet, text in parts.items():
        row = 0
        for name, element in elements(text) if "sheetData" in text else ():
            if name != "row":
                continue
            row, column = _count(element.get("r", str(row + 1))), 0
            for cell in element:
                column += 1
                if address := cell.get("r"):
                    letters = address.rstrip("0123456789")
                    row, column = _count(address[len(letters) :]), _column(letters)
                inside = {local(child.tag): child.text or "" for child in cell}
                kind, value = cell.get("t"), inside.get("v", "")
                fault = _error(value) if kind == "e" else ""
                unsaved = (not value and kind != "str") or (unworked and value == "0")
                if "f" in inside and unsaved:
                    fault = _NO_RESULT
                size = lengths.get(_count(value), 0) if kind == "s" and value else 0
                if inside:
                    yield _Cell(sheet, row, column, size, fault)
            element.clear()


def _ods_cells(parts: Mapping[str, str]) -> Iterator[_Cell]:
    sheet = row = 0
    for name, element in elements(parts.get("content.xml", "")):
        if name == "table":
            sheet, row = sheet + 1, 0
        elif name == "table-row":
            rows, column = _count(_plain(element.attrib).get("number-rows-repeated", "1")), 0
            row += rows
            for cell in element:
                keys = _plain(cell.attrib)
                columns = _count(keys.get("number-columns-repeated", "1"))
                column += columns
                text = "".join(cell.itertext())
                fault = _error(text) if keys.get("value-type") == "error" else ""
                if "formula" in keys and "value-type" not in keys and not len(cell):
                    fault = _NO_RESULT
                if any("value" in key or key == "formula" for key in keys):
                    spaces = (
                        _plain(part.attrib).get("c", "0")
                        for part in cell.iter()
                        if local(part.tag) == "s"
                    )
                    size = len(text) + len(keys.get("string-value", "")) + sum(map(_count, spaces))
                    yield _Cell(sheet, row, column, rows * columns * size, fault)
            element.clear()


def _plain(attributes: Mapping[str, str]) -> dict[str, str]:
    """Drop the namespaces. LibreOffice's own `value-type`, which tells of errors, comes last."""
    return {local(key): value for key, value in attributes.items()}
