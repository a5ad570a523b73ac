"""Code that has no file for a worker to read: a lambda, or what a notebook's cell defines."""

import inspect
import os
import pickle
import re
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cpcompare.core.errors import is_users
from cpcompare.core.reloading import users_modules

_DEEPEST = 12  # levels of data that an outline follows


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
    original: Any = None  # only in the process that made it

    def content(self) -> Any:
        """What was packed. Unpacking at home would overwrite the methods of the user's classes."""
        if self.original is not None:
            return self.original
        content = self.code.load()
        for kind in filter(_is_users_class, _reached(content)):  # so that pickle finds it by name
            with suppress(ImportError):
                setattr(import_module(kind.__module__), kind.__name__, kind)
        return content

    def __getstate__(self) -> dict[str, Any]:
        return {"code": self.code, "source": self.source}


def is_cell(name: str) -> bool:
    """Whether a name in a saved report was a Cell's."""
    return name.endswith("()")


def version_of(path: str | None) -> Hashable:
    """What changes with a user's code. Other code must not get a worker that this one used."""
    if isinstance(path, Cell):
        return path.code.data
    with suppress(OSError, ValueError):
        return path and (os.path.abspath(path), os.stat(path).st_mtime_ns)
    return path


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
    for item in _reached(cell.content()):
        if _is_followed(item):
            for code in _codes(item.__code__):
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
        names = [name for code in _codes(item.__code__) for name in code.co_names]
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


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in filter(inspect.iscode, code.co_consts):
        yield from _codes(constant)
