"""The worker's side of keeping what a user's solver imports as it runs out of its time."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from time import perf_counter

from cpcompare.workers.server import tell


@dataclass(frozen=True)
class Importing:
    """News that a user's solver has begun to import a module."""

    module: str


@contextmanager
def telling_imports() -> Iterator[None]:
    """Tell the parent of each module that begins to load."""
    sys.meta_path.insert(0, _Teller)
    try:
        yield
    finally:
        sys.meta_path.remove(_Teller)


def import_all(modules: Iterable[str]) -> float:
    """Import those modules that can be imported, and return the seconds that took."""
    start = perf_counter()
    for module in modules:
        with suppress(Exception, SystemExit):  # the solver will meet this, and may expect it
            import_module(module)
    return perf_counter() - start


class _Teller:
    """A finder of modules that finds none. It is asked only for those not loaded yet."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> None:
        tell(Importing(name))
