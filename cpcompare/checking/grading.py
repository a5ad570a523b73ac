"""Checks files, folders, programs and functions, several at a time if there are several."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cpcompare.checking.approach import Approach, NoEntry, approach_entry
from cpcompare.checking.choosing import approach_file
from cpcompare.checking.entries import entry_of
from cpcompare.checking.exam import Exam
from cpcompare.checking.examining import examine
from cpcompare.checking.findings import CheckReport, Finding, Kind, Submission
from cpcompare.checking.outcome import Entry, Subject
from cpcompare.checking.session import Session
from cpcompare.checking.source import Source
from cpcompare.checking.subjects import Guarded, Program
from cpcompare.core.errors import InputError, describe
from cpcompare.core.progress import Progress
from cpcompare.core.status import Verdict, overall

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class File:
    name: str  # as the report shows it
    path: str
    entry: str | None


def files_of(spec: str) -> Iterator[File]:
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
        yield File(Path(path).name, path, entry)
        return
    found = [one.relative_to(path) for one in sorted(Path(path).rglob("*.[pP][yY]"))]
    shown = [one for one in found if not any(part.startswith((".", "__")) for part in one.parts)]
    if not shown:
        raise InputError(f"{path} holds no .py file")
    yield from (File(one.as_posix(), os.path.join(path, one), entry) for one in shown)


class Grader:
    """Owns the processes that it starts, so that `close` from any thread ends them all."""

    def __init__(self, exam: Exam) -> None:
        self.exam = exam
        self._subjects: set[Subject] = set()

    def close(self) -> None:
        for subject in list(self._subjects):
            with suppress(Exception):  # its own thread may be closing it too
                subject.close()
        self.exam.close()

    def report(self, submissions: Sequence[Submission], interrupted: bool = False) -> CheckReport:
        verdicts = [one.verdict for one in submissions] + [Verdict.INCONCLUSIVE] * interrupted
        name, seed = self.exam.problem.name, self.exam.seed
        return CheckReport(overall(verdicts), name, tuple(submissions), seed, interrupted)

    def function(self, function: Callable[..., Any]) -> Submission:
        from cpcompare.checking.shipping import ship

        entry = entry_of(function)
        subject = Guarded(ship(function), self.exam.memory_mb)
        return self._examine(entry.name, subject, lambda session: approach_entry(session, entry))

    def program(self, command: str) -> Submission:
        subject = Program(command, self.exam.memory_mb)
        return self._examine(command, subject, lambda session: approach_entry(session, Entry()))

    def file(self, file: File) -> Submission:
        """Raises InputError if it cannot be read, or has no one entry point."""
        source = Source.read(file.path)
        try:
            source.statements  # noqa: B018
        except UNPARSABLE as error:
            return _unparsable(file.name, error)
        subject = Guarded(source, self.exam.memory_mb)
        return self._examine(
            file.name, subject, lambda one: approach_file(one, source, file.entry, file.name)
        )

    def specs(self, specs: Sequence[str], jobs: int, progress: Progress) -> CheckReport:
        """One file named outright is refused if it cannot be tested; among others it is a row."""
        files = [file for spec in specs for file in files_of(spec)]
        if len({file.name for file in files}) < len(files):
            files = [replace(file, name=file.path) for file in files]
        if len(files) == 1 and specs[0].startswith(files[0].path):
            return self.report([self.file(files[0])])
        return self._files(files, jobs, progress)

    def _files(self, files: Sequence[File], jobs: int, progress: Progress) -> CheckReport:
        """A file that cannot be tested gets a row that says why. Ctrl-C keeps the rows so far."""
        pool = ThreadPoolExecutor(jobs)
        futures = [pool.submit(self._row, file) for file in files]
        progress.begin(len(files))
        try:
            for future in as_completed(futures):
                progress.working_on(future.result().name)
                progress.advance()
            return self.report([future.result() for future in futures])
        except KeyboardInterrupt:
            return self.report([one.result() for one in futures if one.done()], interrupted=True)
        finally:
            progress.end()
            pool.shutdown(wait=False, cancel_futures=True)

    def _row(self, file: File) -> Submission:
        try:
            return self.file(file)
        except Exception as error:
            why = str(error) if isinstance(error, InputError) else describe(error)
            found = Finding(Kind.ERROR, None, why)
            summary = "No solver was found." if isinstance(error, NoEntry) else "It was not tested."
            return Submission(file.name, Verdict.INCONCLUSIVE, (found,), summary)

    def _examine(
        self, name: str, subject: Subject, approach: Callable[[Session], Approach]
    ) -> Submission:
        self._subjects.add(subject)
        try:
            with closing(subject):
                return examine(name, approach(Session(self.exam, subject)))
        finally:
            self._subjects.discard(subject)


def _unparsable(name: str, error: Exception) -> Submission:
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    if isinstance(error, SyntaxError) and error.lineno:
        message += f'\nFile "{name}", line {error.lineno}\n    {(error.text or "").strip()[:200]}'
    found = Finding(Kind.ERROR, None, message.rstrip())
    return Submission(name, Verdict.DISAGREE, (found,), "It is not valid Python.")
