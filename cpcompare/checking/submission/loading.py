"""Loads a submission inside a worker: a file's function, a whole script, or a pickle."""

import ast
import builtins
import io
import linecache
import os
import re
import sys
import tempfile
import threading
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from cpcompare.backends import library_backends
from cpcompare.checking.submission.outcome import Entry, Slot
from cpcompare.checking.submission.python_file import PythonFile, Statement
from cpcompare.core.cells import PickledFunction
from cpcompare.core.libraries import library_fault
from cpcompare.workers.children import repeat_in_children

# What an online judge has imported before it runs a `Solution` class.
_ONLINE_JUDGE = ("math", "bisect", "heapq", "copy", "functools", "itertools", "collections")
_SLOW_TO_IMPORT = ("numpy", "networkx")  # and every backend's library
_MAIN_NAMES = ("__main__", "__mp_main__")  # a script's, and what multiprocessing's children call it
DROPPED = "[the start of this output was dropped]"
_MAX_PRINTED = 2**23  # bytes, of which the last are kept
setup = cache(PythonFile.setup)


class Tail(io.RawIOBase):
    """A stream that keeps only the end of what is written, so that a flood costs no memory."""

    def __init__(self) -> None:
        self._data, self.clipped = bytearray(), False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._data += data
        if len(self._data) > 2 * _MAX_PRINTED:
            del self._data[:-_MAX_PRINTED]
            self.clipped = True
        return len(data)

    def text(self) -> str:
        text = self._data.decode(errors="replace").replace("\r\n", "\n")
        return f"{DROPPED}\n{text}" if self.clipped else text


class LoadedCode:
    """One load of a submission. Another load shares no state with it."""

    def __init__(self, code: PythonFile | PickledFunction, entry: Entry) -> None:
        self.code, self.entry = code, entry
        self.holder: Any = None  # the object whose method was last called
        self.globals: dict[str, Any] = {}
        self.lacks: str | None = None  # why a library that it imports cannot be used here
        if isinstance(code, PickledFunction):
            self._target = unpickled(code)
            self.globals = getattr(self._target, "__globals__", {})
        elif entry.path and not any(slot.constant for slot in entry.slots or ()):
            self.globals = namespace(code, "submission")
            repeat_in_children("submission", LoadedCode, code, entry)
            statements = setup(code, frozenset(entry.path[:1]))
            for statement, vital in statements:
                run_statement(statement, vital, self.globals)
            self._target = self.globals[entry.path[0]]
            self.lacks = import_libraries(
                statement.node for statement, vital in statements if vital
            )
        else:
            self.lacks = import_libraries(code.tree.body)

    def call(self, arguments: Iterable[tuple[Slot, Any]], text: str) -> Any:
        arguments = list(arguments)
        if isinstance(self.code, PythonFile) and arguments and arguments[0][0].constant:
            (slot, value), *rest = arguments
            loaded = LoadedCode(self.code.with_constant(slot.name, value), Entry(self.entry.path))
            self.globals, self.lacks = loaded.globals, loaded.lacks
            return loaded.call(rest, "")
        if isinstance(self.code, PythonFile) and not self.entry.path:
            return run_script(self.code, text, text.split() if "arg" in self.code.text else ())
        function = self._target
        if len(self.entry.path) == 2:
            self.holder = _apply(function, [(s, v) for s, v in arguments if s.constructor])
            if self.entry.path[1] == "__init__":
                return None
            function = getattr(self.holder, self.entry.path[1])
        for slot, graph in arguments:
            if slot.through:
                _hand_over(graph, self.holder, slot.through)
        return _apply(function, [(s, v) for s, v in arguments if not (s.constructor or s.through)])


def run_statement(statement: Statement, vital: bool, names: dict[str, Any]) -> None:
    try:
        exec(statement.code, names)
    except Exception as error:
        if vital or library_fault(error):  # `from library import *` is never vital
            raise


