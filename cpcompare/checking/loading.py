"""Brings a submission to life inside a worker: a file's function, a whole script, or a pickle."""

import ast
import builtins
import io
import linecache
import os
import pickle
import re
import sys
import tempfile
import threading
import typing
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from cpcompare.checking.outcome import CLIPPED, MAX_PRINTED, Entry, Slot
from cpcompare.checking.source import Source

# What an online judge has imported before it runs a `Solution` class.
_JUDGE = ("math", "bisect", "heapq", "copy", "functools", "itertools", "collections")
_SLOW = re.compile(r"\w+ (ortools|numpy|networkx|numba|constraint)\b")


@dataclass(frozen=True)
class Shipped:
    """A function from another process, and the folders that its imports come from."""

    data: bytes
    folders: tuple[str, ...]


class Tail(io.RawIOBase):
    """A stream that keeps only the end of what is written, so that a flood costs no memory."""

    def __init__(self) -> None:
        self._data, self._clipped = bytearray(), False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._data += data
        if len(self._data) > 2 * MAX_PRINTED:
            del self._data[:-MAX_PRINTED]
            self._clipped = True
        return len(data)

    def text(self) -> str:
        return CLIPPED * self._clipped + self._data.decode(errors="replace")


class Loaded:
    """One load of a submission. Another load shares no state with it."""

    def __init__(self, code: Source | Shipped, entry: Entry) -> None:
        self.code, self.entry = code, entry
        self.holder: Any = None  # the object whose method was last called
        self.globals: dict[str, Any] = {}
        if isinstance(code, Shipped):
            sys.path.extend(folder for folder in code.folders if folder not in sys.path)
            self._target = pickle.loads(code.data)
            self.globals = getattr(self._target, "__globals__", {})
        elif entry.path and not any(slot.constant for slot in entry.slots or ()):
            self.globals = _namespace(code, "submission")
            for statement, vital in _setup(code, entry.path[0]):
                with suppress(*() if vital else (Exception,)):
                    exec(statement.code, self.globals)
            self._target = self.globals[entry.path[0]]
            _import_libraries(one.node for one, vital in _setup(code, entry.path[0]) if vital)
        else:
            _import_libraries(code.tree.body)

    def call(self, arguments: Iterable[tuple[Slot, Any]], text: str) -> Any:
        arguments = list(arguments)
        if isinstance(self.code, Source) and arguments and arguments[0][0].constant:
            (slot, value), *rest = arguments
            loaded = Loaded(self.code.with_constant(slot.name, value), Entry(self.entry.path))
            self.globals = loaded.globals
            return loaded.call(rest, "")
        if isinstance(self.code, Source) and not self.entry.path:
            return _run_script(self.code, text)
        function = self._target
        if len(self.entry.path) == 2:
            self.holder = _apply(function, [one for one in arguments if one[0].constructor])
            if self.entry.path[1] == "__init__":
                return None
            function = getattr(self.holder, self.entry.path[1])
        for slot, graph in arguments:
            if slot.through:
                _hand_over(graph, self.holder, slot.through)
        return _apply(function, [(s, v) for s, v in arguments if not (s.constructor or s.through)])


@cache
def _setup(source: Source, name: str) -> Any:
    return source.setup(name)


def _import_libraries(statements: Iterable[ast.stmt]) -> None:
    """Import now what would be slow to import while the clock runs."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import | ast.ImportFrom) and _SLOW.match(text := ast.unparse(node)):
            with suppress(Exception):
                exec(text, {})


def _apply(function: Callable[..., Any], arguments: list[tuple[Slot, Any]]) -> Any:
    by_name = {slot.name: value for slot, value in arguments if slot.keyword}
    return function(*(value for slot, value in arguments if not slot.keyword), **by_name)


def _hand_over(graph: Any, holder: object, name: str) -> None:
    if callable(add := getattr(holder, name)):
        for edge in graph:
            add(*edge)
    else:
        setattr(holder, name, graph)


def _namespace(source: Source, name: str) -> dict[str, Any]:
    """A new module. It may import the files beside it, but they shadow no library."""
    sys.dont_write_bytecode = True
    if (folder := str(Path(source.path).parent)) not in sys.path:
        sys.path.append(folder)
    linecache.cache[source.path] = (0, None, source.text.splitlines(True), source.path)
    module = sys.modules[name] = ModuleType(name)
    names = vars(module)
    names.update({key: getattr(typing, key) for key in typing.__all__ if key[0].isupper()})
    del names["Counter"], names["OrderedDict"]
    if "class Solution" in source.text:
        for library in map(import_module, _JUDGE):
            public = (key for key in dir(library) if key[0] != "_" and not hasattr(builtins, key))
            names.update({key: getattr(library, key) for key in public})
            names[library.__name__] = library
    names.update(__file__=source.path, input=lambda *_: "")
    return names


def _run_script(source: Source, text: str) -> None:
    """Run it as `python file.py` would, but print no prompts, and end where its input does."""

    def read_line(*_: object) -> str:
        return (sys.stdin.readline() or sys.exit()).rstrip("\n")

    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        os.dup2(file.fileno(), 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.argv = [source.path, *(text.split() if "arg" in source.text else ())]
    names = _namespace(source, "__main__")
    names["input"] = read_line
    before = set(threading.enumerate())
    exec(source.compile(source.tree.body), names)
    for thread in set(threading.enumerate()) - before:
        if not thread.daemon:
            thread.join()
