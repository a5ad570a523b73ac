"""Puts cases to one submission, and decides when it has had enough of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cpcompare.checking.calling import Call
from cpcompare.checking.exam import BRIEF_SECONDS, Exam
from cpcompare.checking.outcome import Outcome, Question, Subject
from cpcompare.checking.reference import Case
from cpcompare.core.solutions import Mode

_MAX_STOPS = 3
_MAX_CRASHES = 4
_DEEP = 200  # on an instance this large, running out of recursion is a limit, not a fault
ABRUPT = 100  # times slower than its neighbour, which a search that is merely slow never is


@dataclass(frozen=True)
class Run:
    case: Case
    outcome: Outcome


class Session:
    def __init__(self, exam: Exam, subject: Subject) -> None:
        self.exam, self._subject = exam, subject
        self._outcomes: dict[tuple[Call, Case], Outcome] = {}

    def seconds(self, case: Case) -> float:
        """A trial before the user's own instances is kept brief."""
        brief = case.tiny and self.exam.chosen
        return min(self.exam.seconds, BRIEF_SECONDS) if brief else self.exam.seconds

    def run(self, call: Call, case: Case) -> Run:
        """With nothing left from earlier calls."""
        if (call, case) not in self._outcomes:
            self._outcomes[call, case] = self.ask(call, case, fresh=True)
        return Run(case, self._outcomes[call, case])

    def ask(self, call: Call, case: Case, fresh: bool) -> Outcome:
        answers = self.exam.answers
        try:
            arguments = call.arguments(answers, case.instance)
        except NotImplementedError as error:
            return Outcome(limit=str(error), unsuited=True)
        text = call.text(answers, case.instance)
        question = Question(call.entry, arguments, text, case.mode, _enough(case), fresh)
        outcome = self._subject.ask(question, self.seconds(case))
        if case.size > _DEEP and (outcome.error or "").startswith("RecursionError"):
            return replace(outcome, error=None, limit="recursion too deep")
        return outcome

    def sweep(self, call: Call, cases: Sequence[Case]) -> list[Run]:
        """Run cases in order. Past a limit, go on only to tell a hang from slowness."""
        runs: list[Run] = []
        for case in cases:
            runs.append(self.run(call, case))
            if self._is_over(runs):
                break
        return runs

    def _is_over(self, runs: Sequence[Run]) -> bool:
        last, outcomes = runs[-1], [run.outcome for run in runs]
        if last.outcome.unloaded:
            return True
        if sum(bool(one.error) and not one.deliberate for one in outcomes) >= _MAX_CRASHES:
            return True
        if "input" in last.case.instance.options:  # a file's instances come in no order
            return len(runs) >= _MAX_STOPS and all(one.limit for one in outcomes[-_MAX_STOPS:])
        finished = [one.seconds for one in outcomes if not one.limit]
        seconds = self.seconds(last.case)
        if not last.outcome.limit:
            return last.case.tiny and sum(finished) > 2 * seconds
        stops = len(outcomes) - len(finished)
        if not finished:
            return stops >= 2
        return stops >= _MAX_STOPS or max(finished) * ABRUPT > seconds


def _enough(case: Case) -> int | None:
    """How many solutions to take from a stream that may have no end."""
    if case.mode is not Mode.COUNT:
        return 1 if case.mode is Mode.FIRST else None
    known = case.instance.published or (case.tiny and case.problem.path is None)
    return 20 * case.count() + 1000 if known else None
