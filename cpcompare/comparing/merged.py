"""Several saved reports as one. The parts of one experiment share their tables."""

import json
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

from cpcompare.comparing.report import Report
from cpcompare.comparing.results import Comparison, Result
from cpcompare.comparing.verdict import judge
from cpcompare.core.machine import changes, differences
from cpcompare.core.status import Status, Verdict, overall
from cpcompare.core.sweeps import is_number
from cpcompare.core.tolerance import Rounded, same
from cpcompare.core.values import Mode
from cpcompare.core.wording import amount


def merged(reports: Mapping[str, Report]) -> Report:
    """Join reports, given by their files' names. The machine and settings are the first one's."""
    (first_path, first), *others = reports.items()
    if not others:
        return first
    comparisons = [
        case if case.saved_in else replace(case, saved_in=path, timeout=report.settings.timeout)
        for path, report in reports.items()
        for case in report.comparisons
    ]
    notes = list(dict.fromkeys(note for report in reports.values() for note in report.notes))
    for path, report in others:
        if found := [
            *differences(first.environment, report.environment),
            *_settings(first, report),
        ]:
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
    if clashes or any(report.baseline for report in reports.values()):
        verdicts += [report.verdict for report in reports.values()]
    else:
        rows = sum(len(case.results) for case in comparisons)
        strict = any(report.settings.strict for report in reports.values())
        comparisons = [
            case for family in _families(comparisons) for case in _pooled(family, strict)
        ]
        verdicts += [
            report.verdict for report in reports.values() if report.verdict is Verdict.DISAGREE
        ]
        verdicts += [case.verdict for case in comparisons]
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


def _settings(earlier: Report, later: Report) -> Iterator[str]:
    """How the settings differ. Parts of one experiment are meant to differ in their seeds."""
    swept = any("seed" in case.swept for case in (*earlier.comparisons, *later.comparisons))
    free = {"stats": None} | ({"seed": None} if swept else {})
    return changes(asdict(earlier.settings) | free, asdict(later.settings) | free, "not set")


def _families(comparisons: Sequence[Comparison]) -> list[list[Comparison]]:
    """Those that can share a table: of one problem, mode and limit, and apart only in numbers."""
    families: dict[Hashable, list[Comparison]] = {}
    for case in comparisons:
        options = {name: 0 if is_number(value) else value for name, value in case.instance.items()}
        kind = case.swept if "input" in case.instance else json.dumps(options, sort_keys=True)
        key = (Path(case.problem).name, case.mode, case.timeout, kind)
        families.setdefault(key, []).append(case)
    return list(families.values())


def _pooled(family: Sequence[Comparison], strict: bool) -> list[Comparison]:
    """One comparison for each instance, with the rows of every report that ran it."""
    paths = list(dict.fromkeys(str(case.saved_in) for case in family))
    if not paths[1:]:
        return list(family)
    first = family[0]
    swept = first.swept
    if "input" not in first.instance:
        varied = (
            name
            for name in first.instance
            if any(case.instance[name] != first.instance[name] for case in family)
        )
        swept = tuple(sorted(varied, key=lambda name: name == "seed"))
    instances: dict[Hashable, list[Comparison]] = {}
    for case in family:
        place = case.instance | {"input": Path(str(case.instance.get("input"))).name}
        instances.setdefault((json.dumps(place, sort_keys=True), case.fingerprint), []).append(case)
    shared = {"problem": first.problem, "swept": swept, "saved_in": " + ".join(paths)}
    pooled = [
        replace(_together(cases, strict), **dict[str, Any](shared)) for cases in instances.values()
    ]
    return sorted(pooled, key=lambda case: [case.instance[name] for name in swept])


def _together(cases: Sequence[Comparison], strict: bool) -> Comparison:
    """Judge one instance again, now that each report's solvers are the others' second opinion."""
    if not cases[1:]:
        return cases[0]
    rows: dict[str, Result] = {}
    for row in chain(*(case.results for case in cases)):
        rows[row.solver] = min(rows.get(row.solver, row), row, key=_precedence)
    shown = min(cases, key=lambda case: (case.example is None, case.verdict is not Verdict.AGREE))
    disturbed = any(case.disturbed for case in cases)
    return judge(
        replace(shown, results=tuple(rows.values()), disturbed=disturbed), rows if strict else ()
    )


def _precedence(row: Result) -> tuple[bool, ...]:
    return not row.status.at_fault, not row.ok, row.status is Status.SKIPPED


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
