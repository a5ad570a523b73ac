"""Makes Python forget users' modules, so that the next import reads their files as they are now."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import invalidate_caches

from cpcompare.core.errors import is_users

_is_users = cache(is_users)


def users_modules(names: Iterable[str]) -> dict[str, str]:
    """Those of the modules named that come from a user's file, each with its file."""
    files = ((name, _file_of(sys.modules.get(name))) for name in names)
    return {
        name: file
        for name, file in files
        if isinstance(file, str) and not name.startswith("cpcompare.") and _is_users(file)
    }


def _file_of(module: object) -> object:
    """For a folder with no `__init__.py`, where that would be."""
    names = getattr(module, "__dict__", {})
    if names.get("__file__") is None and "__path__" in names:
        with suppress(KeyError, TypeError, StopIteration):
            return os.path.join(next(iter(names["__path__"])), "__init__.py")
    return names.get("__file__")


def forget(modules: Iterable[str]) -> None:
    """Drop modules, and their cached bytecode.

    Python trusts that bytecode if the file's size is the same and its date is within a second.
    """
    for name in modules:
        module = sys.modules.pop(name, None)
        with suppress(OSError, AttributeError, TypeError):
            os.remove(module.__spec__.cached)  # type: ignore[union-attr, arg-type]
    invalidate_caches()
