"""Finds, by trial on small cases, which part of a file is its solver."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cpcompare.checking.approach import (
    Approach,
    NoEntry,
    approach_entry,
    remedy,
    wanted,
    ways_to_call,
)
from cpcompare.checking.constants import approach_constant, size_constants, within_reason
from cpcompare.checking.entries import (
    calls,
    candidates,
    is_counted,
    is_helper,
    named,
    sounds_like_solver,
)
from cpcompare.checking.exam import Exam
from cpcompare.checking.outcome import Entry
from cpcompare.checking.session import Session
from cpcompare.checking.source import Source
from cpcompare.core.solutions import Mode
from cpcompare.core.wording import listed

_OTHER_QUESTION = re.compile(r"unique|distinct|fundamental|symmetr|node|step|time", re.I)


def approach_file(session: Session, source: Source, name: str | None, shown: str) -> Approach:
    """Raises NoEntry, or SyntaxError."""
    exam = session.exam
    if name:
        return _approach_named(session, source, name, shown)
    tried: dict[Entry, Approach] = {}
    for beside in (False, True):
        found = candidates(source, lambda entry: bool(ways_to_call(exam, entry)), beside)
        tried |= {entry: approach_entry(session, entry) for entry in found if entry not in tried}
        fair = {key: one for key, one in tried.items() if _may_solve(exam, source, key, one)}
        likely = [
            one
            for entry, one in fair.items()
            if one.fit.telling
            or sounds_like_solver(entry, exam.problem)
            or is_counted(source, entry)
        ]
        sure = [one for one in likely if one.fit.telling or not one.call.guessed]
        if any(one.fit.telling for one in sure):
            return _behind(_only(sure, shown), source, shown)
        if sure:
            break
    doubtful = sure or [one for one in fair.values() if not one.call.guessed] or likely
    if not sure and source.reads_input:
        script = approach_entry(session, Entry())
        if _is_solver(script, source, bool(doubtful)):
            return script
    rebound = approach_constant(session, source)
    if rebound and (not doubtful or (rebound.fit.telling and not rebound.fit.failed)):
        return within_reason(rebound, source, shown)
    if doubtful:
        return _behind(_only(doubtful, shown), source, shown)
    if tried:
        name = next(iter(tried)).name
        raise NoEntry(
            f"{shown} has no clear solver: if it is {name}, write {shown}:{name}, "
            f"and if not, {remedy(exam)}"
        )
    if _is_solver(script := approach_entry(session, Entry()), source, False):
        return script
    raise NoEntry(
        f"{shown} has no function that takes just {wanted(exam)}, nor does it read an instance "
        f"of {exam.problem.name} from standard input: {remedy(exam)}"
    )


def _behind(driver: Approach, source: Source, shown: str) -> Approach:
    """A function that runs several solvers would be judged on one answer, so look at each."""
    session, entry = driver.session, driver.call.entry
    if sounds_like_solver(entry, session.exam.problem):
        return driver

    def is_run(one: Entry) -> bool:
        called = calls(source, entry, one) and not _OTHER_QUESTION.search(one.path[-1])
        return called and bool(ways_to_call(session.exam, one))

    inner = candidates(source, is_run, beside=False)
    tried = [approach_entry(session, one) for one in inner if len(inner) > 1]
    solvers = [one for one in tried if one.fit.readable and one.fit.passed and not one.call.guessed]
    if len(solvers) < 2 or not any(one.fit.telling for one in solvers):
        return driver
    first, *others = sorted(solvers, key=lambda one: not one.fit.failed)
    rivals = "compar" in entry.name.lower() and first.paper.cases[0].mode is not Mode.BEST
    if first.fit.failed and not rivals:  # it may be a heuristic that is there for contrast
        return _only([first, *others], shown)
    names = [one.call.entry.name for one in others]
    note = f"{entry.name} also runs {listed(names)}: for a full check, write {shown}:{names[0]}."
    return replace(first, notes=(note,))


def _approach_named(session: Session, source: Source, name: str, shown: str) -> Approach:
    entries = named(source, name, shown)
    able = [one for one in entries if ways_to_call(session.exam, one)]
    sized = all(_takes_row(session.exam, source, one) for one in able)
    if sized and (rebound := approach_constant(session, source, entries)):
        return within_reason(rebound, source, shown)
    if len(able) > 1:
        able = candidates(source, able.__contains__, beside=False) or able
    return _only([approach_entry(session, one) for one in able or entries[:1]], shown)


def _may_solve(exam: Exam, source: Source, entry: Entry, approach: Approach) -> bool:
    """One that was never right may be a helper, or have its size from a constant and not us."""
    if approach.fit.telling:
        return True
    return not (_takes_row(exam, source, entry) or is_helper(source, entry, exam.problem))


def _takes_row(exam: Exam, source: Source, entry: Entry) -> bool:
    """Whether its size is a constant, and its parameter seems to say how far the search has got."""
    sized = source.reach(entry.path[:1]).intersection(size_constants(exam, source))
    recurs = any(entry.path[0] in one.binds & one.reads for one in source.statements)
    return bool(sized) and (recurs or all(slot.optional for slot in entry.slots or ()))


def _is_solver(script: Approach, source: Source, has_function: bool) -> bool:
    """A script that ignores its input can only be broken, and a long input may not be its own."""
    if script.fit.telling and source.reads_input:
        return True
    if has_function:
        return False
    if source.reads_input:
        return len(script.session.exam.answers.text(script.runs[0].case.instance).split()) == 1
    return all(run.outcome.error or run.outcome.limit for run in script.runs)


def _only(approaches: Sequence[Approach], shown: str) -> Approach:
    if len(approaches) > 1:
        names = [one.call.entry.name for one in approaches]
        raise NoEntry(f"{shown} has several solvers, {listed(names)}: write {shown}:{names[0]}")
    return approaches[0]
