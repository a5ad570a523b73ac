"""The values of a problem's options, the mode that they imply, and their record."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cpcompare.core.errors import InputError, unknown
from cpcompare.core.parameters import flag, parsed
from cpcompare.core.problem import Problem
from cpcompare.core.sweeps import MAX_GRID, Grid
from cpcompare.core.values import Instance, Mode, Options


def values_of(problem: Problem, given: Options) -> dict[str, Any]:
    names = {
        name: option.name for option in problem.parameters for name in (option.name, *option.also)
    }
    for name in given:
        if name not in names:
            takes = ", ".join(flag(option.name) for option in problem.parameters) or "no options"
            raise InputError(f"{problem.name} has no option {flag(name)}: it takes {takes}")
        if name != names[name] and names[name] in given:
            raise InputError(f"{flag(name)} is another name for {flag(names[name])}: give one")
    values = {option.name: option.default for option in problem.parameters}
    for option in problem.parameters:
        for name in given.keys() & {option.name, *option.also}:
            if name == "input" and problem.path is None:  # a file's errors begin with its name
                values[name] = option.parse(given[name])
            else:
                values[option.name] = parsed(name, option.parse, given[name])
    return values


def mode_of(problem: Problem, values: Options, name: str | None) -> Mode:
    if name is None:
        return problem.default_mode(values) if problem.default_mode else problem.modes[0]
    if name not in tuple(Mode):
        raise unknown("mode", str(name), map(str, Mode))
    if name not in problem.modes:
        modes = " or ".join(problem.modes)
        raise InputError(f"{problem.name} has no mode {str(name)!r}: use {modes}")
    return Mode(name)


def require_size(grid: Grid, size: int) -> None:
    if size > MAX_GRID and grid.swept:
        sweeps = " x ".join(f"{len(grid.sweeps[name]):,} of {flag(name)}" for name in grid.swept)
        raise InputError(f"{sweeps} make {size:,} instances: the limit is {MAX_GRID:,}")


def at_point(instance: Instance, point: Options, swept: Sequence[str]) -> Instance:
    """Record an instance's point, and its seed even if only a local search uses that."""
    title = instance.title
    if "seed" in swept and not any(f"seed{sign}{point['seed']}" in title for sign in " ="):
        title = ", ".join(filter(None, (title, f"seed {point['seed']}")))
    options = instance.options | {name: point[name] for name in swept}
    return replace(instance, title=title, options=options) if swept else instance
