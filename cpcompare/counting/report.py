"""A finished count, in each format."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cpcompare.comparing.document import Block, Conclusion, Heading, Note
from cpcompare.comparing.results import Verdict
from cpcompare.comparing.tables import Table
from cpcompare.core.machine import describe_machine
from cpcompare.core.problem import Published
from cpcompare.core.wording import duration, number
from cpcompare.reporting import json_form as saved
from cpcompare.reporting import markup as documents
from cpcompare.reporting import terminal
from cpcompare.reporting.spreadsheet import as_csv

_DOCUMENTS = {"markdown": documents.as_markdown, "latex": documents.as_latex}


@dataclass(frozen=True)
class Total:
    """The fields here are the keys of the JSON report."""

    count: int
    seconds: float  # of this run alone, on the clock, from start to finish
    parts: int
    parts_resumed: int
    problem: str
    title: str
    instance: dict[str, Any]
    solver: str
    workers: int  # the most that there were at once; 0 if nothing was left to count
    published: Published | None
    verdict: Verdict | None  # None where there is no published value


def render(total: Total, format: str, color: bool = False) -> str:
    if format == "json":
        return saved.as_json(saved.to_dict(total) | {"environment": describe_machine()})
    if format == "csv":
        row = vars(total) | {
            "instance": total.title,
            "published": total.published and total.published.value,
        }
        del row["title"]
        return as_csv(list(row), [row.values()])
    if format == "html":
        from cpcompare.reporting.page import as_short_page

        return as_short_page(_blocks(total), total.verdict, describe_machine())
    if format == "table":
        return terminal.as_text(_blocks(total), color)
    return _DOCUMENTS[format](_blocks(total))


def _blocks(total: Total) -> Iterator[Block]:
    yield Heading(", ".join(filter(None, (total.problem, total.title, "count"))))
    cells = {
        "solver": total.solver,
        "count": f"{total.count:,}",
        "time": duration(total.seconds),
        "workers": f"{total.workers:,}",
        "parts": f"{total.parts:,}",
        "resumed": f"{total.parts_resumed:,}",
    }
    yield Table({header: [cell] for header, cell in cells.items()})
    if total.published is None or total.verdict is None:
        yield Note("There is no published count to compare it with.")
    else:
        known = f"{total.published.source} gives {number(total.published.value)}"
        ending = " too." if total.verdict is Verdict.AGREE else f", not {total.count:,}."
        yield Conclusion(total.verdict, known + ending)
