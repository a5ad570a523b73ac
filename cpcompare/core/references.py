"""Looks into a user's compiled code: the names in it, and what they lead to."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cpcompare.core.errors import is_users
from cpcompare.core.reloading import users_modules

_DEEPEST = 12  # levels of data that an outline follows


def codes(code: CodeType) -> Iterator[CodeType]:
    """A piece of code, and all that is nested in it."""
    yield code
    for constant in filter(inspect.iscode, code.co_consts):
        yield from codes(constant)


def names_in(code: CodeType) -> list[str]:
    """The globals and attributes that it names, in order."""
    return [name for inner in codes(code) for name in inner.co_names]


def classes_used(content: Any) -> Iterator[type]:
    """The user's own classes that a cell's code leads to."""
    return filter(_is_users_class, _reached(content))


def names_used(function: Any) -> set[str]:
    """The names in a function's code and its helpers', and those of the types that they hold."""
    names: set[str] = set()
    for item in _reached(function):
        names.add(item.__name__ if isinstance(item, type) else type(item).__name__)
        if _is_followed(item):
            names.update(names_in(item.__code__))
    return names


def outline(content: Any) -> bytes:
    """What a cell's code says, with its helpers and their data, wherever it was defined."""
    parts: list[object] = []
    for item in _reached(content):
        if _is_followed(item):
            for code in codes(item.__code__):
                parts += [code.co_code.hex(), code.co_names, *map(_spelled, code.co_consts)]
        else:
            parts.append(_spelled(item))
    return repr(parts).encode()


def _spelled(value: Any, depth: int = 0) -> str:
    """Data as text that is the same in every process: no addresses, and sets in order."""
    if hasattr(value, "edges") and hasattr(value, "nodes") and not isinstance(value, type):
        value = list(value.nodes(data=True)), list(value.edges(data=True))  # and not its caches
    for convert in () if isinstance(value, type | ModuleType) else ("to_dict", "tolist"):
        value = getattr(value, convert)() if hasattr(value, convert) else value
    if depth > _DEEPEST or callable(value) or isinstance(value, ModuleType | CodeType):
        return type(value).__name__
    if isinstance(value, list | tuple | set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        parts = [_spelled(item, depth + 1) for item in items]
        return f"[{','.join(sorted(parts) if isinstance(value, set | frozenset) else parts)}]"
    if _is_users_class(type(value)) and not isinstance(value, Enum) and hasattr(value, "__dict__"):
        return _spelled(vars(value), depth + 3)  # objects may refer to each other in circles
    return re.sub(r" at 0x\w+", "", repr(value))


def _reached(start: Any) -> list[Any]:
    """A value, and what its code refers to, directly or through the user's other functions."""
    found, seen = [start], {id(start)}
    for item in found:  # the list grows as it is read
        for other in _referred_to(item):
            if id(other) not in seen:
                seen.add(id(other))
                found.append(other)
    return found


def _referred_to(item: Any) -> Iterator[Any]:
    if _is_followed(item):
        names = names_in(item.__code__)
        for value in (item.__globals__[name] for name in names if name in item.__globals__):
            yield value
            if isinstance(value, ModuleType) and users_modules([value.__name__]):
                yield from (vars(value)[name] for name in names if name in vars(value))
        yield item.__defaults__
        for cell in item.__closure__ or ():
            with suppress(ValueError):  # it is not bound yet
                yield cell.cell_contents
    elif isinstance(item, tuple | list | dict):
        yield from (item.values() if isinstance(item, dict) else item) if len(item) < 100 else ()
    elif isinstance(item, type):
        yield from filter(inspect.isfunction, vars(item).values())
    elif _is_users_class(type(item)):
        yield type(item)
    elif callable(item):
        yield from (getattr(item, part, None) for part in ("func", "args", "__wrapped__"))


def _is_users_class(item: Any) -> bool:
    if not isinstance(item, type):
        return False
    return item.__module__ == "__main__" or bool(users_modules([item.__module__]))


def _is_followed(item: Any) -> bool:
    if not isinstance(item, FunctionType) or (item.__module__ or "").startswith("cpcompare."):
        return False
    return is_users(item.__code__.co_filename)
