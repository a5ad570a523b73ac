"""The parts of one experiment, saved apart, as the comparisons of a single run."""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from cpcompare.comparing.results import Comparison, Result
from cpcompare.comparing.verdict import judge
from cpcompare.core.status import Status, Verdict
from cpcompare.core.sweeps import is_number


def pooled(comparisons: Sequence[Comparison], strict: bool) -> Iterator[Comparison]:
    """Pool those of one problem, mode and time limit that differ only in numbers or files."""
    families: dict[Hashable, list[Comparison]] = {}
    for case in comparisons:
        key = (Path(case.problem).name, case.mode, case.timeout, _kind(case))
        families.setdefault(key, []).append(case)
    for family in families.values():
        yield from _pooled(family, strict)


def _kind(case: Comparison) -> str:
    """An instance's options, without the values that may vary in one table."""
    read = "input" in case.instance and not case.from_file  # and so the others may be the file's
    kind = {
        name: None if is_number(value) or name == "input" or read else value
        for name, value in case.instance.items()
        if name not in ("instance", "input_format")
    }
    return json.dumps(kind, sort_keys=True)


def _pooled(family: Sequence[Comparison], strict: bool) -> Sequence[Comparison]:
    """One comparison for each instance, with the rows of every report that ran it."""
    instances: dict[Hashable, list[Comparison]] = {}
    for case in family:
        place = case.instance | {"input": Path(str(case.instance.get("input"))).name}
        instances.setdefault((json.dumps(place, sort_keys=True), case.fingerprint), []).append(case)
    runs = Counter(str(case.saved_in) for case in family for _ in case.results)
    together = [_together(cases, strict) for cases in instances.values()]
    if len(runs) < 2 or min(runs.values()) == sum(len(case.results) for case in together):
        return family  # each report repeats the others, to be set beside them
    first, swept = family[0], _swept(family)
    shared = (
        replace(case, problem=first.problem, swept=swept, saved_in=" + ".join(runs))
        for case in together
    )
    return sorted(shared, key=lambda case: [case.instance[name] for name in swept])


def _swept(family: Sequence[Comparison]) -> tuple[str, ...]:
    """The numeric options that vary, other than those that do so from file to file."""

    def varies(name: str) -> bool:
        values = [case.instance.get(name) for case in family]
        if not all(map(is_number, values)) or len(set(values)) < 2:
            return False
        fixed = {(case.saved_in, case.instance[name]) for case in family if name not in case.swept}
        return name != "instance" and len(fixed) == len(dict(fixed))

    return tuple(filter(varies, sorted(family[0].instance, key=lambda name: name == "seed")))


def _together(cases: Sequence[Comparison], strict: bool) -> Comparison:
    """Judge one instance again, now that each report's solvers are the others' second opinion."""
    if not cases[1:]:
        return cases[0]
    rows: dict[str, Result] = {}
    for row in chain(*(case.results for case in cases)):
        rows[row.solver] = min(rows.get(row.solver, row), row, key=_precedence)
    shown = min(cases, key=lambda case: (case.example is None, case.verdict is not Verdict.AGREE))
    disturbed = any(case.disturbed for case in cases)
    whole = replace(shown, results=tuple(rows.values()), disturbed=disturbed)
    return judge(whole, rows if strict else ())


def _precedence(row: Result) -> tuple[bool, ...]:
    return not row.status.at_fault, not row.ok, row.status is Status.SKIPPED
