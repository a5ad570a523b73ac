"""CSV: a row for each solver and instance, with every digit."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from cpcompare.comparing.results import Report
from cpcompare.core.wording import digits, printable

_FIELDS = (
    *("solver", "status", "count", "objective", "proven", "seconds", "build_seconds"),
    *("nodes", "checks", "backtracks", "pruned", "steps", "branches"),
    *("peak_memory_mb", "digest", "note"),
)
_HEADERS = ("problem", "instance", "n", "mode", "verdict", "published", *_FIELDS)


def report_csv(report: Report) -> str:
    rows = (
        (
            *(one.problem, one.title, one.instance.get("n"), one.mode, one.verdict),
            one.published and one.published.value,
            *(getattr(result, name) for name in _FIELDS),
            min(result.samples, default=None),
            max(result.samples, default=None),
            result.trials and result.trials.success_rate,
        )
        for one in report.comparisons
        for result in one.results
    )
    return as_csv((*_HEADERS, "min_seconds", "max_seconds", "success_rate"), rows)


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
