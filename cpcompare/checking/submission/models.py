"""Brings a library's model, however a builder returns it, to the form that backends take."""

from collections.abc import Callable, Iterator
from typing import Any

from cpcompare.backends.model import backend_of


def as_model(made: Any) -> tuple[Any, ...] | None:
    """(model, variables, decode, ...), where `decode` nests the values as the variables were."""
    parts = list(made) if isinstance(made, tuple | list) and len(made) < 6 else [made]
    model = next((part for part in parts if backend_of(part)), None)
    if not (backend := backend_of(model)):
        return None
    others = [part for part in parts if part is not model]
    nested = next((part for part in others if isinstance(part, list | tuple | dict | range)), None)
    if nested is None:
        nested = next((part.tolist() for part in others if hasattr(part, "tolist")), None)
    settings = [p for p in others if isinstance(p, dict) and p is not nested and _are_settings(p)]
    nested = backend.every_variable(model) if nested is None else nested
    decode: Callable[[Any], Any] = next(
        (part for part in others if callable(part)), lambda values: _refilled(nested, iter(values))
    )
    return (model, list(_leaves(nested)), decode, *settings)


def _are_settings(part: dict[Any, Any]) -> bool:
    """Whether it holds a solver's parameters, and not more variables."""
    return all(isinstance(key, str) and hasattr(value, "__int__") for key, value in part.items())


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
