"""A user's file or program as one more row of a comparison, for `--with` and `--exec`."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from cpcompare.backends.user_function import UserFunction
from cpcompare.checking.adapted_program import AdaptedProgram, Program
from cpcompare.checking.adapted_solver import AdaptedSolver, skip
from cpcompare.checking.adapter import Claim, Reading
from cpcompare.checking.api import files_of
from cpcompare.checking.infer.calls import try_entry
from cpcompare.checking.infer.confidence import conclude, lacked_library
from cpcompare.checking.infer.find_solver import try_file
from cpcompare.checking.plan import CheckPlan, plan_for
from cpcompare.checking.runner import CaseRunner
from cpcompare.checking.submission.command import command_of
from cpcompare.checking.submission.outcome import Entry
from cpcompare.checking.submission.processes import ExternalProgram, PythonWorker
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.core.errors import InputError, describe
from cpcompare.core.selection import Selection, SweptInstances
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
    plan = _trial_plan(selection, settings, 3)
    with closing(plan), closing(PythonWorker(source, settings.memory)) as worker:
        attempt = try_file(CaseRunner(plan, worker), source, file.entry, file.name)
        lacks = lacked_library(attempt, attempt.runs)
    name = f"{file.name}:{file.entry}" if file.entry else file.name
    if lacks:
        method = "your own code"
        return Solver(name, UserFunction, _target(skip), method, file=file.path, made_from=(lacks,))
    if errors := [r.outcome.error or r.outcome.limit for r in attempt.runs if r.outcome.unloaded]:
        raise InputError(f"{file.path} cannot be loaded: {errors[0]}")
    return Solver(
        name,
        UserFunction,
        _target(AdaptedSolver),
        f"your own code, called as {attempt.call}",
        _modes(attempt.fit.reading, selection.mode),
        file.path,
        made_from=(source, attempt.adapter, selection.mode, selection.instances[0].view),
    )


def solver_from_program(text: str, selection: Selection, settings: Settings) -> Solver:
    """Make a row of a command. Refuse it if its answers cannot be read with confidence."""
    plan = _trial_plan(selection, settings, 1)
    with closing(plan), closing(ExternalProgram(text, settings.memory)) as program:
        _, adapter = conclude(try_entry(CaseRunner(plan, program), Entry()))
    if adapter.doubt:
        raise InputError(f"--exec: {text} cannot be compared. {adapter.doubt}")
    command = command_of(text)
    files = [word for word in command if os.path.isfile(word)]
    return Solver(
        " ".join(map(os.path.basename, text.split())),
        Program,
        _target(AdaptedProgram),
        f"your own program, which {adapter.reading.describe(plan.suites[0].cases[0])}",
        _modes(adapter.reading, selection.mode),
        files[-1] if files else text,
        made_from=(command, adapter, selection.mode, selection.instances[0].view),
    )


def _trial_plan(selection: Selection, settings: Settings, most: int) -> CheckPlan:
    """Plan the trials that show how to call and read: ours, and the user's smallest few."""
    instances = selection.instances
    order: Sequence[int] = range(len(instances))
    if isinstance(instances, SweptInstances):
        order = sorted(order, key=lambda index: tuple(instances.points[index].values()))
    mode = Mode.BEST if selection.mode is Mode.BEST else Mode.COUNT
    few = replace(selection, mode=mode, instances=[instances[index] for index in order[:most]])
    return plan_for(few, settings, chosen=True, mode_given=False)


def _target(adapted: Callable[..., object]) -> str:
    return f"{adapted.__module__.removeprefix('cpcompare.')}:{adapted.__name__}"


def _modes(reading: Reading, mode: Mode) -> tuple[Mode, ...]:
    if mode is Mode.BEST:
        return (Mode.BEST,)
    if reading.claim in (Claim.ONE, Claim.EXISTS):
        return (Mode.FIRST,)
    return (Mode.COUNT,) if reading.shape is None else (Mode.COUNT, Mode.FIRST)
