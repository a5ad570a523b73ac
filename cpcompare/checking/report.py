"""The report that `cpcompare.check` returns, and what it says in each format."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cpcompare.checking.findings import Finding, FindingKind, Submission
from cpcompare.core.status import Verdict
from cpcompare.core.wording import amount, duration, shortened
from cpcompare.reporting.document import Block, Conclusion, Document, Drawing, Heading, Note, Table
from cpcompare.reporting.formats import render
from cpcompare.reporting.json_form import to_dict

_CAPTIONS = {
    FindingKind.MISSING: "This solution is missing:",
    FindingKind.NOT_OPTIMAL: "This solution is optimal:",
}
_HEADERS = (
    *("name", "verdict", "largest_passed", "seconds", "finding", "instance", "message"),
    *("entry", "reading", "notes"),
)


@dataclass(frozen=True)
class CheckReport:
    """A whole check. `print` it for the diagnosis; a notebook shows it by itself."""

    verdict: Verdict
    problem: str
    submissions: tuple[Submission, ...] = field(repr=False)
    seed: int = 0
    interrupted: bool = False
    notes: tuple[str, ...] = ()  # how each input file was read

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for submission in self.submissions for finding in submission.findings)

    def __bool__(self) -> bool:
        """Whether the verdict is `agree`, so that `assert check(...)` can fail."""
        return self.verdict is Verdict.AGREE

    def to_dict(self) -> dict[str, Any]:
        """The report as its JSON form holds it."""
        return to_dict(self)

    def render(self, format: str = "table") -> str:
        """The report as table, markdown, latex, csv, json or html."""
        return render(document(self), format)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return self.render("html")


def document(report: CheckReport) -> Document:
    return Document(
        report.verdict,
        blocks=lambda: _blocks(report),
        data=report.to_dict,
        columns=_HEADERS,
        rows=lambda: map(_csv_row, report.submissions),
    )


def _csv_row(row: Submission) -> tuple[object, ...]:
    first = row.findings[0] if row.findings else None
    return (
        *(row.name, row.verdict, row.largest_passed, row.seconds and round(row.seconds, 6)),
        *(first and first.kind, first and first.title),
        first and "; ".join(line.strip() for line in first.message.splitlines()),
        *(row.entry, row.reading, " ".join(row.notes)),
    )


def _blocks(report: CheckReport) -> Iterator[Block]:
    if len(report.submissions) == 1 and not report.interrupted:
        yield from _single(report.submissions[0], report)
        return
    rows = report.submissions
    what = amount(len(rows), "submission")
    yield Heading(f"{report.problem}, {what}")
    yield from map(Note, report.notes)
    yield Table(
        {
            "solver": [row.name for row in rows],
            "verdict": [row.verdict for row in rows],
            "largest": [str(row.largest_passed or "-") for row in rows],
            "time": [duration(row.seconds) if row.seconds else "-" for row in rows],
            "first finding": list(map(_first, rows)),
        }
    )
    yield Note("largest: the size of instance up to which all its answers were right")
    for row in rows:
        if row.findings:
            yield Heading(row.name)
            yield from _finding(row.findings[0], drawn=False)
        elif row.verdict is not Verdict.AGREE:
            yield Heading(row.name)
            yield from map(Note, row.notes)
    tally = Counter(row.verdict for row in rows)
    text = f"Of {what}: " + ", ".join(f"{count:,} {verdict}" for verdict, count in tally.items())
    if report.interrupted:
        text = "Interrupted: only the files that finished are shown"
    yield Conclusion(report.verdict, text + ".")


def _first(row: Submission) -> str:
    if not row.findings:
        return "-"
    first = row.findings[0]
    return f"{first.kind} at {first.title}" if 0 < len(first.title) < 20 else first.kind


def _single(submission: Submission, report: CheckReport) -> Iterator[Block]:
    yield Heading(f"{submission.name}, {report.problem}")
    yield from map(Note, report.notes)
    if submission.entry:
        yield Note(f"Called: {submission.entry}")
    if submission.reading:
        yield Note(f"Read as: it {submission.reading}")
    yield from map(Note, submission.notes)
    if submission.findings:
        first, *others = submission.findings
        yield Heading(_place(first))
        yield from _finding(first, drawn=True, placed=False)
        if others := _distinct(first, others):
            yield Heading("Also")
        for other in others:
            yield Note(f"{_place(other)}: {other.message.splitlines()[0]}")
            if other.cause and other.kind is not first.kind:
                yield Note(f"Likely cause: {other.cause}")
    yield Conclusion(submission.verdict, submission.summary)


def _distinct(first: Finding, others: list[Finding]) -> list[Finding]:
    """The smallest of each other kind, and of missing solutions the first with a prefix."""
    seen, distinct = {(first.kind, bool(first.prefix))}, []
    for other in others:
        if (trait := (other.kind, bool(other.prefix))) not in seen:
            seen.add(trait)
            distinct.append(other)
    return distinct


def _place(found: Finding) -> str:
    return f"{found.kind} at {shortened(found.title)}" if found.title else found.kind


def _finding(found: Finding, drawn: bool, placed: bool = True) -> Iterator[Block]:
    said, *more = found.message.splitlines()[: -1 if found.cause else None]
    yield Note(f"{_place(found)}: {said}" if placed else said)
    if more:
        yield Drawing("\n".join(more))
    if drawn and found.drawing:
        if found.kind in _CAPTIONS:
            yield Note(_CAPTIONS[found.kind])
        yield Drawing(found.drawing)
    if found.cause:
        yield Note(f"Likely cause: {found.cause}")
