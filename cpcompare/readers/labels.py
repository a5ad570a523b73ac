"""What a line states outside a table: `capacity: 15 kg`, or a list of numbers."""

import re
from collections.abc import Sequence
from itertools import chain

from cpcompare.readers.columns import plain
from cpcompare.readers.decimals import has_digit, is_number, split_unit
from cpcompare.readers.sheet import Cell, Row, Sheet, quote
from cpcompare.readers.units import has_known_unit, known_unit, without_unit


def take_labelled(
    sheet: Sheet, rows: Sequence[Row], label: str, *, alone: bool = False
) -> tuple[list[Cell], list[Row]]:
    """Find each `label: number`; return the numbers with any units, and the rows that are left.

    Unless it must be `alone` on its line, it may also be in a comment or beside a table.
    """
    form = re.compile(
        rf'"?(?:{label})(?: ?\([^()]*\))?"?(?:\s*[:=][\s,;]*|\s+)'
        r'"?([^\s";]+?)"?( [a-z$\u20ac\u00a3]+)?[,;\s]*',
        re.IGNORECASE,
    )
    word = re.compile(label, re.IGNORECASE)
    found: list[Cell] = []
    left: list[Row] = []
    for line, text in [] if alone else sheet.comments:
        if (match := form.fullmatch(text[:200])) and _is_amount(match[1]):
            found.append((line, match[1] + (match[2] or "")))
    for row in rows:
        cells = row.filled
        if len(cells) == 3 and cells[2].isalpha() and _is_label(word, cells[0]):
            cells = cells[0], f"{cells[1]} {cells[2]}"
        above = left[-1].filled if left else ()
        placed = len(cells) == 2 or (len(cells) > 2 and not alone)
        if placed and _is_amount(cells[-1]) and _is_label(word, cells[-2]):
            found.append((row.line, cells[-1]))
            if len(cells) > 3 or is_number(cells[0]):
                end = max(i for i, cell in enumerate(row.cells) if cell == cells[-2])
                left.append(Row(row.line, " ".join(row.cells[:end]).strip(), row.cells[:end]))
        elif len(cells) == len(above) == 1 and _is_label(word, above[0]) and _is_amount(cells[0]):
            found.append((row.line, cells[0]))
            left.pop()
        elif len(row.text) < 200 and (match := form.fullmatch(row.text)) and has_digit(match[1]):
            found.append((row.line, match[1] + (match[2] or "")))
        else:
            left.append(row)
    return found, left


def _is_amount(text: str) -> bool:
    return is_number(split_unit(text)[0])


def _is_label(word: re.Pattern[str], cell: str) -> bool:
    return not cell[0].isdigit() and bool(word.fullmatch(plain(cell)))


def only_value(sheet: Sheet, found: Sequence[Cell], what: str) -> tuple[Cell | None, str]:
    """Return the first of these cells, if any, and its unit. Refuse the file if they disagree."""
    found, unit = without_unit(sheet, found, what)
    for line, text in found[1:]:
        if sheet.number(line, text, what) != sheet.number(*found[0], what):
            raise sheet.error(
                line, f"{what} is {text} here but {found[0][1]} on line {found[0][0]}"
            )
    return (found[0], unit or _label_unit(sheet, *found[0])) if found else (None, "")


def _label_unit(sheet: Sheet, line: int, number: str) -> str:
    """Find the unit in `capacity (kg): 15`."""
    text = next(text for at, text in chain(sheet.lines, sheet.comments) if at == line)
    match = re.search(rf"[(\[](?:in )?([^\s()\[\]]+)[)\]]\W*{re.escape(number)}", text[:200])
    return match[1] if match and known_unit(match[1]) else ""


def split_numbers(sheet: Sheet, line: int | None, text: str) -> list[str]:
    """Split `5,10,12`, `5 10 12`, `[5, 10, 12]` or `1,5; 2,5`."""
    text = text.strip().strip(",;").strip()
    if text[:1] in ("[", "(", "{") and text[-1] not in "])}" and line is None:
        raise sheet.error(line, "a bracket is never closed")
    text = text.lstrip("[({").rstrip("])}").strip()
    if text.replace(".", "").isdigit() or has_known_unit(text):
        return [text]
    if '"' in text:
        return list(sheet.split(line or 0, text).filled)
    if all(map(has_known_unit, amounts := re.split(r" ?[;\t] ?|, ", text))):
        return amounts
    if re.search(r"(?<![\d.])\d{1,3}[\u00a0\u2009\u202f]\d{3}(?!\d)", text) and ";" not in text:
        raise sheet.error(line, f"{quote(text)} is ambiguous: remove the spaces within numbers")
    if ";" in text or ("\t" in text and not re.search(r",\s", text)):
        cells = [piece for piece in re.split(r"[; \t]+", text) if piece]
        return [cell for cell in cells if cell != ","]
    if re.search(r",\s*+,", text):
        raise sheet.error(line, "a number is missing between two commas")
    pieces = [piece.strip(",") for piece in text.split() if piece != ","]
    joined = [piece for piece in pieces if "," in piece]
    for piece in joined:
        padded = re.search(r",0\d", piece)
        if padded or (len(pieces) > 1 and is_number(piece)):
            if padded or len(joined) == len(pieces) or not re.search(r",\s", text):
                raise sheet.error(
                    line,
                    f"{quote(piece)} is ambiguous: write decimals with a point, and thousands "
                    "without a separator",
                )
            sheet.warn(line, f"{quote(piece)} is read as several numbers, not as one")
    return [cell for piece in pieces for cell in piece.split(",")]
