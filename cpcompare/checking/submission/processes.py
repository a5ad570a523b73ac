"""Where a submission runs: Python in a worker, and any other program as a process of its own."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from threading import Thread
from time import perf_counter
from typing import IO

from cpcompare.checking.submission.executor import Executor
from cpcompare.checking.submission.loading import PickledFunction, Tail, input_file
from cpcompare.checking.submission.outcome import Invocation, Outcome
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.errors import InputError
from cpcompare.core.status import Status
from cpcompare.workers.limits import Limits, Stopped
from cpcompare.workers.process import ProcessTree, ending
from cpcompare.workers.supervisor import Supervisor

_UNTIMED_SECONDS = 20  # to import libraries, and to copy an answer


class PythonWorker:
    """Python code in a worker, in a scratch folder."""

    def __init__(self, code: PythonFile | PickledFunction, memory_mb: float) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="cpcompare-", ignore_cleanup_errors=True)
        self._worker = Supervisor(
            Executor, code, memory_mb=memory_mb, loading_seconds=60, cwd=self._folder.name
        )

    def invoke(self, invocation: Invocation, seconds: float) -> Outcome:
        spare, loaded = max(seconds, _UNTIMED_SECONDS), False
        try:
            if failure := self._worker.call(Executor.prepare, invocation, seconds=spare):
                return failure
            loaded = True
            self._worker.call(Executor.run, seconds=seconds)
            return self._worker.call(Executor.report, seconds=spare)
        except Stopped as stop:
            if self._worker.closed:
                raise CancelledError from None
            note = stop.note if loaded else f"in its top-level code: {stop.note}"
            if stop.status is Status.ERROR:
                return Outcome(error=note, unloaded=not loaded)
            return Outcome(seconds, limit=note, unloaded=not loaded)

    def close(self) -> None:
        self._worker.close()
        self._folder.cleanup()


class ExternalProgram:
    """A command that reads an instance and prints its answer. No shell is involved."""

    def __init__(self, command: str, memory_mb: float) -> None:
        self._words, self._memory_mb = _words(command), memory_mb
        self._closed = False

    def invoke(self, invocation: Invocation, seconds: float) -> Outcome:
        tree = self._start(invocation.text)
        start = perf_counter()
        output, errors = Tail(), Tail()
        pipes = (tree.process.stdout, output), (tree.process.stderr, errors)
        readers = [Thread(target=_copy, args=pair, daemon=True) for pair in pipes]
        try:
            for reader in readers:
                reader.start()
            self._wait(tree, Limits(tree, seconds, self._memory_mb))
            spent = perf_counter() - start
        except Stopped as stop:
            return Outcome(perf_counter() - start, limit=stop.note)
        finally:
            tree.kill()
        for reader in readers:
            reader.join(1)
        outcome = Outcome(spent, printed=output.text(), clipped=output.clipped)
        if not (code := tree.process.returncode):
            return outcome
        complaint = [line[:200] for line in errors.text().strip().splitlines()[-5:]]
        error = "\n".join([f"it ended with {ending(code)}", *complaint])
        return replace(outcome, error=error, deliberate=0 < code < 128 and not complaint)

    def close(self) -> None:
        self._closed = True

    def _start(self, text: str) -> ProcessTree:
        with input_file(text) as file:
            try:
                pipe = subprocess.PIPE
                return ProcessTree(self._words, stdin=file, stdout=pipe, stderr=pipe, bufsize=0)
            except OSError as error:
                why = (error.strerror or "").lower()
                raise InputError(f"--exec: cannot run {self._words[0]}: {why}") from None

    def _wait(self, tree: ProcessTree, limits: Limits) -> None:
        while not self._closed:
            with suppress(subprocess.TimeoutExpired):
                tree.process.wait(limits.pause)
                return
            limits.check()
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


Runnable = PythonWorker | ExternalProgram
