"""Checks one submission: a function, a Python file or a program."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any

from cpcompare.checking.examine import examine
from cpcompare.checking.findings import Finding, FindingKind, Submission
from cpcompare.checking.infer.calls import NoEntry, try_declared, try_entry
from cpcompare.checking.infer.confidence import conclude
from cpcompare.checking.infer.decide import infer_file
from cpcompare.checking.infer.draft import draft
from cpcompare.checking.infer.entries import entry_of
from cpcompare.checking.infer.evidence import weighed
from cpcompare.checking.infer.find_solver import only, try_file
from cpcompare.checking.infer.trial import Trial
from cpcompare.checking.plan import CheckPlan
from cpcompare.checking.runner import CaseRunner
from cpcompare.checking.submission.adapting import AdaptedCode
from cpcompare.checking.submission.command import command_of
from cpcompare.checking.submission.outcome import Entry
from cpcompare.checking.submission.processes import ExternalProgram, PythonWorker, Runnable
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.errors import InputError
from cpcompare.core.status import Verdict


class Grader:
    """Checks submissions by one plan. `close`, from any thread, ends all of their processes."""

    def __init__(self, plan: CheckPlan) -> None:
        self.plan = plan
        self._declared = plan.caller
        self._running: set[Runnable] = set()

    def close(self) -> None:
        for submission in list(self._running):
            with suppress(Exception):  # its own thread may be closing it too
                submission.close()
        self.plan.close()

    def function(self, function: Callable[..., Any]) -> Submission:
        from cpcompare.core.pickling import pickle_function

        code = pickle_function(function)
        if self._declared:
            return self._adapted(getattr(function, "__name__", type(function).__name__), code)
        entry = entry_of(function)
        with self._runner(PythonWorker(code, self.plan.memory_mb)) as runner:
            return _examined(entry.name, weighed(conclude(try_entry(runner, entry)), named=True))

    def program(self, command: str) -> Submission:
        if self._declared:
            return self._adapted(command, command_of(command))
        with self._runner(ExternalProgram(command, self.plan.memory_mb), guessing=True) as runner:
            return _examined(command, weighed(conclude(try_entry(runner, Entry()))))

    def file(self, source: PythonFile, name: str, entry: str | None = None) -> Submission:
        """Check a file, shown as `name`. Raises NoEntry if nothing in it could be called."""
        if error := source.syntax_error():
            return _unparsable(name, error)
        if self._declared and entry:
            raise InputError(f"{name}:{entry} names a function, but so does {self._declared.name}")
        if self._declared:
            return self._adapted(name, source)
        with self._runner(PythonWorker(source, self.plan.memory_mb), not entry) as runner:
            return examine_file(runner, source, name, entry)

    def _adapted(self, name: str, submission: Any) -> Submission:
        assert self._declared
        code = AdaptedCode(submission, self._declared.code)
        with self._runner(PythonWorker(code, self.plan.memory_mb)) as runner:
            trial = conclude(try_declared(runner))
            source = submission if isinstance(submission, PythonFile) else None
            return examine(name, runner, trial.suite, trial.adapter, source)

    @contextmanager
    def _runner(self, submission: Runnable, guessing: bool = False) -> Iterator[CaseRunner]:
        self._running.add(submission)
        try:
            with closing(submission):
                yield CaseRunner(self.plan.guessing() if guessing else self.plan, submission)
        finally:
            self._running.discard(submission)


def examine_file(
    runner: CaseRunner, source: PythonFile, name: str, entry: str | None
) -> Submission:
    """Check a file that has no adapter."""
    if entry:
        attempt = only(try_file(runner, source, entry, name), name)
        return _examined(name, weighed(conclude(attempt), named=True), source)
    try:
        found = infer_file(runner, source, name)
    except NoEntry as refusal:
        refusal.adapter = draft(runner.plan, source, None)
        raise
    if isinstance(found, Finding):
        return Submission(name, Verdict.DISAGREE, (found,), "It crashes on its own example.")
    return _examined(name, found, source)


def _examined(name: str, trial: Trial, source: PythonFile | None = None) -> Submission:
    """The verdict, with an adapter to edit if it is in doubt how to call or read."""
    result = examine(name, trial.runner, trial.suite, trial.adapter, source)
    if result.verdict is not Verdict.INCONCLUSIVE or (result.findings and result.passed):
        return result
    call, doubt = trial.adapter.call, trial.adapter.doubt or ""
    return replace(result, adapter=draft(trial.runner.plan, source, call, doubt))


def _unparsable(name: str, error: Exception) -> Submission:
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, SyntaxError) and error.lineno:
        message += f'\nFile "{name}", line {error.lineno}\n    {(error.text or "").strip()[:200]}'
    found = Finding(FindingKind.ERROR, None, message.rstrip())
    return Submission(name, Verdict.DISAGREE, (found,), "It is not valid Python.")
