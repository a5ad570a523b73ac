"""One file for each kind of solver. None imports its library until it runs."""

import pkgutil
from functools import cache
from importlib import import_module

from cpcompare.core.solver import Backend


@cache
def library_backends() -> tuple[type[Backend], ...]:
    """The backends that need a library. Each is the `LIBRARY` of a file here."""
    modules = (import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__))
    return tuple(module.LIBRARY for module in modules if hasattr(module, "LIBRARY"))


def distributions() -> list[str]:
    """The libraries whose versions a report records."""
    return [backend.distribution for backend in library_backends() if backend.distribution]
