"""A CP-SAT or python-constraint model, however a builder returns it, made fit for the drivers."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from cpcompare.core.problem import Mode

if TYPE_CHECKING:
    from cpcompare.backends.plain import Driver


def as_model(made: Any) -> tuple[Any, ...] | None:
    """(model, variables, decode, ...), where `decode` nests the values as the variables were."""
    parts = list(made) if isinstance(made, tuple | list) and len(made) < 6 else [made]
    model = next((part for part in parts if _library(part)), None)
    if model is None:
        return None
    others = [part for part in parts if part is not model]
    nested = next((part for part in others if isinstance(part, list | tuple | dict | range)), None)
    if nested is None:
        nested = next((part.tolist() for part in others if hasattr(part, "tolist")), None)
    settings = [p for p in others if isinstance(p, dict) and p is not nested and _are_settings(p)]
    nested = _every_variable(model) if nested is None else nested
    decode: Callable[[Any], Any] = next(
        (part for part in others if callable(part)), lambda values: _refilled(nested, iter(values))
    )
    return (model, list(_leaves(nested)), decode, *settings)


class Unsuited(Exception):
    """A model cannot be solved in this mode, which is no fault in it."""


def driver(made: tuple[Any, ...], mode: Mode, rebuild: Callable[..., Any] | None) -> "Driver":
    """`rebuild(beat=solution)` is how a python-constraint model optimises."""
    if _library(made[0]) == "CpModel":
        from cpcompare.backends.cpsat import CpSat

        try:
            return CpSat(made, mode, threads=1)
        except NotImplementedError as error:
            raise Unsuited(error) from None
    if mode is Mode.BEST and rebuild is None:
        raise Unsuited("to optimise, a python-constraint builder must take `beat`")
    from cpcompare.backends.python_constraint import PythonConstraint

    return PythonConstraint(made, rebuild if mode is Mode.BEST else None)


def _library(value: Any) -> str | None:
    for kind in type(value).__mro__:
        home = kind.__module__.partition(".")[0], kind.__name__
        if home in (("ortools", "CpModel"), ("constraint", "Problem")):
            return kind.__name__
    return None


def _are_settings(part: dict[Any, Any]) -> bool:
    """Whether it holds a solver's parameters, and not more variables."""
    return all(isinstance(key, str) and hasattr(value, "__int__") for key, value in part.items())


def _every_variable(model: Any) -> Any:
    if _library(model) == "Problem":
        return {name: name for name in model._variables}
    return [model.get_int_var_from_proto_index(at) for at in range(len(model.proto.variables))]


def _is_branch(value: Any, top: bool) -> bool:
    """A tuple inside is a branch unless it is a name such as (row, column)."""
    if isinstance(value, tuple) and not top:
        return not all(isinstance(part, int | str) for part in value)
    return isinstance(value, list | tuple | dict | range)


def _leaves(nested: Any, top: bool = True) -> Iterator[Any]:
    if not _is_branch(nested, top):
        yield nested
        return
    for item in nested.values() if isinstance(nested, dict) else nested:
        yield from _leaves(item, False)


def _refilled(nested: Any, values: Iterator[Any], top: bool = True) -> Any:
    if not _is_branch(nested, top):
        return next(values)
    if isinstance(nested, dict):
        return {key: _refilled(item, values, False) for key, item in nested.items()}
    return tuple(_refilled(item, values, False) for item in nested)
