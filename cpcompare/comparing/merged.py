"""Several saved reports as one. The parts of one experiment share their tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

from cpcompare.comparing.pooling import pooled
from cpcompare.comparing.report import Report
from cpcompare.comparing.results import Comparison
from cpcompare.core.bundled import FOLDERS
from cpcompare.core.machine import changes, differences
from cpcompare.core.status import Verdict, overall
from cpcompare.core.tolerance import Rounded, same
from cpcompare.core.values import Mode
from cpcompare.core.wording import amount


def merged(reports: Mapping[str, Report]) -> Report:
    """Join reports, given by their files' names. The machine and settings are the first one's."""
    (first_path, first), *others = reports.items()
    if not others:
        return first
    seeds = {
        str(case.instance.get("seed", report.settings.seed))
        for report in reports.values()
        for case in report.comparisons
    }
    seeded = len(seeds) > 1
    comparisons = [
        case if case.saved_in else _marked(case, path, report, seeded)
        for path, report in reports.items()
        for case in report.comparisons
    ]
    notes = list(dict.fromkeys(note for report in reports.values() for note in report.notes))
    for path, report in others:
        if found := list(_differences(first, report)):
            notes.append(f"From {first_path} to {path}: {'; '.join(found)}.")
    verdicts = [Verdict.INCONCLUSIVE for report in reports.values() if report.interrupted]
    for path, report in reports.items():
        if report.baseline:
            verdict, file = report.baseline.verdict, report.baseline.file
            notes.append(f"Against its baseline {file}, the verdict of {path} was {verdict}.")
    clashes = list(_clashes(comparisons))
    for case, clash in clashes:
        if case.from_file:  # a report holds only its parameters
            notes.append(f"{clash}, but {case.problem} or its data may have changed between them.")
            verdicts.append(Verdict.INCONCLUSIVE)
        else:
            notes.append(f"{clash}.")
            verdicts.append(Verdict.DISAGREE)
    stated = [report.verdict for report in reports.values()]
    rewritten = _rewritten(reports.values())
    notes += [
        f"The reports hold different code for {name}, so they are kept apart." for name in rewritten
    ]
    if clashes or rewritten or any(report.baseline for report in reports.values()):
        verdicts += stated
    else:  # a report that lacked a second opinion may get it from another
        rows = sum(len(case.results) for case in comparisons)
        strict = any(report.settings.strict for report in reports.values())
        comparisons = list(pooled(comparisons, strict))
        verdicts += [case.verdict for case in comparisons]
        verdicts += [verdict for verdict in stated if verdict is Verdict.DISAGREE]
        if twice := rows - sum(len(case.results) for case in comparisons):
            notes.append(
                f"{amount(twice, 'run')} repeated another report's, and each counts once: one that "
                "failed, or else the first that finished."
            )
    return Report(
        overall(verdicts),
        tuple(comparisons),
        first.environment,
        first.settings,
        interrupted=any(report.interrupted for report in reports.values()),
        sources=tuple(dict.fromkeys(chain(*(report.sources for report in reports.values())))),
        notes=tuple(notes),
    )


def _marked(case: Comparison, path: str, report: Report, seeded: bool) -> Comparison:
    """Give a comparison what only its report held. The seed matters if the reports differ in it."""
    instance = (
        {**case.instance, "seed": case.instance.get("seed", report.settings.seed)}
        if seeded
        else case.instance
    )
    return replace(case, instance=instance, saved_in=path, timeout=report.settings.timeout)


def _rewritten(reports: Iterable[Report]) -> list[str]:
    """The first few rows whose name stands for different code of the user's."""
    texts: dict[str, set[str]] = {}
    for listing in (listing for report in reports for listing in report.sources):
        if listing.file.partition("/")[0] not in (*FOLDERS, "cpcompare"):
            for name in listing.solvers:
                texts.setdefault(name, set()).add(listing.text)
    return [name for name, versions in texts.items() if len(versions) > 1][:3]


def _differences(earlier: Report, later: Report) -> Iterator[str]:
    """In machines, versions, settings and code. Parts of an experiment may differ in seed."""
    yield from differences(earlier.environment, later.environment)
    swept = any("seed" in case.swept for case in (*earlier.comparisons, *later.comparisons))
    free = {"stats": None} | ({"seed": None} if swept else {})
    yield from changes(asdict(earlier.settings) | free, asdict(later.settings) | free, "not set")
    code = {(listing.file, listing.solvers): listing.text for listing in earlier.sources}
    for listing in later.sources:
        if code.get((listing.file, listing.solvers), listing.text) != listing.text:
            yield f"the code in {listing.file} has changed"


def _clashes(comparisons: Sequence[Comparison]) -> Iterator[tuple[Comparison, str]]:
    """Name each instance that has two answers, though each file may agree with itself."""
    known: dict[object, tuple[Any, Comparison]] = {}
    for case in comparisons:
        for what, value in _answers(case) if case.fingerprint else ():
            key = (Path(case.problem).name, case.mode, case.fingerprint, what)
            earlier, other = known.setdefault(key, (value, case))
            if same(earlier, value) or other.saved_in == case.saved_in:
                continue
            if other.instance != case.instance and _rescaled(earlier, value, case.mode):
                continue
            yield case, f"{case.label}: {other.saved_in} and {case.saved_in} differ in the {what}"
            break


def _rescaled(first: Any, second: Any, mode: Mode) -> bool:
    """Whether two optima differ only in their point: files with 1.5 and 15 share a fingerprint."""
    figures = {str(value).replace(".", "").strip("0") for value in (first, second)}
    return mode is Mode.BEST and len(figures) == 1


def _answers(comparison: Comparison) -> Iterator[tuple[str, Any]]:
    for row in comparison.results:
        if comparison.by_classes and row.breaks_symmetry:  # its count is its own affair
            continue
        if row.ok and isinstance(row.objective, Decimal):  # it may have been a float
            yield "answer", Rounded(row.objective)
        elif row.ok:
            yield "answer", row.count if row.objective is None else row.objective
        if row.ok and row.digest:
            yield "set of solutions", row.digest
    if comparison.up_to_symmetry is not None:
        yield "number of classes", comparison.up_to_symmetry
