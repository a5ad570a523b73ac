"""Settles one reading for all of a submission's answers.

The values decide what kind of answer it is, and the most informative kind wins: a list is never
judged by its length, nor a filled board by the True that came with it. Only among shapes does the
best fit win, and it is the best over all cases, so no case can borrow a shape that suits it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cpcompare.checking import evidence, printed
from cpcompare.checking.exam import Exam
from cpcompare.checking.findings import Finding
from cpcompare.checking.judge import judge
from cpcompare.checking.outcome import CLIPPED
from cpcompare.checking.reading import (
    HEADING,
    LABELLED,
    TOTAL,
    Answer,
    Claim,
    Place,
    Reading,
    is_number,
    part_of,
    read,
    says_none,
)
from cpcompare.checking.reference import Unknown
from cpcompare.checking.session import Run
from cpcompare.core.solutions import Mode

_SAMPLE = 12  # solutions of each answer that are tried under each shape
_PRINTED = Place.LINES, Place.SQUARES


@dataclass(frozen=True)
class Marked:
    run: Run
    answer: Answer
    finding: Finding | None = None
    unjudged: str | None = None  # why it is neither right nor wrong

    @property
    def passed(self) -> bool:
        return not (self.finding or self.unjudged)


@dataclass(frozen=True)
class Fit:
    """How well a reading explains some runs."""

    reading: Reading
    passed: int
    failed: int
    valid: float  # for each run, the share of its solutions
    readable: float
    listed: int  # runs in which it gave something as a solution
    telling: bool  # some answer is right and could hardly be so by chance
    totals: tuple[int, ...]  # solutions in each answer

    @property
    def rank(self) -> tuple[float, ...]:
        return self.passed, self.valid, self.readable


def mark(exam: Exam, reading: Reading, run: Run, slack: float, most: int | None = None) -> Marked:
    if run.outcome.limit:
        return Marked(run, Answer(), unjudged=run.outcome.limit)
    if run.outcome.printed.startswith(CLIPPED) and reading.is_printed_list:
        return Marked(run, Answer(), unjudged="it prints more than can be kept")
    answer = read(reading, exam.answers, run.case, run.outcome, most)
    claim = reading.claim
    if claim is Claim.ONE and exam.mode is Mode.COUNT and reading.stated is None:
        claim = Claim.LIST
    try:
        return Marked(run, answer, judge(run.case, run.outcome, claim, answer, slack))
    except Unknown as unknown:
        return Marked(run, answer, unjudged=str(unknown))


def settle(exam: Exam, runs: Sequence[Run], slacks: Sequence[float]) -> Fit:
    """The best reading of the most informative kind that reads anything at all."""
    shared = any(run.outcome.shared or run.outcome.changed for run in runs)
    first = None
    for readings in _kinds(exam, runs):
        fits = [_fit(exam, reading, runs, slacks) for reading in readings]
        if able := [fit for fit in fits if _is_able(fit, runs, shared)]:
            if any(fit.reading.claim is Claim.ONE and _is_mostly_valid(fit) for fit in able):
                able = [fit for fit in able if fit.reading.claim is not Claim.EXISTS]
            if any(fit.reading.stated and _gives_solutions(fit, runs) for fit in able):
                able = [fit for fit in able if fit.reading.claim is not Claim.NUMBER]
            elif any(fit.reading.stated in (TOTAL, HEADING) for fit in able):
                counts = [fit for fit in able if fit.reading.claim is Claim.NUMBER]
                able = counts if counts and all(fit.failed for fit in counts) else able
            if any(
                fit.reading.is_printed and fit.valid and _gives_solutions(fit, runs) for fit in able
            ):
                able = [fit for fit in able if not _is_stray_number(fit, runs)]
            able = [fit for fit in able if not evidence.is_echo(runs, fit.reading)] or able
            return max(able, key=lambda fit: fit.rank)
        first = first or next(iter(fits), None)
    if first and first.reading.place in _PRINTED:
        return replace(first, passed=0, valid=0, readable=0)
    return first or _fit(exam, Reading(Place.RETURNED, Claim.LIST, 0), runs, slacks)


def _is_able(fit: Fit, runs: Sequence[Run], shared: bool) -> bool:
    reading = fit.reading
    if reading.claim is Claim.ONE and max(fit.totals) > 1 and runs[0].case.mode is Mode.COUNT:
        # It prints several, so it means to print all, unless they are examples beside a count.
        return reading.stated is not None and evidence.is_sample(runs, fit.totals)
    if reading.place in _PRINTED and reading.shape is not None:
        return bool(fit.readable) and not evidence.fits_only_trivially(runs, fit.totals)
    if reading.place in _PRINTED and reading.claim is Claim.NUMBER:
        return bool(fit.readable) and (fit.telling or evidence.states_number(runs))
    if reading.claim is Claim.LIST and reading.shape is None:
        return fit.telling or shared
    if reading.shape is not None and reading.part is not None:
        return shared or _is_mostly_valid(fit) or _has_one_for_each(fit, runs)
    return bool(fit.readable)


def _is_stray_number(fit: Fit, runs: Sequence[Run]) -> bool:
    number = fit.reading.is_printed and fit.reading.claim is Claim.NUMBER
    return number and bool(fit.failed) and not evidence.states_number(runs)


def _gives_solutions(fit: Fit, runs: Sequence[Run]) -> bool:
    return (fit.telling and _is_mostly_valid(fit)) or _has_one_for_each(fit, runs)


def _has_one_for_each(fit: Fit, runs: Sequence[Run]) -> bool:
    """Whether it gives about as many things as there are solutions, and they read as such."""
    return 2 * fit.readable > fit.listed and evidence.are_counts(runs, fit.totals)


def _is_mostly_valid(fit: Fit) -> bool:
    """Whether something beside the answer is a solution too, and not a remark that reads as one."""
    return fit.valid > 0.4 * fit.listed


def _fit(exam: Exam, reading: Reading, runs: Sequence[Run], slacks: Sequence[float]) -> Fit:
    marks = [mark(exam, reading, *pair, _SAMPLE) for pair in zip(runs, slacks, strict=True)]
    listed = [one.answer.items for one in marks if one.answer.items]
    scalars = sum(
        not one.answer.items and (one.answer.number, one.answer.exists) != (None, None)
        for one in marks
    )
    readable = sum(sum(item.readable for item in items) / len(items) for items in listed)
    return Fit(
        reading,
        passed=sum(one.passed for one in marks),
        failed=sum(one.finding is not None for one in marks),
        valid=sum(sum(not item.fault for item in items) / len(items) for items in listed),
        readable=readable + scalars,
        listed=len(listed),
        telling=_is_telling(reading, marks),
        totals=tuple(one.answer.total for one in marks),
    )


def _is_telling(reading: Reading, marks: Sequence[Marked]) -> bool:
    right = [one.answer for one in marks if one.passed]
    if reading.claim is Claim.EXISTS:
        return {answer.exists for answer in right} >= {True, False}
    if reading.shape is None:
        return len({max(one.number or 0, one.total) for one in right} - {0, 1}) > 1
    if any(m.run.outcome.shared and m.run.case.tiny and _has_right_total(m) for m in marks):
        return True
    items = (item for one in marks for item in one.answer.items)
    return any(not item.fault and len(item.solution or ()) > 2 for item in items)


def _has_right_total(marked: Marked) -> bool:
    with suppress(Unknown):
        return marked.run.case.mode is Mode.COUNT and marked.answer.total == marked.run.case.count()
    return False


def _kinds(exam: Exam, runs: Sequence[Run]) -> Iterator[list[Reading]]:
    outcomes = [run.outcome for run in runs if not run.outcome.limit]
    mode = runs[0].case.mode
    returned = [one.returned for one in outcomes]
    if any(one.total is not None for one in outcomes):
        lazy = mode is not Mode.FIRST and not any(one.model for one in outcomes)  # as zip is
        yield _shaped(exam, Place.RETURNED, [Claim.LIST] + [Claim.ONE] * lazy)
        yield [Reading(Place.RETURNED, Claim.LIST)] * (mode is Mode.COUNT)
        return
    if any(not isinstance(value, bool | None) for value in returned):
        yield from _of_values(exam, runs, Place.RETURNED, returned)
        return
    if any(one.filled is not None for one in outcomes):
        yield _shaped(exam, Place.FILLED, [Claim.ONE])
    yield from _left_behind(exam, mode, runs)


def _left_behind(exam: Exam, mode: Mode, runs: Sequence[Run]) -> Iterator[list[Reading]]:
    """It returns nothing or a bool, so look at what it prints and keeps."""
    texts = [run.outcome.printed for run in runs if run.outcome.printed.strip()]
    numbers = [Reading(Place.LINES, Claim.NUMBER), Reading(Place.LINES, Claim.NUMBER, part=0)]
    count = evidence.stating_count(runs, Place.LINES, [TOTAL, HEADING])
    if mode is Mode.COUNT:
        numbers.append(Reading(Place.LINES, Claim.NUMBER, part=count or TOTAL))
    elif mode is Mode.BEST:
        numbers.append(Reading(Place.LINES, Claim.NUMBER, part=LABELLED))
    if count:  # so any number that is unlike a count is a remark
        numbers = [
            r for r in numbers if evidence.are_counts(runs, (r.value(one.outcome) for one in runs))
        ]
    readings: list[Reading] = []
    ends_in_total = evidence.mostly_ends_in_total(runs) and not evidence.is_echo(runs, numbers[0])
    if mode is not Mode.FIRST and ends_in_total:
        readings += numbers
    elif texts:
        for place in [Place.SQUARES] * bool(exam.answers.side) + [Place.LINES]:
            readings += _shaped(exam, place, [Claim.LIST, Claim.ONE])
        literals = list(map(printed.literal, texts))
        if not any(map(printed.has_several_lists, texts)):
            readings += next(_of_values(exam, runs, Place.LITERAL, literals), [])
        if count:
            readings = [replace(reading, stated=count) for reading in readings]
        readings += numbers * (mode is not Mode.FIRST)
    for name in dict.fromkeys(name for run in runs for name in run.outcome.kept):
        values = [run.outcome.kept.get(name) for run in runs]
        kept = _plain_readings(exam, mode, Place.KEPT, values)
        readings += [replace(reading, part=name) for reading in kept]
    if mode is not Mode.BEST and exam.mode is not Mode.COUNT:
        readings += [Reading(Place.LINES, Claim.EXISTS), Reading(Place.RETURNED, Claim.EXISTS)]
    yield readings


def _of_values(
    exam: Exam, runs: Sequence[Run], place: Place, values: list[Any]
) -> Iterator[list[Reading]]:
    """Whole values first, or their parts if they are records such as (cost, tour)."""
    mode = runs[0].case.mode
    given = [value for value in values if not says_none(value)]
    readings = _plain_readings(exam, mode, place, values)
    parts = _parts(given)
    numeric = [part for part in parts if _are_numbers([part_of(one, part) for one in given])]
    if not numeric and () in values:  # a list that happens to be short, not a record
        parts = []
    elif numeric and numeric != parts:
        readings = []
    count = evidence.stating_count(runs, place, numeric)
    for part in (part for part in parts if part not in numeric):
        for reading in _shaped(exam, place, [Claim.LIST, Claim.ONE]):
            states = mode is Mode.BEST and reading.claim is Claim.ONE and place is Place.RETURNED
            stated: Sequence[Any] = numeric if states and numeric else [count]
            readings += [replace(reading, part=part, stated=one) for one in stated]
    totals = [Reading(place, _scalar_claim(mode), part=part) for part in numeric]
    yield readings + totals * (numeric == parts)
    yield totals
    yield [Reading(place, Claim.LIST)] * (mode is Mode.COUNT)


def _plain_readings(exam: Exam, mode: Mode, place: Place, values: list[Any]) -> list[Reading]:
    if _are_numbers(values):
        return [Reading(place, _scalar_claim(mode))]
    digits = any(isinstance(value, str) and value.isdecimal() for value in values)
    number = [Reading(place, Claim.NUMBER)] * (digits and mode is not Mode.FIRST)
    return number + _shaped(exam, place, [Claim.LIST, Claim.ONE])


def _scalar_claim(mode: Mode) -> Claim:
    return Claim.EXISTS if mode is Mode.FIRST else Claim.NUMBER


def _are_numbers(values: Iterable[Any]) -> bool:
    given = [value for value in values if type(value) is int or not says_none(value)]
    return 2 * sum(is_number(value) and value != -1 for value in given) > len(given)


def _parts(values: Sequence[Any]) -> list[Any]:
    """The places or keys of a record: a few, and the same in every answer."""
    keys = {
        tuple(value) if isinstance(value, dict) else tuple(range(len(value)))
        for value in values
        if isinstance(value, tuple | dict)
    }
    return (
        list(keys.pop()) if len(values) > 2 and len(keys) == 1 and 2 <= len(min(keys)) <= 6 else []
    )


def _shaped(exam: Exam, place: Place, claims: Iterable[Claim]) -> list[Reading]:
    shapes = range(len(exam.answers.shapes))
    return [Reading(place, claim, shape) for claim in claims for shape in shapes]
