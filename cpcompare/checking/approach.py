"""Finds, by trial on small cases, how to call a function, and how to read its answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cpcompare.checking.calling import Call, calls
from cpcompare.checking.exam import Exam, Paper
from cpcompare.checking.outcome import Entry
from cpcompare.checking.reference import Case
from cpcompare.checking.session import Run, Session
from cpcompare.checking.settling import Fit, Marked, mark, settle
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import flag
from cpcompare.core.wording import listed

_MAX_HANGS = 2  # ways of calling that finish nothing, after which no other is tried
# Not a missing attribute of the solver's own objects: we pass only built-in types and graphs.
_MISFIT = re.compile(r"(Type|Key)Error|AttributeError: '([a-z]|Graph')|ValueError: .* to unpack")
_LARGER = re.compile(r"at least|or (more|greater)|(greater|larger|more) than|too small|\w ?>=? ?\d")
_USUAL_LEAST = 4  # many a statement of queens begins at this size


class NoEntry(InputError):
    """There is nothing that could fairly be tested."""


@dataclass(frozen=True)
class Approach:
    session: Session
    paper: Paper
    call: Call
    fit: Fit
    runs: tuple[Run, ...]  # on which the reading was settled
    notes: tuple[str, ...] = ()

    def mark(self, run: Run) -> Marked:
        """A `raise` can mean "no solution" only in code that does give solutions."""
        exam = self.session.exam
        if not self.fit.readable:
            run = replace(run, outcome=replace(run.outcome, deliberate=False))
        marked = mark(exam, self.fit.reading, run, _slack(exam, self.call, run.case))
        if marked.finding and not marked.answer.items and self.fit.telling and _declines(exam, run):
            return replace(marked, finding=None, unjudged="it declines so small a size")
        return marked

    def with_runs(self, runs: Sequence[Run]) -> "Approach":
        """The same call, with its reading settled on these runs."""
        return replace(_settled(self.session, self.paper, self.call, runs), notes=self.notes)

    @property
    def rank(self) -> tuple[float, ...]:
        cases = len(self.paper.trial) or 1
        scores = (score / cases for score in self.fit.rank)
        return self.fit.telling, self.responds, *scores, not self.misfits

    @property
    def misfits(self) -> bool:
        """Whether it fails only as code does that is given data in a form it does not expect."""
        if self.fit.telling or not self.call.passes:
            return False
        errors = [run.outcome.error for run in self.runs if not run.outcome.unloaded]
        return 0 < self.fit.failed == sum(bool(_MISFIT.match(one or "")) for one in errors)

    @property
    def responds(self) -> bool:
        """Whether answers vary with the instance. "None" to all passes many cases, unearned."""
        outcomes = [run.outcome for run in self.runs if not run.outcome.limit]
        if self.fit.telling or any(one.error and not one.deliberate for one in outcomes):
            return self.fit.telling
        return len({repr((one.returned, one.printed)) for one in outcomes}) > 1


def approach_entry(session: Session, entry: Entry) -> Approach:
    """The best of the ways to call it. Raises NoEntry if there is none."""
    best = _best_way(session, entry)
    if entry.early and (best.fit.failed or not best.fit.telling):  # it may have run twice
        slots = tuple(slot for slot in entry.slots or () if slot.constructor)
        if ways_to_call(session.exam, maker := Entry((entry.path[0], "__init__"), slots)):
            alone = _best_way(session, maker)
            return alone if alone.fit.readable and alone.rank >= best.rank else best
    return best


def _best_way(session: Session, entry: Entry) -> Approach:
    exam, tried = session.exam, []
    for whole, call in ways_to_call(exam, entry):
        paper = _suited(exam, whole, call)
        tried.append(_settled(session, paper, call, session.sweep(call, paper.trial)))
        if tried[-1].fit.telling and not tried[-1].fit.failed:
            return tried[-1]
        if sum(all(run.outcome.limit for run in one.runs) for one in tried) == _MAX_HANGS:
            break
    if not tried:
        takes = ", ".join(slot.name for slot in entry.slots or ())
        raise NoEntry(f"{entry.name}({takes}) cannot be given just {wanted(exam)}")
    best = max(tried, key=lambda one: one.rank)
    if exam.chosen and not best.fit.telling:  # it may solve only instances like the user's
        again = [one.with_runs(session.sweep(one.call, one.paper.cases[:3])) for one in tried]
        best = next((one for one in again if one.fit.telling), best)
    return best


def ways_to_call(exam: Exam, entry: Entry) -> list[tuple[Paper, Call]]:
    """A function that takes what only another mode needs belongs to that mode."""
    ways = [
        (paper, call)
        for paper in exam.papers
        for call in calls(entry, exam.answers, set(paper.needs))
        if not any(form.role in paper.foreign for form in call.forms(exam.answers))
    ]
    return [way for way in ways if not way[1].guessed] or ways


def wanted(exam: Exam) -> str:
    paper = exam.papers[0]
    text = listed(sorted(paper.needs)) or "no arguments"
    return text + "".join(f" (to pass {role} too, give {flag(role)})" for role in paper.foreign)


def remedy(exam: Exam) -> str:
    takes = ", ".join(sorted(exam.papers[0].needs))
    return f"add a two-line `def run({takes})` that calls the solver and returns its answer"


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


def _declines(exam: Exam, run: Run) -> bool:
    """Whether it says that it wants a larger n than one that we chose."""
    outcome, ours = run.outcome, run.case.tiny and not exam.answers.samples
    if not (ours and run.case.size < _USUAL_LEAST):
        return False
    guard = any(re.match(r"assert \w+ >=? [0-9]", line) for *_, line in outcome.trace[-1:])
    said = str(outcome.error) * outcome.deliberate + outcome.printed
    return guard or bool(_LARGER.search(said))


def _slack(exam: Exam, call: Call, case: Case) -> float:
    return sum(form.slack(case.instance) for form in call.forms(exam.answers))
