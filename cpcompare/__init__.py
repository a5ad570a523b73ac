"""Solve one problem in many ways, check that they agree, and tabulate what each cost."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cpcompare.checking.api import check
    from cpcompare.checking.findings import CheckReport
    from cpcompare.comparing.api import compare
    from cpcompare.comparing.results import Report
    from cpcompare.core.errors import InputError

__version__ = "1.0.0"
__all__ = ["CheckReport", "InputError", "Report", "check", "compare"]

# A wheel holds handwritten/ and models/ inside this package; a checkout holds them beside it.
if not os.path.isdir(os.path.join(__path__[0], "handwritten")):
    __path__.append(os.path.dirname(__path__[0]))

_HOMES = {
    "CheckReport": "checking.findings",
    "InputError": "core.errors",
    "Report": "comparing.results",
    "check": "checking.api",
    "compare": "comparing.api",
}


def __getattr__(name: str) -> Any:
    """Import the public names on first use, since every worker imports this package too."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
