"""Runs a user's problem file, and forgets it again so that an edit is never missed."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from threading import RLock
from types import ModuleType

from cpcompare.core.cells import Cell
from cpcompare.core.errors import InputError, describe
from cpcompare.core.problem import ProblemError
from cpcompare.core.reloading import forget, users_modules
from cpcompare.problems.user_cell import module_of
from cpcompare.workers.children import repeat_in_children

_lock = RLock()
_ran: dict[tuple[str, Path, bytes], ModuleType] = {}  # each version of a file
_imported: set[str] = set()  # the user's modules that those files were the first to import
_folders: list[str] = []  # which they put on the path
_calls: list[None] = []  # an item for each call from Python that is under way


def module_at(path: str) -> ModuleType:
    """The names that a problem file or a Cell defines."""
    if isinstance(path, Cell):
        with users_code(f"{path} cannot be loaded"):
            return module_of(path)
    try:
        return _run_file(path, Path(path).resolve(), Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {(error.strerror or '').lower()}") from None


def _run_file(path: str, location: Path, source: bytes) -> ModuleType:
    """Run each version of a file once. It may import files beside it, which shadow no library."""
    name = "_problem_" + re.sub(r"\W", "_", location.stem)
    with _lock:
        if name in sys.modules and (path, location, source) in _ran:
            return _ran[path, location, source]
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(location)
        if str(location.parent) not in sys.path:
            sys.path.append(str(location.parent))
            _folders.append(sys.path[-1])
        repeat_in_children(name, _run_file, path, location, source)
        before = set(sys.modules)
        try:
            with users_code(f"{path} cannot be loaded"):
                exec(compile(source, location, "exec"), vars(module))
        finally:
            _imported.update(users_modules(sys.modules.keys() - before))
        if getattr(vars(module).get("check"), "__module__", None) == "cpcompare.checking.api":
            del module.check  # ours, from `from cpcompare import *`
        _ran[path, location, source] = module
        return module


@contextmanager
def read_afresh() -> Iterator[None]:
    """For a call from Python, after which a problem file, its helpers or its data may be edited."""
    with _lock:
        if not _calls:
            _forget_files()
        _calls.append(None)
    try:
        yield
    finally:
        with _lock:
            _calls.pop()
            if not _calls:
                _forget_files()


def _forget_files() -> None:
    if _imported:
        forget(_imported)
    for folder in _folders:
        with suppress(ValueError):
            sys.path.remove(folder)
    for record in (_ran, _imported, _folders):
        record.clear()


@contextmanager
def users_code(failure: str) -> Iterator[None]:
    """What it prints must not land in a report, and what it raises is bad input."""
    try:
        with redirect_stdout(io.StringIO()):
            yield
    except (Exception, SystemExit) as error:
        raise ProblemError(f"{failure}: {describe(error)}") from None


def code_files(path: str) -> Iterator[tuple[str, bytes]]:
    """A problem file, and the modules that it has imported from beside it."""
    yield Path(path).name, Path(path).read_bytes()
    folder = Path(path).resolve().parent
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "cpcompare":
            continue
        stem = name.replace(".", "/")
        for relative in (f"{stem}.py", f"{stem}/__init__.py"):
            if getattr(module, "__file__", None) == str(folder / relative):
                yield relative, (folder / relative).read_bytes()
