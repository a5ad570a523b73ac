"""A user's problem in memory: a network's function, or a class like a problem file."""

import os
from collections.abc import Iterator
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from cpcompare.core.cells import Cell
from cpcompare.core.errors import InputError
from cpcompare.core.signatures import parameters_of
from cpcompare.core.values import Options


def reference_to(problem: Any, options: Options) -> str:
    """What `load` takes to find a problem that Python gave by its name, its path, or itself."""
    if isinstance(problem, str | os.PathLike):
        return str(os.fspath(problem))
    if isinstance(problem, ModuleType) and str(vars(problem).get("__file__")).endswith(".py"):
        return str(problem.__file__)
    from cpcompare.core.pickling import cell_of

    name = getattr(getattr(problem, "func", problem), "__name__", "network")
    if isinstance(problem, tuple):
        return cell_of({"network": partial(tuple, problem)}, name)
    if isinstance(problem, type | SimpleNamespace):
        names = {key: getattr(problem, key) for key in dir(problem) if not key.startswith("_")}
    elif callable(problem):
        names = {"network": problem}
    else:
        raise InputError(
            "a problem is a name, a file, a function that returns a network, or a class that "
            f"defines what a problem file does, and not a {type(problem).__name__}"
        )
    if "PARAMETERS" not in names and callable(names.get("network")):
        names["PARAMETERS"] = dict(_defaults(names["network"], name, options))
    kinds = map(type, options.values())  # which workers must know too
    names["_types"] = [kind for kind in kinds if kind.__module__ != "builtins"]
    return cell_of(names, name, problem)


def _defaults(network: Any, name: str, options: Options) -> Iterator[tuple[str, Any]]:
    """The function's parameters. One with no default gets one of the given value's kind."""
    for key, parameter in parameters_of(network).items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        value = options.get(key)
        if key == "seed":
            yield key, parameter.default if type(parameter.default) is int else 0
        elif parameter.default is not parameter.empty:
            yield key, parameter.default
        elif value is None:
            raise InputError(f"{name}() needs a value for {key}: give {key}=...")
        elif parameter.annotation in (float, "float"):
            yield key, 0.0
        elif key == "n" or isinstance(value, range) or parameter.annotation in (int, "int"):
            yield key, 0
        else:
            yield key, type(value)() if type(value) in (int, float, str) else None


def module_of(cell: Cell) -> ModuleType:
    """The same names that a problem file would define."""
    module = ModuleType(cell.removesuffix("()"))
    vars(module).update(cell.content())
    return module
