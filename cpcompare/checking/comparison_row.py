"""A user's file as one more row of a comparison, for `--with`."""

from contextlib import closing
from dataclasses import replace

from cpcompare.backends.user_function import UserFunction
from cpcompare.checking.adapted_solver import AdaptedSolver
from cpcompare.checking.adapter import Claim, Reading
from cpcompare.checking.api import files_of
from cpcompare.checking.infer.find_solver import try_file
from cpcompare.checking.plan import plan_for
from cpcompare.checking.runner import CaseRunner
from cpcompare.checking.submission.processes import PythonWorker
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.errors import InputError, describe
from cpcompare.core.selection import Selection
from cpcompare.core.settings import Settings
from cpcompare.core.solver import Solver
from cpcompare.core.values import Mode


def solver_from_file(spec: str, selection: Selection, settings: Settings) -> Solver:
    """Make a row of `FILE` or `FILE:name`. How to call and read it is found by trial."""
    file, *others = files_of(spec)
    if others or not spec.startswith(file.path):
        raise InputError(
            f"--with takes a file, and {spec} is a folder: `cpcompare check` takes both"
        )
    source = PythonFile.read(file.path)
    if error := source.syntax_error():
        raise InputError(f"{file.path} cannot be loaded: {describe(error)}")
    listing = selection if selection.mode is Mode.BEST else replace(selection, mode=Mode.COUNT)
    plan = plan_for(listing, settings, chosen=True, mode_given=False)
    with closing(plan), closing(PythonWorker(source, settings.memory)) as worker:
        attempt = try_file(CaseRunner(plan, worker), source, file.entry, file.name)
    if errors := [r.outcome.error or r.outcome.limit for r in attempt.runs if r.outcome.unloaded]:
        raise InputError(f"{file.path} cannot be loaded: {errors[0]}")
    return Solver(
        f"{file.name}:{file.entry}" if file.entry else file.name,
        UserFunction,
        f"{AdaptedSolver.__module__.removeprefix('cpcompare.')}:{AdaptedSolver.__name__}",
        f"your own code, called as {attempt.call}",
        _modes(attempt.fit.reading, listing.mode),
        file.path,
        made_from=(source, attempt.adapter, selection.mode, selection.instances[0].view),
    )


def _modes(reading: Reading, mode: Mode) -> tuple[Mode, ...]:
    if mode is Mode.BEST:
        return (Mode.BEST,)
    if reading.claim in (Claim.ONE, Claim.EXISTS):
        return (Mode.FIRST,)
    return (Mode.COUNT,) if reading.shape is None else (Mode.COUNT, Mode.FIRST)
