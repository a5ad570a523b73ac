"""A kept worker's own side: leaving nothing of a user's code behind, and noticing any change."""

import gc
import linecache
import os
import site
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field

from cpcompare.core.reloading import forget, users_modules
from cpcompare.workers import memory, server

_GROWTH_MB = 20  # from the first rest on: more would show in the next row's memory


@dataclass
class _History:
    known: set[str] = field(default_factory=set)  # the modules that are no user's
    watched: list[str] = field(default_factory=site.getsitepackages)  # and then our own files
    rested_mb: float | None = None


_history = _History()


def rest(_: object) -> bool:
    """Go back to how a new worker is, with the libraries loaded. Return whether that worked."""
    new = sys.modules.keys() - _history.known
    theirs = users_modules(new)
    ours = (sys.modules[name] for name in new if name.startswith("cpcompare"))
    _history.watched += filter(None, (getattr(module, "__file__", None) for module in ours))
    _history.known |= new.difference(theirs)
    if theirs:
        forget(theirs)
    linecache.clearcache()
    gc.enable()
    sys.setrecursionlimit(server.RECURSION_LIMIT)
    sys.path[:] = server.AT_START.path
    os.chdir(os.path.dirname(sys.executable))  # Windows cannot delete a folder that is in use
    memory.reset_peak()
    used = memory.peak_mb()
    _history.rested_mb = _history.rested_mb or used
    reloadable = all(file.endswith(".py") for file in theirs.values())
    quiet = threading.active_count() == 1 and not _has_children()
    return reloadable and quiet and used < _history.rested_mb + _GROWTH_MB


def wake(_: object, folder: str) -> bool:
    """Go to the caller's folder. Return False if something loaded here may be out of date."""
    os.chdir(folder)
    sys.path_importer_cache.clear()  # its listings of folders may lack a new file
    for path in _history.watched:
        with suppress(FileNotFoundError):
            status = os.stat(path)
            if max(status.st_mtime, status.st_ctime) >= server.AT_START.time:
                return False
    return True


def _has_children() -> bool:
    if sys.platform == "win32":
        import psutil

        return bool(psutil.Process().children())
    with suppress(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
        return True
    return False
