"""Checks a function, a program, or files and folders, several at a time if there are several."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from cpcompare.checking.examine import examine
from cpcompare.checking.findings import Finding, FindingKind, Submission
from cpcompare.checking.infer.calls import Attempt, NoEntry, try_entry
from cpcompare.checking.infer.confidence import conclude
from cpcompare.checking.infer.entries import entry_of
from cpcompare.checking.infer.find_solver import try_file
from cpcompare.checking.plan import CheckPlan, make_check_plan
from cpcompare.checking.report import CheckReport
from cpcompare.checking.runner import CaseRunner
from cpcompare.checking.submission.outcome import Entry
from cpcompare.checking.submission.processes import ExternalProgram, PythonWorker, Runnable
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.errors import InputError, describe
from cpcompare.core.problem import ProblemError
from cpcompare.core.progress import Progress
from cpcompare.core.status import Verdict, overall
from cpcompare.problems import load

Checkable = Callable[..., Any] | str | os.PathLike[str]


def check(
    solver: Checkable,
    problem: str | os.PathLike[str],
    *,
    mode: str | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    **options: Any,
) -> CheckReport:
    """Test a function, a file or a folder, and say what is wrong: `check(solve, "queens")`.

    The keywords are the command line's options. A bad one raises InputError before any work.
    """
    if not callable(solver) and not isinstance(solver, str | os.PathLike):
        raise InputError(f"check takes a function or a file's name, not {type(solver).__name__}")
    limits = {"timeout": timeout, "memory": memory}
    plan = make_check_plan(load(os.fspath(problem)), options, mode, limits)
    with closing(Grader(plan)) as grader:
        if callable(solver):
            return grader.report([grader.function(solver)])
        return grader.files([os.fspath(solver)], 1, Progress(bar=False))


@dataclass(frozen=True)
class SubmittedFile:
    name: str  # as the report shows it
    path: str
    entry: str | None


def files_of(spec: str) -> Iterator[SubmittedFile]:
    """The files that `FILE`, `FILE:name`, `FOLDER` or `FOLDER:name` stands for."""
    path, entry = spec, None
    before, colon, after = spec.rpartition(":")
    if colon and not os.path.exists(spec) and after.replace(".", "_").isidentifier():
        path, entry = before, after
    if not os.path.exists(path):
        raise InputError(f"cannot read {path}: no such file or folder")
    if not os.path.isdir(path):
        if Path(path).suffix.lower() not in (".py", ".pyw", ".txt"):
            raise InputError(f"{path} is not a .py file: run any other program with --exec")
        yield SubmittedFile(Path(path).name, path, entry)
        return
    found = [file.relative_to(path) for file in sorted(Path(path).rglob("*.[pP][yY]"))]
    shown = [file for file in found if not any(part.startswith((".", "__")) for part in file.parts)]
    if not shown:
        raise InputError(f"{path} holds no .py file")
    yield from (SubmittedFile(file.as_posix(), os.path.join(path, file), entry) for file in shown)


class Grader:
    """Checks submissions by one plan. `close`, from any thread, ends all of their processes."""

    def __init__(self, plan: CheckPlan) -> None:
        self.plan = plan
        self._running: set[Runnable] = set()

    def close(self) -> None:
        for submission in list(self._running):
            with suppress(Exception):  # its own thread may be closing it too
                submission.close()
        self.plan.close()

    def report(self, submissions: Sequence[Submission], interrupted: bool = False) -> CheckReport:
        verdicts = [submission.verdict for submission in submissions]
        if interrupted:
            verdicts.append(Verdict.INCONCLUSIVE)
        name, seed, notes = self.plan.problem.name, self.plan.seed, self.plan.readings
        return CheckReport(overall(verdicts), name, tuple(submissions), seed, interrupted, notes)

    def function(self, function: Callable[..., Any]) -> Submission:
        from cpcompare.checking.submission.pickling import pickle_function

        entry = entry_of(function)
        submission = PythonWorker(pickle_function(function), self.plan.memory_mb)
        return self._examine(entry.name, submission, partial(try_entry, entry=entry))

    def program(self, command: str) -> Submission:
        submission = ExternalProgram(command, self.plan.memory_mb)
        return self._examine(command, submission, partial(try_entry, entry=Entry()))

    def file(self, file: SubmittedFile) -> Submission:
        """Check a file. Raises InputError if it cannot be read, or has no one entry point."""
        source = PythonFile.read(file.path)
        if error := source.syntax_error():
            return _unparsable(file.name, error)
        infer = partial(try_file, source=source, name=file.entry, shown=file.name)
        return self._examine(file.name, PythonWorker(source, self.plan.memory_mb), infer)

    def files(self, specs: Sequence[str], jobs: int, progress: Progress) -> CheckReport:
        """Check files and folders. One file named outright is refused if it cannot be tested."""
        files = [file for spec in specs for file in files_of(spec)]
        if len({file.name for file in files}) < len(files):
            files = [replace(file, name=file.path) for file in files]
        if len(files) == 1 and specs[0].startswith(files[0].path):
            return self.report([self.file(files[0])])
        return self._files(files, jobs, progress)

    def _files(self, files: Sequence[SubmittedFile], jobs: int, progress: Progress) -> CheckReport:
        """Give each file a row, even if it cannot be tested. Ctrl-C keeps the rows so far."""
        pool = ThreadPoolExecutor(jobs)
        futures = [pool.submit(self._row, file) for file in files]
        progress.begin(len(files))
        try:
            waiting = set(futures)
            while waiting:  # on Windows, Ctrl-C cannot end an endless wait
                done, waiting = wait(waiting, 0.2, FIRST_COMPLETED)
                for future in done:
                    progress.working_on(future.result().name)
                    progress.advance()
            return self.report([future.result() for future in futures])
        except KeyboardInterrupt:
            return self.report([row.result() for row in futures if row.done()], interrupted=True)
        finally:
            progress.end()
            pool.shutdown(wait=False, cancel_futures=True)

    def _row(self, file: SubmittedFile) -> Submission:
        try:
            return self.file(file)
        except ProblemError:
            raise
        except Exception as error:
            why = str(error) if isinstance(error, InputError) else describe(error)
            found = Finding(FindingKind.ERROR, None, why)
            summary = "No solver was found." if isinstance(error, NoEntry) else "It was not tested."
            return Submission(file.name, Verdict.INCONCLUSIVE, (found,), summary)

    def _examine(
        self, name: str, submission: Runnable, infer: Callable[[CaseRunner], Attempt]
    ) -> Submission:
        self._running.add(submission)
        try:
            with closing(submission):
                runner = CaseRunner(self.plan, submission)
                return examine(name, runner, *conclude(infer(runner)))
        finally:
            self._running.discard(submission)


def _unparsable(name: str, error: Exception) -> Submission:
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, SyntaxError) and error.lineno:
        message += f'\nFile "{name}", line {error.lineno}\n    {(error.text or "").strip()[:200]}'
    found = Finding(FindingKind.ERROR, None, message.rstrip())
    return Submission(name, Verdict.DISAGREE, (found,), "It is not valid Python.")
