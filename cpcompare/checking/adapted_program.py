"""The worker's side of an `--exec` row: any program, as a solver."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from typing import Any

from cpcompare.backends.user_function import UserFunction
from cpcompare.checking.adapted_solver import AdaptedAnswers
from cpcompare.checking.adapter import Adapter, Task
from cpcompare.checking.submission.loading import Tail, input_file
from cpcompare.checking.submission.outcome import Outcome
from cpcompare.core.problem import Problem
from cpcompare.core.stopwatch import off_the_clock
from cpcompare.core.values import Mode


class Program(UserFunction):
    """A solver that runs in a process of its own."""

    apart = True
    note = "the time includes starting the program and its printing; its memory is not measured"


class AdaptedProgram(AdaptedAnswers):
    """Runs a command for each pass. It is the worker's child, and so under the worker's limits."""

    def __init__(
        self, problem: Problem, command: Sequence[str], adapter: Adapter, mode: Mode, view: Any
    ) -> None:
        super().__init__(problem, adapter, mode, view)
        self._command = command
        self._environment = os.environ | {"PYTHONIOENCODING": "utf-8"}

    def _solve(self, task: Task) -> Any:
        with off_the_clock():
            text = self._call.invocation(task, None, fresh=True).text
        with input_file(text) as given, tempfile.TemporaryFile() as complaints:
            streams: dict[str, Any] = {
                "stdin": given,
                "stdout": subprocess.PIPE,
                "stderr": complaints,
            }
            with subprocess.Popen(self._command, env=self._environment, **streams) as process:
                assert process.stdout
                shutil.copyfileobj(process.stdout, output := Tail())
            with off_the_clock():
                complaints.seek(0)
                said = complaints.read(2**20).decode(errors="replace").strip().splitlines()
                code = process.returncode
                if code and (said or not 0 < code < 128):  # else it may mean "no solution"
                    raise RuntimeError(": ".join([f"it ended with exit code {code}", *said[-1:]]))
                return self._answer(task, Outcome(printed=output.text(), clipped=output.clipped))
