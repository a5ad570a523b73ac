"""Finds, by trial on small cases, which part of a file is its solver."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace

from cpcompare.checking.infer.calls import (
    Attempt,
    NoEntry,
    calls_of,
    remedy,
    try_entry,
    wanted,
    ways_to_call,
)
from cpcompare.checking.infer.entries import (
    candidates,
    is_counted,
    is_helper,
    named,
    reaches,
    sounds_like_solver,
)
from cpcompare.checking.plan import CheckPlan
from cpcompare.checking.runner import CaseRun, CaseRunner
from cpcompare.checking.submission.outcome import Entry, Slot
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.errors import InputError
from cpcompare.core.selection import select
from cpcompare.core.solutions import Mode
from cpcompare.core.wording import listed

_OTHER_QUESTION = re.compile(r"unique|distinct|fundamental|symmetr|node|step|time", re.I)
_SMALLEST = 3  # a constant below this is a counter or a flag


def try_file(runner: CaseRunner, source: PythonFile, name: str | None, shown: str) -> Attempt:
    """The attempt on the function of this name, or else on the likeliest. Raises NoEntry."""
    plan = runner.plan
    if name:
        return _try_named(runner, source, name, shown)
    tried: dict[Entry, Attempt] = {}
    for beside in (False, True):
        found = candidates(source, lambda entry: bool(ways_to_call(plan, entry)), beside)
        tried |= {entry: try_entry(runner, entry) for entry in found if entry not in tried}
        fair = {key: way for key, way in tried.items() if _may_solve(plan, source, key, way)}
        meant = {e for e in fair if sounds_like_solver(e, plan.problem) or is_counted(source, e)}
        likely = [way for entry, way in fair.items() if way.fit.confirmed or entry in meant]
        sure = [way for way in likely if way.fit.confirmed or not way.call.guessed]
        if any(way.fit.confirmed for way in sure):
            return _inner_solver(_only(sure, shown), source, shown)
        if sure:
            break
    doubtful = sure or [way for way in fair.values() if not way.call.guessed] or likely
    if not sure and source.reads_input:
        script = try_entry(runner, Entry())
        if _is_solver(script, source, bool(doubtful)):
            return script
    rebound = _try_constant(runner, source)
    if rebound and (not doubtful or rebound.fit.flawless):
        return _allowing_for_own_size(rebound, source, shown)
    if doubtful:
        return _inner_solver(_only(doubtful, shown), source, shown)
    if tried:
        name = next(iter(tried)).name
        raise NoEntry(
            f"{shown} has no clear solver: if it is {name}, write {shown}:{name}, "
            f"and if not, {remedy(plan)}"
        )
    if _is_solver(script := try_entry(runner, Entry()), source, False):
        return script
    raise NoEntry(
        f"{shown} has no function that takes just {wanted(plan)}, nor does it read an instance "
        f"of {plan.problem.name} from standard input: {remedy(plan)}"
    )


def _inner_solver(driver: Attempt, source: PythonFile, shown: str) -> Attempt:
    """Try each solver that a function runs, since it would be judged on one answer alone."""
    runner, entry = driver.runner, driver.call.entry
    if sounds_like_solver(entry, runner.plan.problem):
        return driver

    def is_run(other: Entry) -> bool:
        called = reaches(source, entry, other) and not _OTHER_QUESTION.search(other.path[-1])
        return called and bool(ways_to_call(runner.plan, other))

    inner = candidates(source, is_run, beside=False)
    tried = [try_entry(runner, other) for other in inner if len(inner) > 1]
    solvers = [way for way in tried if way.fit.readable and way.fit.passed and not way.call.guessed]
    if len(solvers) < 2 or not any(way.fit.confirmed for way in solvers):
        return driver
    first, *others = sorted(solvers, key=lambda way: not way.fit.failed)
    rivals = "compar" in entry.name.lower() and first.suite.cases[0].mode is not Mode.BEST
    if first.fit.failed and not rivals:  # it may be a heuristic that is there for contrast
        return _only([first, *others], shown)
    names = [way.call.entry.name for way in others]
    note = f"{entry.name} also runs {listed(names)}: for a full check, write {shown}:{names[0]}."
    return replace(first, notes=(note,))


def _try_named(runner: CaseRunner, source: PythonFile, name: str, shown: str) -> Attempt:
    entries = named(source, name, shown)
    able = [entry for entry in entries if ways_to_call(runner.plan, entry)]
    sized = all(_takes_row(runner.plan, source, entry) for entry in able)
    if sized and (rebound := _try_constant(runner, source, entries)):
        return _allowing_for_own_size(rebound, source, shown)
    if len(able) > 1:
        able = candidates(source, able.__contains__, beside=False) or able
    return _only([try_entry(runner, entry) for entry in able or entries[:1]], shown)


def _may_solve(plan: CheckPlan, source: PythonFile, entry: Entry, attempt: Attempt) -> bool:
    """Whether it may be the solver. One never right may be a helper, or sized by a constant."""
    if attempt.fit.confirmed:
        return True
    return not (_takes_row(plan, source, entry) or is_helper(source, entry, plan.problem))


def _takes_row(plan: CheckPlan, source: PythonFile, entry: Entry) -> bool:
    """Whether its size is a constant, and its parameter seems to say how far the search has got."""
    sized = source.reach(entry.path[:1]).intersection(_size_constants(plan, source))
    recurs = any(entry.path[0] in stmt.binds & stmt.reads for stmt in source.statements)
    return bool(sized) and (recurs or all(slot.optional for slot in entry.slots or ()))


def _is_solver(script: Attempt, source: PythonFile, has_function: bool) -> bool:
    """Whether the whole program is the solver, even if a broken one.

    A script that ignores its input can only be broken, and a long input may not be its own.
    """
    if script.fit.confirmed and source.reads_input:
        return True
    if has_function:
        return False
    if source.reads_input:
        return len(script.runner.plan.answers.text(script.runs[0].case.instance).split()) == 1
    return all(run.outcome.error or run.outcome.limit for run in script.runs)


def _only(attempts: Sequence[Attempt], shown: str) -> Attempt:
    if len(attempts) > 1:
        names = [attempt.call.entry.name for attempt in attempts]
        raise NoEntry(f"{shown} has several solvers, {listed(names)}: write {shown}:{names[0]}")
    return attempts[0]


def _size_constants(plan: CheckPlan, source: PythonFile) -> list[str]:
    """The constants that are named as n would be, if n is all that an instance needs."""
    if source.reads_input or any(suite.needs != {"n"} for suite in plan.suites):
        return []
    return [
        name
        for name in source.constants
        if _value(source, name) >= _SMALLEST
        and any(not way.guessed for way in calls_of(_sized_entry((), name), plan.answers, {"n"}))
    ]


def _try_constant(
    runner: CaseRunner, source: PythonFile, named: Sequence[Entry] = ()
) -> Attempt | None:
    """Try a program whose size is a constant, such as `N = 8`, by giving that other values."""
    plan = runner.plan
    bare = list(filter(_is_bare, named)) if named else candidates(source, _is_bare, beside=False)
    paths = [entry.path for entry in bare if named or not is_helper(source, entry, plan.problem)]
    tried = []
    for name in _size_constants(plan, source):
        sized = [path for path in paths if name in source.reach(path[:1])]
        for path in sized if named else [*sized, ()]:
            tried.append(try_entry(runner, _sized_entry(path, name)))
            if tried[-1].fit.flawless:
                return tried[-1]
    fair = (way for way in tried if way.fit.confirmed or _is_broken(way, bool(named)))
    return max(fair, key=lambda way: (way.rank, not way.call.entry.path), default=None)


def _is_broken(attempt: Attempt, named: bool) -> bool:
    """Whether one that was never right is meant as the solver, and did answer or crash."""
    entry, outcomes = attempt.call.entry, (run.outcome for run in attempt.runs)
    meant = named or not entry.path or sounds_like_solver(entry, attempt.runner.plan.problem)
    return meant and any(
        outcome.error or outcome.printed or outcome.returned is not None for outcome in outcomes
    )


def _allowing_for_own_size(attempt: Attempt, source: PythonFile, shown: str) -> Attempt:
    """Let a fault at another size count only if the size that the author chose fails too."""
    runner, name = attempt.runner, attempt.call.passes[0][0].name
    size, runs = _value(source, name), runner.sweep(attempt.call, attempt.suite.cases)
    if not runner.plan.chosen:
        attempt = attempt.with_runs(runs)
    faults = [result.finding for result in map(attempt.judge, runs) if result.finding]
    if not faults:
        return attempt
    fault = f"at {faults[0].title}, {faults[0].message.splitlines()[0]}"
    refusal = NoEntry(
        f"{shown} may be written for {name} = {size} alone ({fault}): "
        f"to test other sizes, {remedy(runner.plan)}"
    )
    if not (run := _own_run(attempt, size)):
        raise refusal
    own = attempt.judge(run)
    said = run.outcome.printed.strip() or run.outcome.returned is not None or run.outcome.error
    if own.finding and (not said or own.answer.number == size):  # at most, what it is solving
        raise refusal
    if not _repeats_size(source, name):
        if own.finding:
            return attempt
        raise refusal
    answers = {repr((r.outcome.returned, r.outcome.printed)) for r in runs if not r.outcome.error}
    governs = len(answers) > 1 or run.outcome.error  # and is not just the room in its tables
    elsewhere = runner.plan.chosen and any(other.case.size != size for other in runs)
    if elsewhere or not (own.passed or (own.finding and governs)):
        raise refusal
    note = f"Only its own {name} = {size} was checked: it seems to fix its size elsewhere too."
    return replace(attempt, suite=replace(attempt.suite, cases=(run.case,)), notes=(note,))


def _own_run(attempt: Attempt, size: int) -> CaseRun | None:
    like = attempt.suite.cases[0]
    try:
        instance = select(like.problem, like.instance.options | {"n": size}, like.mode).instances[0]
    except InputError:
        return None
    case = replace(like, instance=instance, size=size, tiny=False)
    return attempt.runner.run(attempt.call, case)


def _repeats_size(source: PythonFile, name: str) -> bool:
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


def _sized_entry(path: tuple[str, ...], name: str) -> Entry:
    return Entry(path, (Slot(name, constant=True),))


def _value(source: PythonFile, name: str) -> int:
    return int(ast.unparse(source.constants[name]))
