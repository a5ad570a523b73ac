"""The options of a user's own problem. Each is read as a value of its default's kind."""

import os
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.inputs import inputs_in
from cpcompare.core.parameters import size, whole_number
from cpcompare.core.problem import Parameter
from cpcompare.core.sweeps import Sweep, is_number, sweepable

_LARGEST = 10**18
_TAKEN = {  # by the command line
    *("problem", "mode", "solvers", "timeout", "memory", "repeat", "threads", "strict"),
    *("format", "output", "stats", "plot", "baseline", "instance", "help", "all", "style", "visit"),
}


def parameter(path: str, name: Any, default: Any) -> Parameter:
    """Make the option for one entry of PARAMETERS."""
    if not isinstance(name, str) or not name.isidentifier() or name in _TAKEN:
        raise InputError(f"{path}: a parameter cannot be called {name!r}: choose another name")
    if name == "seed" and not (type(default) is int and default >= 0):
        raise InputError(f"{path}: the default of seed must be a whole number, such as 0")
    if name == "n" and type(default) is int:
        return size("the size", 0, 10**9, default)
    if name == "n" and isinstance(default, tuple) and all(type(n) is int for n in default):
        default = Sweep(default)
    parse = partial(_literal, default)
    if type(default) is int:
        return Parameter(
            name, f"like {default}", sweepable(whole_number(-_LARGEST, _LARGEST)), default
        )
    if isinstance(default, float):
        parse = partial(_reals, default)
    elif name == "input" and isinstance(default, str | None):
        parse = partial(_files, default)
    return Parameter(name, f"like {default!r}", parse, default)


def _literal(default: Any, value: Any) -> Any:
    """Read text as a Python value of the default's kind."""
    import ast

    if not isinstance(value, str) or isinstance(default, str):
        return value
    try:
        found = ast.literal_eval(value.strip())
        many = isinstance(default, list | tuple)
        return type(default)(found if isinstance(found, Iterable) else [found]) if many else found
    except (ValueError, SyntaxError, TypeError):
        raise InputError(f"{value!r} is not a value like {default!r}") from None


def _reals(default: float, value: Any) -> Any:
    """Several numbers are a sweep. Any other value is the file's own affair."""
    if isinstance(value, str):
        numbers = bool(re.fullmatch(r"[-+.,:\deE_ ]+", value))
    else:
        listed = isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
        numbers = listed and all(is_number(item) or hasattr(item, "dtype") for item in value)
    parse = partial(_literal, default)
    return sweepable(parse)(value) if numbers else parse(value)


def _files(default: str | None, value: Any) -> Any:
    """Several files make an instance each. So does a folder, if the default names a file."""
    if isinstance(value, list | tuple):
        several = all(
            isinstance(item, str | os.PathLike) and os.path.exists(item) for item in value
        )
    elif isinstance(value, str | os.PathLike):
        takes_file = default and (os.path.splitext(default)[1] or os.path.isfile(default))
        several = bool(takes_file and os.path.isdir(value)) or "*." in os.fspath(value)
    else:
        several = False
    if not (several and value):
        return _literal(default, value)
    inputs, others = inputs_in(value, ending=os.path.splitext(default or "")[1])
    files = Sweep(str(each.source) for each in inputs)
    files.passed_over = tuple(others)
    return files
