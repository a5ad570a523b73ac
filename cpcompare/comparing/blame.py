"""Notices when every solver of a problem file fails alike, for a reason that is none of theirs."""

import os
from collections.abc import Sequence

from cpcompare.comparing.results import Result
from cpcompare.core.problem import Problem, ProblemError
from cpcompare.core.status import Status
from cpcompare.core.values import Instance
from cpcompare.problems.user_checker import CRASHED
from cpcompare.problems.user_faults import possible_files

_OF_FORM = ("TypeError", "AttributeError")  # a lone solver's wrong values rarely raise these


def refuse_shared_fault(problem: Problem, instance: Instance, results: Sequence[Result]) -> None:
    """Raise ProblemError if the failures point at the checker or the input."""
    if problem.path:
        _refuse_checker(problem, results)
        _refuse_input(problem, instance, results)


def _refuse_checker(problem: Problem, results: Sequence[Result]) -> None:
    """The checker crashed in one way on every solver that gave it a solution."""
    checked = [row for row in results if row.witness or row.solution is not None or row.digest]
    errors = [(row.note or "").partition(CRASHED)[2].strip() for row in checked if row.count != 0]
    if len(set(errors)) != 1 or not (error := errors[0]):
        return
    if len(errors) > 1 or error.startswith(_OF_FORM):
        raise ProblemError(
            f"{problem.path}: check() raised {error} for every solver: mend it, or if their "
            "solutions are malformed, make it return a sentence that says so"
        )


def _refuse_input(problem: Problem, instance: Instance, results: Sequence[Result]) -> None:
    """Every solver raised one error, and a file is missing or was given to them."""
    ran = [row for row in results if row.status is not Status.SKIPPED]
    errors = {(row.note or "").rpartition(" (")[0] for row in ran}  # without its place
    if len(errors) != 1 or any(row.status is not Status.ERROR or row.cause for row in ran):
        return
    files = [name for name in possible_files(instance.args).values() if os.path.isfile(name)]
    if errors.pop().startswith("FileNotFoundError"):
        raise ProblemError(f"{problem.path} needs a file that is missing: {ran[0].note}")
    if files and len(ran) > 1:
        raise ProblemError(
            f"every solver of {problem.path} fails on {' and '.join(files)} in the same way, so "
            f"mend that file or the code that reads it: {ran[0].note}"
        )
