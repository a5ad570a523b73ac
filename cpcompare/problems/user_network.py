"""A problem file's `network`, and what follows from it: the checker, objective and drawing.

A file with no `check` is checked against its network. Its solutions are then the variables' own
values, and a decoder serves only the file's `draw` and `objective`.
"""

import ast
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import partial
from inspect import ismodule
from math import isclose
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from cpcompare.backends.networks import description_of, parts_of, stating
from cpcompare.core import bundled
from cpcompare.core.bundled import description
from cpcompare.core.cells import Cell
from cpcompare.core.errors import InputError
from cpcompare.core.references import names_used
from cpcompare.core.values import Instance, Number, Solution, plain

if TYPE_CHECKING:
    from cpcompare.problems.common.network_checker import Checker

Objective = Callable[[Any, Mapping[str, Any]], Number]  # the file's own, given a solution and args
_DIRECTIONS = ("Minimize", "Maximize")


class UserNetwork:
    def __init__(self, module: ModuleType, path: str, objective: Objective | None) -> None:
        self._module, self._path, self._objective = module, path, objective
        self.exists = callable(getattr(module, "network", None))
        self.checks = not hasattr(module, "check")
        self.direction: str | None = None  # one of _DIRECTIONS, if the file optimises
        if objective:
            self.direction = _DIRECTIONS[bool(getattr(module, "MAXIMIZE", False))]
        elif self.exists:
            self.direction = _direction_named(module, path)
        self._latest: tuple[Instance, description.Description, Checker] | None = None

    def state(self, /, **args: Any) -> tuple[Any, ...]:
        """The network as the solvers get it. It is the target of every described row."""
        domains, constraints, goal, decode = self._parts(args)
        decodes = decode and not self.checks  # the solvers' solutions, and not just for drawing
        if goal and type(goal).__name__ != self.direction:
            where = "MAXIMIZE says otherwise" if self._objective else "the file's code names none"
            raise ValueError(f"it has a {type(goal).__name__}, but {where}")
        if goal and decodes and not self._objective:
            raise ValueError("check() gets decoded solutions, so define objective() for them too")
        if goal and self._objective and not decodes:
            raise ValueError(f"it has a {self.direction} and an objective(): keep one")
        if decode and self.checks and getattr(self._module, "SOLVERS", None):
            raise ValueError("it cannot check decoded solutions from SOLVERS, so define check()")
        if goal and self._objective:
            cost = bundled.functions.cost_of(description.describe(domains, [], goal))
            decode = partial(self._decode_and_compare, decode, lambda v: goal.sign * cost(v), args)
        elif self._objective:
            goal = getattr(description, str(self.direction))(
                partial(self._by_objective, decode, args)
            )
        return domains, constraints, goal, decode if decodes else None

    def check(self, solution: Solution, instance: Instance) -> str | None:
        with stating(self._path):
            return self._described(instance)[1].broken_rule(solution)

    def objective(self, solution: Solution, instance: Instance) -> Any:
        with stating(self._path):
            return self._described(instance)[1].objective(solution)

    def decoded(self, solution: Solution, instance: Instance) -> Any:
        """A valid solution as the file's own functions take it."""
        if not self.checks:
            return solution
        with stating(self._path):
            stated, checker = self._described(instance)
            values = checker.values(solution)
            return plain(stated.decode(values)) if stated.decode else values

    def named(self, solution: Solution, instance: Instance) -> str:
        """A line for each variable, with its value."""
        stated, checker = self._described(instance)
        pairs = zip(stated.domains, checker.values(solution), strict=True)
        return "\n".join(f"{name} = {value}" for name, value in pairs)

    def in_order(self, solution: Any, instance: Instance) -> Any:
        """One of the file's own solvers may give a dict from each variable to its value."""
        names = self._described(instance)[0].domains
        if isinstance(solution, Mapping) and solution.keys() == names.keys():
            return tuple(solution[name] for name in names)
        return solution

    def _parts(self, args: Mapping[str, Any]) -> tuple[Any, Any, Any, Any]:
        domains, constraints, *extras = parts_of(self._module.network(**args))
        return domains, constraints, *description.sorted_extras(extras)

    def _decode_and_compare(
        self, decode: Any, worth: Any, args: Mapping[str, Any], values: Solution
    ) -> Any:
        """The solvers go by the network's objective, and the verdict by the file's."""
        stated, own = worth(values), self._by_objective(decode, args, values)
        if not isclose(stated, own):
            raise ValueError(f"its {self.direction} gives {stated} where objective() gives {own}")
        return decode(values)

    def _by_objective(self, decode: Any, args: Mapping[str, Any], values: Solution) -> Number:
        assert self._objective
        given = plain(decode(values)) if decode else values if self.checks else plain(values)
        return self._objective(given, args)

    def _described(self, instance: Instance) -> "tuple[description.Description, Checker]":
        from cpcompare.problems.common.network_checker import Checker

        if self._latest is None or self._latest[0] is not instance:
            with stating(self._path), redirect_stdout(io.StringIO()):
                stated = description_of(self._parts(instance.args))
                self._latest = instance, stated, Checker(stated)
        return self._latest[1:]


def _direction_named(module: ModuleType, path: str) -> str | None:
    """Read the code, since the modes are needed before `network` can run under any limit."""
    if isinstance(path, Cell):
        named = names_used(module.network)
    else:
        named = set(_names_in_file(module, path))
    directions = named.intersection(_DIRECTIONS)
    if len(directions) > 1:
        raise InputError(f"{path} uses both Minimize and Maximize: keep one, and negate weights")
    return min(directions, default=None)


def _names_in_file(module: ModuleType, path: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(Path(path).read_bytes())):
        match node:
            case ast.Name(name):
                yield name
            case ast.Attribute(ast.Name(owner), name) if ismodule(vars(module).get(owner)):
                yield name  # as in cpcompare.Minimize, and not in CP-SAT's model.Minimize