def unpickled(code: PickledFunction) -> Any:
    """The function. If it starts processes, they must find its neighbours by their names."""
    target = code.load()
    names = getattr(getattr(target, "func", target), "__globals__", None)
    if names and re.search(rb"multiprocessing|concurrent\.futures", code.data):
        name = names["__name__"]
        if getattr(sys.modules.get(name), "__dict__", None) is not names:  # it came as a copy
            vars(_new_module(name)).update(names)
            repeat_in_children("submission", unpickled, code)
    return target


def import_libraries(statements: Iterable[ast.stmt]) -> str | None:
    """Import now what would be slow to import while the clock runs. Say why, if one cannot be.

    That is each well-known library, and any import that a function is sure to make.
    """
    lacks = None
    slow = {*_SLOW_TO_IMPORT, *(backend.package for backend in library_backends())}
    nodes = [node for statement in statements for node in ast.walk(statement)]
    sure = {line for node in nodes if isinstance(node, ast.FunctionDef) for line in node.body}
    for node in nodes:
        text = ast.unparse(node) if isinstance(node, ast.Import | ast.ImportFrom) else ""
        if text and (node in sure or re.findall(r"\w+", text)[1] in slow):
            try:
                exec(text, {})
            except (Exception, SystemExit) as error:  # the submission will meet it again
                lacks = lacks or library_fault(error)
    return lacks


def _apply(function: Callable[..., Any], arguments: list[tuple[Slot, Any]]) -> Any:
    by_name = {slot.name: value for slot, value in arguments if slot.keyword}
    return function(*(value for slot, value in arguments if not slot.keyword), **by_name)


def _hand_over(graph: Any, holder: object, name: str) -> None:
    if callable(add := getattr(holder, name)):
        for edge in graph:
            add(*edge)
    else:
        setattr(holder, name, graph)


def _new_module(name: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    if name in _MAIN_NAMES:
        module.__spec__ = ModuleSpec("__main__", None)  # or children would run the file on disk
        sys.modules.update(dict.fromkeys(_MAIN_NAMES, module))
    return module


def namespace(source: PythonFile, name: str) -> dict[str, Any]:
    """A new module. It may import the files beside it, but they shadow no library."""
    sys.dont_write_bytecode = True
    if (folder := str(Path(source.path).parent)) not in sys.path:
        sys.path.append(folder)
    linecache.cache[source.path] = (0, None, source.text.splitlines(True), source.path)
    if processes := sys.modules.get("multiprocessing"):
        processes.set_start_method(None, force=True)  # which a program may choose only once
    names = vars(_new_module(name))
    names.update({key: getattr(typing, key) for key in typing.__all__ if key[0].isupper()})
    del names["Counter"], names["OrderedDict"]
    if "class Solution" in source.text:
        for library in map(import_module, _ONLINE_JUDGE):
            public = (key for key in dir(library) if key[0] != "_" and not hasattr(builtins, key))
            names.update({key: getattr(library, key) for key in public})
            names[library.__name__] = library
    names.update(__file__=source.path, input=lambda *_: "")
    return names


@contextmanager
def input_file(text: str) -> Iterator[IO[bytes]]:
    """A temporary file that holds the text, to serve as standard input."""
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        yield file


def run_script(
    source: PythonFile, text: str, words: Iterable[str], extra: Mapping[str, Any] = {}
) -> None:
    """Run it as `python file.py` would, but print no prompts, and end where its input does."""

    def read_line(*_: object) -> str:
        return (sys.stdin.readline() or sys.exit()).rstrip("\n")

    with input_file(text) as file:
        os.dup2(file.fileno(), 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.argv = [source.path, *words]
    names = namespace(source, "__main__")
    names.update(input=read_line, **extra)
    repeat_in_children("submission", import_script, source)
    before = set(threading.enumerate())
    exec(source.compile(source.tree.body), names)
    for thread in set(threading.enumerate()) - before:
        if not thread.daemon:
            thread.join()


def import_script(source: PythonFile) -> None:
    """Run a script as a child of `multiprocessing` does: all but its `__main__` block."""
    exec(source.compile(source.tree.body), namespace(source, "__mp_main__"))
