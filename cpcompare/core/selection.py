"""From the options that a user gave to the instances that they choose."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from cpcompare.core.errors import InputError, unknown
from cpcompare.core.parameters import whole_number
from cpcompare.core.problem import Instance, Mode, Options, Problem

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Selection:
    problem: Problem
    mode: Mode
    instances: tuple[Instance, ...]
    seed: int

    def only(self, command: str) -> Instance:
        """The instance, for a command that takes just one."""
        if len(self.instances) > 1:
            how = "--instance K" if "input" in self.instances[0].options else "a single --n"
            raise InputError(
                f"{command} takes one instance, not {len(self.instances):,}: choose with {how}"
            )
        return self.instances[0]


def select(problem: Problem, options: Options, mode: str | None = None) -> Selection:
    """Build the instances. `options` holds the problem's parameters, `seed` and `instance`."""
    given = {name: value for name, value in options.items() if value is not None}
    seed = parsed("seed", whole_number(0, 2**63), given.pop("seed", 0))
    pick = given.pop("instance", None)
    values: dict[str, Any] = _parse(problem, given) | {"seed": seed}
    chosen = _mode(problem, values, mode)

    instances: list[Instance] = []
    sweep = isinstance(values.get("n"), tuple)
    for one in [values | {"n": n} for n in values["n"]] if sweep else [values]:
        instances.extend(problem.instances(one, chosen))
    if "input" in given and problem.path is None:
        instances = _from_file(instances, str(given["input"]), pick)
    elif pick is not None:
        raise InputError("--instance chooses from a file: give --input too")
    return Selection(problem, chosen, tuple(instances), seed)


def parsed(name: str, parse: Callable[[Any], _Value], value: Any) -> _Value:
    """Parse an option's value, and name the option if that fails."""
    try:
        return parse(value)
    except InputError as error:
        raise InputError(f"{flag(name)}: {error}") from None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parse(problem: Problem, given: Options) -> dict[str, Any]:
    names = [parameter.name for parameter in problem.parameters]
    for name in given:
        if name not in names:
            takes = ", ".join(map(flag, names)) or "no options"
            raise InputError(f"{problem.name} has no option {flag(name)}: it takes {takes}")
    values = {}
    for parameter in problem.parameters:
        name = parameter.name
        if name not in given:
            values[name] = parameter.default
        elif name == "input":  # a file's errors begin with its name
            values[name] = parameter.parse(given[name])
        else:
            values[name] = parsed(name, parameter.parse, given[name])
    return values


def _mode(problem: Problem, values: Options, name: str | None) -> Mode:
    if name is None:
        return problem.default_mode(values) if problem.default_mode else problem.modes[0]
    if name not in tuple(Mode):
        raise unknown("mode", str(name), map(str, Mode))
    if name not in problem.modes:
        modes = " or ".join(problem.modes)
        raise InputError(f"{problem.name} has no mode {str(name)!r}: use {modes}")
    return Mode(name)


def _from_file(instances: list[Instance], path: str, pick: Any) -> list[Instance]:
    """Record where each instance came from, and keep the one picked."""
    many = len(instances) > 1
    placed = [
        replace(one, options=one.options | {"input": path} | ({"instance": k} if many else {}))
        for k, one in enumerate(instances, 1)
    ]
    if pick is None:
        return placed
    return [placed[parsed("instance", whole_number(1, len(placed)), pick) - 1]]
