"""Likely causes. One is given only if it fits every case, and enough cases to rule out chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from cpcompare.checking.findings import Kind
from cpcompare.checking.judge import achieved, counted, key, missing
from cpcompare.checking.reference import Unknown
from cpcompare.checking.settling import Marked
from cpcompare.core.solutions import Mode, Number
from cpcompare.problems.common.answers import Answers

_RATIOS = {Fraction(1, 2): "half", Fraction(2): "double"}


def is_aliased(marks: Sequence[Marked]) -> bool:
    """Whether results change after they are given, or every list of them shares one object."""
    several = [one.run.outcome.shared for one in marks if one.answer.total > 1]
    return any(one.run.outcome.changed for one in marks) or (bool(several) and all(several))


def cause_of(kind: Kind, marks: Sequence[Marked], answers: Answers) -> str | None:
    judged = [one for one in marks if not one.unjudged and not one.run.outcome.error]
    failed = [one for one in judged if one.finding and one.finding.kind is kind]
    theories = {
        Kind.INVALID: (_violations, _misstated),
        Kind.MISSING: (_nothing, _traits, _symmetry, _mistakes, _arithmetic),
        Kind.DUPLICATE: (_helper, _mistakes, _repeats),
        Kind.WRONG_COUNT: (_mistakes, _symmetry, _arithmetic, _shifted),
        Kind.NOT_OPTIMAL: (_mistakes, _arithmetic, _shifted),
    }
    for theory in theories.get(kind, ()) if failed else ():
        with suppress(Unknown, OverflowError, ValueError):  # on numbers too long to print
            if cause := next(theory(judged, failed, answers), None):
                return cause
    return None


_Marks = Sequence[Marked]


def _totals(marks: _Marks) -> list[tuple[Number, Number]]:
    """Each count or optimum that it gave, with the right one."""
    found = []
    for one in marks:
        case, answer = one.run.case, one.answer
        if case.mode is Mode.BEST:
            given, right = achieved(case, answer), case.optimum()
        elif case.mode is Mode.COUNT and answer.exists is None and not one.run.outcome.cut:
            given, right = counted(answer), case.count()
        else:
            raise Unknown
        if given is None or right is None:
            raise Unknown
        found.append((given, right))
    return found


def _violations(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    wrong = [
        (answers.violations(item.solution, one.run.case.instance) if item.solution else {""})
        or {""}
        for one in failed
        for item in one.answer.items[:2000]
        if item.fault
    ]
    if len(wrong) > 2 and len(rules := set[str]().union(*wrong)) == 1:
        yield rules.pop()


def _misstated(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    stating = [one for one in marks if one.answer.number is not None and one.answer.items]
    gaps = {
        (one.answer.number or 0) - float(achieved(one.run.case, one.answer) or 0) for one in stating
    }
    if len(stating) > 2 and len(gaps) == 1 and (gap := gaps.pop()):
        yield f"the value that it states is always {abs(gap):g} too {'high' if gap > 0 else 'low'}"


def _nothing(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    if len(failed) > 1 and not any(one.answer.total or one.answer.exists for one in marks):
        silent = all(
            one.run.outcome.returned is None and not one.run.outcome.printed for one in marks
        )
        yield "no call returns or prints any answer" if silent else "it never gives a solution"
    totals = _totals(marks)
    if len(failed) > 1 and all(given == min(right, 1) for given, right in totals):
        yield "it stops at its first solution; if it is meant to, use --mode first"


def _traits(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    if all(one.answer.total <= 1 for one in marks):
        return  # it may mean to give one solution, so the others are not missing
    lost = [(s, one.run.case.instance) for one in failed for s in missing(one.run.case, one.answer)]
    found = [
        (item.solution, one.run.case.instance)
        for one in marks
        for item in one.answer.items
        if item.solution and len(item.solution) > 1 and not item.fault
    ]
    for trait, has in answers.traits.items() if len(lost) > 2 and len(found) > 2 else ():
        if all(pair[0] and has(*pair) for pair in lost) and not any(has(*pair) for pair in found):
            yield f"every missing solution {trait}"


def _symmetry(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    if len(failed) > 1 and (symmetry := failed[0].run.case.problem.symmetry):
        classes = (symmetry.published(one.run.case.instance) for one in marks)
        if [one and one.value for one in classes] == [given for given, _ in _totals(marks)]:
            yield "it gives one solution of each class of rotations and reflections"


def _mistakes(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    totals = _totals(marks)
    for mistake, predict in answers.mistakes.items() if len(failed) > 1 else ():
        pairs = (
            (given, predict(one.run.case.instance, right))
            for one, (given, right) in zip(marks, totals, strict=True)
        )
        if all(
            isinstance(guess, int | float) and abs(Fraction(given) - Fraction(guess)) < 1e-6
            for given, guess in pairs
        ):
            yield mistake


def _arithmetic(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    what = "optimum" if failed[0].run.case.mode is Mode.BEST else "count"
    totals = _totals(marks)
    large = [(given, right) for given, right in totals if right > 1]  # 1 has no half
    if len({right for _, right in large}) < 2:
        return
    if len({given for given, _ in totals}) == 1:
        yield f"it gives {totals[0][0]} whatever the instance"
    if all(given == min(right, 1) for given, right in totals):
        yield "the count is never above 1, as if it stopped at its first solution"
    ratios = {Fraction(given) / Fraction(right) for given, right in large}
    if len(ratios) == 1 and (ratio := ratios.pop()) not in (0, 1):
        yield f"the {what} is exactly {_RATIOS.get(ratio, f'{ratio} times')} what it should be"
    gaps = {given - right for given, right in large}
    if len(gaps) == 1 and (gap := gaps.pop()):
        yield f"the {what} is exactly {abs(gap)} too {'high' if gap > 0 else 'low'}"


def _shifted(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    sizes, steps = [one.run.case.size for one in marks], list(pairwise(_totals(marks)))
    if len(failed) > 2 and sizes == list(range(sizes[0], sizes[-1] + 1)):
        if all(later[0] == earlier[1] for earlier, later in steps):
            yield "every answer is the one for n - 1"
        if all(earlier[0] == later[1] for earlier, later in steps):
            yield "every answer is the one for n + 1"


def _helper(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    for one in failed:
        given = [repr(item.given) for item in one.answer.items]
        if one.run.outcome.model and len(set(given)) < len(given):
            yield "the model has a variable that the returned variables do not determine"


def _repeats(marks: _Marks, failed: _Marks, answers: Answers) -> Iterator[str]:
    times = [n for one in marks for n in Counter(map(key, one.answer.items)).values()]
    if len(times) > 2 and len(set(times)) == 1:
        yield f"every solution comes exactly {times[0]} times"
