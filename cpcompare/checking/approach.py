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
            able = [one for one in candidates(source, able.__contains__) if one in able] or able
        return _only([approach_entry(session, one) for one in able], shown)

    found = candidates(source, lambda entry: bool(_ways(exam, entry)))
    tried = [approach_entry(session, entry) for entry in found]
    likely = [one for one in tried if one.fit.telling or sounds_like_solver(one.call.entry)]
    sure = [one for one in likely if one.fit.telling or not one.call.guessed]
    plain = [one for one in tried if not one.call.guessed]
    if sure:
        return _only(sure, shown)
    if source.reads_input or not tried:
        script = approach_entry(session, Entry())
        if _is_solver(script, source, bool(plain or likely)):
            return script
    if plain or likely:
        return _only(plain or likely, shown)
    needs = listed(sorted(exam.papers[0].needs)) or "no arguments"
    raise NoEntry(
        f"{shown} has no function that takes {needs} and solves {exam.problem.name}, nor does it "
        f"read them from standard input: name the function, as in {shown}:solve"
    )


def approach_entry(session: Session, entry: Entry) -> Approach:
    """The best of the ways to call it. Raises NoEntry if there is none."""
    exam, tried = session.exam, []
    for paper, call in _ways(exam, entry):
        tried.append(_settled(session, paper, call, session.sweep(call, paper.trial)))
        if tried[-1].fit.telling and not tried[-1].fit.failed:
            return tried[-1]
        if sum(all(run.outcome.limit for run in one.runs) for one in tried) == _MAX_HANGS:
            break
    if not tried:
        takes = ", ".join(slot.name for slot in entry.slots or ())
        needs = listed(sorted(exam.papers[0].needs))
        raise NoEntry(f"{entry.name}({takes}) cannot be given {needs}, and nothing else")
    best = max(tried, key=lambda one: one.rank)
    if exam.chosen and not best.fit.telling:  # it may solve only instances like the user's
        again = [one.with_runs(session.sweep(one.call, one.paper.cases[:3])) for one in tried]
        best = next((one for one in again if one.fit.telling), best)
    return best


def _ways(exam: Exam, entry: Entry) -> list[tuple[Paper, Call]]:
    """A function that takes what only another mode needs belongs to that mode."""
    needed = frozenset[str]().union(*(paper.needs for paper in exam.papers))
    ways = [
        (paper, call)
        for paper in exam.papers
        for call in calls(entry, exam.answers, set(paper.needs))
        if not any(form.role in needed - paper.needs for form in call.forms(exam.answers))
    ]
    return [way for way in ways if not way[1].guessed] or ways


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
