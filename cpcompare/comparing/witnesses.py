"""Finds, for a solver whose count is wrong, one solution that shows how."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cpcompare.comparing.measure import Runner
from cpcompare.comparing.results import Comparison, Result, Witness
from cpcompare.core.digest import BUCKETS, Sums
from cpcompare.core.status import Status, Verdict
from cpcompare.core.values import Instance, Mode
from cpcompare.core.wording import number

_MOST_BUCKETS = 64  # of classes that are listed in search of one that is missing


def unless_incomplete(instance: Instance, result: Result, runner: Runner) -> Result:
    """Blame an unmarked solver of a problem file that gave a solution, but not its canonical form.

    That needs no second opinion. Where there is a published count, it decides instead.
    """
    owes_all = result.ok and result.digest and not result.breaks_symmetry
    if not (owes_all and runner.problem.path and runner.audit) or instance.published:
        return result
    if runner.audit.left_out is None:
        return result
    note = f"counted {number(result.count or 0)}, but left out a symmetric copy of a solution"
    return result.blamed(note, Witness("missing", runner.audit.left_out))


def explained(comparison: Comparison, runners: Sequence[Runner]) -> Comparison:
    """Give each solver whose solutions, or classes, differ one solution that shows how."""
    if comparison.mode is not Mode.COUNT or comparison.verdict is not Verdict.DISAGREE:
        return comparison
    pairs = list(zip(comparison.results, runners, strict=True))
    audited = [(result, runner) for result, runner in pairs if result.digest]
    trusted = next((run for row, run in audited if row.ok and not row.breaks_symmetry), None)
    fullest = [run for row, run in sorted(audited, key=lambda pair: -(pair[0].up_to_symmetry or 0))]
    results = []
    for result, runner in pairs:
        if result.status is Status.WRONG and result.digest and not result.witness:
            if trusted and not result.breaks_symmetry:
                result = replace(result, witness=_difference(runner, trusted))
            elif comparison.by_classes:
                result = replace(result, witness=_missing_class(runner, fullest))
        results.append(result)
    return replace(comparison, results=tuple(results))


def _difference(suspect: Runner, trusted: Runner) -> Witness | None:
    if not (trusted.audit and suspect.audit):
        return None
    index = next(_differing(suspect.audit.sums, trusted.audit.sums), None)
    if index is None:
        return None
    given, wanted = suspect.bucket(index), trusted.bucket(index)
    if given is None or wanted is None:
        return None
    times, right = Counter(map(repr, given)), set(map(repr, wanted))
    witnesses = (
        [Witness("repeated", solution) for solution in given if times[repr(solution)] > 1]
        + [Witness("missing", solution) for solution in wanted if repr(solution) not in times]
        + [Witness("extra", solution) for solution in given if repr(solution) not in right]
    )
    return witnesses[0] if witnesses else None


def _missing_class(suspect: Runner, others: Sequence[Runner]) -> Witness | None:
    """The canonical form of a class that the suspect misses and the first to differ from it met."""
    own = suspect.audit.class_sums if suspect.audit else {}
    for other in others if own else ():
        sums = other.audit.class_sums if other.audit else {}
        if not sums or sums == own:
            continue
        buckets = set(islice((at for at in _differing(own, sums) if at in sums), _MOST_BUCKETS))
        given, wanted = suspect.classes(buckets), other.classes(buckets)
        if given is None or wanted is None:
            return None
        met = set(map(repr, given))
        return next((Witness("missing", form) for form in wanted if repr(form) not in met), None)
    return None


def _differing(sums: Sums, others: Sums) -> Iterator[int]:
    return (at for at in range(BUCKETS) if sums.get(at) != others.get(at))
