"""Rows as CSV, with every digit."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from cpcompare.core.wording import digits, printable


def as_csv(headers: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | Decimal):
        return digits(value)
    if isinstance(value, str):  # a spreadsheet would run text that begins like a formula
        return ("'" if value.lstrip().startswith(tuple("=+-@")) else "") + printable(value)
    return value
