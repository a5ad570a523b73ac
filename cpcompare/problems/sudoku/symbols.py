"""From the cells of a sudoku, as they are written, to its values."""

from collections.abc import Sequence

from cpcompare.readers.decimals import is_digits
from cpcompare.readers.sheet import Sheet, quote

# The usual rows and columns of a box, by the side of the grid.
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 10: (2, 5), 12: (3, 4), 14: (2, 7)}
BOXES |= {15: (3, 5), 16: (4, 4)}
LENGTHS = {side * side for side in BOXES}  # of a whole puzzle
BLANKS = ".-_*?X\u00b7"

_CHARACTERS = "0123456789ABCDEFG"
_LETTERS = "ABCDEFGHIJKLMNOP"

Line = tuple[int, Sequence[str]]  # a line's number and its cells, in capitals


def decode(
    sheet: Sheet, lines: Sequence[Line], side: int, warnings: list[str]
) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Return the grid and the symbols of its values."""
    cells = [cell for _, row in lines for cell in row]
    written = set(cells)
    blanks = {cell for cell in written if not cell.strip(BLANKS)}
    given = {cell: _plain(cell) for cell in written - blanks}
    used = set(given.values())
    alphabet: Sequence[str] = _CHARACTERS
    if any(len(symbol) > 1 for symbol in used) or (side > 9 and not any(map(str.isalpha, used))):
        alphabet = [str(number) for number in range(17)]
    symbols = alphabet[1 : side + 1]
    if used and used <= set(_LETTERS):
        symbols = _LETTERS[:side]
    elif side > 9 and "0" in used and symbols[-1] not in used and _zero_is_a_value(cells, side):
        symbols = alphabet[:side]
        if not blanks or side != 16:
            warnings.append(sheet.source.at(lines[0][0], "0 is read as a value, not as a blank"))
    values = {"0": 0} | {symbol: value for value, symbol in enumerate(symbols, 1)}
    if not used <= values.keys():
        strays = {cell for cell in given if given[cell] not in values}
        line, cell = next((line, cell) for line, row in lines for cell in row if cell in strays)
        raise sheet.error(
            line,
            f"{quote(cell)} is not a cell of a {side}x{side} sudoku: "
            f"write {symbols[0]} to {symbols[-1]}, or a dot for a blank",
        )
    value_of = dict.fromkeys(blanks, 0) | {cell: values[given[cell]] for cell in given}
    return tuple(map(value_of.__getitem__, cells)), tuple(symbols)


def _plain(cell: str) -> str:
    cell = cell.removesuffix(".0")
    return str(int(cell)) if is_digits(cell) else cell


def _zero_is_a_value(cells: Sequence[str], side: int) -> bool:
    """Whether 0 is no blank: something else marks the blanks, or every row has one 0."""
    if any(not cell.strip(BLANKS) for cell in cells):
        return True
    return all(cells[start : start + side].count("0") == 1 for start in range(0, side**2, side))
