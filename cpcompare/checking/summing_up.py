"""From a submission's marked cases to its verdict, and the words that go with it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from cpcompare.checking.approach import Approach
from cpcompare.checking.findings import Finding, Kind, Submission
from cpcompare.checking.reading import Claim
from cpcompare.checking.settling import Marked
from cpcompare.core.solutions import Mode
from cpcompare.core.status import Verdict
from cpcompare.core.wording import amount

_MAX_FINDINGS = 20


def sum_up(
    name: str,
    approach: Approach,
    marks: Sequence[Marked],
    failures: Sequence[Marked],
    remarks: Sequence[str],
) -> Submission:
    findings = tuple(one.finding for one in failures if one.finding)[:_MAX_FINDINGS]
    passed = [one for one in marks if one.passed]
    verdict = Verdict.AGREE if passed and not findings else Verdict.INCONCLUSIVE
    if approach.fit.reading.claim is Claim.EXISTS and not approach.fit.telling:
        verdict = Verdict.INCONCLUSIVE  # it was never asked for a no, or never gave one
    if any(one.kind is not Kind.TIMEOUT for one in findings):
        verdict = Verdict.DISAGREE
    sizes = sorted({one.run.case.size for one in (*marks, *failures)})
    bad = {one.run.case.size for one in (*marks, *failures) if one.finding}
    good = {one.run.case.size for one in passed} - bad
    mode = approach.paper.cases[0].mode
    return Submission(
        name,
        verdict,
        findings,
        _summary(approach, marks, verdict),
        str(approach.call),
        approach.fit.reading.describe(approach.session.exam.answers, mode)
        if approach.fit.readable
        else None,
        passed=len(passed),
        sizes_passed=tuple(sorted(good)),
        largest_passed=max(
            good.intersection(takewhile(lambda s: s not in bad, sizes)), default=None
        ),
        unfinished=len(approach.paper.cases) - len(passed) - sum(bool(m.finding) for m in marks),
        seconds=sum(one.run.outcome.seconds for one in marks if not one.run.outcome.limit),
        notes=(*approach.notes, *_notes(approach, marks, findings), *remarks),
    )


def _summary(approach: Approach, marks: Sequence[Marked], verdict: Verdict) -> str:
    passed = [one for one in marks if one.passed]
    failed = [one for one in marks if one.finding]
    told = [
        f"{word} {_named(approach, some)}"
        for word, some in (("wrong on", failed), ("right on", passed))
        if some
    ]
    if verdict is Verdict.DISAGREE and not failed:
        return f"In a fresh process it is {told[0]}, but it keeps state between calls."
    return f"It is {', and '.join(told)}." if told else "No answer could be judged."


def _named(approach: Approach, marks: Sequence[Marked]) -> str:
    """Some cases, by their sizes where those say which they are."""
    cases = [one.run.case for one in marks]
    drawn = cases[0].tiny and approach.session.exam.answers.samples
    if not drawn and all(case.instance.options.get("n") == case.size for case in cases):
        return f"n={_spans(sorted({case.size for case in cases}))}"
    if drawn:
        return f"{amount(len(cases), 'random instance')} up to size {max(c.size for c in cases)}"
    return cases[0].instance.title if len(cases) == 1 else amount(len(cases), "instance")


def _spans(sizes: Sequence[int]) -> str:
    runs = (list(run) for _, run in groupby(enumerate(sizes), lambda pair: pair[1] - pair[0]))
    return ",".join(
        f"{run[0][1]}..{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs
    )


def _notes(
    approach: Approach, marks: Sequence[Marked], findings: Sequence[Finding]
) -> Iterator[str]:
    reading, cases = approach.fit.reading, approach.paper.cases
    if not approach.fit.readable or not any(one.passed for one in marks):
        pass
    elif reading.claim is Claim.NUMBER and cases[0].mode is Mode.BEST:
        yield "Only the optimum could be checked, not a solution."
    elif reading.claim is Claim.EXISTS:
        yield "Only its yes or no could be checked, not a solution."
    elif reading.claim is Claim.NUMBER:
        yield "Only counts could be checked, not the solutions themselves."
    elif reading.shape is None:
        yield "Only counts could be checked: its solutions have no known shape."
    elif reading.is_printed and cases[0].mode is Mode.BEST and reading.stated is None:
        yield "Only the solution was checked, not any value that is printed beside it."
    elif partly := [one for one in marks if one.passed and _is_partial(reading.claim, one)]:
        yield f"Only counts could be checked in full on {_named(approach, partly)}: too many."
    if findings and approach.call.guessed:
        yield "A parameter's name does not say what it is, so the call above is a guess."
    if cases[0].instance.decimals:
        yield f"It was given whole numbers: the file's, times 10**{cases[0].instance.decimals}."

    unjudged = [one for one in marks if one.unjudged]
    if unjudged and not any(one.kind is Kind.TIMEOUT for one in findings):
        for why in dict.fromkeys(one.unjudged for one in unjudged):
            some = [one for one in unjudged if one.unjudged == why]
            yield f"Not judged on {_named(approach, some)}: {why}."
    if marks and not findings and (left := len(cases) - len(marks)):
        yield f"{amount(left, 'more instance')} went untried. A longer --timeout goes further."


def _is_partial(claim: Claim, one: Marked) -> bool:
    counting = claim is Claim.LIST and one.run.case.mode is Mode.COUNT
    return counting and len(one.answer.items) < one.answer.total
