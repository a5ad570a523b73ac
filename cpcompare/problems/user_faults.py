"""Tells a fault of a problem file, or of its input, from a fault of one of its solvers."""

import os
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from cpcompare.backends.ladder import Ladder
from cpcompare.backends.tree import DepthFirst
from cpcompare.core.errors import describe
from cpcompare.core.parameters import flag
from cpcompare.core.problem import Problem, ProblemError
from cpcompare.core.values import Instance, Mode
from cpcompare.workers.limits import Stopped
from cpcompare.workers.supervisor import Supervisor

_Value = TypeVar("_Value")

# A trial that meets a limit has found nothing. The run meets the fault later, if there is one.
_TRIAL_SECONDS = 2
_TRIAL_MB = 256


def try_out(
    read: Callable[[str], Problem], problem: Problem, instances: Sequence[Instance]
) -> None:
    """Before any solver runs, raise ProblemError for a missing file or a malformed network."""
    _require_input(problem, instances[0].args.get("input"))
    names = possible_files(instances[0].args).values()
    absent = any(Path(name).suffix and not os.path.isfile(name) for name in names)
    if not absent and not any(solver.backend is Ladder for solver in problem.solvers):
        return
    defaults = {option.name: option.default for option in problem.parameters}
    given = [  # a default need not survive pickling
        {name: value for name, value in case.args.items() if value is not defaults[name]}
        for case in instances
    ]
    worker = Supervisor(read, problem.reference, memory_mb=_TRIAL_MB, loading_seconds=10)
    with closing(worker), suppress(Stopped, pickle.PicklingError, AttributeError, TypeError):
        call(worker, _trial, given, absent, seconds=_TRIAL_SECONDS)


def call(worker: Supervisor, method: Callable[..., _Value], *args: Any, **how: Any) -> _Value:
    """`worker.call`, except that a ProblemError in the worker is raised here as it is."""
    value: _Value | ProblemError = worker.call(_returning_error, method, *args, **how)
    if isinstance(value, ProblemError):
        raise value
    return value


@contextmanager
def reading_input(problem: Problem, args: Mapping[str, Any]) -> Iterator[None]:
    """Raise ProblemError if a file that one of the parameters names cannot be opened."""
    try:
        yield
    except OSError as error:
        if problem.path and isinstance(error.filename, str | os.PathLike):
            path = Path(error.filename)
            for name, text in possible_files(args).items():
                if Path(text).name in (*path.parts, path.stem):
                    reason = (error.strerror or describe(error)).lower()
                    raise ProblemError(f"{flag(name)}: cannot open {path}: {reason}") from None
        raise


def _returning_error(held: Any, method: Callable[..., _Value], *args: Any) -> _Value | ProblemError:
    try:
        return method(held, *args)
    except ProblemError as error:
        return error


def possible_files(args: Mapping[str, Any]) -> dict[str, str]:
    """The parameters that could name a file."""
    return {
        name: str(value)
        for name, value in args.items()
        if isinstance(value, str | os.PathLike) and str(value)
    }


def _require_input(problem: Problem, value: Any) -> None:
    """`input` names a file if its default does, or if it has none and is given a file's name."""
    if not isinstance(value, str) or not os.path.splitext(value)[1][1:2].isalpha():
        return
    folders = ("", os.path.dirname(problem.reference))

    def exists(name: str) -> bool:
        return any(os.path.exists(os.path.join(folder, name)) for folder in folders)

    default = next(option.default for option in problem.parameters if option.name == "input")
    if (not default or exists(str(default))) and not exists(value):
        raise ProblemError(f"--input: cannot open {value}: no such file or directory")


def _trial(problem: Problem, given: Sequence[Mapping[str, Any]], absent: bool) -> None:
    """Build each instance's network. If a file may be `absent`, see what else would open it."""
    solvers = {solver.backend: solver for solver in problem.solvers}
    for chosen in given:
        args = {option.name: option.default for option in problem.parameters} | dict(chosen)
        if Ladder in solvers:
            ladder = problem.prepare(solvers[Ladder], Mode.COUNT)
            assert isinstance(ladder, Ladder)
            with suppress(NotImplementedError):
                ladder.try_out(args)
        if absent and DepthFirst in solvers:
            with _only_unopened_files(), reading_input(problem, args):
                problem.prepare(solvers[DepthFirst], Mode.COUNT).start(args)
        if absent:
            with _only_unopened_files():
                problem.check((), Instance("", {}, args))


@contextmanager
def _only_unopened_files() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, ProblemError) and isinstance(error.__context__, OSError):
            raise
