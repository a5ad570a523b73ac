"""From the arguments of a comparison, as a shell or Python gives them, to a checked Plan."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from cpcompare.comparing.results import Settings
from cpcompare.comparing.run import Plan, require_countable
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import positive_number, whole_number
from cpcompare.core.selection import flag, parsed, select
from cpcompare.problems import load
from cpcompare.problems.solvers import choose

_PARSERS: dict[str, Any] = {
    "timeout": positive_number(10**7),
    "memory": positive_number(10**8),
    "repeat": whole_number(1, 10_000),
    "threads": whole_number(1, 1024),
    "strict": bool,
}


def make_plan(
    problem: str,
    options: Mapping[str, Any],
    mode: str | None = None,
    solvers: str | Iterable[str] | None = None,
    limits: Mapping[str, Any] | None = None,
    guests: Sequence[str] = (),
) -> Plan:
    """`options` choose the instances, `limits` are Settings, and `guests` users' files."""
    selection = select(load(problem), options, mode)
    require_countable(selection)
    if not isinstance(solvers, Iterable | None):
        raise InputError(f"--solvers: {solvers!r} is not a name or a list of names")
    names = solvers if solvers is None or isinstance(solvers, str) else ",".join(map(str, solvers))
    chosen = choose(selection.problem, names, selection.mode)
    settings = make_settings(limits or {}, selection.seed)

    command = ["--problem", problem]
    changed = {
        one.name: getattr(settings, one.name)
        for one in fields(settings)
        if getattr(settings, one.name) != one.default
    }
    for name, value in (dict(options) | {"mode": mode, "solvers": names} | changed).items():
        command.extend(_argument(name, value))
    for guest in guests:
        from cpcompare.checking.guest import guest_solver

        solver = guest_solver(guest, selection, settings)
        taken = any(one.name == solver.name for one in chosen)
        chosen.append(replace(solver, name=f"{guest} ({len(chosen) + 1})") if taken else solver)
        command += ["--with", guest]
    return Plan(selection, tuple(chosen), settings, tuple(command))


def make_settings(limits: Mapping[str, Any], seed: int = 0) -> Settings:
    given = {name: limits[name] for name in _PARSERS if limits.get(name) is not None}
    return Settings(seed=seed, **{k: parsed(k, _PARSERS[k], value) for k, value in given.items()})


def _argument(name: str, value: Any) -> list[str]:
    if value is None:
        return []
    if value is True:
        return [flag(name)]
    if isinstance(value, range) and value.step == 1:
        return [flag(name), f"{value[0]}..{value[-1]}"]
    if isinstance(value, Iterable) and not isinstance(value, str | os.PathLike):
        return [flag(name), ",".join(map(str, value))]
    return [flag(name), f"{value:.15g}" if isinstance(value, float) else str(value)]
