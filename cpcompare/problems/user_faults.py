"""Tells a fault of a problem file, or of its input, from a fault of one of its solvers."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from cpcompare.backends.networks import Described
from cpcompare.backends.tree import DepthFirst
from cpcompare.core.cells import version_of
from cpcompare.core.errors import describe
from cpcompare.core.parameters import flag
from cpcompare.core.problem import Problem, ProblemError
from cpcompare.core.solver import Solver
from cpcompare.core.values import Instance, Mode

if TYPE_CHECKING:  # every worker imports this file, and would be 4 MB larger
    from cpcompare.workers.supervisor import Supervisor

_Value = TypeVar("_Value")
_Trial = Callable[[Problem, dict[str, Any]], None]  # takes the arguments of one instance

# A trial that meets a limit has found nothing. The run meets the fault later, if there is one.
_TRIAL_SECONDS = 2
_TRIAL_MB = 256


def try_input(
    read: Callable[[str], Problem], problem: Problem, instances: Sequence[Instance]
) -> None:
    """Before any solver runs, raise ProblemError for a missing file."""
    _require_input(problem, instances[0].args.get("input"))
    names = possible_files(instances[0].args).values()
    if any(_like_a_file(name) and not os.path.isfile(name) for name in names):
        _try(read, problem, instances[:1], _open_files)


def try_network(
    read: Callable[[str], Problem],
    problem: Problem,
    instances: Sequence[Instance],
    solvers: Sequence[Solver],
) -> None:
    """Raise ProblemError for a malformed network, if one of the solvers is going to search it."""
    if any(solver.file and solver.described for solver in solvers):
        plainest = next(solver for solver in problem.solvers if solver.described)  # no library
        _try(read, problem, instances, partial(_build_network, plainest))


def _try(
    read: Callable[[str], Problem], problem: Problem, instances: Sequence[Instance], trial: _Trial
) -> None:
    """Make a trial of each instance, in a worker of its own."""
    from cpcompare.workers.limits import Stopped
    from cpcompare.workers.supervisor import Supervisor

    defaults = {option.name: option.default for option in problem.parameters}
    given = [  # a default need not survive pickling
        {name: value for name, value in case.args.items() if value is not defaults[name]}
        for case in instances
    ]
    path = problem.reference
    worker = Supervisor(
        read, path, memory_mb=_TRIAL_MB, loading_seconds=10, purpose=version_of(path)
    )
    with closing(worker), suppress(Stopped):
        call(worker, _each, trial, given, seconds=_TRIAL_SECONDS)
        worker.release()


def call(worker: "Supervisor", method: Callable[..., _Value], *args: Any, **how: Any) -> _Value:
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


def _like_a_file(text: str) -> bool:
    return os.path.splitext(text)[1][1:2].isalpha()


def _require_input(problem: Problem, value: Any) -> None:
    """`input` names a file if its default does, or if it has none and is given a file's name."""
    if not isinstance(value, str) or not _like_a_file(value):
        return
    folders = ("", os.path.dirname(problem.reference))

    def exists(name: str) -> bool:
        return any(os.path.exists(os.path.join(folder, name)) for folder in folders)

    default = next(option.default for option in problem.parameters if option.name == "input")
    if (not default or exists(str(default))) and not exists(value):
        raise ProblemError(f"--input: cannot open {value}: no such file or directory")


def _each(problem: Problem, trial: _Trial, given: Sequence[Mapping[str, Any]]) -> None:
    defaults = {option.name: option.default for option in problem.parameters}
    for chosen in given:
        trial(problem, {**defaults, **chosen})


def _build_network(solver: Solver, problem: Problem, args: dict[str, Any]) -> None:
    backend = problem.prepare(solver, Mode.COUNT)
    assert isinstance(backend, Described)
    with suppress(NotImplementedError):
        backend.try_out(args)


def _open_files(problem: Problem, args: dict[str, Any]) -> None:
    """See whether the tree or the checker would open a file that is not there."""
    for solver in problem.solvers:
        if solver.backend is DepthFirst:
            with _only_unopened_files(), reading_input(problem, args):
                problem.prepare(solver, Mode.COUNT).start(args)
    with _only_unopened_files():
        problem.check((), Instance("", {}, args))


@contextmanager
def _only_unopened_files() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, ProblemError) and isinstance(error.__context__, OSError):
            raise
