"""Runs a user's problem file, and forgets it again so that an edit is never missed."""

import io
import os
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
_folders: list[str] = []  # which those files put on the path
_known: set[str] = set()  # the modules that there were before the first of them ran
_hidden: dict[str, ModuleType] = {}  # the caller's copies of helpers whose files have changed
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
        if _calls:
            _hide_edited(location.parent)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(location)
        if str(location.parent) not in sys.path:
            sys.path.append(str(location.parent))
            _folders.append(sys.path[-1])
        repeat_in_children(name, _run_file, path, location, source)
        with users_code(f"{path} cannot be loaded"):
            exec(compile(source, location, "exec"), vars(module))
        if getattr(vars(module).get("check"), "__module__", None) == "cpcompare.checking.api":
            del module.check  # ours, from `from cpcompare import *`
        _ran[path, location, source] = module
        return module


@contextmanager
def read_afresh() -> Iterator[None]:
    """For a call from Python, after which a problem file, its helpers or its data may be edited."""
    with _lock:
        if not _calls:
            _ran.clear()
        _calls.append(None)
    try:
        yield
    finally:
        with _lock:
            _calls.pop()
            if not _calls:
                _forget_files()


def _hide_edited(folder: Path) -> None:
    """Set aside the caller's modules from this folder that may be older than their files."""
    import psutil

    _known.update(() if _known else sys.modules)
    started = psutil.Process().create_time()
    packages = {
        name: (name.partition(".")[0], file) for name, file in users_modules(_known).items()
    }
    edited = {
        package
        for package, file in packages.values()
        if file.startswith(os.path.join(folder, package)) and os.path.isfile(file)
        if os.stat(file).st_mtime > started
    }
    names = [name for name in packages if packages[name][0] in edited and name not in _hidden]
    if names:
        _hidden.update((name, sys.modules[name]) for name in names)
        forget(names)


def _forget_files() -> None:
    """Leave the modules and the path as the call found them."""
    if _known:
        imported = users_modules(sys.modules.keys() - _known | _hidden.keys())
        forget(name for name in imported if not name.startswith("_problem_"))
        sys.modules.update(_hidden)
    for folder in _folders:
        with suppress(ValueError):
            sys.path.remove(folder)
    for record in (_ran, _known, _hidden, _folders):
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
