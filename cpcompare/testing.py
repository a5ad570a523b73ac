"""For test suites: `assert_solves(solve, "queens", n=range(1, 9))`."""

import os
import warnings
from typing import Any

from cpcompare.checking.api import Checkable, check
from cpcompare.checking.report import CheckReport

__all__ = ["assert_solves"]


def assert_solves(
    solver: Checkable, problem: str | os.PathLike[str], *, strict: bool = False, **options: Any
) -> CheckReport:
    """Raise AssertionError, with the diagnosis, unless `cpcompare.check` agrees.

    A solver that is too slow for some instances passes with a warning, unless `strict`.
    """
    __tracebackhide__ = True  # pytest shows the caller's line, not this one
    report = check(solver, problem, **options)
    unfinished = any(submission.unfinished for submission in report.submissions)
    if not report or (strict and unfinished):
        raise AssertionError(str(report))
    if unfinished:
        warnings.warn(str(report), stacklevel=2)
    return report
