"""Sends a function to a worker, though it may have no source to import: a lambda, or a cell's."""

import functools
import inspect
import io
import os
import sys
import textwrap
from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import FunctionType
from typing import Any

import cloudpickle

from cpcompare.core.cells import Cell, PickledFunction
from cpcompare.core.errors import InputError, is_users

_CACHED = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _CACHED):  # which would go by name, and a cell's has none to find
            return _cached, (value.__wrapped__, value.cache_parameters())
        try:
            return super().reducer_override(value)
        except (NameError, AttributeError):  # from Python 3.14, reading annotations evaluates them
            if not isinstance(value, FunctionType):
                raise
            return super().reducer_override(_unannotated(value))


def _unannotated(function: FunctionType) -> FunctionType:
    code, names = function.__code__, function.__globals__
    copy = FunctionType(code, names, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    vars(copy).update(vars(function))
    return copy


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def cell_of(content: Any, name: str, origin: Any = None) -> Cell:
    """Pack a function, or else names that were made from the function or class `origin`."""
    cell = Cell(f"{name}()")
    cell.code, cell.source = pickle_function(content, origin), ""
    with suppress(OSError, TypeError):
        cell.source = textwrap.dedent(inspect.getsource(origin or content)).rstrip()
    return cell


def pickle_function(function: Any, origin: Any = None) -> PickledFunction:
    """Copy the function with all it uses of its own module. Failing that, send only its name."""
    inner = origin or function
    inner = inner.func if isinstance(inner, functools.partial) else inner
    module = sys.modules.get(getattr(inner, "__module__", None) or "")
    own = module and is_users(getattr(module, "__file__", None) or "<frozen")
    registered = module and module.__name__ in cloudpickle.list_registry_pickle_by_value()
    folders = tuple(map(os.path.abspath, sys.path))
    for by_value in (own and not registered, False):
        with ExitStack() as stack:
            if by_value:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                _Pickler(data := io.BytesIO()).dump(function)
                return PickledFunction(data.getvalue(), folders)
            except Exception as error:
                reason = error
    raise InputError(f"the function cannot be sent to another process: {reason}")
