"""One small driver for each kind of solver. Making a driver builds; using it solves."""

import inspect
import operator
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count as numbers
from pathlib import Path
from typing import Any

from cpcompare.core.problem import Mode, Problem, Solution
from cpcompare.problems.solvers import TREE_SEARCHES, Kind, Solver

Emit = Callable[[Solution], object]  # given each solution; a true result stops the search

_NEEDS = {  # by a part of the solver's module name: the package, and what installs it
    ".models.cpsat.": ("ortools", "ortools"),
    ".models.python_constraint.": ("constraint", "python-constraint2"),
    ".handwritten.compiled.": ("numba", "numba"),
}


class Driver(ABC):
    """A solver with its instance, ready to solve it once."""

    builds = False  # whether there is a model, whose building is timed apart
    lists = True  # whether it gives solutions, not only their number

    @abstractmethod
    def count(self) -> int:
        """Find every solution, and look at none."""

    @abstractmethod
    def each(self, emit: Emit) -> None:
        """Pass the solutions to `emit`."""

    def counters(self) -> dict[str, int]:
        """What the search counted, by the names of a Result's fields."""
        return {}


class Stream(Driver):
    def __init__(self, solutions: Iterable[Any], tally: Callable[[], dict[str, int]] = dict):
        self.solutions, self.tally = solutions, tally

    def count(self) -> int:
        last = deque(enumerate(self.solutions, 1), maxlen=1)  # drains with no loop in Python
        return last[0][0] if last else 0

    def each(self, emit: Emit) -> None:
        for solution in self.solutions:
            if emit(solution):
                return

    def counters(self) -> dict[str, int]:
        return self.tally()


class Total(Driver):
    lists = False

    def __init__(self, total: int) -> None:
        self.total = total

    def count(self) -> int:
        return self.total

    def each(self, emit: Emit) -> None:
        raise NotImplementedError("it gives only a count, and no solution")


def decoder(extras: Iterable[Any]) -> Callable[[tuple[Any, ...]], Solution]:
    """The function, if a builder returned one, from its variables' values to the solution."""
    return next((extra for extra in extras if callable(extra)), tuple)


def require_library(solver: Solver) -> None:
    """Skip a solver whose library is absent, or is the old python-constraint, which miscounts."""
    package, distribution = next(
        (needs for part, needs in _NEEDS.items() if part in solver.module), (None, None)
    )
    if package and find_spec(package) is None:
        raise NotImplementedError(f"not installed: run `pip install {distribution}`")
    folders = (Path(entry) for entry in sys.path if package == "constraint")
    if any(next(folder.glob("python_constraint-1.*-info"), None) for folder in folders):
        raise NotImplementedError(
            "the old python-constraint overwrites python-constraint2: run `pip uninstall "
            "python-constraint`, then `pip install --force-reinstall python-constraint2`"
        )


class Loaded:
    """A solver, imported and warmed up, so that `start` does nothing but build."""

    def __init__(self, problem: Problem, solver: Solver, mode: Mode, threads: int = 1) -> None:
        self.solver, self.mode, self.threads = solver, mode, threads
        self.function = solver.load(problem)
        for package, driver in (("ortools", "cpsat"), ("constraint", "python_constraint")):
            if package in sys.modules:
                import_module(f"cpcompare.backends.{driver}")
        self.takes = inspect.signature(self.function).parameters
        if solver.kind is Kind.TREE:
            self.template = import_module("cpcompare.handwritten.template")
        elif solver.kind is Kind.LADDER:
            parts = ("strategy", "network", "search", "local")
            self.csp = {part: import_module(f"cpcompare.handwritten.csp.{part}") for part in parts}
        elif warm_up := getattr(sys.modules.get(solver.module), "warm_up", None):
            warm_up()

    @property
    def has_counters(self) -> bool:
        return self.solver.kind in (Kind.TREE, Kind.LADDER, Kind.CPSAT) or "visit" in self.takes

    def start(self, args: Mapping[str, Any], seed: int = 0, counting: bool = False) -> Driver:
        """Build for one instance. `counting` turns the counters on, which costs time."""
        if self.solver.kind is Kind.TREE:
            return self._tree(args, counting)
        if self.solver.kind is Kind.LADDER:
            return self._ladder(args, seed, counting)
        call = partial(self.function, **args, **({"seed": seed} if self.solver.seeded else {}))
        if not (counting and "visit" in self.takes):
            return self._driver_for(call(), call)
        visits, unit = numbers(), "steps" if self.solver.seeded else "nodes"
        driver = self._driver_for(call(visit=visits.__next__), call)
        if isinstance(driver, Stream):
            driver.tally = lambda: {unit: next(visits)}
        return driver

    def _driver_for(self, made: Any, call: Callable[..., Any]) -> Driver:
        """Tell from what a function returned which kind of solver it is."""
        if isinstance(made, tuple) and made:
            packages = {kind.__module__.partition(".")[0] for kind in type(made[0]).__mro__}
            if "ortools" in packages:
                from cpcompare.backends.cpsat import CpSat

                return CpSat(made, self.mode, self.threads)
            if "constraint" in packages:
                from cpcompare.backends.python_constraint import PythonConstraint

                if self.mode is Mode.BEST and "beat" not in self.takes:
                    raise NotImplementedError("to optimise, its builder must take `beat`")
                return PythonConstraint(made, call if self.mode is Mode.BEST else None)
        if isinstance(made, Iterable):
            return Stream(made)
        if hasattr(made, "__index__") and not isinstance(made, bool):
            return Total(operator.index(made))
        raise TypeError(f"it returned {made!r}, not solutions, a count or (model, variables)")

    def _tree(self, args: Mapping[str, Any], counting: bool) -> Driver:
        search = getattr(self.template, TREE_SEARCHES[self.solver.name][0])
        tree = self.function(**args)
        if not counting:
            return Stream(search(tree))
        nodes, node = numbers(), self.template.Event.NODE
        solutions = search(tree, lambda event, _: event is node and next(nodes))
        return Stream(solutions, lambda: {"nodes": next(nodes)})

    def _ladder(self, args: Mapping[str, Any], seed: int, counting: bool) -> Driver:
        network = self.csp["network"].Network(*self.function(**args))
        counters = self.csp["search"].Counters() if counting else None
        if self.solver.seeded:
            solutions = self.csp["local"].min_conflicts(network, seed, counters)
            names: tuple[str, ...] = ("checks", "steps")
        else:
            strategy = self.csp["strategy"].parse(self.solver.name)
            solutions = self.csp["search"].search(network, strategy, counters)
            names = ("nodes", "checks", "backtracks", "pruned")
        driver = Stream(solutions)
        driver.builds = True
        if counters is not None:
            driver.tally = lambda: {name: asdict(counters)[name] for name in names}
        return driver
