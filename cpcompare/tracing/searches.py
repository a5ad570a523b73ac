"""Run a solver's real search under a recorder."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any

from cpcompare.backends.ladder import Ladder
from cpcompare.backends.tree import TreeSearch
from cpcompare.core.errors import InputError, describe
from cpcompare.core.problem import Instance, Problem
from cpcompare.core.solutions import Mode
from cpcompare.core.solver import Solver
from cpcompare.problems.common.scene import Scene
from cpcompare.problems.solvers import available, unsuited
from cpcompare.tracing import recorder as recorders
from cpcompare.tracing.recorder import Crowded, Limits, Recorder, Stop
from cpcompare.tracing.recording import Action, Kind, Order, Recording, Step
from cpcompare.tracing.time_limit import finishes

_LIKE_THE_TEMPLATE = ("recursive", "stack")  # the same tree, in the same order
_INFERENCES = {"bt": "backtracking", "fc": "forward checking", "mac": "arc consistency"}
_GRACE = 1  # seconds past the limit, for a search to reach its next event


def handwritten(name: str) -> Any:
    """A module whose name mypy cannot follow in a checkout."""
    return import_module(f"cpcompare.handwritten.{name}")


def tree_behind(problem: Problem, solver: Solver) -> Solver | None:
    """The template's solver that searches as this one does, if there is one."""
    if problem.path is None and solver.name in _LIKE_THE_TEMPLATE:
        return next((one for one in available(problem) if one.name == "template"), None)
    return solver if issubclass(solver.backend, TreeSearch) else None


def drawable(problem: Problem, solver: Solver) -> bool:
    is_ladder = solver.backend is Ladder
    return is_ladder or tree_behind(problem, solver) is not None


@contextmanager
def running(problem: Problem, solver: Solver) -> Iterator[None]:
    """Keep a solver's prints out of the picture, and make one line of a refusal or a user's bug."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except NotImplementedError as error:
        raise InputError(f"{solver.name} cannot take this instance: {error}") from None
    except Exception as error:
        if problem.path is None or isinstance(error, InputError):
            raise
        raise InputError(f"{problem.path}: {solver.name} raised {describe(error)}") from None


def record(problem: Problem, mode: Mode, solver: Solver, scene: Scene, limits: Limits) -> Recording:
    """Search the scene's instance, up to the limits."""
    if mode not in solver.modes:
        raise InputError(unsuited(solver, mode))
    try:
        return _record(problem, mode, solver, scene, limits)
    except Crowded:
        return _record(problem, mode, solver, scene, replace(limits, rejections=0))


def _record(
    problem: Problem, mode: Mode, solver: Solver, scene: Scene, limits: Limits
) -> Recording:
    start: Callable[[Instance], Iterator[object]]
    recorder: Recorder
    method: str
    if tree := tree_behind(problem, solver):
        function = str(tree.backend.engine).partition(":")[2]
        method = order = Order[function.upper()]
        kind = recorders.TreeRecorder if order is Order.DEPTH_FIRST else recorders.QueueRecorder
        recorder = watcher = kind(limits, scene.tree_variable)
        start = partial(_search_tree, problem.prepare(tree, mode).function, function, watcher)
    else:
        strategy = handwritten("csp.strategy").parse(solver.name)
        method, order = _INFERENCES[strategy.inference], Order.DEPTH_FIRST
        recorder = listener = recorders.LadderRecorder(limits)
        start = partial(_search_network, problem.prepare(solver, mode).function, strategy, listener)

    def search() -> None:
        deque(islice(start(scene.instance), 1 if mode is Mode.FIRST else None), maxlen=0)

    with running(problem, solver):
        try:
            stopped = None if finishes(search, limits.seconds + _GRACE) else limits.timeout
        except Stop as stop:
            stopped = str(stop)
    if not recorder.nodes:
        raise InputError(f"{solver.name} reached no node in {limits.seconds:g} s: raise --timeout")
    answers = [node for node in recorder.nodes if node.kind is Kind.ANSWER]
    exhausted = not stopped and not (mode is Mode.FIRST and answers)
    last = recorder.steps[-1].node
    if exhausted:
        recorder.finish()
        last = answers[-1] if answers and mode is Mode.BEST else recorder.nodes[0]
    elif not stopped:
        recorder.rest()
    steps = [*recorder.steps, Step(Action.END, last)]
    return Recording(
        solver.name, method, order, recorder.nodes, steps, stopped, exhausted, recorder.dive
    )


def _search_tree(
    make: Any, function: str, recorder: recorders.TreeRecorder, instance: Instance
) -> Any:
    tree = make(**instance.args)
    return getattr(handwritten("template"), function)(tree, partial(recorder.watch, tree))


def _search_network(
    make: Any, strategy: object, recorder: recorders.LadderRecorder, instance: Instance
) -> Any:
    network = handwritten("csp.network").Network(*make(**instance.args))
    listen = partial(recorder.listen, len(network.variables))
    return handwritten("csp.search").search(network, strategy, None, listen)
