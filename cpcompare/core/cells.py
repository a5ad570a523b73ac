"""Code that has no file for a worker to read: a lambda, or what a notebook's cell defines."""

import os
import pickle
import sys
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from cpcompare.core.references import classes_used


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
        for kind in classes_used(content):  # so that pickle finds it by name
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
