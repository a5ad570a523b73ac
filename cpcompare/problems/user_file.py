"""A user's own problem: one plain Python file. docs/own-problem.md lists the names it defines."""

import inspect
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from cpcompare.core.errors import InputError, describe
from cpcompare.core.parameters import Sweep, size, whole_number
from cpcompare.core.problem import Parameter, Problem
from cpcompare.core.values import Instance, Mode, Number, Options, Published, plain
from cpcompare.problems.user_solvers import solvers_of

_REFUSED = "the checker refuses it"
_LARGEST = 10**18
_TAKEN = {  # by the command line
    *("problem", "mode", "solvers", "timeout", "memory", "repeat", "seed", "threads", "strict"),
    *("format", "output", "stats", "plot", "baseline", "instance", "help", "all", "style", "visit"),
}


def read_problem(path: str) -> Problem:
    """Run the file, and make a problem of what it defines."""
    module = _module(path)
    if not callable(getattr(module, "check", None)):
        raise InputError(f"{path} is no problem file: it must define check(solution, ...)")
    defaults = getattr(module, "PARAMETERS", {})
    if not isinstance(defaults, Mapping):
        raise InputError(f'{path}: PARAMETERS must give each name its default, like {{"n": 8}}')
    optimises = hasattr(module, "objective")
    styles: dict[str, Callable[[Any, Instance], str]] = {
        "drawing": partial(_draw, module),
        "values": _values,
    }
    if not hasattr(module, "draw"):
        del styles["drawing"]
    modes = (Mode.BEST,) if optimises else (Mode.COUNT, Mode.FIRST)
    parameters = tuple(_parameter(path, name, value) for name, value in defaults.items())
    solvers, usual, functions = solvers_of(module, path, optimises)
    return Problem(
        name=Path(path).stem,
        summary=(module.__doc__ or "").strip().partition("\n")[0],
        parameters=parameters,
        modes=modes,
        instances=partial(_instances, module),
        check=partial(_check, module, _says_true(module.check)),
        styles=styles,
        solvers=solvers,
        default_solvers=usual,
        objective=partial(_objective, module) if optimises else None,
        maximize=bool(getattr(module, "MAXIMIZE", False)),
        path=path,
        functions=functions,
    )


def _module(path: str) -> ModuleType:
    try:
        return _run_file(path, Path(path).resolve(), Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {(error.strerror or '').lower()}") from None


@cache
def _run_file(path: str, location: Path, source: bytes) -> ModuleType:
    """Run each version of a file once. It may import files beside it, which shadow no library."""
    module = ModuleType("_problem_" + re.sub(r"\W", "_", location.stem))
    module.__file__ = str(location)
    sys.modules[module.__name__] = module
    sys.path.append(str(location.parent))
    with _users_code(f"{path} cannot be loaded"):
        exec(compile(source, location, "exec"), vars(module))
    return module


@contextmanager
def _users_code(failure: str) -> Iterator[None]:
    """What it prints must not land in a report, and what it raises is bad input."""
    try:
        with redirect_stdout(io.StringIO()):
            yield
    except (Exception, SystemExit) as error:
        raise InputError(f"{failure}: {describe(error)}") from None


def _parameter(path: str, name: Any, default: Any) -> Parameter:
    if not isinstance(name, str) or not name.isidentifier() or name in _TAKEN:
        raise InputError(f"{path}: a parameter cannot be called {name!r}: choose another name")
    if name == "n" and type(default) is int:
        return size("the size", 0, 10**9, default)
    if name == "n" and isinstance(default, tuple) and all(type(n) is int for n in default):
        default = Sweep(default)
    parse = (
        whole_number(-_LARGEST, _LARGEST) if type(default) is int else partial(_literal, default)
    )
    return Parameter(name, f"like {default!r}", parse, default)


def _literal(default: Any, value: Any) -> Any:
    """Read text as a Python value of the default's kind."""
    import ast

    if not isinstance(value, str) or isinstance(default, str):
        return value
    try:
        found = ast.literal_eval(value)
        many = isinstance(default, list | tuple)
        return type(default)(found if isinstance(found, Iterable) else [found]) if many else found
    except (ValueError, SyntaxError, TypeError):
        raise InputError(f"{value!r} is not a value like {default!r}") from None


def _instances(module: ModuleType, options: Options, _: Mode) -> list[Instance]:
    defaults = getattr(module, "PARAMETERS", {})
    args = {name: options[name] for name in defaults}
    title = ", ".join(f"{name}={value!r:.30}" for name, value in args.items())
    reference: Callable[..., Any] = getattr(module, "published", lambda **_: None)
    with _users_code("published() must return (value, source) or None"):
        known = reference(**args)
        published = None if known is None else Published(_exact(known[0]), str(known[1]))
    saved = {  # JSON would turn tuples into lists, and keys into text
        name: value if isinstance(value, int | float | str) else repr(value)
        for name, value in args.items()
        if isinstance(value, int | float | str) or value is not defaults[name]
    }
    return [Instance(title, saved, args, published=published)]


def _check(module: ModuleType, says_true: bool, solution: Any, instance: Instance) -> str | None:
    """The checker returns the broken rules if any, or whether all is well, or both as a pair."""
    try:
        outcome = module.check(solution, **instance.args)
    except Exception as error:
        hint = "; to give just one solution, yield it" if isinstance(solution, int) else ""
        return f"the checker raised {describe(error)}{hint}"
    if isinstance(outcome, tuple) and outcome and not isinstance(outcome[0], str):
        return None if outcome[0] else " ".join(map(str, outcome[1:])) or _REFUSED
    if isinstance(outcome, str):
        return outcome or None
    if isinstance(outcome, list | tuple):
        return "; ".join(map(str, outcome)) or None
    return None if outcome or (outcome is None and not says_true) else _REFUSED


def _says_true(check: Callable[..., Any]) -> bool:
    """Whether a checker has `return True`: if so, its falling off the end is no approval."""
    with suppress(OSError, TypeError):
        return re.search(r"\breturn True\b", inspect.getsource(check)) is not None
    return False


def _draw(module: ModuleType, solution: Any, instance: Instance) -> str:
    with _users_code("draw() failed"):
        return str(module.draw(solution, **instance.args))


def _objective(module: ModuleType, solution: Any, instance: Instance) -> Number:
    return _exact(module.objective(solution, **instance.args))


def _exact(value: Any) -> Number:
    """Floats are kept to 12 figures, so that sums taken in another order still agree."""
    value = plain(value)
    return value if isinstance(value, int | Decimal) else Decimal(f"{float(value):.12g}")


def _values(solution: Any, _: Instance) -> str:
    return " ".join(map(str, solution)) if isinstance(solution, tuple) else str(solution)
