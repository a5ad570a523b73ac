"""Where a submission runs: Python in a worker, and any other program as a process of its own."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Thread
from time import perf_counter
from typing import IO

from cpcompare.checking.loading import Shipped, Tail
from cpcompare.checking.outcome import Outcome, Question
from cpcompare.checking.source import Source
from cpcompare.checking.stage import Stage
from cpcompare.core.errors import InputError
from cpcompare.core.status import Status
from cpcompare.workers.limits import Stopped
from cpcompare.workers.process import ProcessTree, ending
from cpcompare.workers.worker import Worker

_UNTIMED_SECONDS = 20  # to import libraries, and to copy an answer
_POLL_SECONDS = 0.03


class Guarded:
    """Python code in a worker, in a scratch folder. A worker that is stopped is replaced."""

    def __init__(self, code: Source | Shipped, memory_mb: float) -> None:
        self._code, self._memory_mb = code, memory_mb
        self._folder = tempfile.TemporaryDirectory(prefix="cpcompare-", ignore_cleanup_errors=True)
        self._worker: Worker | None = None
        self._closed = False

    def ask(self, question: Question, seconds: float) -> Outcome:
        if self._closed:
            raise CancelledError
        spare, loaded = max(seconds, _UNTIMED_SECONDS), False
        try:
            if self._worker is None or not self._worker.alive:
                self._worker = Worker(self._memory_mb, self._folder.name)
                self._worker.hold(Stage, self._code, seconds=spare)
            if failure := self._worker.call(Stage.prepare, question, seconds=spare):
                return failure
            loaded = True
            self._worker.call(Stage.run, seconds=seconds)
            return self._worker.call(Stage.report, seconds=spare)
        except Stopped as stop:
            note = stop.note if loaded else f"in its top-level code: {stop.note}"
            if stop.status is Status.ERROR:
                return Outcome(error=note, unloaded=not loaded)
            return Outcome(seconds, limit=note, unloaded=not loaded)

    def close(self) -> None:
        self._closed = True
        if self._worker:
            self._worker.close()
        self._folder.cleanup()


class Program:
    """A command that reads an instance and prints its answer. No shell is involved."""

    def __init__(self, command: str, memory_mb: float) -> None:
        self._words, self._memory_mb = _words(command), memory_mb
        self._closed = False

    def ask(self, question: Question, seconds: float) -> Outcome:
        tree = self._start(question.text)
        start = perf_counter()
        tails = Tail(), Tail()
        pipes = tree.process.stdout, tree.process.stderr
        readers = [Thread(target=_copy, args=pair, daemon=True) for pair in zip(pipes, tails)]  # noqa: B905
        try:
            for reader in readers:
                reader.start()
            limit = self._wait(tree, start, seconds)
            spent = perf_counter() - start
        finally:
            tree.kill()
        for reader in readers:
            reader.join(1)
        if limit:
            return Outcome(spent, limit=limit)
        if code := tree.process.returncode:
            complaint = tails[1].text().strip().splitlines()[-5:]
            error = "\n".join([f"it ended with {ending(code)}", *(one[:200] for one in complaint)])
            deliberate = 0 < code < 128 and not complaint
            return Outcome(spent, printed=tails[0].text(), error=error, deliberate=deliberate)
        return Outcome(spent, printed=tails[0].text())

    def close(self) -> None:
        self._closed = True

    def _start(self, text: str) -> ProcessTree:
        with tempfile.TemporaryFile() as file:
            file.write(text.encode())
            file.seek(0)
            try:
                pipe = subprocess.PIPE
                return ProcessTree(self._words, stdin=file, stdout=pipe, stderr=pipe, bufsize=0)
            except OSError as error:
                why = (error.strerror or "").lower()
                raise InputError(f"--exec: cannot run {self._words[0]}: {why}") from None

    def _wait(self, tree: ProcessTree, start: float, seconds: float) -> str | None:
        while not self._closed:
            with suppress(subprocess.TimeoutExpired):
                tree.process.wait(_POLL_SECONDS)
                return None
            if tree.memory_mb() > self._memory_mb:
                return f"needs more than {self._memory_mb:,g} MB"
            if perf_counter() - start > seconds:
                return f"not finished in {seconds:g} s"
        raise CancelledError


def _words(command: str) -> Sequence[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"--exec: {str(error).lower()}") from None
    if not words:
        raise InputError("--exec needs a command, such as ./a.out")
    if shutil.which(words[0]) is None:
        why = "no such program"
        if os.path.isfile(words[0]):
            runs = os.access(words[0], os.X_OK)
            why = f"write ./{words[0]}" if runs else "it is not executable"
        raise InputError(f"--exec: cannot run {words[0]}: {why}")
    return words


def _copy(pipe: IO[bytes], tail: Tail) -> None:
    with pipe:
        shutil.copyfileobj(pipe, tail)
