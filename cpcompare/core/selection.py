"""From the options that a user gave to the instances that they choose."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from cpcompare.core.errors import InputError, unknown
from cpcompare.core.parameters import Sweep, flag, parsed, whole_number
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options


@dataclass(frozen=True)
class Selection:
    """A problem, with the instances and the mode that the user chose."""

    problem: Problem
    mode: Mode
    instances: tuple[Instance, ...]
    seed: int
    swept: tuple[str, ...] = ()  # the options that differ from one instance to the next

    @property
    def files(self) -> list[str]:
        """The user's files that the problem and its instances came from."""
        paths = (self.problem.path, self.instances[0].options.get("input"))
        return [path for path in paths if isinstance(path, str)]

    def only(self, command: str) -> Instance:
        """The instance, for a command that takes just one."""
        if len(self.instances) > 1:
            how = f"a single {flag(self.swept[0])}" if self.swept else "--instance K"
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
    sweeps = {name: value for name, value in values.items() if isinstance(value, Sweep)}
    for point in product(*sweeps.values()):
        instances.extend(problem.instances(values | dict(zip(sweeps, point, strict=True)), chosen))
    if "input" in given and problem.path is None:
        instances = _from_file(instances, str(given["input"]), pick)
    elif pick is not None:
        raise InputError("--instance chooses from a file: give --input too")
    swept = tuple(name for name, sweep in sweeps.items() if len(sweep) > 1)
    return Selection(problem, chosen, tuple(instances), seed, swept)


def require_countable(selection: Selection) -> None:
    """Refuse to count at a size where only finding one solution makes sense."""
    limit = selection.problem.largest_counted
    for instance in selection.instances if limit and selection.mode is Mode.COUNT else ():
        if (n := instance.options["n"]) > limit:
            raise InputError(
                f"--n: {n:,} is too large to count (at most {limit:,}); --mode first finds one"
            )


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
    placed = []
    for number, instance in enumerate(instances, 1):
        place = {"input": path, "instance": number} if len(instances) > 1 else {"input": path}
        placed.append(replace(instance, options=instance.options | place))
    if pick is None:
        return placed
    return [placed[parsed("instance", whole_number(1, len(placed)), pick) - 1]]
