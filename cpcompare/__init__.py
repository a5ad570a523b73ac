"""Solve one problem in many ways, check that they agree, and tabulate what each cost."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cpcompare.core.bundled import make_importable
from cpcompare.core.version import VERSION

if TYPE_CHECKING:
    from cpcompare.checking.api import check
    from cpcompare.checking.report import CheckReport
    from cpcompare.comparing.api import compare
    from cpcompare.comparing.api import load as load
    from cpcompare.comparing.api import solve as solve
    from cpcompare.comparing.report import Report
    from cpcompare.core.bundled import ANY, AllDifferent, Maximize, Minimize, Op, Sum, Table, Var
    from cpcompare.core.errors import InputError
    from cpcompare.tracing.api import tree as tree

__version__ = VERSION
# Not load, solve or tree: `from cpcompare import *` would replace the reader's own of those names.
__all__ = ["CheckReport", "InputError", "Report", "check", "compare"]
__all__ += ["ANY", "AllDifferent", "Maximize", "Minimize", "Op", "Sum", "Table", "Var"]

_HOMES = {
    "CheckReport": "checking.report",
    "InputError": "core.errors",
    "Report": "comparing.report",
    "check": "checking.api",
    **dict.fromkeys(("compare", "load", "solve"), "comparing.api"),
    "tree": "tracing.api",
    **dict.fromkeys(
        ("ANY", "AllDifferent", "Maximize", "Minimize", "Sum", "Table"),
        "handwritten.general.description",
    ),
    **dict.fromkeys(("Op", "Var"), "handwritten.general.expressions"),
}

make_importable()


def __getattr__(name: str) -> Any:
    """Import the public names on first use, since every worker imports this package too."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    """For completion in a notebook."""
    return sorted({*globals(), *_HOMES})
