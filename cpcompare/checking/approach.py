"""Finds, by trial on small cases, which function to call, how, and how to read its answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cpcompare.checking.calling import Call, calls
from cpcompare.checking.entries import candidates, named, sounds_like_solver
from cpcompare.checking.exam import Exam, Paper
from cpcompare.checking.outcome import Entry
from cpcompare.checking.reference import Case
from cpcompare.checking.session import Run, Session
from cpcompare.checking.settling import Fit, Marked, mark, settle
from cpcompare.checking.source import Source
from cpcompare.errors import InputError
from cpcompare.reporting.words import listed
from cpcompare.selection import flag

_MAX_HANGS = 2  # ways of calling that finish nothing, after which no other is tried


class NoEntry(InputError):
    """There is nothing that could fairly be tested."""


@dataclass(frozen=True)
class Approach:
    session: Session
    paper: Paper
    call: Call
    fit: Fit
    runs: tuple[Run, ...]  # on which the reading was settled

    def mark(self, run: Run) -> Marked:
        """A `raise` can mean "no solution" only in code that does give solutions."""
        exam = self.session.exam
        if not self.fit.readable:
            run = replace(run, outcome=replace(run.outcome, deliberate=False))
        return mark(exam, self.fit.reading, run, _slack(exam, self.call, run.case))

    def with_runs(self, runs: Sequence[Run]) -> "Approach":
        """The same call, with its reading settled on these runs."""
        return _settled(self.session, self.paper, self.call, runs)

    @property
    def rank(self) -> tuple[float, ...]:
        cases = len(self.paper.trial) or 1
        return self.fit.telling, *(score / cases for score in self.fit.rank)


def approach_file(session: Session, source: Source, name: str | None, shown: str) -> Approach:
    """Raises NoEntry, or SyntaxError."""
    exam = session.exam
    if name:
        entries = named(source, name, shown)
        able = [one for one in entries if _ways(exam, one)] or entries[:1]
        if len(able) > 1:
            able = candidates(source, able.__contains__, beside=False) or able
        return _only([approach_entry(session, one) for one in able], shown)

    tried: list[Approach] = []
    for beside in (False, True):
        found = candidates(source, lambda entry: bool(_ways(exam, entry)), beside)
        known = [one.call.entry for one in tried]
        tried += [approach_entry(session, entry) for entry in found if entry not in known]
        likely = [
            one
            for one in tried
            if one.fit.telling or sounds_like_solver(one.call.entry, exam.problem)
        ]
        if sure := [one for one in likely if one.fit.telling or not one.call.guessed]:
            return _only(sure, shown)
    doubtful = [one for one in tried if not one.call.guessed] or likely
    if source.reads_input or not tried:
        script = approach_entry(session, Entry())
        if _is_solver(script, source, bool(doubtful)):
            return script
    if doubtful:
        return _only(doubtful, shown)
    if tried:
        name = tried[0].call.entry.name
        raise NoEntry(f"{shown} has no clear solver: if it is {name}, write {shown}:{name}")
    raise NoEntry(
        f"{shown} has no function that takes just {_wanted(exam)}, nor does it read an instance "
        f"of {exam.problem.name} from standard input"
    )


def approach_entry(session: Session, entry: Entry) -> Approach:
    """The best of the ways to call it. Raises NoEntry if there is none."""
    exam, tried = session.exam, []
    for whole, call in _ways(exam, entry):
        paper = _suited(exam, whole, call)
        tried.append(_settled(session, paper, call, session.sweep(call, paper.trial)))
        if tried[-1].fit.telling and not tried[-1].fit.failed:
            return tried[-1]
        if sum(all(run.outcome.limit for run in one.runs) for one in tried) == _MAX_HANGS:
            break
    if not tried:
        takes = ", ".join(slot.name for slot in entry.slots or ())
        raise NoEntry(f"{entry.name}({takes}) cannot be given just {_wanted(exam)}")
    best = max(tried, key=lambda one: one.rank)
    if exam.chosen and not best.fit.telling:  # it may solve only instances like the user's
        again = [one.with_runs(session.sweep(one.call, one.paper.cases[:3])) for one in tried]
        best = next((one for one in again if one.fit.telling), best)
    return best


def _ways(exam: Exam, entry: Entry) -> list[tuple[Paper, Call]]:
    """A function that takes what only another mode needs belongs to that mode."""
    ways = [
        (paper, call)
        for paper in exam.papers
        for call in calls(entry, exam.answers, set(paper.needs))
        if not any(form.role in paper.foreign for form in call.forms(exam.answers))
    ]
    return [way for way in ways if not way[1].guessed] or ways


def _wanted(exam: Exam) -> str:
    paper = exam.papers[0]
    text = listed(sorted(paper.needs)) or "no arguments"
    return text + "".join(f" (to pass {role} too, give {flag(role)})" for role in paper.foreign)


def _suited(exam: Exam, paper: Paper, call: Call) -> Paper:
    """Without those of our own cases that cannot be passed in this way."""
    unfit = {
        c
        for c in (*paper.trial, *paper.cases)
        if c.tiny and not call.suits(exam.answers, c.instance)
    }
    trial, cases = (tuple(c for c in some if c not in unfit) for some in (paper.trial, paper.cases))
    return replace(paper, trial=trial, cases=cases)


def _settled(session: Session, paper: Paper, call: Call, runs: Sequence[Run]) -> Approach:
    runs = runs or session.sweep(call, paper.cases[:3])
    slacks = [_slack(session.exam, call, run.case) for run in runs]
    return Approach(session, paper, call, settle(session.exam, runs, slacks), tuple(runs))


def _slack(exam: Exam, call: Call, case: Case) -> float:
    return sum(form.slack(case.instance) for form in call.forms(exam.answers))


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
