"""Tests a program whose size is a constant, such as `N = 8`, by giving that other values."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from cpcompare.checking.approach import Approach, NoEntry, approach_entry, remedy
from cpcompare.checking.calling import calls
from cpcompare.checking.entries import candidates, is_helper, sounds_like_solver
from cpcompare.checking.exam import Exam
from cpcompare.checking.outcome import Entry, Slot
from cpcompare.checking.session import Run, Session
from cpcompare.checking.source import Source
from cpcompare.core.errors import InputError
from cpcompare.core.selection import select

_SMALLEST = 3  # a constant below this is a counter or a flag


def size_constants(exam: Exam, source: Source) -> list[str]:
    """Those named as n would be, if n is all that an instance needs."""
    if source.reads_input or any(paper.needs != {"n"} for paper in exam.papers):
        return []
    return [
        name
        for name in source.constants
        if _value(source, name) >= _SMALLEST
        and any(not way.guessed for way in calls(_entry((), name), exam.answers, {"n"}))
    ]


def approach_constant(
    session: Session, source: Source, named: Sequence[Entry] = ()
) -> Approach | None:
    """The best of the whole program and its functions that need no argument."""
    exam = session.exam
    bare = list(filter(_is_bare, named)) if named else candidates(source, _is_bare, beside=False)
    paths = [one.path for one in bare if named or not is_helper(source, one, exam.problem)]
    tried = []
    for name in size_constants(exam, source):
        sized = [path for path in paths if name in source.reach(path[:1])]
        for path in sized if named else [*sized, ()]:
            tried.append(approach_entry(session, _entry(path, name)))
            if tried[-1].fit.telling and not tried[-1].fit.failed:
                return tried[-1]
    fair = (one for one in tried if one.fit.telling or _is_broken(one, bool(named)))
    return max(fair, key=lambda one: (one.rank, not one.call.entry.path), default=None)


def _is_broken(approach: Approach, named: bool) -> bool:
    """Whether one that was never right is meant as the solver, and did answer or crash."""
    entry, outcomes = approach.call.entry, (run.outcome for run in approach.runs)
    meant = named or not entry.path or sounds_like_solver(entry, approach.session.exam.problem)
    return meant and any(one.error or one.printed or one.returned is not None for one in outcomes)


def within_reason(approach: Approach, source: Source, shown: str) -> Approach:
    """The author chose one size, so a fault at another counts only if that one fails too."""
    session, name = approach.session, approach.call.passes[0][0].name
    size, runs = _value(source, name), session.sweep(approach.call, approach.paper.cases)
    if not session.exam.chosen:
        approach = approach.with_runs(runs)
    faults = [one.finding for one in map(approach.mark, runs) if one.finding]
    if not faults:
        return approach
    fault = f"at {faults[0].title}, {faults[0].message.splitlines()[0]}"
    refusal = NoEntry(
        f"{shown} may be written for {name} = {size} alone ({fault}): "
        f"to test other sizes, {remedy(session.exam)}"
    )
    if not (run := _own_run(approach, size)):
        raise refusal
    own = approach.mark(run)
    said = run.outcome.printed.strip() or run.outcome.returned is not None or run.outcome.error
    if own.finding and (not said or own.answer.number == size):  # at most, what it is solving
        raise refusal
    if not _repeats_size(source, name):
        if own.finding:
            return approach
        raise refusal
    answers = {repr((r.outcome.returned, r.outcome.printed)) for r in runs if not r.outcome.error}
    governs = len(answers) > 1 or run.outcome.error  # and is not just the room in its tables
    elsewhere = session.exam.chosen and any(one.case.size != size for one in runs)
    if elsewhere or not (own.passed or (own.finding and governs)):
        raise refusal
    note = f"Only its own {name} = {size} was checked: it seems to fix its size elsewhere too."
    return replace(approach, paper=replace(approach.paper, cases=(run.case,)), notes=(note,))


def _own_run(approach: Approach, size: int) -> Run | None:
    like = approach.paper.cases[0]
    try:
        instance = select(like.problem, like.instance.options | {"n": size}, like.mode).instances[0]
    except InputError:
        return None
    case = replace(like, instance=instance, size=size, tiny=False)
    return approach.session.run(approach.call, case)


def _repeats_size(source: Source, name: str) -> bool:
    """Whether a number, a list or a row of letters could be the size, or be made from it."""
    size = _value(source, name)
    for node in ast.walk(source.tree):
        match node:
            case ast.Constant(value=int(number)) if node is not source.constants[name]:
                if number >= _SMALLEST:
                    return True
            case ast.List(elts=items) if len(items) >= size:
                return True
            case ast.Constant(value=str(text)) if len(text) == size and text.isalnum():
                return True
    return False


def _is_bare(entry: Entry) -> bool:
    return len(entry.path) == 1 and all(slot.optional for slot in entry.slots or ())


def _entry(path: tuple[str, ...], name: str) -> Entry:
    return Entry(path, (Slot(name, constant=True),))


def _value(source: Source, name: str) -> int:
    return int(ast.unparse(source.constants[name]))
