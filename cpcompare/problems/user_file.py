"""A user's own problem: one plain Python file. docs/own-problem.md lists the names it defines."""

import inspect
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from cpcompare.core.errors import InputError, describe
from cpcompare.core.parameters import size, whole_number
from cpcompare.core.problem import Instance, Mode, Number, Options, Parameter, Problem, Published
from cpcompare.problems.solvers import Kind, Solver, tree_solvers

_REFUSED = "the checker refuses it"
_LARGEST = 10**18
_TAKEN = {  # by the command line
    *("problem", "mode", "solvers", "timeout", "memory", "repeat", "seed", "threads", "strict"),
    *("format", "output", "stats", "plot", "baseline", "instance", "help", "all", "style", "visit"),
}


def read_problem(path: str) -> Problem:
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
    problem = Problem(
        name=Path(path).stem,
        summary=(module.__doc__ or "").strip().partition("\n")[0],
        parameters=tuple(_parameter(path, name, value) for name, value in defaults.items()),
        modes=(Mode.BEST,) if optimises else (Mode.COUNT, Mode.FIRST),
        instances=partial(_instances, module),
        check=partial(_check, module, _says_true(module.check)),
        styles=styles,
        objective=partial(_objective, module) if optimises else None,
        maximize=bool(getattr(module, "MAXIMIZE", False)),
        path=path,
    )
    names = [one.name for one in user_solvers(path, problem.modes) if one.kind is not Kind.LADDER]
    if not names and not hasattr(module, "network"):
        raise InputError(f"{path} has no solver: list its functions in SOLVERS")
    if len(set(names)) < len(names):
        raise InputError(f"{path}: SOLVERS may hold one Tree, and no two solvers of one name")
    ladder = ["bt", "fc-mrv", "mac-mrv"] if hasattr(module, "network") else []
    return replace(problem, default_solvers=tuple(names + ladder))


def user_solvers(path: str, modes: tuple[Mode, ...]) -> list[Solver]:
    found: list[Solver] = []
    for name, solver in _solvers(path).items():
        if _is_tree(solver):
            found.extend(tree_solvers("", name, modes))
        else:
            summary = (inspect.getdoc(solver) or "").partition("\n")[0]
            found.append(Solver(name.replace("_", "-"), Kind.USER, "", name, modes, summary))
    if hasattr(_module(path), "network"):
        found.append(Solver("network", Kind.LADDER, "", "network", modes, ""))
    return found


def user_attribute(path: str, name: str) -> Any:
    found = _solvers(path).get(name) or getattr(_module(path), name)
    return partial(_tried_tree, found) if _is_tree(found) else found


def _is_tree(solver: Any) -> bool:
    return inspect.isclass(solver) and hasattr(solver, "candidates")


def _tried_tree(kind: Any, /, **args: Any) -> Any:
    """Take one step down and back: a search that trusts a stale `prefix` would go wrong unseen."""
    tree = kind(**args)
    if not hasattr(tree, "prefix") or not hasattr(tree, "move_to"):
        raise NotImplementedError("it must subclass Tree, and call super().__init__()")
    root = list(tree.prefix)
    candidates = islice(tree.candidates(), 1000) if tree.solution() is None else ()
    for choice in list(islice(filter(tree.accepts, candidates), 1)):
        tree.choose(choice)
        below = list(tree.prefix)
        if below == [*root, choice]:
            tree.undo()
        if len(below) != len(root) + 1 or list(tree.prefix) != root:
            raise NotImplementedError("its `choose` must append to self.prefix, and `undo` pop it")
    return tree


def plain(value: Any) -> Any:
    """Copy a solution into one form, so that a list, an array and a tuple of it are equal."""
    if type(value) in (int, str):
        return value
    if isinstance(value, Mapping):
        return {plain(key): plain(value[key]) for key in sorted(value, key=repr)}
    if isinstance(value, Set):
        items = list(map(plain, value))
        return tuple(sorted(items, key=None if all(type(i) is int for i in items) else repr))
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, list | tuple | range | Iterator):
        return tuple(map(plain, value))
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if " object at 0x" in repr(value):  # it shows only an address
        raise TypeError(f"a solution holds a {type(value).__name__}, which needs a __repr__")
    return value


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


def _solvers(path: str) -> dict[str, Any]:
    listed = getattr(_module(path), "SOLVERS", ())
    if isinstance(listed, Mapping):
        named = {str(name): solver for name, solver in listed.items()}
    elif isinstance(listed, list | tuple):
        named = {getattr(solver, "__name__", repr(solver)): solver for solver in listed}
    else:
        raise InputError(f"{path}: SOLVERS must be a list of functions")
    if len(named) < len(listed) or not all(map(callable, named.values())):
        raise InputError(f"{path}: SOLVERS must hold functions, each with a name of its own")
    return named


def _parameter(path: str, name: Any, default: Any) -> Parameter:
    if not isinstance(name, str) or not name.isidentifier() or name in _TAKEN:
        raise InputError(f"{path}: a parameter cannot be called {name!r}: choose another name")
    if name == "n" and type(default) is int:
        return size("the size", 0, 10**9, default)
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
        hint = "; to give just one solution, yield it" * isinstance(solution, int)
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
