"""The Python way to check a solver."""

import os
from collections.abc import Callable
from contextlib import closing
from typing import Any

from cpcompare.checking.exam import make_exam
from cpcompare.checking.findings import CheckReport
from cpcompare.checking.grading import Grader
from cpcompare.core.errors import InputError
from cpcompare.core.progress import Progress
from cpcompare.problems import load

Solver = Callable[..., Any] | str | os.PathLike[str]


def check(
    solver: Solver,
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
    with closing(Grader(make_exam(load(os.fspath(problem)), options, mode, limits))) as grader:
        if callable(solver):
            return grader.report([grader.function(solver)])
        return grader.specs([os.fspath(solver)], 1, Progress(bar=False))
