"""What a check's report says, in each format."""

from collections import Counter
from collections.abc import Iterator

from cpcompare.checking.findings import CheckReport, Finding, Kind, Submission
from cpcompare.core.status import Verdict
from cpcompare.core.wording import amount, duration
from cpcompare.reporting.document import Block, Conclusion, Document, Drawing, Heading, Note, Table

_CAPTIONS = {
    Kind.MISSING: "This solution is missing:",
    Kind.NOT_OPTIMAL: "This solution is optimal:",
}
_HEADERS = (
    *("name", "verdict", "largest_passed", "seconds", "finding", "instance", "message"),
    *("entry", "reading", "notes"),
)


def document(report: CheckReport) -> Document:
    return Document(
        report.verdict,
        blocks=lambda: _blocks(report),
        data=report.to_dict,
        columns=_HEADERS,
        rows=lambda: map(_row, report.submissions),
    )


def _row(one: Submission) -> tuple[object, ...]:
    first = one.findings[0] if one.findings else None
    return (
        *(one.name, one.verdict, one.largest_passed, one.seconds and round(one.seconds, 6)),
        *(first and first.kind, first and first.title),
        first and "; ".join(line.strip() for line in first.message.splitlines()),
        *(one.entry, one.reading, " ".join(one.notes)),
    )


def _blocks(report: CheckReport) -> Iterator[Block]:
    if len(report.submissions) == 1 and not report.interrupted:
        yield from _single(report.submissions[0], report.problem)
        return
    what = amount(len(report.submissions), "submission")
    yield Heading(f"{report.problem}, {what}")
    yield Table(
        {
            "solver": [one.name for one in report.submissions],
            "verdict": [one.verdict for one in report.submissions],
            "largest": [str(one.largest_passed or "-") for one in report.submissions],
            "time": [duration(one.seconds) if one.seconds else "-" for one in report.submissions],
            "first finding": list(map(_first, report.submissions)),
        }
    )
    for one in report.submissions:
        if one.findings:
            yield Heading(one.name)
            yield from _finding(one.findings[0], drawn=False)
        elif one.verdict is not Verdict.AGREE:
            yield Heading(one.name)
            yield from map(Note, one.notes)
    tally = Counter(one.verdict for one in report.submissions)
    text = f"Of {what}: " + ", ".join(f"{count:,} {verdict}" for verdict, count in tally.items())
    if report.interrupted:
        text = "Interrupted: only the files that finished are shown"
    yield Conclusion(report.verdict, text + ".")


def _first(one: Submission) -> str:
    if not one.findings:
        return "-"
    first = one.findings[0]
    return f"{first.kind} at {first.title}" if 0 < len(first.title) < 20 else first.kind


def _single(one: Submission, problem: str) -> Iterator[Block]:
    yield Heading(f"{one.name}, {problem}")
    if one.entry:
        yield Note(f"Called: {one.entry}")
    if one.reading:
        yield Note(f"Read as: it {one.reading}")
    yield from map(Note, one.notes)
    if one.findings:
        first, *others = one.findings
        yield Heading(_place(first))
        yield from _finding(first, drawn=True, placed=False)
        others = _telling(first, others)
        if others:
            yield Heading("Also")
        for other in others:
            yield Note(f"{_place(other)}: {other.message.splitlines()[0]}")
            if other.cause and other.kind is not first.kind:
                yield Note(f"Likely cause: {other.cause}")
    yield Conclusion(one.verdict, one.summary)


def _telling(first: Finding, others: list[Finding]) -> list[Finding]:
    """The smallest of each other kind, and of missing solutions the first with a prefix."""
    seen, telling = {(first.kind, bool(first.prefix))}, []
    for one in others:
        if (trait := (one.kind, bool(one.prefix))) not in seen:
            seen.add(trait)
            telling.append(one)
    return telling


def _place(found: Finding) -> str:
    return f"{found.kind} at {found.title}" if found.title else found.kind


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
