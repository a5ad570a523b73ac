"""Code that has no file for a worker to read: a lambda, or what a notebook's cell defines."""

import inspect
import json
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from cpcompare.core.errors import is_users


@dataclass(frozen=True)
class PickledFunction:
    """A function from another process, and the folders that its imports come from."""

    data: bytes
    folders: tuple[str, ...]

    def load(self) -> Any:
        sys.path.extend(folder for folder in self.folders if folder not in sys.path)
        return pickle.loads(self.data)


class Cell(str):
    """Stands where a file's name would, as in "network()", and carries the code with it."""

    code: PickledFunction
    source: str  # for reports; empty if Python has not kept it


def is_cell(name: str) -> bool:
    """Whether a name in a saved report was a Cell's."""
    return name.endswith("()")


def names_used(function: Any) -> set[str]:
    """The names in a function's code and its helpers', and those of the types that they hold."""
    names: set[str] = set()
    for item in _reached(function):
        names.add(item.__name__ if isinstance(item, type) else type(item).__name__)
        if _is_followed(item):
            names.update(name for code in _codes(item.__code__) for name in code.co_names)
    return names


def outline(cell: Cell) -> bytes:
    """What the code says, with its helpers and their data, wherever it was defined."""
    parts: list[object] = []
    for item in _reached(cell.code.load()):
        if _is_followed(item):
            for code in _codes(item.__code__):
                parts += [code.co_code.hex(), code.co_names, *map(_spelled, code.co_consts)]
        else:
            parts.append(_spelled(item))
    return repr(parts).encode()


def _spelled(value: Any) -> str:
    def other(item: Any) -> object:
        return sorted(map(repr, item)) if isinstance(item, set | frozenset) else type(item).__name__

    with suppress(TypeError, ValueError, RecursionError):
        return json.dumps(value, default=other, skipkeys=True)
    return ""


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
        names = (name for code in _codes(item.__code__) for name in code.co_names)
        yield from (item.__globals__[name] for name in names if name in item.__globals__)
        yield item.__defaults__
        for cell in item.__closure__ or ():
            with suppress(ValueError):  # it is not bound yet
                yield cell.cell_contents
    elif isinstance(item, tuple | list | dict):
        yield from (item.values() if isinstance(item, dict) else item) if len(item) < 100 else ()
    elif isinstance(item, type):
        yield from filter(inspect.isfunction, vars(item).values())
    elif callable(item):
        yield from (getattr(item, part, None) for part in ("func", "args", "__wrapped__"))


def _is_followed(item: Any) -> bool:
    if not isinstance(item, FunctionType) or (item.__module__ or "").startswith("cpcompare."):
        return False
    return is_users(item.__code__.co_filename)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in filter(inspect.iscode, code.co_consts):
        yield from _codes(constant)
