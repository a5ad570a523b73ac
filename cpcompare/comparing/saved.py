"""Reading a report that was saved as JSON, by this release or an earlier one."""

import json
from collections.abc import ValuesView
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from cpcompare.comparing.report import Report
from cpcompare.comparing.results import COUNTS_ONLY, GAVE_UP, AddedSolver, Result
from cpcompare.core.errors import InputError
from cpcompare.core.status import Cause, Status
from cpcompare.reporting.json_form import FORMAT, decode

_DEEPEST = 400  # reading and writing a report recurse once or twice for each level


def read_report(path: str) -> Report:
    """Read a saved report, or say why it is none."""
    too_deep = InputError(f"{path} is no report: its JSON is nested over {_DEEPEST} levels deep")
    try:
        data = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {(error.strerror or '').lower()}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except ValueError:
        raise InputError(f"{path}: not valid JSON") from None
    except RecursionError:
        raise too_deep from None
    if _depth(data) > _DEEPEST:
        raise too_deep
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(f"{path} has format {version}, from a newer cpcompare: upgrade to read it")
    if type(version) is not int or version != FORMAT or "comparisons" not in data:
        raise InputError(f"{path} is not a comparison saved by --output FILE.json")
    try:
        report: Report = decode(Report, data, "report")
    except ValueError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return report if "added" in data else _completed(report)


def _depth(data: object) -> int:
    """How many levels of lists and objects there are."""
    depth, level = 0, [data]
    while level:
        lists = (item.values() if isinstance(item, dict) else item for item in level)
        nested = (items for items in lists if isinstance(items, list | ValuesView))
        level = [item for items in nested for item in items if isinstance(item, list | dict)]
        depth += 1
    return depth


def _completed(report: Report) -> Report:
    """Work out the fields that version 1.0 did not save, from the text that it did."""
    sizes = [comparison.instance.get("n") for comparison in report.comparisons]
    swept = ("n",) if len(sizes) > 1 and all(isinstance(n, int) for n in sizes) else ()
    comparisons = tuple(
        replace(comparison, swept=swept, results=tuple(map(_completed_row, comparison.results)))
        for comparison in report.comparisons
    )
    files = [value for flag, value in pairwise(report.command) if flag == "--with"]
    rows = {result.solver: None for comparison in comparisons for result in comparison.results}
    last_rows = list(rows)[max(len(rows) - len(files), 0) :]
    return replace(report, comparisons=comparisons, added=tuple(map(AddedSolver, last_rows, files)))


def _completed_row(result: Result) -> Result:
    if result.note == GAVE_UP:
        return replace(result, cause=Cause.GAVE_UP)
    if result.status is Status.MEMORY and (result.note or "").startswith("recursion"):
        return replace(result, cause=Cause.TOO_DEEP)
    return replace(result, counts_only=result.note == COUNTS_ONLY)
