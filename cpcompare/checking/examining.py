"""Tests one submission: runs the cases, shrinks a failure, and sums up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import monotonic

from cpcompare.checking.approach import Approach, remedy, ways_to_call
from cpcompare.checking.causes import cause_of, is_aliased
from cpcompare.checking.doubts import doubt
from cpcompare.checking.findings import Finding, Kind, Submission
from cpcompare.checking.judge import crash, finding, shown
from cpcompare.checking.reading import Claim, says_none
from cpcompare.checking.session import ABRUPT, Run
from cpcompare.checking.settling import Marked
from cpcompare.checking.summing_up import sum_up

_SHRINKING_SECONDS = 3
_REPEATED = 8  # cases that are run again, to look for state
_TINY = 4  # no finite search is slow at this size


def examine(name: str, approach: Approach) -> Submission:
    exam = approach.session.exam
    runs = approach.session.sweep(approach.call, approach.paper.cases)
    if not exam.chosen:
        approach = approach.with_runs(runs)
    elif not approach.fit.telling:
        approach = approach.with_runs([*(r for r in approach.runs if r.case.tiny), *runs])
    marks = list(map(approach.mark, runs))
    if note := _misfit(approach) or _unreadable(approach):
        return sum_up(name, approach, [], (), (note,))

    evidence = marks
    if exam.chosen and any(one.finding for one in marks):
        others = {one.run.case.instance.title for one in marks}
        trial = (run for run in approach.runs if run.case.instance.title not in others)
        evidence = [*map(approach.mark, trial), *marks]
    if note := doubt(approach, evidence):
        crashes = [one for one in marks if one.run.outcome.error and not one.run.outcome.deliberate]
        return sum_up(name, approach, crashes, _failures(approach, crashes), (note,))
    failures = [*_failures(approach, marks), *_stateful(approach, marks), *_hangs(approach, marks)]
    if "input" not in runs[0].case.instance.options:
        failures.sort(key=lambda one: one.run.case.size)
    explained = zip(failures, _explained(approach, failures, evidence), strict=True)
    failures = [replace(one, finding=found) for one, found in explained]
    return sum_up(name, approach, marks, failures, () if failures else tuple(_unusual(approach)))


def _misfit(approach: Approach) -> str | None:
    """Where we had to guess the form of an argument, a crash may be our own doing."""
    exam = approach.session.exam
    ways = ways_to_call(exam, approach.call.entry)
    if not (approach.misfits and exam.answers.samples and len(ways) > 1):
        return None
    run = next(run for run in approach.runs if run.outcome.error)
    error, *trace = map(str.strip, crash(run.case, run.outcome).message.splitlines())
    return (
        f"It works on no form of the instance that was tried. At {run.case.instance.title}: "
        f"{error} ({': '.join(trace[-2:])}). If that is no bug, and it expects another form, "
        f"{remedy(exam)}."
    )


def _unreadable(approach: Approach) -> str | None:
    """A form that we do not know is no proof of a fault."""
    if approach.fit.readable:
        return None
    shapes = "; ".join(shape.text for shape in approach.session.exam.answers.shapes[:5])
    for run in reversed(approach.runs):
        given = run.outcome.returned or run.outcome.printed.strip()
        if not (run.outcome.error or says_none(given) or given is True):
            return (
                f"At {run.case.instance.title} it gives {shown(given)}, which cannot be read as "
                f"an answer. Solutions may be given as: {shapes}."
            )
    return None


def _failures(approach: Approach, marks: Sequence[Marked]) -> list[Marked]:
    """Of random instances, only the first to fail in each way, and that one made minimal."""
    failed = [one for one in marks if one.finding]
    exam = approach.session.exam
    if exam.chosen or not exam.answers.samples:
        return failed
    first = {one.finding.kind: one for one in reversed(failed) if one.finding}
    return [_shrunk(approach, one) for one in sorted(first.values(), key=failed.index)]


def _shrunk(approach: Approach, failure: Marked) -> Marked:
    """Take any smaller instance that fails in the same way, until there is none."""
    session = approach.session
    assert session.exam.answers.samples
    assert failure.finding
    kind, deadline = failure.finding.kind, monotonic() + _SHRINKING_SECONDS
    smaller = iter(session.exam.answers.samples.smaller(failure.run.case.instance))
    while (instance := next(smaller, None)) and monotonic() < deadline:
        case = session.exam.case(instance, failure.run.case.mode)
        marked = approach.mark(session.run(approach.call, case))
        if marked.finding and marked.finding.kind is kind:
            failure, smaller = marked, iter(session.exam.answers.samples.smaller(instance))
    return failure


def _stateful(approach: Approach, marks: Sequence[Marked]) -> Iterator[Marked]:
    """Cases that passed alone are run twice each, and then downwards, all on one load."""
    if not approach.call.entry.path:
        return
    passed = [one.run for one in marks if one.passed]
    quick = [run.case for run in passed if run.outcome.seconds < 0.05] or [
        run.case for run in passed[:1]
    ]
    some = quick[:: len(quick) // _REPEATED or 1][:_REPEATED]
    order = [case for case in some for _ in range(2)] + some[-2::-1]
    for place, case in enumerate(order):
        again = approach.mark(Run(case, approach.session.ask(approach.call, case, place == 0)))
        if again.finding:
            when = (
                "a second call" if place == 1 else f"a call after {order[place - 1].instance.title}"
            )
            message = f"it is right in a fresh process, but on {when}: {again.finding.message}"
            yield replace(
                again, finding=replace(again.finding, kind=Kind.STATEFUL, message=message)
            )
        if not again.passed:
            return


def _hangs(approach: Approach, marks: Sequence[Marked]) -> Iterator[Marked]:
    """A limit is a finding only if nothing finished, or if slowness cannot explain it."""
    stopped = [one for one in marks if one.run.outcome.limit and not one.run.outcome.unsuited]
    if not stopped:
        return
    case, limit = stopped[0].run.case, str(stopped[0].run.outcome.limit)
    finished = [one.run for one in marks if not one.run.outcome.limit]
    quick = [r for r in finished if r.outcome.seconds * ABRUPT < approach.session.seconds(case)]
    larger = [run for run in quick if run.case.size > case.size]
    before = [run for run in finished if run.case.size < case.size]
    if finished and (not all(run in quick for run in before) or "input" in case.instance.options):
        return
    if larger and (case.size <= _TINY or approach.fit.reading.claim is not Claim.ONE):
        limit += f", though it does {larger[0].case.instance.title} at once: an endless loop?"
    elif before and case.size <= _TINY:
        limit += ", though it does smaller instances at once: an endless loop?"
    elif finished:
        return
    yield replace(stopped[0], finding=finding(case, Kind.TIMEOUT, limit))


def _explained(
    approach: Approach, failures: Sequence[Marked], evidence: Sequence[Marked]
) -> Iterator[Finding]:
    findings = [one.finding for one in failures if one.finding]
    answers = approach.session.exam.answers
    causes = {kind: cause_of(kind, evidence, answers) for kind in {one.kind for one in findings}}
    aliased = is_aliased(evidence)
    for one in findings:
        if aliased and one.kind in (Kind.INVALID, Kind.DUPLICATE):
            message = f"its results share one object, which it goes on changing: {one.message}"
            cause = "each solution is stored without a copy, or with one that is not deep enough"
            yield _with_cause(replace(one, kind=Kind.ALIASED, message=message), cause)
        else:
            yield _with_cause(one, causes[one.kind])


def _with_cause(found: Finding, cause: str | None) -> Finding:
    if not cause:
        return found
    return replace(found, message=f"{found.message}\nLikely cause: {cause}", cause=cause)


def _unusual(approach: Approach) -> Iterator[str]:
    exam, mode = approach.session.exam, approach.paper.cases[0].mode
    if exam.chosen or not exam.answers.samples:
        return
    for what, instances in exam.answers.samples.unusual.items():
        runs = (approach.session.run(approach.call, exam.case(one, mode)) for one in instances)
        if failed := next((one.finding for one in map(approach.mark, runs) if one.finding), None):
            said = failed.message.partition("\n")[0]
            yield f"Not counted against it: it does not handle {what}. At {failed.title}: {said}."
