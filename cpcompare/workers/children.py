"""Lets the processes that users' code starts have the modules that we made up for that code.

Unless it forks, `multiprocessing` starts a fresh Python, which must import a function's module by
name, and no file has our names. But the first thing that it unpickles is its parent's `sys.path`.
So we add an entry there, which names no folder, and whose unpickling makes the module again.
"""

import os
import pickle
import sys
from collections.abc import Callable
from typing import Any

from cpcompare.core.bundled import PACKAGE
from cpcompare.workers.server import in_worker

_REMAKE = """
import sys
sys.path.insert(0, {home!r})
from cpcompare.workers.children import remade
del sys.path[0]
entry = remade({name!r}, {recipe!r})
"""


class _Entry(str):
    recipe: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        code = _REMAKE.format(home=os.path.dirname(PACKAGE), name=str(self), recipe=self.recipe)
        return eval, ("exec(code, globals()) or entry", {"code": code})


def repeat_in_children(module: str, make: Callable[..., object], *args: Any) -> None:
    """Have a worker's children run `make(*args)` first, and no earlier way to make the module."""
    if in_worker():
        entry = _entry(f"<{module}>", pickle.dumps((make, args)))
        sys.path[:] = [*(folder for folder in sys.path if folder != entry), entry]


def remade(name: str, recipe: bytes) -> str:
    """Make the module, unless this process has it. The entry returned serves its own children."""
    if not any(isinstance(folder, _Entry) and folder == name for folder in sys.path):
        make, args = pickle.loads(recipe)
        make(*args)
    return _entry(name, recipe)


def _entry(name: str, recipe: bytes) -> _Entry:
    entry = _Entry(name)
    entry.recipe = recipe
    return entry
